"""Count each verb's slot patterns, and rank its structures."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from lexbuild.arrays import Ints, Numbering, Tally, groups, sums
from lexbuild.clauses.table import ClauseTable
from lexbuild.induction.flat import LEAST_PROBABILITY, FlatModel
from lexbuild.induction.listing import Body, Candidate, complete, noise_slots, redundant
from lexbuild.induction.notation import Argument, in_order, write_pattern
from lexbuild.induction.shards import Shards
from lexbuild.induction.slots import Reading, SlotsModel

_NONE = -1


class Pattern(NamedTuple):
    verb: int
    slots: str


@dataclass(frozen=True)
class Structure:
    verb: int
    arguments: tuple[Argument, ...]
    pattern: int | None
    probability: float
    support: int
    key: int
    """What identifies it among the clauses."""
    redundant: bool = False
    """It shows nothing that likelier structures do not."""


@dataclass(frozen=True)
class ClauseKeys:
    """For each clause of a shard."""

    pattern: Ints
    structure: Ints


class StructureCounter:
    """Counts what the slots model makes of each clause.

    A clause's *body* is its verb with every argument but the subject. Subjects go unobserved in
    passives and infinitives, so P(structure) = P(body) * P(subject | body), where the second
    factor is counted only over clauses that have a subject.
    """

    def __init__(self, shards: Shards, model: SlotsModel) -> None:
        self._model, self._vocabulary = model, shards.vocabulary
        self._slots = list(shards.vocabulary.slots)
        self._fillers = len(model.filler_names)
        self._bodies = Numbering[tuple[int, ...]]()
        """A verb, then a code for each slot and filler, padded with `_NONE`."""
        self._body_pattern: list[int] = []
        self._written = cache(lambda slots: write_pattern(self._slots[slot] for slot in slots))
        self.patterns = Numbering[Pattern]()
        self._gapped = np.array([surface.gapped for surface in shards.vocabulary.surfaces])
        clauses, sentences = Tally(), Tally()
        for shard in shards:
            key = self.keys(shard, model.reader.read(shard)).structure
            sentence = shard.clauses["sentence"][key >= 0]
            clauses.add(key := key[key >= 0])
            sentences.add(key[groups(groups(key)[0], sentence - sentence.min(initial=0))[1]])
        self._keys, self._counts = clauses.totals()
        self._support = sentences.totals()[1]
        self._body, self._subject = np.divmod(self._keys, self._fillers + 1)
        pattern = np.array(self._body_pattern, np.int64)[self._body]
        self.pattern_counts = sums(pattern, self._counts, len(self.patterns))
        self.noise = self._noise()

    def keys(self, shard: ClauseTable, reading: Reading) -> ClauseKeys:
        """A gapped clause has a pattern, but the structure -1."""
        dependents = shard.dependents[reading.argument]
        filler = self._model.filler[reading.collocation[reading.argument]]
        is_subject = dependents["slot"] == self._vocabulary.slots.get("subj", -1)
        subject = np.zeros(len(shard.clauses), np.int64)
        subject[dependents["clause"][is_subject]] = filler[is_subject] + 1

        clause = dependents["clause"][~is_subject]
        code = (dependents["slot"].astype(np.int64) * self._fillers + filler)[~is_subject]
        position = np.arange(len(clause)) - np.searchsorted(clause, clause)
        rows = np.full((len(subject), self._model.reader.most + 1), _NONE)
        rows[clause, position + 1] = code
        rows[:, 1:].sort(axis=1)
        rows[:, 0] = number = shard.clauses["verb"]
        for column in rows.T[1:]:
            number, example = groups(number, column + 1)
        body = self._bodies.of(map(tuple, rows[example].tolist())).astype(np.int64)[number]
        for verb, *codes in islice(self._bodies, len(self._body_pattern), None):
            slots = self._written(tuple([c // self._fillers for c in codes if c != _NONE]))
            self._body_pattern.append(self.patterns[Pattern(verb, slots)])
        structure = body * (self._fillers + 1) + subject
        structure[self._gapped[shard.clauses["surface"]]] = -1
        return ClauseKeys(np.array(self._body_pattern, np.int64)[body], structure)

    def structures(self, support: int) -> Iterator[Structure]:
        """The complete structures that at least `support` sentences show."""
        verb = np.array([body[0] for body in self._bodies], np.int64)[self._body]
        observed = self._counts * (self._subject > 0)
        probability = sums(self._body, self._counts)[self._body] / sums(verb, self._counts)[verb]
        subject_share = observed / np.maximum(sums(self._body, observed)[self._body], 1)
        probability *= subject_share
        pattern = np.array(self._body_pattern, np.int64)[self._body]
        place = np.argsort(np.lexsort((-self._support, -probability.round(12)))).tolist()
        supported = (self._subject > 0) & (self._support >= support)
        supported &= ~np.array(self.noise, bool)[pattern]
        wanted = np.flatnonzero((self._subject > 0) & (sums(verb, supported)[verb] > 0))
        wanted = wanted[np.argsort(verb[wanted], kind="stable")]
        bodies, names = list(self._bodies), self._model.filler_names
        rows = zip(
            *(c[wanted].tolist() for c in (verb, self._body, self._subject)), wanted, strict=True
        )
        for number, of_verb in groupby(rows, itemgetter(0)):
            counts: dict[Body, Counter[str]] = defaultdict(Counter)
            index = {}
            for _, body_id, subject, at in of_verb:
                body = self._body_arguments(bodies[body_id])
                counts[body][names[subject - 1]] = int(self._counts[at])
                index[body, names[subject - 1]] = at
            kept = [at for key in complete(counts) if supported[at := index[key]]]
            kept.sort(key=place.__getitem__)
            candidates = [
                Candidate(self._arguments(bodies, at), float(probability[at]), subject_share[at])
                for at in kept
            ]
            for at, found, repeats in zip(kept, candidates, redundant(candidates), strict=True):
                figures = found.probability, int(self._support[at]), int(self._keys[at])
                yield Structure(number, found.arguments, int(pattern[at]), *figures, repeats)

    def _arguments(self, bodies: Sequence[tuple[int, ...]], at: int) -> tuple[Argument, ...]:
        subject = Argument("subj", self._model.filler_names[self._subject[at] - 1])
        return tuple(in_order([subject, *self._body_arguments(bodies[self._body[at]])]))

    def _body_arguments(self, body: tuple[int, ...]) -> Body:
        pairs = (divmod(code, self._fillers) for code in body[1:] if code != _NONE)
        names = self._model.filler_names
        return frozenset(Argument(self._slots[slot], names[filler]) for slot, filler in pairs)

    def _noise(self) -> list[bool]:
        by_verb: dict[int, dict[str, float]] = defaultdict(dict)
        for (verb, slots), count in zip(self.patterns, self.pattern_counts.tolist(), strict=True):
            by_verb[verb][slots] = count
        unreal = {verb: noise_slots(patterns) for verb, patterns in by_verb.items()}
        return [not unreal[verb].isdisjoint(slots.split()) for verb, slots in self.patterns]


def flat_structures(
    model: FlatModel, verbs: Numbering[str], sentences: Ints, support: int
) -> list[Structure]:
    """`sentences` identifies the sentence of each clause that the model was trained on."""
    verb = verbs.of(event.verb for event in model.events)
    probability = model.parameters.event / sums(verb, model.parameters.event)[verb]
    supports = np.bincount(model.reading[groups(model.reading, sentences)[1]], minlength=len(verb))
    return [
        Structure(
            int(verb[at]),
            tuple(Argument(f"arg{n}", name) for n, name in enumerate(model.events[at].fillers, 1)),
            None,
            float(probability[at]),
            int(supports[at]),
            at,
        )
        for at in np.flatnonzero(
            (supports >= support) & (probability >= LEAST_PROBABILITY)
        ).tolist()
        if model.events[at].fillers
    ]
