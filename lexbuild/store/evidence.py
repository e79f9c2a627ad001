"""Read the sentences behind a count."""

from dataclasses import dataclass

from lexbuild.store.connection import Store

_CANDIDATES = 20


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

    def words(self) -> set[str]:
        marked = (mark for mark in self.marks if mark.role == "argument")
        return {self.text[mark.start : mark.end].lower() for mark in marked}


@dataclass(frozen=True)
class Selection:
    """Some of a verb's clauses: those of a structure, a pattern or a slot, or else all."""

    verb_id: int
    structure: int | None = None
    """A rank."""
    pattern: str | None = None
    slot: str | None = None
    word: str | None = None
    type: str | None = None
    argument: bool | None = None
    """These three narrow a slot."""


def _clauses(selection: Selection) -> tuple[str, list[object]]:
    """A query for clause ids that follows an index, so that a page needs no sorting."""
    s = selection
    if s.structure is not None:
        query = """SELECT clauses.id FROM structures
            CROSS JOIN clauses ON structure_id = structures.id
            WHERE verb_id = ? AND rank = ? ORDER BY awkwardness, clauses.id"""
        return query, [s.verb_id, s.structure]
    if s.slot is not None:
        query = """SELECT clause_id FROM slots
            CROSS JOIN collocations ON slot_id = slots.id
            CROSS JOIN dependents ON collocation_id = collocations.id
            WHERE verb_id = ? AND name = ?"""
        narrowing = {
            " AND word_id IN (SELECT id FROM words WHERE lemma = ?)": s.word,
            " AND type = ?": s.type,
            " AND argument = ?": s.argument,
        }
        given = {sql: value for sql, value in narrowing.items() if value is not None}
        return query + "".join(given), [s.verb_id, s.slot, *given.values()]
    query = """SELECT clauses.id FROM patterns
        CROSS JOIN uses ON pattern_id = patterns.id
        CROSS JOIN clauses ON use_id = uses.id
        WHERE verb_id = ?"""
    if s.pattern is None:
        return query, [s.verb_id]
    return f"{query} AND slots = ? AND NOT gapped", [s.verb_id, s.pattern]


def count(store: Store, selection: Selection) -> int:
    query, parameters = _clauses(selection)
    return int(store.value(f"SELECT count(*) FROM ({query})", *parameters))


def concordance(store: Store, selection: Selection, limit: int, offset: int = 0) -> list[Example]:
    query, parameters = _clauses(selection)
    clauses = store.column(f"{query} LIMIT ? OFFSET ?", *parameters, limit, offset)
    return [example(store, clause) for clause in clauses]


def examples(store: Store, selection: Selection, wanted: int) -> list[Example]:
    """Good examples that differ from each other in their arguments, as far as there are such."""
    query, parameters = _clauses(selection)
    if selection.structure is None:
        query = f"SELECT id FROM clauses WHERE id IN ({query}) ORDER BY awkwardness, id"
    chosen: list[Example] = []
    alike: dict[str, Example] = {}
    for clause in store.column(f"{query} LIMIT ?", *parameters, max(_CANDIDATES, wanted)):
        if len(chosen) == wanted:
            break
        found = example(store, clause)
        words = found.words()
        if all(2 * len(words & other.words()) < max(len(words), 1) for other in chosen):
            chosen.append(found)
        elif all(found.text != other.text for other in chosen):
            alike.setdefault(found.text, found)
    return [*chosen, *alike.values()][:wanted]


def example(store: Store, clause_id: int) -> Example:
    ((text, file, line, column, start, length),) = store.rows(
        """
        SELECT text, name, line, col, start, length FROM clauses
        JOIN sentences ON sentences.id = sentence_id JOIN files ON files.id = file_id
        WHERE clauses.id = ?
        """,
        clause_id,
    )
    dependents = store.rows(
        """
        SELECT iif(argument, 'argument', 'adjunct'), name, start, start + length FROM dependents
        JOIN collocations ON collocations.id = collocation_id JOIN slots ON slots.id = slot_id
        WHERE clause_id = ?
        """,
        clause_id,
    )
    marks = [Mark("verb", "", start, start + length), *(Mark(*row) for row in dependents)]
    return Example(text, file, line, column, tuple(sorted(marks, key=lambda mark: mark.start)))
