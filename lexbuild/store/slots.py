"""Each verb's slots, with the types and the words that fill them."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Literal, NamedTuple

from lexbuild.clauses.clause import Word
from lexbuild.model.verb import SlotModel
from lexbuild.store.connection import Store
from lexbuild.store.verbs import Verb

Role = Literal["arguments", "adjuncts", "total"]
"""Which fillers to count."""

_COUNT = {"arguments": "arguments", "adjuncts": "adjuncts", "total": "arguments + adjuncts"}
_OF_SLOT = "verb_id = ?1 AND slot_id = (SELECT id FROM slots WHERE name = ?2)"
_COLLOCATIONS = """SELECT lemma, kind, name, lexical, arguments, adjuncts, dice / 100.0
    FROM collocations CROSS JOIN words ON words.id = word_id
    CROSS JOIN types ON types.id = type_id"""


class Collocation(NamedTuple):
    lemma: str
    kind: str
    type: str
    lexical: bool
    arguments: int
    adjuncts: int
    log_dice: float

    @property
    def total(self) -> int:
        return self.arguments + self.adjuncts


class TypeCounts(NamedTuple):
    """Of a type in a slot. The table `slot_types` describes them."""

    arguments: int
    adjuncts: int
    transitive: int
    intransitive: int

    @property
    def total(self) -> int:
        return self.arguments + self.adjuncts


class SlotType(NamedTuple):
    filler: str
    weight: float
    counts: TypeCounts


def types(store: Store, verb: Verb) -> dict[str, dict[str, SlotType]]:
    """By slot, and then by type."""
    query = """
        SELECT slots.name, types.name, fillers.name, weight,
            arguments, adjuncts, transitive, intransitive
        FROM slot_types CROSS JOIN slots ON slots.id = slot_id
        CROSS JOIN types ON types.id = type_id CROSS JOIN types AS fillers ON fillers.id = filler_id
        WHERE verb_id = ?
    """
    found: dict[str, dict[str, SlotType]] = defaultdict(dict)
    for slot, type, filler, weight, *counts in store.stream(query, verb.id):
        found[slot][type] = SlotType(filler, weight, TypeCounts(*counts))
    return dict(found)


def models(
    store: Store, verb: Verb, types: Mapping[str, Mapping[str, SlotType]]
) -> dict[str, SlotModel]:
    query = (
        "SELECT name, rate, bare_rate FROM verb_slots JOIN slots ON id = slot_id WHERE verb_id = ?"
    )
    return {
        slot: SlotModel(
            (rate, bare_rate),
            {name: type.weight for name, type in types.get(slot, {}).items()},
        )
        for slot, rate, bare_rate in store.stream(query, verb.id)
    }


def collocation(store: Store, verb: Verb, slot: str, word: Word) -> Collocation | None:
    """None unless the word fills that slot of the verb."""
    query = f"""{_COLLOCATIONS} WHERE {_OF_SLOT}
        AND word_id = (SELECT id FROM words WHERE lemma = ?3 AND kind = ?4)"""
    return next(map(Collocation._make, store.rows(query, verb.id, slot, *word)), None)


def collocations(store: Store, verb: Verb, slot: str) -> list[Collocation]:
    rows = store.stream(f"{_COLLOCATIONS} WHERE {_OF_SLOT}", verb.id, slot)
    return list(map(Collocation._make, rows))


def shortlist(store: Store, verb: Verb, slot: str, role: Role, limit: int) -> list[Collocation]:
    """The words seen twice that have the best logDice, since a slot of *say* has thousands.

    Each comes with the other rows of its lemma.
    """
    query = f"""{_COLLOCATIONS} WHERE {_OF_SLOT} AND word_id IN (
        SELECT twins.id FROM (
            SELECT word_id FROM collocations WHERE {_OF_SLOT} AND {_COUNT[role]} > 1
            ORDER BY dice DESC, word_id LIMIT ?3
        ) CROSS JOIN words ON words.id = word_id CROSS JOIN words AS twins USING (lemma)
    )"""
    return list(map(Collocation._make, store.stream(query, verb.id, slot, limit)))
