"""Read the counts that new text is checked against, and a sentence that shows each."""

from collections.abc import Sequence
from dataclasses import dataclass

from lexbuild.store import evidence
from lexbuild.store.connection import Store
from lexbuild.store.evidence import Example
from lexbuild.store.uses import Use


@dataclass(frozen=True)
class Subjects:
    """How often each type is a verb's subject in active clauses, with an object and without."""

    transitive: dict[str, int]
    intransitive: dict[str, int]


@dataclass(frozen=True)
class SlotTotal:
    arguments: int
    adjuncts: int


def subjects(store: Store, slot_id: int) -> Subjects:
    query = """SELECT type, sum(transitive), sum(intransitive) FROM collocations
        WHERE slot_id = ? GROUP BY type"""
    rows = store.rows(query, slot_id)
    return Subjects({row[0]: row[1] for row in rows}, {row[0]: row[2] for row in rows})


def slot_totals(store: Store) -> dict[str, SlotTotal]:
    """Each slot's dependents over all verbs."""
    query = "SELECT slot, sum(arguments), sum(adjuncts) FROM slot_background GROUP BY slot"
    return {slot: SlotTotal(*counts) for slot, *counts in store.rows(query)}


def best_example(store: Store, of: Sequence[Use]) -> Example | None:
    """The least awkward clause among these uses; None in a copy without evidence."""
    query = "SELECT awkwardness, id FROM clauses WHERE use_id = ? ORDER BY awkwardness, id LIMIT 1"
    best = min((row for use in of for row in store.rows(query, use.id)), default=None)
    return evidence.example(store, best[1]) if best else None


def typical_example(store: Store, slot_id: int, type: str) -> Example | None:
    """The least awkward clause that has a slot's commonest word of this type."""
    clause = store.value(
        """
        SELECT clause_id FROM dependents CROSS JOIN clauses ON clauses.id = clause_id
        WHERE collocation_id = (
            SELECT id FROM collocations WHERE slot_id = ? AND type = ?
            ORDER BY arguments DESC, id LIMIT 1
        )
        ORDER BY awkwardness, clause_id LIMIT 1
        """,
        slot_id,
        type,
    )
    return None if clause is None else evidence.example(store, clause)
