"""A corpus as documents: choosing some by their metadata, and how uses spread over them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from lexbuild.errors import InputError
from lexbuild.lexicon.conditions import Condition, magnitude
from lexbuild.store import documents, evidence, provenance, repeats
from lexbuild.store.connection import Store
from lexbuild.store.documents import key_of

_LISTED = 20
_FILE = "file"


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
        self._values: dict[str, dict[str, list[int]]] = {}

    @cached_property
    def sizes(self) -> dict[int, int]:
        """In words. A document with none is left out."""
        return documents.sizes(self._store)

    @cached_property
    def repeating(self) -> set[int]:
        """Those that repeat a sentence of an earlier one. They may have no words of their own."""
        return repeats.documents(self._store)

    def repeats(self) -> dict[str, int]:
        """The sentences that those repeat, and how many of them have each."""
        return repeats.texts(self._store)

    @cached_property
    def ids(self) -> set[int]:
        """Of all that have words, be they only repeated ones."""
        return self.sizes.keys() | self.repeating

    @cached_property
    def words(self) -> int:
        return sum(self.sizes.values())

    @cached_property
    def keys(self) -> dict[str, int]:
        """How many values each has."""
        return documents.keys(self._store)

    @cached_property
    def file_names(self) -> dict[str, str]:
        """For each file, the shortest end of its path that no other has."""
        paths = {
            f.name: f.name.replace("\\", "/").split("/") for f in provenance.files(self._store)
        }
        ends = {
            name: ["/".join(parts[-n:]) for n in range(1, len(parts) + 1)]
            for name, parts in paths.items()
        }
        seen = Counter(end for own in ends.values() for end in own)
        return {name: next((e for e in own if seen[e] == 1), name) for name, own in ends.items()}

    def metadata(self, document: int) -> dict[str, str]:
        """Several values of one key are joined by semicolons."""
        found = defaultdict(list)
        for key, value in documents.metadata(self._store, document):
            found[key].append(value)
        return {key: "; ".join(values) for key, values in found.items()}

    def values(self, key: str) -> dict[str, list[int]]:
        """The documents that have each value of a key. Numbers and dates come first, in order."""
        if key not in self._values:
            self._values[key] = self._read_values(key)
        return self._values[key]

    def _read_values(self, key: str) -> dict[str, list[int]]:
        if not provenance.build(self._store).has_evidence:
            raise InputError(f"{self._store.path} has no sentences, and so no documents to choose.")
        if not (found := documents.by_value(self._store, key_of(key))):
            raise InputError(
                f"No document has the key {key!r}. The keys are: {_listed(self.keys)}."
            )
        if key_of(key) == _FILE:
            found = self._told_apart(found)
        order = sorted(found, key=lambda v: ((n := magnitude(v)) is None, n, v.casefold(), v))
        return {value: found[value] for value in order}

    def _told_apart(self, by_name: dict[str, list[int]]) -> dict[str, list[int]]:
        """Files of one name become a/news.txt and b/news.txt."""
        files, found = evidence.files_of_documents(self._store), defaultdict(list)
        for value, some in by_name.items():
            for document in some:
                name = self.file_names[files[document]]
                found[name if name.endswith(f"/{value}") else value].append(document)
        return dict(found)

    def choose(
        self, conditions: Sequence[Condition], say: Callable[[str], None] = lambda _: None
    ) -> set[int]:
        """Those that meet every condition, but any one of several `=` of the same key."""
        chosen, alternatives = self.ids, defaultdict[str, set[int]](set)
        for condition in conditions:
            values = self.values(condition.key)
            named = {
                document
                for value, some in values.items()
                if condition.names(value)
                or (condition.key == _FILE and condition.names(value.rpartition("/")[2]))
                for document in some
            }
            if not named:
                raise InputError(
                    f"No document has {str(condition).replace('!=', '=', 1)}. "
                    f"The values of {condition.key} are: {_listed(values)}."
                )
            if condition.is_order and (odd := [v for v in values if not condition.orders(v)]):
                say(f"{condition} leaves out what is not a number or an ISO date: {_listed(odd)}")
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
