"""Test a clause's frame: its voice, its objects and its complement."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from math import log

from lexbuild.check.context import Context, Role
from lexbuild.check.observation import ATTESTED, Explanation, Observation, example, times
from lexbuild.check.report import Code
from lexbuild.clauses.clause import Complement, Place, Word, slot_order
from lexbuild.clauses.tree import SUBJECTS
from lexbuild.english.grammar import ADVERBIAL_ANTECEDENTS
from lexbuild.lexicon import Entry
from lexbuild.model import frames as traits
from lexbuild.model.frames import Frame, Trait
from lexbuild.model.types import PERSON, TEMPORAL

# The rates from which a verb counts as being of each sort.
_TRANSITIVE = 0.4
_LINKING = 0.05
_QUOTING = 0.03
_REPORTING = 0.15

_WORTH_SHOWING = 0.05
_REFLEXIVE = ("self", "selves")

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
            clear = _plain_second_object(context, indirect, direct)
            token = indirect.dependent.token
            yield seen(traits.SECOND_OBJECT, Code.UNATTESTED_PATTERN, "iobj", token, clear)
    elif not (frame.complete or frame.passive or context.clause.gapped):
        clear = plainly_bare(context)
        trait = (
            traits.ALONE if context.ends_at(context.after) and not frame.slots else traits.NO_OBJECT
        )
        yield seen(trait, Code.MISSING_ARGUMENT, "obj", context.at, clear)
    complement = context.role("xcomp", "ccomp")
    if complement and complement.dependent.place is Place.CORE and frame.complement:
        found, trait = complement.dependent, traits.COMPLEMENTS[frame.complement]
        # This only scores. Another genre may have any complement, so it takes an edit to flag one.
        yield seen(trait, Code.UNATTESTED_PATTERN, found.slot, found.token, False)


def plainly_bare(context: Context) -> bool:
    """It has no object, and none can have been lost or left to be understood."""
    # What "She asked." reports may be the sentence before it.
    quoting = context.model.evidence(traits.QUOTATION).rate >= _QUOTING
    # "the settings to use", and "the module can override with a flag"
    own_subject = context.tree.child(context.at, SUBJECTS) is not None
    misread = context.may_be_misread and not context.ends_at(context.after)
    return (
        own_subject
        and context.plain_statement
        and context.nothing_follows
        and not (quoting or misread)
    )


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
    verb, found = context.verb, role.dependent
    if not context.plain_object(role) or context.role("xcomp", "ccomp"):  # "laughed himself sick"
        return False
    linking = context.model.evidence(traits.COMPLEMENTS[Complement.PREDICATIVE]).rate >= _LINKING
    if context.may_be_predicate(role) and (linking or role.type == PERSON):
        return False
    # "smiled a sad smile", "worked his way up", "cried herself out", and whatever the corpus has
    cognate = found.lemma == verb or found.lemma == "way" or found.lemma.endswith(_REFLEXIVE)
    seen = context.entry.fillers.together("obj", Word(found.lemma, found.kind))
    idiom = seen >= (1 if found.kind == "noun" else ATTESTED)
    return not (cognate or idiom)


def _plain_second_object(context: Context, first: Role, second: Role) -> bool:
    """Only "sold him the silver" is sure, not "sold her silver" or "sold the family silver"."""
    if first.dependent.kind != "pronoun" or not context.plain_object(first):
        return False
    if first.dependent.lemma.endswith(_REFLEXIVE):  # Any verb can say "found herself a job".
        return False
    if context.tree.left_edge(second.dependent.token) != context.after + 1:
        return False
    # "used them that way", "saw him the next day"
    adverbial = second.dependent.lemma in ADVERBIAL_ANTECEDENTS or second.type in TEMPORAL
    return not adverbial and context.word(context.after + 1) in ("a", "an", "the", "some")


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
        name, _, preposition = slot.partition(":")
        filler = _SLOT_WORDS.get(name) or _COMPLEMENT_WORDS.get(frame.complement, "to do")
        words += [*preposition.split("_"), filler] if preposition else [filler]
    return " ".join(words) if frame.slots else f"{verb} [subject only]"
