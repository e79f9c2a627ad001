"""Compare verbs and clues by the company that they keep. Senses are found in this space."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from sys import intern
from typing import Any, NamedTuple

import numpy as np

from lexbuild.arrays import Floats, Ints, Numbering, association, shared, sums, unit
from lexbuild.clauses.clause import Construction, Place
from lexbuild.clauses.languages import language_of
from lexbuild.clauses.table import Clauses
from lexbuild.english.lemmas import is_verb
from lexbuild.induction.headwords import family, merged
from lexbuild.model.senses import LONE, NOUN, Clue, ClueFinder
from lexbuild.model.types import TypeSystem

# These four bound the space, whatever the size of the corpus.
MOST_VERBS = 2500
_MOST_CLAUSES, _MOST_OF_A_VERB, _MOST_CLUES = 3000, 800, 40_000
_LEAST_CLAUSES, _LEAST_SIGHTINGS = 30, 4
_DIMENSIONS = 64
# What undergoes an event says more of its kind than who does it, or how.
_SAY = {"obj": 1.2, LONE: 0.8, NOUN: 1.0, "subj": 0.6, "advmod": 0.4}
_SAY_OF_OTHERS = 0.6


class Company(NamedTuple):
    """One verb's commonest clues, in a sample of its clauses."""

    verb: str
    clauses: int
    clues: str
    """A line for each: its slot, a tab and its filler. Objects would take far more room."""
    counts: Ints
    language: str


def find_company(system: TypeSystem, clauses: Clauses) -> list[Company]:
    """Of each verb that has enough clauses, and that would make a good label."""
    english = system.language == "en"
    clauses, _ = merged(clauses, english)
    real = np.array([is_verb(verb.split()[0]) or not english for verb in clauses.verbs])
    rows, finder = clauses.table.clauses, ClueFinder(system)
    whole = [s.construction != Construction.ATTRIBUTIVE for s in clauses.surfaces]
    table = clauses.table.keep(np.array(whole)[rows["surface"]] & real[rows["verb"]])
    verb = table.clauses["verb"]
    sizes = np.bincount(verb, minlength=len(clauses.verbs))
    turn = np.arange(len(verb)) - (sizes.cumsum() - sizes)[verb]
    steps = sizes // _MOST_CLAUSES + 1
    table = table.keep((sizes[verb] >= _LEAST_CLAUSES) & (turn % steps[verb] == 0))

    named = shared(table.dependents, slot=clauses.slots, word=clauses.words, place=list(Place))
    lengths = np.bincount(table.dependents["clause"], minlength=len(table.clauses)).tolist()
    seen: dict[int, list[Clue]] = defaultdict(list)
    for (number, kind), length in zip(
        table.clauses[["verb", "surface"]].tolist(), lengths, strict=True
    ):
        s = clauses.surfaces[kind]
        seen[number] += finder(islice(named, length), s.objects, s.complement, s.gapped)
    sizes = np.bincount(table.clauses["verb"])
    counted = ((n, Counter(clues).most_common(_MOST_OF_A_VERB)) for n, clues in seen.items())
    return [
        Company(
            clauses.verbs[n],
            int(sizes[n]),
            "\n".join(f"{slot}\t{filler}" for (slot, filler), _ in top),
            np.array([x for _, x in top], np.int32),
            system.language,
        )
        for n, top in counted
        if top
    ]


@dataclass(frozen=True)
class Space:
    verbs: Sequence[str]
    clues: Sequence[tuple[str, str]]
    rates: Floats
    """How often each clue comes, to a clause of any verb."""
    vectors: Floats
    """Of each clue: close together for those that go with the same verbs."""
    fillers: Any
    """Clues by verbs: how strongly a verb goes with a word or a type. Columns have length 1."""
    frames: Any
    """Clues by verbs: the root of each frame's share."""
    language: str

    def _family(self, verb: str) -> str:
        return family(language_of(self.language).plain(verb), self.language == "en")

    @cached_property
    def numbers(self) -> dict[tuple[str, str], int]:
        return {clue: number for number, clue in enumerate(self.clues)}

    @cached_property
    def _families(self) -> Any:
        return np.array(list(map(self._family, self.verbs)))

    def others(self, verb: str) -> Floats:
        """1 for each verb that is not this one, with or without a particle or a pronoun."""
        return np.asarray(self._families != self._family(verb), np.float32)

    def association(self, clues: "KnownClues", counts: Floats, sizes: Floats) -> Floats:
        """Groups of clauses by clues: how strongly each goes with a word or a type."""
        expected = sizes[:, None] * self.rates[clues.numbers]
        return association(counts, expected) * clues.filler_weights

    def likeness(self, clues: "KnownClues", counts: Floats, sizes: Floats) -> Floats:
        """Groups of clauses by verbs: how well each verb would do in their place.

        That needs both the same fillers and the same frames: *sharpen* has the objects of *cut*.
        """
        at, strength = clues.numbers, self.association(clues, counts, sizes)
        frames = counts * clues.are_frames
        shares = np.sqrt(frames / (frames.sum(1, keepdims=True) + 1))
        return np.asarray(unit(strength) @ self.fillers[at] * np.sqrt(shares @ self.frames[at]))


class KnownClues:
    """Some clues, as the space has them. One that it lacks counts for nothing."""

    def __init__(self, space: Space, clues: Sequence[Clue]) -> None:
        found = np.array([space.numbers.get(clue, -1) for clue in clues], np.intp)
        self.numbers, known = found, found >= 0
        self.are_frames = np.array([clue.is_frame for clue in clues], bool) & known
        self.filler_weights = _filler_weights(clues) * known
        says = np.array([_SAY.get(clue.slot, _SAY_OF_OTHERS) for clue in clues]) * known
        self.vectors = (space.vectors[found] * says[:, None]).astype(np.float32)


def _filler_weights(clues: Iterable[Clue]) -> Floats:
    weights = (0 if c.is_frame else 0.5 if c.slot == "advmod" else c.weight**0.5 for c in clues)
    return np.fromiter(weights, np.float32)


def fit_space(companies: Sequence[Company]) -> Space | None:
    """None if the corpus has too few common verbs to compare."""
    from scipy import sparse
    from sklearn.utils.extmath import randomized_svd

    if len(companies) < 2 * _DIMENSIONS:
        return None
    numbering = Numbering[str]()
    clue = np.concatenate([numbering.of(each.clues.split("\n")) for each in companies])
    count = np.concatenate([each.counts for each in companies]).astype(np.float32)
    verb = np.repeat(np.arange(len(companies)), [len(each.counts) for each in companies])
    totals = sums(clue, count)
    kept = np.argsort(-totals, kind="stable")[:_MOST_CLUES]
    kept = kept[totals[kept] >= _LEAST_SIGHTINGS]
    clues = [Clue(*map(intern, numbering.listed[n].split("\t", 1))) for n in kept]
    sizes = np.array([each.clauses for each in companies])
    number = np.full(len(totals), -1, np.int32)
    number[kept] = np.arange(len(kept))
    clue, verb, count = (column[number[clue] >= 0] for column in (number[clue], verb, count))
    rates = (totals[kept] / sizes.sum()).astype(np.float32)

    def matrix(values: Floats) -> Any:
        cells = (x[values > 0] for x in (values.astype(np.float32), clue, verb.astype(np.int32)))
        return sparse.csr_array((next(cells), tuple(cells)), (len(clues), len(companies)))

    strength = association(count, rates[clue] * sizes[verb])
    fillers = strength * _filler_weights(clues)[clue]
    frames = count * np.array([each.is_frame for each in clues])[clue]
    lengths = np.sqrt(sums(clue, strength**2))
    vectors = randomized_svd(
        matrix(strength / np.sqrt(lengths + 1e-6)[clue]), _DIMENSIONS, n_iter=4, random_state=0
    )[0]
    return Space(
        [each.verb for each in companies],
        [(slot, filler) for slot, filler in clues],
        rates,
        (unit(vectors) * (lengths > 0)[:, None]).astype(np.float16),
        matrix(fillers / np.sqrt(sums(verb, fillers**2) + 1e-6)[verb]),
        matrix(np.sqrt(frames / (sums(verb, frames) + 1)[verb])),
        companies[0].language,
    )


def commonest(found: Iterator[list[Company]]) -> list[Company]:
    """The `MOST_VERBS` with the most clauses, without holding many more than those."""
    kept: list[Company] = []
    for some in found:
        kept = sorted([*kept, *some], key=lambda each: (-each.clauses, each.verb))[:MOST_VERBS]
    return kept
