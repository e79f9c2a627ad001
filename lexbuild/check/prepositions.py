"""Test a clause's prepositions: the choice of one, and one left without its object."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from math import log

from lexbuild.check.context import Context
from lexbuild.check.observation import Explanation, Observation, times
from lexbuild.check.rates import Rate
from lexbuild.check.report import Code
from lexbuild.check.usage import Usage
from lexbuild.induction.types import TEMPORAL

_FLOOR = 0.015
_GOVERNED = 0.3
_ARGUMENT_LIKE = 0.2
_ALONE_FLOOR = 0.1


def observe(usage: Usage, context: Context) -> Iterator[Observation]:
    verb = context.verb
    for role in context.roles:
        slot = role.dependent.slot
        token = context.preposition_of(role)
        if not slot.startswith("obl:") or token is None or role.type in TEMPORAL:
            continue
        total = usage.slot_totals.get(slot)
        if total is None or total.arguments < _ARGUMENT_LIKE * (total.arguments + total.adjuncts):
            continue  # "despite", "during": these go with any verb.
        usual = min((total.arguments + total.adjuncts) / usage.build.clauses, 0.5)
        uses = usage.uses(verb)
        rate = Rate(min(usage.in_slot(verb, slot), uses), uses, usual, 10)
        expected = _governed(usage, context)
        explain = partial(_explain_choice, usage, verb, slot, expected or "", rate)
        fit = log(rate.estimate / usual)
        code = Code.WRONG_PREPOSITION
        yield Observation(code, slot, token, rate, _FLOOR, fit, bool(expected), explain)


def _governed(usage: Usage, context: Context) -> str | None:
    """The preposition that the verb usually has in such a clause, if this clause lacks it."""
    frame = context.frame
    counts, total = Counter[str](), 0
    for other, count in usage.frames(context.verb).items():
        if other.transitive == frame.transitive:
            total += count
            counts.update({slot: count for slot in other.slots if slot.startswith("obl:")})
    for slot, count in counts.most_common(1):
        if count >= _GOVERNED * total and not context.role(slot, "xcomp", "ccomp"):
            return slot
    return None


def _spelt(slot: str) -> str:
    return slot.partition(":")[2].replace("_", " ")


def _explain_choice(usage: Usage, verb: str, slot: str, expected: str, rate: Rate) -> Explanation:
    return Explanation(
        f"'{verb}' takes '{_spelt(expected)}', not '{_spelt(slot)}'",
        f"'{_spelt(slot)}' in {times(rate, 'uses')}",
        f"{verb} {_spelt(expected)} something ({usage.in_slot(verb, expected):,})",
        usage.example(verb, lambda frame: expected in frame.slots),
        _spelt(expected),
    )


def observe_dangling(usage: Usage, context: Context) -> Observation | None:
    """ "She spoke with." ends on a preposition; "She came to." ends on a particle."""
    token = context.at + 1
    word, verb = context.word(token), context.verb.split()[0]
    slot = f"obl:{word}"
    if slot not in usage.slot_totals or not context.ends_at(token + 1):
        return None
    if context.frame.passive or context.may_have_gap or context.role(slot):
        return None
    alone = usage.uses(f"{verb} {word}") + _as_adverb(usage, verb, word)
    adverb = usage.model.word(word, "adverb")
    totals = usage.slot_totals[slot]
    usual = 0.02 + 0.9 * (n := adverb.count if adverb else 0) / (n + totals.arguments + 1)
    rate = Rate(alone, alone + usage.in_slot(verb, slot), usual)

    def explain() -> Explanation:
        return Explanation(
            f"'{verb} {word}' lacks an object",
            f"no object in {times(rate, f'uses with {word!r}')}",
            f"{verb} {word} something ({usage.in_slot(verb, slot):,})",
            usage.example(verb, lambda frame: slot in frame.slots),
        )

    fit = log(rate.estimate / 0.5)
    return Observation(Code.MISSING_ARGUMENT, slot, token, rate, _ALONE_FLOOR, fit, True, explain)


def _as_adverb(usage: Usage, verb: str, word: str) -> int:
    return usage.together(verb, "advmod", word, "adverb")
