"""The words, slots and types that other tables refer to by number."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from lexbuild.clauses.clause import Word
from lexbuild.store.connection import Store


@dataclass(frozen=True)
class Ids:
    words: Mapping[Word, int]
    slots: Mapping[str, int]
    types: Mapping[str, int]


def write(
    store: Store, words: Iterable[tuple[Word, int]], slots: Iterable[str], types: Iterable[str]
) -> None:
    """Each is numbered from 1. A word comes with its count."""
    store.insert("words", ((n, *word, count) for n, (word, count) in enumerate(words, 1)))
    store.insert("slots", enumerate(slots, 1))
    store.insert("types", enumerate(types, 1))


def count(store: Store, word: Word) -> int:
    return store.value("SELECT count FROM words WHERE lemma = ? AND kind = ?", *word) or 0


def kinds(store: Store, lemma: str) -> list[str]:
    """The kinds of word that a lemma was seen as, commonest first."""
    return store.column("SELECT kind FROM words WHERE lemma = ? ORDER BY count DESC, kind", lemma)
