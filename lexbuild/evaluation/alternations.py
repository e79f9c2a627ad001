"""Measure the alternations found against those that VerbNet's frames imply."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path

from lexbuild.classes.alternations import TESTS
from lexbuild.errors import InputError
from lexbuild.evaluation.proportions import Proportion
from lexbuild.evaluation.verbnet import Frame, VerbClass, read_verbnet
from lexbuild.library import Lexicon

LEAST_USES = 20
_UNDERGOERS = {"Patient", "Theme"}


@dataclass(frozen=True)
class Detection:
    found: int
    listed: int
    precision: Proportion
    recall: Proportion

    @classmethod
    def of(cls, found: set[tuple[str, str]], listed: set[tuple[str, str]]) -> "Detection":
        right = len(found & listed)
        shares = Proportion.of(right, len(found)), Proportion.of(right, len(listed))
        return cls(len(found), len(listed), *shares)


@dataclass(frozen=True)
class AlternationScores:
    verbs: int
    all: Detection
    by_name: dict[str, Detection]


def evaluate_alternations(lexicon: Lexicon, verbnet: Path) -> AlternationScores:
    """Over verbs that VerbNet lists and the corpus uses `LEAST_USES` times."""
    gold: dict[str, set[str]] = defaultdict(set)
    for verb_class in read_verbnet(verbnet):
        names = listed_alternations(verb_class)
        for member in verb_class.members:
            gold[member] |= names
    verbs = {verb.lemma for verb in lexicon.verbs() if verb.count >= LEAST_USES} & gold.keys()
    if not verbs:
        raise InputError(f"No verb of VerbNet has {LEAST_USES} uses in this lexicon.")
    found = {
        name: {(m.verb, name) for m in lexicon.catalogue.alternating(name) if m.verb in verbs}
        for name in TESTS
    }
    listed = {name: {(verb, name) for verb in verbs if name in gold[verb]} for name in TESTS}
    return AlternationScores(
        len(verbs),
        Detection.of(set().union(*found.values()), set().union(*listed.values())),
        {name: Detection.of(found[name], listed[name]) for name in TESTS},
    )


def listed_alternations(verb_class: VerbClass) -> set[str]:
    """VerbNet does not name alternations consistently, so they are read off the roles."""
    frames = [_roles(frame) for frame in verb_class.frames]
    return {name for pair in permutations(frames, 2) for name in _alternations(*pair)}


def _roles(frame: Frame) -> dict[str, str]:
    """The role in each slot. A choice of a few prepositions counts as each of them."""
    found: dict[str, str] = {}
    for slot, role in zip(frame.slots, frame.roles, strict=True):
        kind, _, choices = slot.partition(":")
        prepositions = choices.split("|")
        if choices and len(prepositions) <= 4:
            found |= {f"obl:{preposition}": role for preposition in prepositions}
        else:
            found[kind] = role
    return found


def _alternations(first: dict[str, str], second: dict[str, str]) -> Iterator[str]:
    if "obj" not in first:
        return
    theme = first["obj"]
    if "obj" in second:
        for name, slot in (("dative", "obl:to"), ("benefactive", "obl:for")):
            if "iobj" in first and first["iobj"] == second.get(slot):
                yield name
        places = {role for slot, role in first.items() if slot.startswith("obl")}
        if second.get("obl:with") == theme != second["obj"] and second["obj"] in places:
            yield "locative"
    elif "iobj" not in first:
        # A frame with an adverb is a middle: "the bread cuts easily".
        if second.get("subj") == theme != first.get("subj") and "advmod" not in second:
            yield "causative"
        # In "prices rose 5%" and "prices rose", no object has been dropped.
        if second.get("subj") == first.get("subj") and first.get("subj") not in _UNDERGOERS:
            if len(second) == 1:
                yield "unspecified-object"
            if second.get("obl:at") == theme:
                yield "conative"
