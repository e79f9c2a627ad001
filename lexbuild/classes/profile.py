"""What the tests for alternations may ask about one verb."""

from collections import Counter
from collections.abc import Collection
from typing import Literal

from lexbuild.classes.counting import FeatureTable
from lexbuild.intervals import ONE_SIDED_95, wilson
from lexbuild.store import counts
from lexbuild.store.connection import Store
from lexbuild.store.counts import Entry, Filler

Clauses = Literal["transitive", "intransitive", "total"]


def at_least(count: float, total: float) -> float:
    """The share that `count` of `total` shows with 95% confidence: Wilson's lower bound."""
    return wilson(min(count, total), total, ONE_SIDED_95)[0]


class Profile:
    """`profile[name]` is the count of a feature. Fillers are read only when asked for."""

    def __init__(self, store: Store, entry: Entry, table: FeatureTable) -> None:
        self._store, self._entry, self._columns = store, entry, table.columns
        self._counts: list[int] = table.counts[table.rows[entry.lemma]].astype(int).tolist()
        self._read: dict[str, list[Filler]] = {}

    def __getitem__(self, feature: str) -> int:
        return self._counts[self._columns[feature]]

    def surely(self, feature: str, base: str = "uses") -> float:
        return at_least(self[feature], self[base])

    def share(self, types: Collection[str], position: str) -> float:
        return sum(self[f"{position} {name}"] for name in types) / max(self[position], 1)

    def count(self, slot: str, clauses: Clauses, types: Collection[str] | None = None) -> int:
        """A slot's fillers in some clauses: all of them, or those of some types."""
        fillers = self._fillers(slot)
        return sum(getattr(f, clauses) for f in fillers if types is None or f.type in types)

    def nouns(self, slot: str, clauses: Clauses = "total") -> Counter[int]:
        """The common nouns in a slot, by their ids."""
        return +Counter({f.word_id: getattr(f, clauses) for f in self._fillers(slot) if f.noun})

    def _fillers(self, slot: str) -> list[Filler]:
        if slot not in self._read:
            self._read[slot] = counts.fillers(self._store, self._entry.id, slot)
        return self._read[slot]
