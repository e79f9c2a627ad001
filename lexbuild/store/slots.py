"""Each verb's slots, with the types and the words that fill them."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from typing import Literal, NamedTuple

from lexbuild.clauses.clause import Word
from lexbuild.model.structures import general
from lexbuild.model.types import ADVERB
from lexbuild.model.verb import Counts, Filling, SlotModel
from lexbuild.store.connection import Store
from lexbuild.store.verbs import Verb
from lexbuild.store.vocabulary import Ids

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


class SlotType(NamedTuple):
    filler: str
    weight: float
    counts: Counts


def write(
    store: Store,
    verb: Verb,
    ids: Ids,
    models: Mapping[str, SlotModel],
    types: Mapping[tuple[str, str], Counts],
    fillings: Iterable[tuple[Filling, Counts, float]],
    named: Container[tuple[str, str]],
) -> None:
    """Each filling comes with its logDice. `named` has the slots and fillers of the structures."""
    slot_ids, type_ids, word_ids = ids.slots, ids.types, ids.words
    totals = {slot: [0, 0] for slot in models}
    rows: list[tuple[float, ...]] = []
    for slot, type in {*types, *((slot, t) for slot, model in models.items() for t in model.types)}:
        model, c = models[slot], types.get((slot, type)) or Counts()
        totals[slot][0] += c.arguments
        totals[slot][1] += c.adjuncts
        key = (
            verb.id,
            slot_ids[slot],
            type_ids[type],
            type_ids[type if (slot, type) in named else general(type)],
        )
        counts = c.arguments, c.adjuncts, c.transitive, c.intransitive
        rows.append((*key, model.types.get(type, 0), *counts))
    store.insert("slot_types", sorted(rows))
    store.insert(
        "verb_slots",
        ((verb.id, slot_ids[slot], *totals[slot], *model.rates) for slot, model in models.items()),
    )
    rows = [
        (
            verb.id,
            slot_ids[f.slot],
            word_ids[f.word],
            type_ids[f.type],
            int(f.type == ADVERB or (f.slot, f.word.lemma) in named),
            c.arguments,
            c.adjuncts,
            round(100 * log_dice),
        )
        for f, c, log_dice in fillings
    ]
    store.insert("collocations", sorted(rows))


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
        found[slot][type] = SlotType(filler, weight, Counts(*counts))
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


def together(store: Store, verb: Verb, slot: str, word: Word) -> int:
    """How often a word fills a slot of a verb."""
    query = f"""SELECT arguments + adjuncts FROM collocations WHERE {_OF_SLOT}
        AND word_id = (SELECT id FROM words WHERE lemma = ?3 AND kind = ?4)"""
    return store.value(query, verb.id, slot, *word) or 0


def type_in(store: Store, verb: Verb, slot: str, word: Word) -> str | None:
    """The type that a word has in a slot of a verb, if it fills that slot."""
    query = f"""SELECT name FROM collocations CROSS JOIN types ON types.id = type_id
        WHERE {_OF_SLOT} AND word_id = (SELECT id FROM words WHERE lemma = ?3 AND kind = ?4)"""
    found: str | None = store.value(query, verb.id, slot, *word)
    return found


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
