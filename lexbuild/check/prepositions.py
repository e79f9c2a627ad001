"""Test a clause's prepositions: the choice of one, and one left without its object."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from math import log

from lexbuild.check.context import Context
from lexbuild.check.observation import Explanation, Observation, example, times
from lexbuild.check.report import Code
from lexbuild.clauses.clause import Complement, Word, preposition
from lexbuild.english.grammar import PARTICLES
from lexbuild.lexicon import Entry, Example, Lexicon
from lexbuild.model.estimates import Evidence
from lexbuild.model.frames import COMPLEMENTS
from lexbuild.model.types import TEMPORAL

_GOVERNED = 0.35
_ARGUMENT_LIKE = 0.2
# Writers slip between the common prepositions, which mean little. They choose "beneath".
_CONFUSABLE = 0.0025
# A rare preposition is either a slip for the verb's own, or an adjunct in a clause that leaves the
# verb's own out. So the floor grows with the odds that a clause has the verb's own.
_EVEN_FLOOR, _HIGHEST_FLOOR = 0.01, 0.06
_ALONE_FLOOR = 0.1
_CLAUSAL = ("xcomp", "ccomp")
_TAKES_INFINITIVES = 0.05
_PRIOR = 10
_WEIGHT = 0.3


def observe(context: Context) -> Iterator[Observation]:
    """Look for a rare preposition where the verb's own is absent: "It depends of the weather"."""
    entry, slots = context.entry, context.model.background.slots
    for role in context.roles:
        slot, token = role.dependent.slot, context.preposition_of(role)
        total = slots.get(slot)
        if not slot.startswith("obl:") or token is None or total is None or role.type in TEMPORAL:
            continue
        everywhere = total.arguments + total.adjuncts
        if total.arguments <= _ARGUMENT_LIKE * everywhere:
            continue  # "despite", "during": these go with any verb.
        usual = min(everywhere, 0.5)
        timeless = sum(n for name, n in entry.fillers.types(slot).items() if name not in TEMPORAL)
        own, odds = _governed(context)
        floor = min(_EVEN_FLOOR * odds**2, _HIGHEST_FLOOR)
        evidence = Evidence.against(floor, min(timeless, entry.count), entry.count, usual, _PRIOR)
        later = {context.word(index) for index in range(context.at, len(context.tokens))}
        yield Observation(
            Code.WRONG_PREPOSITION,
            slot,
            token,
            evidence,
            fit=_WEIGHT * log(evidence.rate / usual),
            clear=bool(own)
            and total.arguments >= _CONFUSABLE
            and (slot, role.type) != ("obl:by", "GERUND")  # "derived it by guessing"
            and preposition(own) not in later
            and context.role(own, *_CLAUSAL) is None
            and not context.clause.gapped,
            explain=partial(_explain_choice, entry, slot, own, evidence),
        )


def _governed(context: Context) -> tuple[str, float]:
    """The oblique that the verb usually has in such a clause, if any, and the odds that it does."""
    counts, total = Counter[str](), 0
    for frame, count in context.model.frames.items():
        if frame.transitive == context.frame.transitive and frame.slots.isdisjoint(_CLAUSAL):
            total += count
            counts.update({slot: count for slot in sorted(frame.slots) if slot.startswith("obl:")})
    for slot, count in counts.most_common(1):
        if count >= _GOVERNED * total:
            return slot, count / (total - count + 1)
    return "", 0.0


def observe_dangling(lexicon: Lexicon, context: Context) -> Observation | None:
    """Tell a preposition, as in "She spoke with.", from the particle of "She came in."."""
    token = context.at + 1
    word, verb = context.word(token), context.verb.split()[0]
    slot = f"obl:{word}"
    if slot not in lexicon.background.slots or not context.ends_at(token + 1):
        return None
    if context.frame.passive or context.role(slot, "obj") or context.may_have_gap:
        return None
    # In "I would love to.", an infinitive is left unsaid.
    entry = lexicon[verb]
    elided = entry.model.evidence(COMPLEMENTS[Complement.INFINITIVE]).rate if word == "to" else 0
    clear = context.plain_statement and elided < _TAKES_INFINITIVES
    phrasal, adverb = lexicon[f"{verb} {word}"].count, Word(word, "adverb")
    if not phrasal and "verbs" in lexicon.options and word in PARTICLES:
        return None  # --verbs may have left the phrasal verb out.
    alone, as_adverb = (
        phrasal + entry.fillers.together("advmod", adverb),
        lexicon.word_count(adverb),
    )
    governing = lexicon.background.slots[slot].arguments * lexicon.build.clauses
    usual = 0.02 + 0.9 * as_adverb / (as_adverb + governing + 1)
    evidence = Evidence.against(_ALONE_FLOOR, alone, alone + entry.fillers.count(slot), usual, 2)
    explain = partial(_explain_dangling, entry, slot, evidence)
    fit = log(max(evidence.rate, elided) / 0.5)
    return Observation(Code.MISSING_ARGUMENT, slot, token, evidence, fit, clear, explain)


def _explain_choice(entry: Entry, slot: str, own: str, evidence: Evidence) -> Explanation:
    return Explanation(
        f"'{entry.lemma}' takes '{preposition(own)}', not '{preposition(slot)}'",
        f"'{preposition(slot)}', other than of a time, in {times(evidence, 'uses')}",
        *_instead(entry, own),
        suggestion=preposition(own),
    )


def _explain_dangling(entry: Entry, slot: str, evidence: Evidence) -> Explanation:
    return Explanation(
        f"'{entry.lemma} {preposition(slot)}' lacks an object",
        f"no object in {times(evidence, 'uses')} with '{preposition(slot)}'",
        *_instead(entry, slot),
    )


def _instead(entry: Entry, slot: str) -> tuple[str, Example | None]:
    usual = f"{entry.lemma} ... {preposition(slot)} something ({entry.fillers.count(slot):,})"
    return usual, example(entry, lambda frame: slot in frame.slots)
