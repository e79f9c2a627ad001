"""Each verb's alternations, and the verbs that are most like it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from lexbuild.store.connection import Store
from lexbuild.store.verbs import Verb


class VariantRow(NamedTuple):
    slots: str
    clauses: int
    example: int | None
    """The id of a clause."""


@dataclass(frozen=True)
class AlternatingVerb:
    verb: str
    first_count: int
    second_count: int


@dataclass(frozen=True)
class SimilarVerb:
    verb: str
    similarity: float
    """A cosine, from 0 to 1."""


def write_similar(store: Store, rows: Iterable[tuple[str, int, str, float]]) -> None:
    ids = dict(store.rows("SELECT lemma, id FROM verbs"))
    store.insert("similarities", sorted((ids[a], rank, ids[b], x) for a, rank, b, x in rows))


def alternations(store: Store, verb: Verb) -> dict[str, tuple[VariantRow, VariantRow]]:
    query = """
        SELECT name, first_slots, first_count, first_clause_id,
            second_slots, second_count, second_clause_id
        FROM alternations LEFT JOIN example_pairs ON alternation_id = id
        WHERE verb_id = ? ORDER BY name
    """
    rows = store.rows(query, verb.id)
    return {name: (VariantRow(*row[:3]), VariantRow(*row[3:])) for name, *row in rows}


def alternating(store: Store) -> list[tuple[str, Verb, VariantRow, VariantRow]]:
    """Each alternation of each verb, with the whole corpus's counts."""
    query = """SELECT name, verbs.id, lemma, count, first_slots, first_count, second_slots,
        second_count FROM main.alternations JOIN verbs ON verbs.id = verb_id WHERE count"""
    return [
        (name, Verb(id, lemma, count), VariantRow(first, n, None), VariantRow(second, m, None))
        for name, id, lemma, count, first, n, second, m in store.rows(query)
    ]


def similar(store: Store, verb: Verb) -> list[SimilarVerb]:
    query = """SELECT lemma, similarity FROM similarities JOIN verbs ON verbs.id = similar_id
        WHERE verb_id = ? ORDER BY rank"""
    return [SimilarVerb(*row) for row in store.rows(query, verb.id)]
