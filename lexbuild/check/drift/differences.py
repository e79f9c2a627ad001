"""Test every habit of a batch, and keep those that chance can hardly explain."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from lexbuild.check.drift.batch import Batch, Text
from lexbuild.check.drift.habits import WORDS, Habit, Kind
from lexbuild.check.drift.trusted import Trusted
from lexbuild.check.gate import TooLittleJudged
from lexbuild.check.report import FALSE_DISCOVERIES
from lexbuild.errors import InputError
from lexbuild.lexicon import StoredLexicon
from lexbuild.model.notation import slots_of
from lexbuild.overuse import Share, chance, strength

_FAR = 1.25
"""A habit has drifted only if its odds have changed by more than this factor."""


@dataclass(frozen=True)
class Difference:
    verb: str
    use: str | None
    """A pattern, a preposition's slot, `passive`, or a slot's type. None for the verb itself."""
    count: int
    expected: float
    strength: float
    """Its odds are at least so many times higher, or lower, than in the trusted text."""
    example: str | None
    """From the batch. Of what is too rare, it shows what the batch does instead."""
    kind: Kind
    ratio: float
    """The best estimate of what `strength` bounds."""
    file: str | None
    line: int | None
    record: Mapping[str, object] | None
    """These three say where the example is."""

    @property
    def is_overused(self) -> bool:
        return self.count > self.expected


@dataclass(frozen=True)
class Drift:
    differences: tuple[Difference, ...]
    """The strongest first."""
    words: int
    clauses: int
    trusted_words: int
    tested: int
    """How many habits were compared."""


class _Test(NamedTuple):
    chance: float
    habit: Habit
    more: Share
    less: Share
    """The side that has the habit more often, and the other, as evidence."""


def find_drift(
    lexicon: StoredLexicon,
    texts: Iterable[Text],
    false_discoveries: float = FALSE_DISCOVERIES,
    accepted: Callable[[Difference], bool] = lambda _: False,
) -> Drift:
    if not 0 < false_discoveries < 1:
        raise InputError(f"{false_discoveries:g} is not a share above 0 and below 1.")
    trusted = Trusted(lexicon)
    batch = Batch(lexicon, texts, trusted.keeps_repeats)
    if not batch.clauses:
        raise TooLittleJudged("The batch has no verb, so nothing was compared.")
    habits = list(_worth_testing(lexicon, batch, trusted))
    tests = sorted(_test(habit, batch, trusted, false_discoveries) for habit in habits)
    # Benjamini and Hochberg's rule.
    step = false_discoveries / max(len(tests), 1)
    passing = [rank for rank, test in enumerate(tests, 1) if test.chance <= rank * step]
    found = [_difference(test, batch, trusted) for test in tests[: max(passing, default=0)]]
    shown = [
        each
        for each in found
        if each.strength > 1 and not _is_said(each, found) and not accepted(each)
    ]
    shown.sort(key=lambda each: (-each.strength, each.verb, each.use or ""))
    return Drift(tuple(shown), batch.count(WORDS), batch.clauses, trusted.words, len(tests))


def _worth_testing(lexicon: StoredLexicon, batch: Batch, trusted: Trusted) -> Iterator[Habit]:
    """Those that the batch has, or would be expected to have."""
    scale = batch.count(WORDS) / trusted.words
    listed = {verb.lemma: verb.count for verb in lexicon.verbs()}
    expected = (verb for verb, count in listed.items() if count * scale >= 1)
    # A lexicon that was built with --verbs says nothing of the others.
    verbs = {verb for verb in batch.verbs if verb in listed or "verbs" not in lexicon.options}
    own = [habit for habit in batch.counts if habit.verb in verbs]
    theirs = (habit for verb in verbs.union(expected) for habit in trusted.habits(verb))
    for habit in {*own, *theirs}:
        is_comparable = habit.name is not None and trusted.share(habit).total
        if is_comparable and (batch.count(habit) or _expected(habit, batch, trusted) >= 1):
            yield habit


def _expected(habit: Habit, batch: Batch, trusted: Trusted) -> float:
    count, total = trusted.share(habit)
    return batch.share(habit).total * count / total


def _test(habit: Habit, batch: Batch, trusted: Trusted, worth_a_look: float) -> _Test:
    own, theirs = batch.share(habit), trusted.share(habit)
    is_more = own.count > _expected(habit, batch, trusted)

    def thinned(in_trusted: float) -> _Test:
        # What is missing from the batch shows no bursts of its own, but its chances may.
        missed = 1.0 if habit.kind is Kind.VERB else batch.burst(habit.chances)
        in_batch = batch.burst(habit) if is_more else max(missed, in_trusted)
        sides = own.thinned(in_batch), theirs.thinned(in_trusted)
        more, less = sides if is_more else reversed(sides)
        return _Test(2 * chance(more, less, _FAR), habit, more, less)

    # Bursts in the trusted text take long to count, and can only weaken a difference.
    first = thinned(1.0)
    return thinned(trusted.burst(habit)) if first.chance < worth_a_look else first


def _difference(test: _Test, batch: Batch, trusted: Trusted) -> Difference:
    habit = test.habit
    count, expected = batch.count(habit), _expected(habit, batch, trusted)
    shown = batch.example(habit, count > expected) or batch.example(habit, True)
    least = strength(test.more, test.less)
    return Difference(
        verb=habit.verb,
        use=habit.use,
        count=count,
        expected=round(expected, 2),
        strength=round(least, 2),
        example=shown.text if shown else trusted.example(habit),
        kind=habit.kind,
        ratio=round(max(test.more.odds / test.less.odds, least), 2),
        file=shown.file if shown else None,
        line=shown.line if shown else None,
        record=shown.passage.record if shown else None,
    )


def _is_said(difference: Difference, found: Iterable[Difference]) -> bool:
    """Whether it is a preposition whose change a pattern already accounts for."""
    change = difference.count - difference.expected
    return difference.kind is Kind.PREPOSITION and any(
        (other.verb, other.kind) == (difference.verb, Kind.PATTERN)
        and difference.use in slots_of(other.use or "")
        and (other.count - other.expected) / change > 0.5
        for other in found
    )
