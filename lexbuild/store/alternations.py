"""Read verbs' alternations."""

from dataclasses import dataclass

from lexbuild.store import evidence
from lexbuild.store.connection import Store
from lexbuild.store.evidence import Example
from lexbuild.store.verbs import Verb


@dataclass(frozen=True)
class Variant:
    slots: str
    count: int
    example: Example | None
    """None in a copy without evidence."""


@dataclass(frozen=True)
class Alternation:
    name: str
    variants: tuple[Variant, Variant]


@dataclass(frozen=True)
class AlternatingVerb:
    verb: str
    first_count: int
    second_count: int


def alternations(store: Store, verb: Verb) -> list[Alternation]:
    def variant(slots: str, count: int, clause: int | None) -> Variant:
        return Variant(slots, count, None if clause is None else evidence.example(store, clause))

    rows = store.rows(
        """
        SELECT name, first_slots, first_count, first_clause_id,
            second_slots, second_count, second_clause_id
        FROM alternations LEFT JOIN example_pairs ON alternation_id = id
        WHERE verb_id = ? ORDER BY name
        """,
        verb.id,
    )
    return [Alternation(name, (variant(*row[:3]), variant(*row[3:]))) for name, *row in rows]


def sizes(store: Store) -> dict[str, int]:
    """How many verbs show each alternation, largest first."""
    return dict(store.rows("SELECT name, count(*) FROM alternations GROUP BY 1 ORDER BY 2 DESC, 1"))


def members(
    store: Store, name: str, limit: int | None = None, offset: int = 0
) -> list[AlternatingVerb]:
    """The verbs that show an alternation, by the count of their rarer variant."""
    query = """
        SELECT lemma, first_count, second_count FROM alternations JOIN verbs ON verbs.id = verb_id
        WHERE name = ? ORDER BY min(first_count, second_count) DESC, lemma LIMIT ? OFFSET ?
    """
    rows = store.rows(query, name, -1 if limit is None else limit, offset)
    return [AlternatingVerb(*row) for row in rows]
