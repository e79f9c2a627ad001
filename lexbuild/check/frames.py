"""Test a clause's frame: its voice, its objects and its complement.

Each fault has one test, which gives the ways in which the verb may have been meant to go on.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import log

from lexbuild.check.context import Context
from lexbuild.check.edits import Editor, Proposal, Slip, Way
from lexbuild.check.observation import ATTESTED, Observation
from lexbuild.check.report import Code
from lexbuild.clauses.clause import Complement, Place
from lexbuild.lexicon.analysis import Role
from lexbuild.model import frames as traits
from lexbuild.model.frames import Trait
from lexbuild.model.types import PERSON

# The rates from which a verb counts as being of each sort.
_TRANSITIVE = 0.4
_LINKING = 0.05
_REPORTING = 0.15


def observe(context: Context) -> Iterator[Observation]:
    """How well the frame suits the verb."""
    frame, direct = context.frame, context.role("obj")

    def seen(trait: Trait, code: Code) -> Observation:
        evidence, usual = (
            context.frames.evidence(trait),
            context.frames.background.noise[trait.name].usual,
        )
        return Observation(code, evidence, log(evidence.rate / usual))

    if frame.passive and direct:
        yield seen(traits.PASSIVE, Code.IMPOSSIBLE_PASSIVE)
    elif direct:
        yield seen(traits.OBJECT, Code.UNATTESTED_PATTERN)
        if context.role("iobj"):
            yield seen(traits.SECOND_OBJECT, Code.UNATTESTED_PATTERN)
    elif not (frame.complete or frame.passive or context.clause.gapped):
        yield seen(_lack_of_object(context), Code.MISSING_ARGUMENT)
    complement = context.role("xcomp", "ccomp")
    if complement and complement.dependent.place is Place.CORE and frame.complement:
        yield seen(traits.COMPLEMENTS[frame.complement], Code.UNATTESTED_PATTERN)


def proposals(editor: Editor) -> Iterator[Proposal]:
    context = editor.context
    direct, indirect = context.role("obj"), context.role("iobj")
    if context.frame.passive and direct:
        yield _passive(context)
    elif direct:
        yield from _object(editor, direct, indirect or direct)
        if indirect:
            yield _second_object(context, indirect, direct)
    elif not (context.frame.complete or context.frame.passive or context.clause.gapped):
        yield _missing_object(context)


def _way(context: Context, trait: Trait, words: str, slot: str = "obj") -> Way:
    evidence = context.frames.evidence(trait)
    return Way(slot, words, evidence.count, evidence.rate)


def _passive(context: Context) -> Proposal:
    """As in "she was arrived"."""
    written = _way(context, traits.PASSIVE, "in the passive")
    meant = _way(context, traits.NO_OBJECT, "with no object")
    edit, clear = context.in_other_voice(), _plain_passive(context)
    slip, trait = Slip.OTHER_VOICE if edit else 0, traits.PASSIVE if clear else None
    return Proposal(Code.IMPOSSIBLE_PASSIVE, context.at, written, meant, edit, clear, slip, trait)


def _object(editor: Editor, direct: Role, first: Role) -> Iterator[Proposal]:
    """As in "arrive the town", "listen music" and "hilft den Mann"."""
    context, found = editor.context, direct.dependent
    written, meant = editor.as_object(found), _way(context, traits.NO_OBJECT, "with no object")
    clear, trait = (
        context.true_object(direct),
        traits.OBJECT if _plain_object(context, first) else None,
    )
    needless = Proposal(Code.UNATTESTED_PATTERN, found.token, written, meant, None, clear, 0, trait)
    yield needless
    for way in editor.as_obliques(found) if context.could_be_oblique(direct) else ():
        edit = context.reworded(found, way.slot)
        yield replace(needless, meant=way, edit=edit, slip=Slip.LOST_PREPOSITION)


def _second_object(context: Context, indirect: Role, direct: Role) -> Proposal:
    """As in "explain me the rule"."""
    found, entry = indirect.dependent, context.entry
    people = entry.fillers.types("obl:to").get(PERSON, 0)
    written = _way(context, traits.SECOND_OBJECT, "someone something", "iobj")
    meant = Way("obl:to", "something to someone", people, people / max(entry.count, 1))
    is_recipient = indirect.type == PERSON and context.could_be_oblique(indirect)
    edit = context.reworded(found, meant.slot) if is_recipient else None
    slip, clear = Slip.LOST_PREPOSITION if edit else 0, found.kind == "pronoun"
    trait = traits.SECOND_OBJECT if context.plain_objects(indirect, direct) else None
    return Proposal(Code.UNATTESTED_PATTERN, found.token, written, meant, edit, clear, slip, trait)


def _missing_object(context: Context) -> Proposal:
    """As in "The storm destroyed." and "the city locates in the north"."""
    trait, subject, edit = _lack_of_object(context), context.role("subj"), None
    if trait is traits.ALONE:
        written, meant = (
            _way(context, trait, "[subject only]"),
            _way(context, traits.OBJECT, "something"),
        )
        slip = Slip.LOST_OBJECT
    else:
        written = _way(context, trait, "with no object")
        meant = _way(context, traits.PASSIVE, "in the passive")
        if context.frame.slots and subject and subject.type != PERSON:
            edit = context.in_other_voice()
        slip = Slip.OTHER_VOICE if edit else 0
    clear = context.plainly_bare
    return Proposal(
        Code.MISSING_ARGUMENT,
        context.at,
        written,
        meant,
        edit,
        clear,
        slip,
        trait if clear else None,
    )


def _lack_of_object(context: Context) -> Trait:
    is_alone = context.ends_at(context.after) and not context.frame.slots
    return traits.ALONE if is_alone else traits.NO_OBJECT


def _plain_passive(context: Context) -> bool:
    # A tagger takes the passives of some transitive verbs for adjectives: "was pleased".
    if context.frames.evidence(traits.OBJECT).rate >= _TRANSITIVE:
        return False
    if context.frames.evidence(traits.COMPLEMENTS[Complement.THAT]).rate >= _REPORTING:
        return False  # "He is believed to be abroad."
    # "She's arrived" is a perfect, and "The bed was slept in" has its object in a preposition.
    auxiliary = context.tree.child(context.at, ("aux:pass",))
    if auxiliary is None or context.word(auxiliary) == "'s":
        return False
    following = context.at + 1
    stranded = (
        f"obl:{context.tree.language.adposition(context.word(following))}"
        in context.frames.background.slots
    )
    then = context.tokens[following + 1 :][:1]
    return not (stranded and all(token.upos in ("ADP", "PUNCT", "SCONJ") for token in then))


def _plain_object(context: Context, role: Role) -> bool:
    if not context.plain_object(role) or context.role("xcomp", "ccomp"):  # "laughed himself sick"
        return False
    linking = context.frames.evidence(traits.COMPLEMENTS[Complement.PREDICATIVE]).rate >= _LINKING
    if context.may_be_predicate(role) and (linking or role.type == PERSON):
        return False
    seen = context.entry.fillers.together("obj", role.word)
    return not (context.goes_with_any_verb(role) or seen >= (1 if role.word.is_noun else ATTESTED))
