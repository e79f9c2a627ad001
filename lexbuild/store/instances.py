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
    """The plainest active clauses that have these slots, and no other object or complement."""
    wanted = set(slots.split())
    patterns = [
        number
        for number, text in store.rows("SELECT id, slots FROM patterns WHERE verb_id = ?", verb_id)
        if wanted <= (has := set(text.split())) and not (has - wanted) & _CORE
    ]
    rows = store.stream(
        """
        SELECT chosen.id, awkwardness, name, word_id, type, kind = 'noun' FROM (
            SELECT clauses.id, awkwardness FROM uses CROSS JOIN clauses ON use_id = uses.id
            WHERE pattern_id IN (SELECT value FROM json_each(?)) AND NOT passive AND NOT gapped
            ORDER BY awkwardness, clauses.id LIMIT ?
        ) AS chosen
        CROSS JOIN dependents ON clause_id = chosen.id AND argument
        CROSS JOIN collocations ON collocations.id = collocation_id
        CROSS JOIN slots ON slots.id = slot_id CROSS JOIN words ON words.id = word_id
        """,
        json.dumps(patterns),
        limit,
    )
    found: dict[int, Instance] = {}
    for number, awkwardness, slot, *head in rows:
        if number not in found:
            found[number] = Instance(number, awkwardness, {})
        found[number].arguments[slot] = Head(*head)
    return list(found.values())
