"""Read the clauses that could illustrate one variant of an alternation."""

import json
from dataclasses import dataclass

from lexbuild.store.connection import Store

_CORE = {"subj", "obj", "iobj", "xcomp", "ccomp"}


@dataclass(frozen=True)
class Head:
    word_id: int
    type: str
    noun: bool


@dataclass(frozen=True)
class Instance:
    id: int
    awkwardness: int
    arguments: dict[str, Head]
    """By slot."""


def active(store: Store, verb_id: int, slots: str, limit: int) -> list[Instance]:
    """The plainest active clauses that have these slots, and no other object or complement.

    One slot may be an oblique, which the clause may have as an adjunct.
    """
    wanted = set(slots.split())
    listed = store.rows("SELECT id, slots FROM patterns WHERE verb_id = ?", verb_id)
    patterns = [number for number, text in listed if set(text.split()) & _CORE == wanted & _CORE]
    oblique = min(wanted - _CORE, default=None)
    source = "uses CROSS JOIN clauses ON use_id = uses.id"
    if oblique:
        source = """slots CROSS JOIN collocations
            ON verb_id = ?3 AND name = ?4 AND slot_id = slots.id
            CROSS JOIN dependents ON collocation_id = collocations.id
            CROSS JOIN clauses ON clauses.id = clause_id CROSS JOIN uses ON uses.id = use_id"""
    rows = store.stream(
        f"""
        SELECT chosen.id, awkwardness, name, word_id, type, kind = 'noun' FROM (
            SELECT clauses.id, awkwardness FROM {source}
            WHERE pattern_id IN (SELECT value FROM json_each(?1))
                AND NOT passive AND NOT gapped AND complement = ''
            ORDER BY awkwardness, clauses.id LIMIT ?2
        ) AS chosen
        CROSS JOIN dependents ON clause_id = chosen.id
        CROSS JOIN collocations ON collocations.id = collocation_id
        CROSS JOIN slots ON slots.id = slot_id CROSS JOIN words ON words.id = word_id
        WHERE verb_id = ?3 AND (argument OR name = ?4)
        """,
        json.dumps(patterns),
        limit,
        verb_id,
        oblique,
    )
    found: dict[int, Instance] = {}
    for number, awkwardness, slot, *head in rows:
        if number not in found:
            found[number] = Instance(number, awkwardness, {})
        found[number].arguments[slot] = Head(*head)
    return list(found.values())
