"""Cut a query into its terms, and point to any mistake."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from rich.cells import cell_len

from lexbuild.errors import InputError
from lexbuild.model.notation import SLOT

MOST_CHARACTERS = 1000
KEYS = ("verb", "class", "voice", "category")
FLAGS = ("active", "passive", "adjuncts")
SLOTS = ("subj", "obj", "iobj", "obl", "obl:PREPOSITION", "ccomp", "xcomp", "advmod")

_VALUE = re.compile(r""""[^"]++"|'[^']++'(?![^\s|,])|[^\s|,="]++""")
_TERM = re.compile(
    rf"""(?P<no>(?i:not)\s++|[!-])?(?P<name>[^\s=!|,"?\[\]()]++)
    (?:\s*+(?P<test>!?=)\s*+(?P<values>(?:{_VALUE.pattern})(?:\s*+\|\s*+(?:{_VALUE.pattern}))*+))?
    (?![^\s,])""",
    re.VERBOSE,
)
_BETWEEN = re.compile(r"[\s,]*+")
_QUOTES = str.maketrans("“”„‘’\t\r\n", '"""\'\'   ')


class QueryError(InputError):
    """`start` and `end` place the mistake in `query`."""

    def __init__(self, cause: str, query: str, start: int, end: int) -> None:
        super().__init__(cause, query, start, end)
        self.cause, self.query, self.start, self.end = cause, query, start, end

    def __str__(self) -> str:
        before, fault = cell_len(self.query[: self.start]), self.query[self.start : self.end]
        return f"{self.cause}\n  {self.query}\n  {' ' * before}{'^' * max(cell_len(fault), 1)}"


class Piece(NamedTuple):
    """A name or a value, and where it was typed."""

    text: str
    query: str
    start: int
    end: int

    def mistake(self, cause: str) -> QueryError:
        return QueryError(cause, self.query, self.start, self.end)

    def unknown(self, kind: str, choices: Iterable[str]) -> QueryError:
        folded = {choice.lower(): choice for choice in choices}
        close = get_close_matches(self.text.lower(), folded, 1)
        hint = f" Did you mean {folded[close[0]]}?" if close else ""
        listed = ", ".join(folded.values()) or "none"
        return self.mistake(f"There is no {kind} {self.text!r}.{hint} There are: {listed}.")


class Term(NamedTuple):
    """Such as `not obj=PERSON|it`."""

    forbidden: bool
    name: Piece
    test: str
    """=, != or nothing."""
    values: list[Piece]


def terms(typed: str) -> Iterator[Term]:
    if len(typed) > MOST_CHARACTERS:
        raise InputError(f"A query may have {MOST_CHARACTERS:,} characters at most.")
    query, at = typed.encode(errors="replace").decode().translate(_QUOTES), 0
    while (at := _after_gap(query, at)) < len(query):
        found = _TERM.match(query, at)
        if not found or found["name"].lower() == "not":
            raise QueryError(
                "This is no term. Write a slot, SLOT=FILLER, SLOT=ONE|OTHER or not SLOT.",
                *(query, at, at + len(query[at:].split()[0])),
            )
        values = [
            Piece(value[0][1:-1] if _is_quoted(value[0]) else value[0], query, *value.span())
            for value in (_VALUE.finditer(query, *found.span("values")) if found["test"] else ())
        ]
        name = Piece(found["name"], query, *found.span("name"))
        yield Term(bool(found["no"]), name, found["test"] or "", values)
        at = found.end()


def _after_gap(query: str, at: int) -> int:
    return gap.end() if (gap := _BETWEEN.match(query, at)) else at


def _is_quoted(value: str) -> bool:
    return len(value) > 2 and value[0] + value[-1] in ("''", '""')


def split_verb(typed: str) -> tuple[str, str]:
    """The verb that stands before a query, and the query: "give up" and "obj=hope"."""
    for word in re.finditer(r"\S+(?:\s+!?=)?", typed):
        lowered = word[0].lower()
        if SLOT.fullmatch(lowered) or lowered in (*FLAGS, "not") or re.search("^-|[=!:,]", lowered):
            return typed[: word.start()].strip(), typed[word.start() :]
    return typed.strip(), ""
