"""The type of each word in each slot of each verb.

    P(word | verb, slot) = sum over types t of  P(t | verb, slot) * P(word | t)

"Table" may be furniture or data. The slot's other words, most of which have one type, decide. Where
the tagger has given a word types in context, they are most of its prior.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexbuild.arrays import Flags, Floats, Ints, Numbering, best, flags, groups, ranges, rows, sums
from lexbuild.clauses.table import Clauses
from lexbuild.language import Shares
from lexbuild.model import em
from lexbuild.model.background import TYPE_PRIOR, Background
from lexbuild.model.collocations import Collocations
from lexbuild.model.estimates import smoothed


@dataclass(frozen=True)
class Types:
    names: Sequence[str]
    type: Ints
    """The likeliest type of each collocation."""
    weight: Floats
    """That type's weight in the collocation's slot."""

    def among(self, *names: str) -> Flags:
        """Whether each collocation is of one of these types."""
        return flags(names.__contains__, self.names)[self.type]


class Mixture:
    """A hypothesis for each type that each collocation's word could have."""

    def __init__(
        self, c: Collocations, shares: Sequence[Shares], row: Ints, names: Sequence[str]
    ) -> None:
        """`row` says which of the `shares` each collocation has."""
        self.c, self.names = c, names
        sizes = np.array([len(senses) for senses in shares], np.int64)
        number = Numbering[str]({name: n for n, name in enumerate(names)})
        self.sense_word = np.repeat(np.arange(len(sizes)), sizes)
        self.sense_type = number.of(name for senses in shares for name, _ in senses)
        self.prior = np.array([share for senses in shares for _, share in senses])
        self.weight = np.sqrt(c.count)
        self.sense, self.observation = ranges((np.cumsum(sizes) - sizes)[row], sizes[row])
        self.type = self.sense_type[self.sense]
        self.cell, first = groups(c.verb_slot[self.observation], self.type)
        """A cell is a type in a slot of a verb."""
        self.cell_type, self.cell_slot = self.type[first], c.slot[self.observation[first]]
        self.cell_verb = c.verb[self.observation[first]]
        self._size = sums(c.verb_slot, self.weight)[c.verb_slot[self.observation[first]]]

    def counts(self, group: Ints, posterior: Floats, size: int = 0) -> Floats:
        return sums(group, posterior * self.weight[self.observation], size)

    def in_slot(self, weights: Floats, usual: Floats) -> Floats:
        """P(type | verb, slot) for each cell, given its weight and P(type | slot)."""
        return np.asarray(smoothed(weights, self._size, usual, TYPE_PRIOR))

    def expect(self, in_slot: Floats, lifts: Floats) -> em.Expectation:
        """`lifts` has P(word | type) / P(word) for each sense."""
        return em.normalise(in_slot[self.cell] * lifts[self.sense], self.observation, self.weight)

    def choose(self, posterior: Floats) -> Types:
        chosen = best(self.observation, posterior)
        weights = self.counts(self.cell, posterior)[self.cell[chosen]]
        return Types(self.names, self.type[chosen], weights)


class VerbMixture(Mixture):
    """Under a fitted background, which leaves only each verb's own weights open."""

    def __init__(self, clauses: Clauses, c: Collocations, background: Background) -> None:
        priors, of_collocation = list(map(background.types_of, clauses.words)), c.word.copy()
        for number, seen in votes(clauses, c.of_dependent).items():
            word = c.word[number]
            of_collocation[number] = len(priors)
            priors.append(background.system.with_votes(clauses.words[word], priors[word], seen))
        super().__init__(c, priors, of_collocation, list(background.type_shares))
        self._lifts = self.prior * np.array(list(background.lifts.values()))[self.sense_type]
        used, row = np.unique(self.cell_slot, return_inverse=True)
        shares = [list(background.type_shares_in(clauses.slots[slot]).values()) for slot in used]
        self._usual = np.array(shares).reshape(-1, len(self.names))[row, self.cell_type]

    def given(self, weights: Floats) -> em.Expectation:
        """`weights` has that of each cell."""
        return self.expect(self.in_slot(weights, self._usual), self._lifts)


def votes(clauses: Clauses, group: Ints) -> dict[int, dict[str, int]]:
    """How often the tagger gave each type to the dependents in each group."""
    type = clauses.table.dependents["tagged_type"]
    typed = flags(bool, clauses.types)[type]
    group, type = group[typed], type[typed]
    cell, first = groups(group, type)
    found: dict[int, dict[str, int]] = defaultdict(dict)
    for number, own, count in rows(group[first], type[first], np.bincount(cell)):
        found[number][clauses.types[own]] = count
    return dict(found)
