"""A corpus as documents: choosing some by their metadata, and how uses spread over them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from lexbuild.errors import InputError
from lexbuild.lexicon.conditions import Condition, as_number
from lexbuild.store import documents, provenance
from lexbuild.store.connection import Store
from lexbuild.store.documents import key_of

_LISTED = 20


@dataclass(frozen=True)
class Spread:
    """Both are None in a lexicon without sentences, which has no documents."""

    documents: int | None = None
    dispersion: float | None = None
    """Gries's DP: 0 if uses are in proportion to each document's words, near 1 if few have any."""


class Documents:
    """Those of the corpus, or of the subcorpus. Each is known by its id."""

    def __init__(self, store: Store) -> None:
        self._store = store

    @cached_property
    def sizes(self) -> dict[int, int]:
        """In words. A document with none is left out."""
        return documents.sizes(self._store)

    @cached_property
    def words(self) -> int:
        return sum(self.sizes.values())

    @cached_property
    def keys(self) -> dict[str, int]:
        """How many values each has."""
        return documents.keys(self._store)

    def metadata(self, document: int) -> dict[str, str]:
        """Several values of one key are joined by semicolons."""
        found = defaultdict(list)
        for key, value in documents.metadata(self._store, document):
            found[key].append(value)
        return {key: "; ".join(values) for key, values in found.items()}

    def values(self, key: str) -> dict[str, list[int]]:
        """The documents that have each value of a key. Numbers come first, in their order."""
        if not provenance.build(self._store).has_evidence:
            raise InputError(f"{self._store.path} has no sentences, and so no documents to choose.")
        if not (found := documents.by_value(self._store, key_of(key))):
            raise InputError(
                f"No document has the key {key!r}. The keys are: {_listed(self.keys)}."
            )
        order = sorted(found, key=lambda v: (as_number(v) is None, as_number(v), v.casefold(), v))
        return {value: found[value] for value in order}

    def choose(self, conditions: Sequence[Condition]) -> set[int]:
        """Those that meet every condition, but any one of several `=` of the same key."""
        chosen, alternatives = set(self.sizes), defaultdict[str, set[int]](set)
        for condition in conditions:
            values = self.values(condition.key)
            named = {d for value, some in values.items() if condition.names(value) for d in some}
            if not named:
                raise InputError(
                    f"No document has {str(condition).replace('!=', '=', 1)}. "
                    f"The values of {condition.key} are: {_listed(values)}."
                )
            if condition.test == "=":
                alternatives[condition.key] |= named
            else:
                chosen = chosen & named if condition.is_order else chosen - named
        if not (chosen := chosen.intersection(*alternatives.values())):
            raise InputError(f"No document has {' and '.join(map(str, conditions))}.")
        return chosen

    def spread(self, counts: Mapping[int, int]) -> Spread:
        """Of something that each of these documents has so many times."""
        if not self.sizes:
            return Spread()
        total = sum(counts.values())
        # Half the sum of |observed - expected| over all documents is the sum of the excesses.
        excess = (count / total - self.sizes[d] / self.words for d, count in counts.items())
        return Spread(len(counts), round(sum(e for e in excess if e > 0), 4) if total else None)


def _listed(names: Iterable[str]) -> str:
    """The first and the last, which for numbers give the range."""
    shown = [name[:60] for name in names]
    if len(shown) > _LISTED:
        shown[_LISTED - 3 : -3] = [f"... ({len(shown) - _LISTED:,} more)"]
    return ", ".join(shown)
