"""Test a clause's prepositions: the choice of one, and one left without its object."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from math import log

from lexbuild.check.context import Context
from lexbuild.check.observation import Explanation, Observation, times
from lexbuild.check.rates import Rate
from lexbuild.check.report import Code
from lexbuild.check.traits import COMPLEMENTS
from lexbuild.check.usage import Usage
from lexbuild.clauses.clause import Complement, preposition
from lexbuild.english.grammar import PARTICLES
from lexbuild.induction.types import TEMPORAL
from lexbuild.store.evidence import Example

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


def observe(usage: Usage, context: Context) -> Iterator[Observation]:
    """Look for a rare preposition where the verb's own is absent: "It depends of the weather"."""
    verb = context.verb
    for role in context.roles:
        slot, token = role.dependent.slot, context.preposition_of(role)
        total = usage.slot_totals.get(slot)
        if not slot.startswith("obl:") or token is None or total is None or role.type in TEMPORAL:
            continue
        everywhere = total.arguments + total.adjuncts
        if total.arguments <= _ARGUMENT_LIKE * everywhere:
            continue  # "despite", "during": these go with any verb.
        usual = min(everywhere / usage.build.clauses, 0.5)
        uses = usage.uses(verb)
        timeless = usage.in_slot(verb, slot, without=TEMPORAL)
        rate = Rate(min(timeless, uses), uses, usual, _PRIOR)
        own, odds = _governed(usage, context)
        later = {context.word(index) for index in range(context.at, len(context.tokens))}
        yield Observation(
            Code.WRONG_PREPOSITION,
            slot,
            token,
            rate,
            floor=min(_EVEN_FLOOR * odds**2, _HIGHEST_FLOOR),
            fit=_WEIGHT * log(rate.estimate / usual),
            clear=bool(own)
            and total.arguments >= _CONFUSABLE * usage.build.clauses
            and (slot, role.type) != ("obl:by", "GERUND")  # "derived it by guessing"
            and preposition(own) not in later
            and context.role(own, *_CLAUSAL) is None
            and not context.clause.gapped,
            explain=partial(_explain_choice, usage, verb, slot, own, rate),
        )


def _governed(usage: Usage, context: Context) -> tuple[str, float]:
    """The oblique that the verb usually has in such a clause, if any, and the odds that it does."""
    counts, total = Counter[str](), 0
    for frame, count in usage.frames(context.verb).items():
        if frame.transitive == context.frame.transitive and frame.slots.isdisjoint(_CLAUSAL):
            total += count
            counts.update({slot: count for slot in sorted(frame.slots) if slot.startswith("obl:")})
    for slot, count in counts.most_common(1):
        if count >= _GOVERNED * total:
            return slot, count / (total - count + 1)
    return "", 0.0


def observe_dangling(usage: Usage, context: Context) -> Observation | None:
    """Tell a preposition, as in "She spoke with.", from the particle of "She came in."."""
    token = context.at + 1
    word, verb = context.word(token), context.verb.split()[0]
    slot = f"obl:{word}"
    if slot not in usage.slot_totals or not context.ends_at(token + 1):
        return None
    if context.frame.passive or context.role(slot, "obj") or context.may_have_gap:
        return None
    # In "I would love to.", an infinitive is left unsaid.
    elided = usage.rate(verb, COMPLEMENTS[Complement.INFINITIVE]).estimate if word == "to" else 0
    clear = context.plain_statement and elided < _TAKES_INFINITIVES
    phrasal = usage.uses(f"{verb} {word}")
    if not phrasal and not usage.has_every_verb and word in PARTICLES:
        return None  # --verbs may have left the phrasal verb out.
    alone = phrasal + usage.together(verb, "advmod", word, "adverb")
    adverb, totals = usage.model.word(word, "adverb"), usage.slot_totals[slot]
    as_adverb = adverb.count if adverb else 0
    usual = 0.02 + 0.9 * as_adverb / (as_adverb + totals.arguments + 1)
    rate = Rate(alone, alone + usage.in_slot(verb, slot), usual)
    explain = partial(_explain_dangling, usage, verb, slot, rate)
    fit = log(max(rate.estimate, elided) / 0.5)
    return Observation(Code.MISSING_ARGUMENT, slot, token, rate, _ALONE_FLOOR, fit, clear, explain)


def _explain_choice(usage: Usage, verb: str, slot: str, own: str, rate: Rate) -> Explanation:
    return Explanation(
        f"'{verb}' takes '{preposition(own)}', not '{preposition(slot)}'",
        f"'{preposition(slot)}', other than of a time, in {times(rate, 'uses')}",
        *_instead(usage, verb, own),
        suggestion=preposition(own),
    )


def _explain_dangling(usage: Usage, verb: str, slot: str, rate: Rate) -> Explanation:
    return Explanation(
        f"'{verb} {preposition(slot)}' lacks an object",
        f"no object in {times(rate, 'uses')} with '{preposition(slot)}'",
        *_instead(usage, verb, slot),
    )


def _instead(usage: Usage, verb: str, slot: str) -> tuple[str, Example | None]:
    example = usage.example(verb, usage.commonest(verb, lambda frame: slot in frame.slots))
    return f"{verb} ... {preposition(slot)} something ({usage.in_slot(verb, slot):,})", example
