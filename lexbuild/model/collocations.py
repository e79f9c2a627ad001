"""Count each word in each slot of each verb. The slots model is fitted to these counts."""

from dataclasses import dataclass

import numpy as np

from lexbuild.arrays import Floats, Ints, groups
from lexbuild.clauses.table import ClauseTable


@dataclass(frozen=True)
class Collocations:
    """Distinct (verb, slot, word) triples, sorted."""

    verb: Ints
    slot: Ints
    word: Ints
    count: Floats
    verb_slot: Ints
    """The number of each triple's (verb, slot) pair."""
    pairs: Ints
    """The first triple of each pair."""
    of_dependent: Ints
    """The triple of each of the table's dependents."""

    @classmethod
    def of(cls, table: ClauseTable, *apart: Ints) -> "Collocations":
        """Dependents that differ in a column of `apart` are counted apart."""
        columns = table.verb, table.dependents["slot"], table.dependents["word"]
        triple, first = groups(*columns, *apart)
        verb, slot, word = (column[first] for column in columns)
        return cls(verb, slot, word, np.bincount(triple) * 1.0, *groups(verb, slot), triple)

    def __len__(self) -> int:
        return len(self.count)
