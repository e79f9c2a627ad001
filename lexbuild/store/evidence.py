"""The corpus's sentences, clauses and dependents."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from heapq import nsmallest
from itertools import groupby, islice
from typing import Any, Literal, NamedTuple

from lexbuild.model.frames import Use
from lexbuild.store import provenance
from lexbuild.store.connection import Store
from lexbuild.store.marks import Mark, on_lemma, particles, with_amount, words_in
from lexbuild.store.matching import Filter, source
from lexbuild.store.verbs import Verb

Side = Literal["before", "after"]
"""Of the verb."""

# SQLite cannot read a text backwards, so the words before a verb are put in order here.
_NEIGHBOURS = {
    "before": "substr(text, 1, clauses.start)",
    "after": "substr(text, clauses.start + clauses.length + 1)",
}


@dataclass(frozen=True)
class Example:
    text: str
    file: str
    """Empty for an example that a person wrote, whose line and column are 0."""
    line: int
    column: int
    marks: tuple[Mark, ...]

    @property
    def verb(self) -> Mark:
        return next(mark for mark in self.marks if not mark.slot)

    @property
    def bracketed(self) -> str:
        """As a file of corrections has it: "They were [charged] with treason."."""
        start, end = self.verb.start, self.verb.end
        return f"{self.text[:start]}[{self.text[start:end]}]{self.text[end:]}"


@dataclass(frozen=True)
class Hit:
    """A line of a concordance."""

    example: Example
    start: int
    """Of the word that was asked for: a slot's filler, or else the verb."""
    verb: str
    sentence: int
    document: int
    """These two are ids."""
    sense: int | None


class Tally(NamedTuple):
    """The clauses of a document that an entry lists alike."""

    structure: int | None
    expression: int | None
    sense: int | None
    sense_structure: int | None
    """These four are ranks."""
    document: int
    clauses: int


class Filled(NamedTuple):
    """An argument or an adjunct."""

    slot: str
    lemma: str
    kind: str
    type: str
    argument: bool


@dataclass(frozen=True)
class Occurrence:
    """A clause, with all that is stored of it."""

    file: str
    line: int
    column: int
    start: int
    verb: str
    form: str
    sentence: str
    document: int
    sense: int | None
    structure: str | None
    expression: str | None
    use: Use
    dependents: tuple[Filled, ...]
    """In the sentence's order."""


def write_sentences(store: Store, rows: Iterable[tuple[int, int, int, int, str]]) -> None:
    store.insert("sentences", rows)


def counts(store: Store, wanted: Filter, by: str) -> dict[int, int]:
    """By the id in a column of `clauses`."""
    clauses, parameters = source(wanted)
    return dict(store.stream(f"SELECT {by}, count(*) {clauses} GROUP BY 1", *parameters))


def tallies(store: Store, verb: Verb) -> Iterator[Tally]:
    query = """SELECT (SELECT rank FROM main.structures WHERE id = structure_id),
            (SELECT rank FROM main.structures WHERE id = expression_id),
            sense, sense_structure, document_id, count(*)
        FROM clauses WHERE verb_id = ?
        GROUP BY structure_id, expression_id, sense, sense_structure, document_id"""
    return map(Tally._make, store.stream(query, verb.id))


def sentences_of(store: Store, verb: Verb) -> list[str]:
    """That of each of a verb's clauses, in the order of their ids."""
    query = """SELECT text FROM clauses CROSS JOIN sentences ON sentences.id = sentence_id
        WHERE verb_id = ? ORDER BY clauses.id"""
    return store.column(query, verb.id)


def uses_by_document(store: Store, wanted: Filter) -> Iterator[tuple[int, int, int]]:
    """A use's id, a document's, and their clauses."""
    clauses, parameters = source(wanted)
    return store.stream(
        f"SELECT use_id, document_id, count(*) {clauses} GROUP BY 1, 2", *parameters
    )


def fillers_in_sense(store: Store, verb: Verb, sense: int) -> dict[tuple[str, ...], list[int]]:
    """Arguments and adjuncts, by slot, lemma and kind."""
    query = """SELECT name, lemma, kind, sum(argument), sum(NOT argument) FROM clauses
        CROSS JOIN dependents ON clause_id = clauses.id CROSS JOIN words ON words.id = word_id
        CROSS JOIN slots ON slots.id = slot_id WHERE verb_id = ? AND sense = ? GROUP BY 1, 2, 3"""
    return {row[:3]: list(row[3:]) for row in store.stream(query, verb.id, sense)}


def hits(
    store: Store, wanted: Filter, limit: int | None, offset: int = 0, in_order: bool = False
) -> Iterator[Hit]:
    """The plainest sentences first, or else in the corpus's order. Each is read when needed."""
    order = "sentence_id, clauses.start, 5" if in_order else "awkwardness, id"
    query, parameters = _lines(wanted, order)
    return (_hit(store, *row) for row in store.page(query, *parameters, limit=limit, offset=offset))


def hits_by_neighbours(
    store: Store, wanted: Filter, side: Side, limit: int | None, offset: int
) -> Iterator[Hit]:
    """In the alphabetical order of the words on one side of the verb, the nearest first."""

    def key(row: tuple[Any, ...]) -> tuple[object, ...]:
        words = words_in(row[-1])
        return " ".join(words[::-1] if side == "before" else words), row[1:-2]

    text = f", (SELECT {_NEIGHBOURS[side]} FROM sentences WHERE sentences.id = sentence_id)"
    query, parameters = _lines(wanted, "NULL", text)
    lines = store.stream(query, *parameters)
    rows = sorted(lines, key=key) if limit is None else nsmallest(offset + limit, lines, key)
    return (_hit(store, *row[:-1]) for row in rows[offset:])


def hits_at(store: Store, wanted: Filter, places: Iterable[int]) -> list[Hit]:
    """The lines at these places in a fixed order, put in the corpus's."""
    query, parameters = _lines(wanted, "verb_id, awkwardness, id")
    rows, found, passed = store.stream(query, *parameters), [], 0
    for place in sorted(places):
        found.append(next(islice(rows, place - passed, None)))
        passed = place + 1
    return [_hit(store, *row) for row in sorted(found, key=lambda row: row[1:-1])]


def _lines(wanted: Filter, order: str, more: str = "") -> tuple[str, list[object]]:
    clauses, parameters = source(wanted)
    start = "dependents.start" if wanted.each else "clauses.start"
    columns = f"id, sentence_id, clauses.start, clauses.length, {start}, verb_id, document_id"
    return f"SELECT {columns}, sense{more} {clauses} ORDER BY {order}", parameters


def _hit(store: Store, clause: int, sentence: int, start: int, length: int, *more: int) -> Hit:
    asked, verb, document, sense = more
    query = """SELECT text, name, line, col, lemma
        FROM sentences JOIN files ON files.id = file_id, main.verbs
        WHERE sentences.id = ? AND verbs.id = ?"""
    ((text, file, line, column, lemma),) = store.rows(query, sentence, verb)
    query = """SELECT kind = 'MONEY', lemma, iif(argument, 'argument', 'adjunct'), name, start,
            start + length
        FROM dependents JOIN slots ON slots.id = slot_id JOIN words ON words.id = word_id
        WHERE clause_id = ?"""
    own, language = Mark("verb", "", start, start + length), provenance.language(store)
    dependents = {
        row[2]: with_amount(on_lemma(Mark(*row), text, filler, language), text, bool(money))
        for money, filler, *row in store.rows(query, clause)
    }
    marks = [own, *dependents.values()]
    marks += particles(text, lemma, own, marks[1:], language)
    example = Example(text, file, line, column, tuple(sorted(marks, key=lambda mark: mark.start)))
    return Hit(example, dependents.get(asked, own).start, lemma, sentence, document, sense)


def occurrences(store: Store, wanted: Filter) -> Iterator[Occurrence]:
    """In the corpus's order."""
    clauses, parameters = source(wanted)
    query = f"""
        SELECT c.id, files.name, line, col, c.start, verbs.lemma,
            substr(text, c.start + 1, c.length), text, document_id, c.sense, s.structure,
            e.expression, slots, {", ".join(f"uses.{name}" for name in Use._fields[1:])},
            slots.name, words.lemma, kind, types.name, argument
        FROM (SELECT clauses.* {clauses} ORDER BY sentence_id, clauses.start LIMIT -1) AS c
        CROSS JOIN sentences ON sentences.id = sentence_id CROSS JOIN files ON files.id = file_id
        CROSS JOIN main.verbs ON verbs.id = c.verb_id CROSS JOIN main.uses ON uses.id = use_id
        CROSS JOIN main.patterns ON patterns.id = uses.pattern_id
        LEFT JOIN main.structures AS s ON s.id = structure_id
        LEFT JOIN main.structures AS e ON e.id = expression_id
        LEFT JOIN dependents ON clause_id = c.id LEFT JOIN slots ON slots.id = slot_id
        LEFT JOIN words ON words.id = word_id LEFT JOIN types ON types.id = type_id
    """
    for _, group in groupby(store.stream(query, *parameters), lambda row: row[0]):
        rows = list(group)
        own: list[Any] = [*rows[0][1:12], Use._make(rows[0][12:-5])]
        own.append(tuple(Filled._make(row[-5:]) for row in rows if row[-5]))
        yield Occurrence(*own)


def around(store: Store, hit: Hit, reach: int) -> list[tuple[int, str]]:
    """The stored sentences near one in its document, each with its id."""
    query = """SELECT id, text FROM sentences WHERE id BETWEEN ?1 - ?2 AND ?1 + ?2
        AND id >= (SELECT first_sentence FROM main.documents WHERE id = ?3)
        AND id < coalesce(
            (SELECT first_sentence FROM main.documents WHERE id > ?3 ORDER BY id), id + 1
        )"""
    return store.rows(query, hit.sentence, reach, hit.document)


def lemmas_spelt(store: Store, form: str) -> list[str]:
    """Those of the dependents that have this spelling. It reads every sentence."""
    query = """SELECT DISTINCT lemma, substr(text, d.start + 1, d.length) FROM clauses
        CROSS JOIN sentences ON sentences.id = sentence_id
        CROSS JOIN dependents AS d ON clause_id = clauses.id CROSS JOIN words ON words.id = word_id
        WHERE instr(text, ?1) AND d.length = length(?1) + 1"""
    # The first letter may be a capital, and SQLite's lower() knows only ASCII.
    return [lemma for lemma, spelt in store.stream(query, form[1:]) if spelt.lower() == form]


def files_of_documents(store: Store) -> dict[int, str]:
    query = "SELECT documents.id, name FROM documents JOIN files ON files.id = file_id"
    return dict(store.stream(query))
