"""Define the features. Each is a count, to be divided by the count of another: its base."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from lexbuild.classes import wordlists
from lexbuild.model.background import Background
from lexbuild.model.frames import Use
from lexbuild.model.notation import slots_of
from lexbuild.model.types import NOT_NOMINAL


@dataclass(frozen=True)
class Feature:
    name: str
    base: str
    description: str


def _has(use: Use, slot: str) -> bool:
    return slot in slots_of(use.slots)


def _transitive(use: Use) -> bool:
    return _has(use, "obj") and not use.passive


def _intransitive(use: Use) -> bool:
    return not (_has(use, "obj") or use.passive or use.gapped or use.complement)


def _past(use: Use) -> bool:
    return use.tag in ("VBD", "VBN")


def _attributive(use: Use, tag: str) -> bool:
    return use.construction == "attributive" and use.tag == tag


def _complement(*sorts: str) -> Callable[[Use], bool]:
    return lambda use: use.complement in sorts


def _tag(tag: str) -> Callable[[Use], bool]:
    return lambda use: use.tag == tag


OF_USES: dict[Feature, Callable[[Use], bool]] = {
    Feature("uses", "uses", "uses"): lambda _: True,
    Feature("past", "uses", "uses in the past tense or as a past participle"): _past,
    Feature("TRANS", "uses", "uses with an object"): _transitive,
    Feature("PASS", "past", "past forms that are passive"): lambda u: _past(u) and u.passive,
    Feature("VBN", "past", "past forms that are participles"): _tag("VBN"),
    Feature("PROG", "uses", "uses in the progressive"): lambda u: u.progressive,
    Feature("intransitive", "uses", "uses that are intransitive"): _intransitive,
    Feature("alone", "uses", "uses with no argument but the subject"): (
        lambda u: _intransitive(u) and u.slots == "subj"
    ),
    Feature("activity", "uses", "uses in -ing with no argument but the subject"): (
        lambda u: _intransitive(u) and u.slots == "subj" and u.tag == "VBG"
    ),
    Feature("intransitive oblique", "uses", "uses with an oblique argument and no object"): (
        lambda u: _intransitive(u) and "obl:" in u.slots
    ),
    Feature("transitive oblique", "uses", "uses with an oblique argument and an object"): (
        lambda u: _has(u, "obj") and "obl:" in u.slots
    ),
    Feature("double object", "uses", "uses with two objects"): lambda u: _has(u, "iobj"),
    Feature("passive", "uses", "uses that are passive"): lambda u: u.passive,
    Feature("agent", "passive", "passives with a by-phrase"): lambda u: u.passive and u.has_subject,
    Feature("reduced", "passive", "passives with no auxiliary"): (
        lambda u: u.passive and u.construction == "participle"
    ),
    Feature("perfect", "uses", "uses in the perfect"): (
        lambda u: u.tag == "VBN" and not u.passive and u.construction != "attributive"
    ),
    # "melted butter", but not "jumped horse"
    Feature("-ed adjective", "uses", "uses in -ed before a noun"): lambda u: _attributive(u, "VBN"),
    Feature("-ing adjective", "uses", "uses in -ing before a noun"): (
        lambda u: _attributive(u, "VBG")
    ),
    Feature("-ing clause", "uses", "uses in -ing with no auxiliary"): (
        lambda u: u.tag == "VBG" and u.construction == "participle"
    ),
    Feature("imperative", "uses", "uses in the imperative"): (
        lambda u: u.construction == "imperative"
    ),
    Feature("infinitive", "uses", "uses in the infinitive"): (
        lambda u: u.construction == "infinitive"
    ),
    Feature("VBD", "uses", "uses in the past tense"): _tag("VBD"),
    Feature("VBZ", "uses", "uses in the present tense with -s"): _tag("VBZ"),
    Feature("VBP", "uses", "uses in the present tense without -s"): _tag("VBP"),
    Feature("clause", "uses", "uses with a tensed clause"): (
        _complement("that", "finite", "question")
    ),
    Feature("quotation", "uses", "uses with a quotation"): _complement("quotation"),
    Feature("to-clause", "uses", "uses with an infinitive"): _complement(
        "infinitive", "bare-infinitive"
    ),
    Feature("gerund", "uses", "uses with a gerund"): _complement("gerund"),
    Feature("predicative", "uses", "uses with a predicative"): _complement("predicative"),
}

_IN_ANY_LANGUAGE = {
    *("uses", "TRANS", "intransitive", "alone", "intransitive oblique", "transitive oblique"),
    *("double object", "imperative", "infinitive", "clause", "quotation", "gerund", "predicative"),
    *("subjects", "transitive subjects", "intransitive subjects", "objects"),
    *("subjects and objects", "CAUS", "ANIM", "like objects", "animate subjects"),
    *("animate transitive subjects", "animate intransitive subjects", "animate objects"),
}

OF_UD_USES: dict[Feature, Callable[[Use], bool]] = {
    **{feature: holds for feature, holds in OF_USES.items() if feature.name in _IN_ANY_LANGUAGE},
    # Only in English does a passive look like a past tense.
    Feature("PASS", "uses", "uses that are passive"): lambda u: u.passive,
    Feature("agent", "PASS", "passives with an agent"): lambda u: u.passive and u.has_subject,
    Feature("participle", "uses", "uses as a participle or converb"): (
        lambda u: u.construction == "participle"
    ),
    Feature("attributive", "uses", "uses as an adjective"): (
        lambda u: u.construction == "attributive"
    ),
    Feature("with infinitive", "uses", "uses with an infinitive"): _complement("infinitive"),
}
"""What takes the place of `OF_USES` outside English."""

# Each of these is the base of the shares of types in that position.
SUBJECTS = "transitive subjects"
LONE_SUBJECTS = "intransitive subjects"
OBJECTS = "objects"

FAMILY = "word family"

_OF_FILLERS = (
    Feature("subjects", "uses", "uses with a subject"),
    Feature(SUBJECTS, "uses", "uses with a subject and an object"),
    Feature(LONE_SUBJECTS, "uses", "uses with a subject and no object"),
    Feature(OBJECTS, "uses", "uses with an object, or a passive's subject"),
    Feature("subjects and objects", "uses", "subjects and objects per use"),
    Feature("CAUS", "subjects and objects", "subjects and objects that are the same nouns"),
    Feature("ANIM", "subjects", "subjects that are personal pronouns"),
    Feature("VOL", "uses", 'uses with an adverb of volition, such as "carefully"'),
    Feature("animate subjects", "subjects", "subjects that are animate"),
    *(Feature(f"animate {p}", p, f"{p} that are animate") for p in (SUBJECTS, LONE_SUBJECTS)),
    Feature(f"animate {OBJECTS}", OBJECTS, "objects that are animate"),
    Feature("like objects", LONE_SUBJECTS, "intransitive subjects that also occur as objects"),
    # One can take "a jump" and be "a painter", and what *cools* becomes "cool".
    Feature(FAMILY, FAMILY, "occurrences of the verb and of words related to it"),
    Feature("related noun", FAMILY, "its word family that is a noun of the same form"),
    Feature("related adjective", FAMILY, "its word family that is an adjective of the same form"),
    *(
        Feature(f"noun in -{suffix}", FAMILY, f"its word family that is a noun in -{suffix}")
        for suffix in wordlists.NOUN_SUFFIXES
    ),
    *(
        Feature(name, "uses", f'uses with an adverb such as "{words[0]}"')
        for name, words in wordlists.ADVERBS.items()
    ),
)


OF_FIELDS = {
    number: Feature(f"{name} senses", "uses", f"uses in a sense that WordNet files under {name}")
    for number, name in wordlists.FIELDS.items()
}


def define(obliques: Sequence[str], with_senses: bool = False) -> tuple[Feature, ...]:
    """The features of English, with those of some oblique slots, and of the tagger's senses."""
    found = (*OF_USES, *_OF_FILLERS, *_of_types(wordlists.TYPES), *_of_slots(obliques))
    return (*found, *OF_FIELDS.values()) if with_senses else found


def define_from_ud(background: Background) -> tuple[Feature, ...]:
    """Those of any other language, with the types and the commonest obliques of its corpus."""
    slots = background.slots
    rates = {name: s.arguments + s.adjuncts for name, s in slots.items() if name[:3] == "obl"}
    obliques = sorted(rates, key=lambda slot: (-rates[slot], slot))[: len(wordlists.OBLIQUES)]
    types = sorted({name for slot in slots.values() for name in slot.types} - NOT_NOMINAL)
    of_fillers = (feature for feature in _OF_FILLERS if feature.name in _IN_ANY_LANGUAGE)
    return (*OF_UD_USES, *of_fillers, *_of_types(types), *_of_slots(obliques))


def _of_types(types: Sequence[str]) -> Iterator[Feature]:
    for position in (SUBJECTS, LONE_SUBJECTS, OBJECTS):
        yield from (Feature(f"{position} {t}", position, f"{position} of type {t}") for t in types)
    for name in types:
        yield Feature(f"obliques {name}", "uses", f"uses with an oblique of type {name}")


def _of_slots(obliques: Iterable[str]) -> Iterator[Feature]:
    return (Feature(slot, "uses", f"uses with {slot}") for slot in ("advmod", *obliques))
