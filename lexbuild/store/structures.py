"""Each verb's patterns, the kinds of clause that show them, and its ranked structures."""

from collections import Counter
from typing import NamedTuple

from lexbuild.model.frames import Use
from lexbuild.model.notation import Argument
from lexbuild.store.connection import Store
from lexbuild.store.verbs import Verb


class PatternRow(NamedTuple):
    slots: str
    clauses: int
    noise: bool


class StructureRow(NamedTuple):
    rank: int
    structure: str
    probability: float
    support: int
    redundant: bool
    passive: float
    expression: str | None
    sense: int | None
    reading: str | None
    phrase: str | None
    usually: str | None
    definition: str | None
    edited: bool | None
    arguments: tuple[tuple[str, str, tuple[str, ...]], ...]
    """The slot, the filler and the typical words of each."""


def patterns(store: Store, verb: Verb) -> list[PatternRow]:
    """Commonest first."""
    query = """SELECT slots, count, noise FROM patterns WHERE verb_id = ? AND count
        ORDER BY count DESC, slots"""
    return list(map(PatternRow._make, store.stream(query, verb.id)))


def pattern_ids(store: Store, verb: Verb) -> dict[str, int]:
    return dict(store.rows("SELECT slots, id FROM patterns WHERE verb_id = ?", verb.id))


def uses(store: Store, verb: Verb) -> Counter[Use]:
    query = f"""SELECT uses.count, {", ".join(Use._fields)}
        FROM patterns CROSS JOIN uses ON pattern_id = patterns.id WHERE verb_id = ?"""
    return Counter({Use._make(row[1:]): row[0] for row in store.stream(query, verb.id)})


def ranked(
    store: Store,
    verb: Verb,
    limit: int | None,
    redundant: bool = False,
    expressions: bool = False,
    sense: int | None = None,
) -> list[StructureRow]:
    query = f"""SELECT id, {", ".join(StructureRow._fields[:-1])} FROM structures
        WHERE verb_id = ? AND redundant <= ? AND (expression NOT NULL) = ?
            AND (expression NOT NULL OR sense IS ?)
        ORDER BY redundant, iif(expression IS NULL, -round(probability, 12), 0), rank"""
    parts = """SELECT slot, filler, words FROM structure_arguments WHERE structure_id = ?
        ORDER BY position"""
    found = []
    for number, *row in store.page(query, verb.id, redundant, expressions, sense, limit=limit):
        own = (
            (s, f, tuple(filter(None, words.split("\t"))))
            for s, f, words in store.rows(parts, number)
        )
        found.append(StructureRow._make([*row, tuple(own)]))
    return found


def by_pattern(store: Store, verb: Verb) -> dict[str, list[list[Argument]]]:
    """Likeliest first."""
    query = """SELECT slots, position, slot, filler FROM structures
        CROSS JOIN patterns ON patterns.id = pattern_id
        CROSS JOIN structure_arguments ON structure_id = structures.id
        WHERE structures.verb_id = ? AND sense IS NULL ORDER BY rank, position"""
    found: dict[str, list[list[Argument]]] = {}
    for pattern, position, *argument in store.stream(query, verb.id):
        if position == 1:
            found.setdefault(pattern, []).append([])
        found[pattern][-1].append(Argument(*argument))
    return found


def has_complement(store: Store, sort: str) -> bool:
    return bool(store.value("SELECT 1 FROM uses WHERE complement = ? LIMIT 1", sort))


def total(store: Store, verb: Verb | None = None) -> int:
    """The structures of a verb, or of all."""
    query = "SELECT count(*) FROM structures WHERE expression IS NULL AND sense IS NULL"
    return int(store.value(f"{query} AND verb_id = ?", verb.id) if verb else store.value(query))
