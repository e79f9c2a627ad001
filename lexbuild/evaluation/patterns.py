"""Measure each verb's slot patterns against its VerbNet frames."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path
from statistics import fmean

from lexbuild.errors import InputError
from lexbuild.evaluation.verbnet import read_verbnet
from lexbuild.library import Lexicon
from lexbuild.model.notation import slots_of

LEAST_USES = 100


@dataclass(frozen=True)
class Cut:
    """Means over verbs."""

    precision: float
    recall: float
    weighted_precision: float
    """The share of clauses, among those of the listed patterns, whose pattern VerbNet has."""


@dataclass(frozen=True)
class PatternScores:
    verbs: int
    top_10: Cut
    top_20: Cut
    all: Cut


def evaluate_patterns(lexicon: Lexicon, verbnet: Path) -> PatternScores:
    """Over verbs that VerbNet lists and the corpus uses `LEAST_USES` times."""
    frames: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    for verb_class in read_verbnet(verbnet):
        for member in verb_class.members:
            frames[member] |= {tuple(sorted({"subj", *f.slots})) for f in verb_class.frames}
    support = int(lexicon.options["min_support"][0])
    found = {
        verb.lemma: [p for p in lexicon.patterns(verb.lemma, None) if p.count >= support]
        for verb in lexicon.verbs()
        if verb.count >= LEAST_USES and frames.get(verb.lemma)
    }
    found = {verb: patterns for verb, patterns in found.items() if patterns}
    if not found:
        raise InputError(f"No verb of VerbNet has {LEAST_USES} uses in this lexicon.")

    def cut(top: int | None) -> Cut:
        figures = []
        for verb, patterns in found.items():
            listed, gold = patterns[:top], frames[verb]
            right = [p for p in listed if any(_matches(p.slots, frame) for frame in gold)]
            recalled = [frame for frame in gold if any(_matches(p.slots, frame) for p in right)]
            clauses = sum(p.count for p in right) / sum(p.count for p in listed)
            figures.append((len(right) / len(listed), len(recalled) / len(gold), clauses))
        return Cut(*map(fmean, zip(*figures, strict=True)))

    return PatternScores(len(found), cut(10), cut(20), cut(None))


def _matches(pattern: str, frame: tuple[str, ...]) -> bool:
    slots = slots_of(pattern)
    return len(slots) == len(frame) and any(all(map(_fits, o, frame)) for o in permutations(slots))


def _fits(slot: str, wanted: str) -> bool:
    kind, _, preposition = slot.partition(":")
    wanted_kind, _, choices = wanted.partition(":")
    return kind == wanted_kind and preposition in choices.split("|")
