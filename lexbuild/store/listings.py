"""Read all that a lexicon holds of a verb, for export."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lexbuild.clauses.clause import slot_order
from lexbuild.store.connection import Store
from lexbuild.store.verbs import Verb


@dataclass(frozen=True)
class ListedStructure:
    slots: tuple[str, ...]
    fillers: tuple[str, ...]
    rank: int
    structure: str
    probability: float
    support: int
    redundant: int
    text: str | None
    file: str | None
    line: int | None
    """These three are its best example, which a copy for sharing lacks."""


class Filler(NamedTuple):
    verb: str
    slot: str
    word: str
    kind: str
    type: str
    filler: str
    arguments: int
    adjuncts: int
    log_dice: float


def structures(store: Store, verb: Verb) -> Iterator[ListedStructure]:
    query = """
        SELECT structures.id, rank, structure, probability, support, redundant, text, name, line
        FROM structures
        LEFT JOIN sentences ON sentences.id = (
            SELECT sentence_id FROM clauses WHERE structure_id = structures.id
            ORDER BY awkwardness, clauses.id LIMIT 1
        )
        LEFT JOIN files ON files.id = file_id
        WHERE verb_id = ? ORDER BY rank
    """
    parts = "SELECT slot, filler FROM structure_arguments WHERE structure_id = ? ORDER BY position"
    for number, *row in store.rows(query, verb.id):
        slots, fillers = zip(*store.rows(parts, number), strict=True)
        yield ListedStructure(slots, fillers, *row)


def fillers(store: Store, verb: Verb) -> Iterator[Filler]:
    query = """
        SELECT ?, ?, lemma, kind, type, filler, arguments, adjuncts, log_dice
        FROM collocations CROSS JOIN words ON words.id = word_id
        WHERE slot_id = ? ORDER BY arguments + adjuncts DESC, lemma, kind
    """
    slots = store.rows("SELECT name, id FROM slots WHERE verb_id = ?", verb.id)
    for name, number in sorted(slots, key=lambda slot: slot_order(slot[0])):
        yield from map(Filler._make, store.rows(query, verb.lemma, name, number))


class Answer(NamedTuple):
    label: str | None
    likeliest: str | None
    probability: float | None
    listed: str | None


def answer(store: Store, verb: Verb) -> Answer:
    query = """
        SELECT label, likeliest, probability, labels.class FROM verbs
        LEFT JOIN classifications ON verb_id = verbs.id LEFT JOIN labels ON labels.verb = lemma
        WHERE verbs.id = ?
    """
    return Answer(*store.rows(query, verb.id)[0])


def alternations(store: Store, verb: Verb) -> list[str]:
    return store.column("SELECT name FROM alternations WHERE verb_id = ? ORDER BY name", verb.id)
