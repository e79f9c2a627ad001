"""What is kept of a person's corrections, and of the entries that they replaced."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec import msgpack

from lexbuild.store.connection import Store
from lexbuild.store.evidence import Example
from lexbuild.store.marks import Mark
from lexbuild.store.verbs import Verb

OF_A_VERB = {
    "structure_arguments": "structure_id IN (SELECT id FROM structures WHERE verb_id = ?)",
    **dict.fromkeys(("structures", "patterns", "clauses"), "verb_id = ?"),
    **dict.fromkeys(("senses", "sense_verbs", "sense_clues", "sense_classes"), "verb_id = ?"),
    **dict.fromkeys(("sense_rules", "verdicts", "chosen_examples"), "verb_id = ?"),
}
"""The tables that corrections change, with the condition for one verb's rows."""


class Applied(NamedTuple):
    """A row of `corrections`, but for the induced entry."""

    verb: str
    file: str
    source: str
    done: bool
    notes: str


class Verdict(NamedTuple):
    slots: str
    complement: str
    structure: str | None
    """The one that it counts as. None if it is wrong."""


class Chosen(NamedTuple):
    """A row of `chosen_examples`."""

    sense: int | None
    structure: int | None
    expression: int | None
    clause: int | None
    text: str
    start: int
    length: int

    @property
    def as_written(self) -> Example:
        return Example(
            self.text, "", 0, 0, (Mark("verb", "", self.start, self.start + self.length),)
        )


def applied(store: Store) -> dict[str, Applied]:
    query = f"SELECT {', '.join(Applied._fields)} FROM corrections ORDER BY verb"
    return {row[0]: Applied._make(row) for row in store.stream(query)}


def state(store: Store, verb: Verb) -> list[Any]:
    """It changes if the numbers of a verb's senses may have come to mean others."""
    query = "SELECT sense, count, name, words FROM main.senses WHERE verb_id = ? ORDER BY sense"
    return store.rows(query, verb.id)


def done(store: Store) -> list[str]:
    return store.column("SELECT verb FROM corrections WHERE done AND induced NOT NULL ORDER BY 1")


def verdicts(store: Store, verb: Verb) -> list[Verdict]:
    query = "SELECT slots, complement, structure FROM verdicts WHERE verb_id = ?"
    return list(map(Verdict._make, store.stream(query, verb.id)))


def chosen(store: Store, verb: Verb) -> list[Chosen]:
    query = """SELECT sense, structure, expression, clause_id, text, start, length
        FROM chosen_examples WHERE verb_id = ? ORDER BY position"""
    return list(map(Chosen._make, store.stream(query, verb.id)))


def write_chosen(store: Store, verb: Verb, examples: Iterable[Chosen]) -> None:
    store.insert("chosen_examples", ((verb.id, n, *each) for n, each in enumerate(examples, 1)))


def write_verdicts(store: Store, verb: Verb, given: Iterable[Verdict]) -> None:
    for verdict in given:
        store.execute("INSERT OR REPLACE INTO verdicts VALUES (?, ?, ?, ?)", verb.id, *verdict)
        if not verdict.complement:
            update = "UPDATE patterns SET noise = ? WHERE verb_id = ? AND slots = ?"
            store.execute(update, not verdict.structure, verb.id, verdict.slots)


def rows_of(store: Store, table: str, verb_id: int) -> list[Any]:
    query = f"SELECT {store.columns(table)} FROM main.{table} WHERE {OF_A_VERB[table]}"
    return store.rows(query, verb_id)


def packed(store: Store, verb: Verb) -> bytes:
    """All that corrections may change of a verb."""
    return msgpack.encode({table: rows_of(store, table, verb.id) for table in OF_A_VERB})


def delete(store: Store, verb: Verb, tables: Iterable[str]) -> None:
    for table in tables:
        store.execute(f"DELETE FROM {table} WHERE {OF_A_VERB[table]}", verb.id)


def record(store: Store, row: Applied, induced: bytes | None) -> None:
    store.insert("corrections", [(*row, induced)])


def withdraw(store: Store, verb: Verb) -> None:
    """Put back the entry that was induced."""
    if induced := store.value("SELECT induced FROM corrections WHERE verb = ?", verb.lemma):
        delete(store, verb, OF_A_VERB)
        rows = msgpack.decode(induced)
        for table in OF_A_VERB:
            store.insert(table, rows[table])
    store.execute("DELETE FROM corrections WHERE verb = ?", verb.lemma)
