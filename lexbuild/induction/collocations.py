"""Count each word in each slot of each verb. The slots model is fitted to these counts."""

from dataclasses import dataclass

import numpy as np

from lexbuild.arrays import Floats, Ints, Tally, groups
from lexbuild.clauses.table import ClauseTable
from lexbuild.induction.shards import Shards


@dataclass(frozen=True)
class Collocations:
    """Distinct (verb, slot, word) triples, sorted."""

    verb: Ints
    slot: Ints
    word: Ints
    count: Floats
    verb_slot: Ints
    """The number of each triple's (verb, slot) pair."""
    _keys: Ints
    _shape: tuple[int, int, int]

    @classmethod
    def count_in(cls, shards: Shards) -> "Collocations":
        vocabulary, tally = shards.vocabulary, Tally()
        shape = len(vocabulary.verbs) + 1, len(vocabulary.slots) + 1, len(vocabulary.words) + 1
        for shard in shards:
            tally.add(_keys(shard, shape))
        keys, counts = tally.totals()
        verb, slot, word = (column.astype(np.int32) for column in np.unravel_index(keys, shape))
        return cls(verb, slot, word, counts, groups(verb, slot)[0], keys, shape)

    def __len__(self) -> int:
        return len(self.count)

    def of(self, shard: ClauseTable) -> Ints:
        """The triple of each dependent."""
        keys, index = np.unique(_keys(shard, self._shape), return_inverse=True)
        return np.searchsorted(self._keys, keys)[index]


def _keys(shard: ClauseTable, shape: tuple[int, int, int]) -> Ints:
    columns = shard.verb, shard.dependents["slot"], shard.dependents["word"]
    return np.ravel_multi_index(columns, shape)
