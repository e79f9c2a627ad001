"""Test a clause's frame: its voice, its objects and its complement."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from math import log

from lexbuild.check.context import Context, Role
from lexbuild.check.observation import ATTESTED, Explanation, Observation, example, times
from lexbuild.check.report import Code
from lexbuild.clauses.clause import Complement, Place, marker, slot_order
from lexbuild.lexicon import Entry
from lexbuild.model import frames as traits
from lexbuild.model.frames import Frame, Trait
from lexbuild.model.types import PERSON

# The rates from which a verb counts as being of each sort.
_TRANSITIVE = 0.4
_LINKING = 0.05
_REPORTING = 0.15

_WORTH_SHOWING = 0.05

MESSAGES = {
    Code.IMPOSSIBLE_PASSIVE: "'{verb}' is not used in the passive",
    Code.MISSING_ARGUMENT: "'{verb}' lacks an argument",
}
_SLOT_WORDS = {"obj": "something", "iobj": "someone", "obl": "something", "advmod": "somehow"}
_COMPLEMENT_WORDS = {
    Complement.THAT: "that ...",
    Complement.FINITE: "that ...",
    Complement.QUESTION: "whether ...",
    Complement.QUOTATION: '"..."',
    Complement.GERUND: "doing",
    Complement.PREDICATIVE: "(to be) so",
}


def observe(context: Context) -> Iterator[Observation]:
    frame, model = context.frame, context.model

    def seen(trait: Trait, code: Code, slot: str, token: int, clear: bool) -> Observation:
        evidence = model.evidence(trait)
        fit = log(evidence.rate / model.background.noise[trait.name].usual)
        explain = partial(_explain, context.entry, trait, code)
        return Observation(code, slot, token, evidence, fit, clear, explain)

    direct, indirect = context.role("obj"), context.role("iobj")
    if frame.passive and direct:
        clear = plain_passive(context)
        yield seen(traits.PASSIVE, Code.IMPOSSIBLE_PASSIVE, "obj", context.at, clear)
    elif direct:
        clear = _plain_object(context, indirect or direct)
        yield seen(traits.OBJECT, Code.UNATTESTED_PATTERN, "obj", direct.dependent.token, clear)
        if indirect:
            clear = context.plain_objects(indirect, direct)
            token = indirect.dependent.token
            yield seen(traits.SECOND_OBJECT, Code.UNATTESTED_PATTERN, "iobj", token, clear)
    elif not (frame.complete or frame.passive or context.clause.gapped):
        clear = context.plainly_bare
        trait = (
            traits.ALONE if context.ends_at(context.after) and not frame.slots else traits.NO_OBJECT
        )
        yield seen(trait, Code.MISSING_ARGUMENT, "obj", context.at, clear)
    complement = context.role("xcomp", "ccomp")
    if complement and complement.dependent.place is Place.CORE and frame.complement:
        found, trait = complement.dependent, traits.COMPLEMENTS[frame.complement]
        # This only scores. Another genre may have any complement, so it takes an edit to flag one.
        yield seen(trait, Code.UNATTESTED_PATTERN, found.slot, found.token, False)


def plain_passive(context: Context) -> bool:
    # A tagger takes the passives of some transitive verbs for adjectives: "was pleased".
    if context.model.evidence(traits.OBJECT).rate >= _TRANSITIVE:
        return False
    if context.model.evidence(traits.COMPLEMENTS[Complement.THAT]).rate >= _REPORTING:
        return False  # "He is believed to be abroad."
    # "She's arrived" is a perfect, and "The bed was slept in" has its object in a preposition.
    auxiliary = context.tree.child(context.at, ("aux:pass",))
    if auxiliary is None or context.word(auxiliary) == "'s":
        return False
    following = context.at + 1
    stranded = (
        f"obl:{context.tree.usual_spelling(context.word(following))}"
        in context.model.background.slots
    )
    then = context.tokens[following + 1 :][:1]
    return not (stranded and all(token.upos in ("ADP", "PUNCT", "SCONJ") for token in then))


def _plain_object(context: Context, role: Role) -> bool:
    if not context.plain_object(role) or context.role("xcomp", "ccomp"):  # "laughed himself sick"
        return False
    linking = context.model.evidence(traits.COMPLEMENTS[Complement.PREDICATIVE]).rate >= _LINKING
    if context.may_be_predicate(role) and (linking or role.type == PERSON):
        return False
    seen = context.entry.fillers.together("obj", role.word)
    return not (context.goes_with_any_verb(role) or seen >= (1 if role.word.is_noun else ATTESTED))


def _explain(entry: Entry, trait: Trait, code: Code) -> Explanation:
    verb = entry.lemma
    message = MESSAGES.get(code, f"'{verb}' does not take {trait.name}").replace("{verb}", verb)
    written = Counter[str]()
    for frame, count in entry.model.frames.items():
        if not frame.passive and not trait.has(frame):
            written[_write(verb, frame)] += count
    least = max(_WORTH_SHOWING * written.total(), ATTESTED)
    usual = {words: count for words, count in written.most_common(3) if count >= least}
    first = next(iter(usual), "")
    return Explanation(
        message,
        f"{trait.name} in {times(entry.model.evidence(trait), trait.chances)}",
        ", ".join(f"{words} ({count:,})" for words, count in usual.items()),
        example(entry, lambda frame: not frame.passive and _write(verb, frame) == first),
    )


def _write(verb: str, frame: Frame) -> str:
    """As a learner's dictionary would: "accuse something of something"."""
    words = [verb]
    for slot in sorted(frame.slots, key=slot_order):
        filler = _SLOT_WORDS.get(slot.partition(":")[0])
        words += filter(
            None, [marker(slot), filler or _COMPLEMENT_WORDS.get(frame.complement, "to do")]
        )
    return " ".join(words) if frame.slots else f"{verb} [subject only]"
