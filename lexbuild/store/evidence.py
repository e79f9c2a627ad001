"""Read the sentences behind a count."""

from dataclasses import dataclass
from itertools import chain

from lexbuild.store.connection import Store

_CANDIDATES = 20
_CORE = ("obj", "iobj", "xcomp", "ccomp")
_MOST_SLOTS = 8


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
    variant: str | None = None
    """An alternation's slots, for active clauses with no other object or complement."""


@dataclass(frozen=True)
class Hit:
    """A line of a concordance."""

    example: Example
    start: int
    """Of the word that was asked for: a slot's filler, or else the verb."""


def _uses(selection: Selection) -> tuple[str, list[object]]:
    """The condition on `patterns` and `uses`, for a selection that is of no structure or slot."""
    if selection.pattern is not None:
        return "verb_id = ? AND slots = ? AND NOT gapped", [selection.verb_id, selection.pattern]
    if selection.variant is None:
        return "verb_id = ?", [selection.verb_id]
    wanted = selection.variant.split()[:_MOST_SLOTS]
    tests = {slot: slot in wanted for slot in (*_CORE, *wanted)}
    has = " AND (instr(' ' || slots || ' ', ' ' || ? || ' ') > 0) = ?" * len(tests)
    parameters = [selection.verb_id, *chain.from_iterable(tests.items())]
    return f"verb_id = ? AND NOT passive AND NOT gapped{has}", parameters


def _hits(selection: Selection) -> tuple[str, list[object]]:
    """A query for each hit's clause `id`, its `awkwardness`, and the `filler_start` of a slot."""
    s = selection
    if s.structure is not None:
        query = """SELECT clauses.id, awkwardness, NULL AS filler_start FROM clauses
            WHERE structure_id = (SELECT id FROM structures WHERE verb_id = ? AND rank = ?)"""
        return query, [s.verb_id, s.structure]
    if s.slot is not None:
        query = """SELECT clause_id AS id, start AS filler_start,
                (SELECT awkwardness FROM clauses WHERE clauses.id = clause_id) AS awkwardness
            FROM slots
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
    condition, parameters = _uses(s)
    query = f"""SELECT clauses.id, awkwardness, NULL AS filler_start FROM patterns
        CROSS JOIN uses ON pattern_id = patterns.id
        CROSS JOIN clauses ON use_id = uses.id
        WHERE {condition}"""
    return query, parameters


def count(store: Store, selection: Selection) -> int:
    if selection.structure is None and selection.slot is None:
        # The model has these counts, so they need no walk through the clauses.
        condition, parameters = _uses(selection)
        query = f"""SELECT total(uses.count) FROM patterns
            CROSS JOIN uses ON pattern_id = patterns.id WHERE {condition}"""
        return int(store.value(query, *parameters))
    query, parameters = _hits(selection)
    return int(store.value(f"SELECT count(*) FROM ({query})", *parameters))


def hits(
    store: Store, selection: Selection, limit: int, offset: int = 0, in_order: bool = False
) -> list[Hit]:
    """The plainest sentences first, or else in the corpus's order."""
    query, parameters = _hits(selection)
    order = "id, filler_start" if in_order else "awkwardness, id, filler_start"
    page = f"SELECT id, filler_start FROM ({query}) ORDER BY {order} LIMIT ? OFFSET ?"
    found = []
    for clause, start in store.rows(page, *parameters, limit, offset):
        shown = example(store, clause)
        found.append(Hit(shown, shown.verb.start if start is None else start))
    return found


def concordance(store: Store, selection: Selection, limit: int, offset: int = 0) -> list[Example]:
    return [hit.example for hit in hits(store, selection, limit, offset)]


def examples(store: Store, selection: Selection, wanted: int) -> list[Example]:
    """Good examples that differ from each other in their arguments, as far as there are such."""
    query, parameters = _hits(selection)
    query = f"SELECT id FROM ({query}) ORDER BY awkwardness, id"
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
