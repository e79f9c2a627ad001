"""What the tests for alternations may ask about one verb."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from math import sqrt

from lexbuild.classes.counting import FeatureTable
from lexbuild.store import counts
from lexbuild.store.connection import Store
from lexbuild.store.counts import Entry, Filler

_ONE_SIDED_95 = 1.645


def at_least(count: float, total: float) -> float:
    """The share that `count` of `total` shows with 95% confidence: Wilson's lower bound."""
    z2, count = _ONE_SIDED_95**2, min(count, total)
    spread = sqrt(z2 * (count * (total - count) / max(total, 1) + z2 / 4))
    return (count + z2 / 2 - spread) / (total + z2)


@dataclass(frozen=True)
class Bag:
    """The fillers of a slot, in clauses of some kind."""

    types: Counter[str]
    nouns: Counter[int]

    @property
    def size(self) -> int:
        return self.types.total()

    def count(self, types: Collection[str]) -> int:
        return sum(self.types[name] for name in types)

    def share(self, types: Collection[str]) -> float:
        return (self.count(types) + 0.5) / (self.size + 1)

    def shared(self, other: "Bag") -> int:
        """The number of different nouns in both."""
        return len(self.nouns.keys() & other.nouns.keys())

    def likeness(self, other: "Bag") -> float:
        """The overlap of the two distributions of types, from 0 to 1."""
        own, others = max(self.size, 1), max(other.size, 1)
        return sum(min(n / own, other.types[name] / others) for name, n in self.types.items())


class Profile:
    """`profile[name]` is the count of a feature. Fillers are read only when asked for."""

    def __init__(self, store: Store, entry: Entry, table: FeatureTable) -> None:
        self._store, self._entry, self._columns = store, entry, table.columns
        self._counts: list[int] = table.counts[table.rows[entry.lemma]].astype(int).tolist()
        self._fillers: dict[str, list[Filler]] = {}

    def __getitem__(self, feature: str) -> int:
        return self._counts[self._columns[feature]]

    def surely(self, feature: str, base: str = "uses") -> float:
        return at_least(self[feature], self[base])

    def bag(self, slot: str, clauses: str = "total") -> Bag:
        """`clauses` is `transitive`, `intransitive` or `total`."""
        if slot not in self._fillers:
            self._fillers[slot] = counts.fillers(self._store, self._entry.id, slot)
        bag = Bag(Counter(), Counter())
        for filler in self._fillers[slot]:
            if count := getattr(filler, clauses):
                bag.types[filler.type] += count
                if filler.noun:
                    bag.nouns[filler.word_id] = count
        return bag
