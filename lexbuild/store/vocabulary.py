"""The words, slots and types that other tables refer to by number."""

from collections.abc import Iterable
from typing import Literal

from lexbuild.clauses.clause import Word
from lexbuild.store.connection import Store


def write(
    store: Store, words: Iterable[tuple[Word, int]], slots: Iterable[str], types: Iterable[str]
) -> None:
    """Each is numbered from 1. A word comes with its count."""
    store.insert("words", ((n, *word, count) for n, (word, count) in enumerate(words, 1)))
    store.insert("slots", enumerate(slots, 1))
    store.insert("types", enumerate(types, 1))


def names(store: Store, table: Literal["slots", "types"]) -> list[str]:
    return store.column(f"SELECT name FROM {table} ORDER BY id")


def count(store: Store, word: Word) -> int:
    return store.value("SELECT count FROM words WHERE lemma = ? AND kind = ?", *word) or 0


def count_slots(store: Store) -> None:
    """Once all collocations are written."""
    store.execute(
        """INSERT INTO word_slots SELECT word_id, slot_id, sum(arguments + adjuncts) AS total
        FROM collocations GROUP BY word_id, slot_id HAVING total > 1"""
    )


def slots_of(store: Store, word: Word) -> dict[str, int]:
    query = """SELECT name, word_slots.count FROM words CROSS JOIN word_slots ON word_id = words.id
        CROSS JOIN slots ON slots.id = slot_id WHERE lemma = ? AND kind = ?"""
    return dict(store.rows(query, *word))


def kinds(store: Store, lemma: str) -> list[str]:
    """The kinds of word that a lemma was seen as, commonest first."""
    return store.column("SELECT kind FROM words WHERE lemma = ? ORDER BY count DESC, kind", lemma)
