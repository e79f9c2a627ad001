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


def write_alternation(
    store: Store, verb: Verb, number: int, name: str, first: VariantRow, second: VariantRow
) -> None:
    store.insert("alternations", [(number, verb.id, name, *first[:2], *second[:2])])
    if first.example and second.example:
        store.insert("example_pairs", [(number, first.example, second.example)])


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


def alternation_sizes(store: Store) -> dict[str, int]:
    """How many verbs show each alternation, largest first."""
    return dict(store.rows("SELECT name, count(*) FROM alternations GROUP BY 1 ORDER BY 2 DESC, 1"))


def alternating(store: Store, name: str, limit: int | None, offset: int) -> list[AlternatingVerb]:
    """The verbs that show an alternation, by the count of their rarer variant."""
    query = """
        SELECT lemma, first_count, second_count FROM alternations JOIN verbs ON verbs.id = verb_id
        WHERE name = ? ORDER BY min(first_count, second_count) DESC, lemma
    """
    return [AlternatingVerb(*row) for row in store.page(query, name, limit=limit, offset=offset)]


def similar(store: Store, verb: Verb) -> list[SimilarVerb]:
    query = """SELECT lemma, similarity FROM similarities JOIN verbs ON verbs.id = similar_id
        WHERE verb_id = ? ORDER BY rank"""
    return [SimilarVerb(*row) for row in store.rows(query, verb.id)]
