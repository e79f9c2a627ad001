"""The corpus's sentences, clauses and dependents."""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from lexbuild.store.connection import Store
from lexbuild.store.verbs import Verb


@dataclass(frozen=True)
class Mark:
    """The verb, or the head of a dependent, in a sentence's text."""

    role: str
    """`verb`, `argument` or `adjunct`."""
    slot: str
    start: int
    end: int


@dataclass(frozen=True)
class Example:
    text: str
    file: str
    line: int
    column: int
    marks: tuple[Mark, ...]

    @property
    def verb(self) -> Mark:
        return next(mark for mark in self.marks if mark.role == "verb")


@dataclass(frozen=True)
class Hit:
    """A line of a concordance."""

    example: Example
    start: int
    """Of the word that was asked for: a slot's filler, or else the verb."""


@dataclass(frozen=True)
class Filter:
    """The conditions that a verb's clause must meet. None sets no condition."""

    clause: int | None = None
    structure: int | None = None
    expression: int | None = None
    sense: int | None = None
    sense_structure: int | None = None
    """These four are ranks."""
    uses: Collection[int] | None = None
    slot: str | None = None
    lemma: str | None = None
    type: str | None = None
    argument: bool | None = None
    """These three narrow a slot."""


_RANKED = """SELECT id FROM structures
    WHERE verb_id = ?1 AND rank = ? AND sense IS NULL AND expression"""
_CONDITIONS = {
    "clause": "clauses.id = ?",
    "structure": f"structure_id = ({_RANKED} IS NULL)",
    "expression": f"expression_id = ({_RANKED} NOT NULL)",
    "sense": "sense = ?",
    "sense_structure": "sense_structure = ?",
    "uses": "use_id IN (SELECT value FROM json_each(?))",
    "slot": "slot_id = (SELECT id FROM slots WHERE name = ?)",
    "lemma": "+word_id IN (SELECT id FROM words WHERE lemma = ?)",
    "type": """(slot_id, +word_id) IN (SELECT slot_id, word_id FROM collocations
        WHERE verb_id = ?1 AND type_id = (SELECT id FROM types WHERE name = ?))""",
    "argument": "argument = ?",
}


def write_sentences(store: Store, rows: Iterable[tuple[int, int, int, int, str]]) -> None:
    store.insert("sentences", rows)


def write_clauses(
    store: Store, clauses: Iterable[tuple[int | None, ...]], dependents: Iterable[tuple[int, ...]]
) -> None:
    store.insert("clauses", clauses)
    store.insert("dependents", dependents)


def _matching(verb: Verb, wanted: Filter) -> tuple[str, list[object]]:
    given = {name: value for name, value in vars(wanted).items() if value is not None}
    if wanted.uses is not None:
        given["uses"] = json.dumps(list(wanted.uses))
    fillers = " CROSS JOIN dependents ON clause_id = clauses.id" if wanted.slot else ""
    conditions = " AND ".join(["verb_id = ?1", *(_CONDITIONS[name] for name in given)])
    return f"FROM clauses{fillers} WHERE {conditions}", [verb.id, *given.values()]


def count(store: Store, verb: Verb, wanted: Filter) -> int:
    source, parameters = _matching(verb, wanted)
    return int(store.value(f"SELECT count(*) {source}", *parameters))


def uses_in_sense(store: Store, verb: Verb, sense: int) -> dict[int, int]:
    """By the use's id."""
    query = "SELECT use_id, count(*) FROM clauses WHERE verb_id = ? AND sense = ? GROUP BY 1"
    return dict(store.rows(query, verb.id, sense))


def fillers_in_sense(store: Store, verb: Verb, sense: int) -> dict[tuple[str, ...], list[int]]:
    """Arguments and adjuncts, by slot, lemma and kind."""
    query = """SELECT name, lemma, kind, sum(argument), sum(NOT argument) FROM clauses
        CROSS JOIN dependents ON clause_id = clauses.id CROSS JOIN words ON words.id = word_id
        CROSS JOIN slots ON slots.id = slot_id WHERE verb_id = ? AND sense = ? GROUP BY 1, 2, 3"""
    return {row[:3]: list(row[3:]) for row in store.stream(query, verb.id, sense)}


def hits(
    store: Store, verb: Verb, wanted: Filter, limit: int, offset: int = 0, in_order: bool = False
) -> Iterable[Hit]:
    """The plainest sentences first, or else in the corpus's order. Each is read when needed."""
    source, parameters = _matching(verb, wanted)
    start = "dependents.start" if wanted.slot else "clauses.start"
    order = f"sentence_id, clauses.start, {start}" if in_order else "awkwardness, id"
    query = (
        f"SELECT id, sentence_id, clauses.start, clauses.length, {start} {source} ORDER BY {order}"
    )
    rows = store.page(query, *parameters, limit=limit, offset=offset)
    return (Hit(_example(store, *clause), start) for *clause, start in rows)


def _example(store: Store, clause: int, sentence: int, start: int, length: int) -> Example:
    query = """SELECT text, name, line, col FROM sentences JOIN files ON files.id = file_id
        WHERE sentences.id = ?"""
    ((text, file, line, column),) = store.rows(query, sentence)
    query = """SELECT iif(argument, 'argument', 'adjunct'), name, start, start + length
        FROM dependents JOIN slots ON slots.id = slot_id WHERE clause_id = ?"""
    marks = [Mark("verb", "", start, start + length)]
    marks += (Mark(*row) for row in store.rows(query, clause))
    return Example(text, file, line, column, tuple(sorted(marks, key=lambda mark: mark.start)))
