"""Give each clause of a labelled table its sense."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexbuild.arrays import Floats, Ints, Numbering, flags, groups, rows, sums
from lexbuild.clauses.table import VECTOR_BYTES
from lexbuild.model.estimates import smoothed
from lexbuild.model.labelled import Labelled
from lexbuild.model.senses import FRAME, SENSE, Clue, SenseModel

_VARIANCE = 200.0
"""Of each part of a vector within a sense."""
_RULE = 1e6


@dataclass(frozen=True)
class Sightings:
    """What some clauses of one verb show of their senses."""

    vectors: Floats
    """A row for each clause. It is all zeros if the tagger gave none."""
    clues: Sequence[Clue]
    clause: Ints
    clue: Ints
    """These two pair each clause with each of its clues."""

    @classmethod
    def of(cls, table: Labelled, clauses: Ints) -> "Sightings":
        """`clauses` are rows of the table, in rising order."""
        own, numbering = table.clauses[clauses], Numbering[Clue]()
        taken, clause = table.dependents_in(clauses)
        is_argument = table.dependents["argument"][taken]
        arguments, clause = table.dependents[taken[is_argument]], clause[is_argument]

        def by_slot(column: str, names: Sequence[str]) -> Ints:
            number, first = groups(arguments["slot"], arguments[column])
            pairs = rows(arguments["slot"][first], arguments[column][first])
            return numbering.of(Clue(table.slots[slot], names[n]) for slot, n in pairs)[number]

        uses, use = np.unique(own["use"], return_inverse=True)
        frames = ("" if table.uses[n].gapped else table.uses[n].slots for n in uses)
        senses, sense = np.unique(own["tagged_sense"], return_inverse=True)
        clue = np.concatenate(
            [
                by_slot("word", table.typical_lemmas),
                by_slot("type", table.types),
                numbering.of(Clue(FRAME, frame) for frame in frames)[use],
                numbering.of(Clue(SENSE, table.tagged_senses[n]) for n in senses)[sense],
            ]
        )
        clause = np.concatenate([clause, clause, np.arange(len(own)), np.arange(len(own))])
        told = flags(lambda each: each.filler, numbering.listed)[clue]
        vectors = np.frombuffer(own["vector"].tobytes(), np.int8).reshape(-1, VECTOR_BYTES)
        return cls(vectors.astype(np.float32), numbering.listed, clause[told], clue[told])

    @cached_property
    def has_vector(self) -> Floats:
        return np.asarray(self.vectors.any(axis=1), np.float32)

    def counts(self, members: Floats) -> Floats:
        """Clues by senses, given clauses by senses."""
        return np.stack([sums(self.clue, x[self.clause], len(self.clues)) for x in members.T], 1)

    def scores(self, sizes: Floats, means: Floats, counts: Floats) -> Floats:
        """Clauses by senses: log P(sense | clause), but for a constant in each row."""
        shares = sizes / sizes.sum()
        lifts = smoothed(counts, counts.sum(1, keepdims=True), shares, 1) / shares
        by_clues = [sums(self.clause, x[self.clue], len(self.vectors)) for x in np.log(lifts).T]
        nearness = (self.vectors * 2) @ means.T - np.outer(self.has_vector, (means**2).sum(1))
        return np.asarray(np.log(shares) + np.stack(by_clues, 1) + nearness / (2 * _VARIANCE))

    def under(self, model: SenseModel) -> Floats:
        """`scores`, by a fitted model."""
        padded = b"".join(mean.ljust(VECTOR_BYTES, b"\0") for mean in model.means)
        means = np.frombuffer(padded, np.int8).reshape(-1, VECTOR_BYTES).astype(np.float32)
        unseen = [0] * len(model.sizes)
        counts = np.array([model.counts.get(clue, unseen) for clue in self.clues], float)
        by_rules = self.by_rules(model.rules, len(model.sizes))
        # A person's sense may have had no clause to be fitted to.
        return self.scores(np.array(model.sizes, float) + 1e-300, means, counts) + by_rules

    def by_rules(self, rules: Sequence[tuple[Clue, int]], senses: int) -> Floats:
        """Clauses by senses. A word outweighs a type or a pattern, and those outweigh `scores`."""
        found = np.zeros((len(self.vectors), senses))
        for rule, sense in rules:
            fits = flags(rule.describes, self.clues)
            is_word = rule.slot != FRAME and not rule.filler.isupper()
            found[np.unique(self.clause[fits[self.clue]]), sense] += _RULE * (1 + 9 * is_word)
        return found

    def joined(self, other: "Sightings") -> "Sightings":
        """These clauses, and then the other's."""
        numbering = Numbering[Clue]()
        clue = np.concatenate([numbering.of(each.clues)[each.clue] for each in (self, other)])
        clause = np.concatenate([self.clause, other.clause + len(self.vectors)])
        return Sightings(np.vstack([self.vectors, other.vectors]), numbering.listed, clause, clue)


def choose_senses(table: Labelled, models: Sequence[SenseModel]) -> None:
    """Label the table in place, given a model for each of its verbs."""
    for verb, model in enumerate(models):
        if model.sizes:
            clauses = np.flatnonzero(table.clauses["verb"] == verb)
            table.clauses["sense"][clauses] = (
                Sightings.of(table, clauses).under(model).argmax(1) + 1
            )
