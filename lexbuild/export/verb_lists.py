"""Read the verbs that a user asks for, from an option or a file."""

import re
import unicodedata
from pathlib import Path

from lexbuild.corpus.decoding import printable
from lexbuild.corpus.passage import clean
from lexbuild.corpus.tables import read_lines, read_table
from lexbuild.errors import InputError

_HEADERS = ("verb", "verbs", "lemma")
_VERB = re.compile(r"[^\W\d_]++(?:[-'_][^\W\d_]++)*+(?: [^\W\d_]++)?")


def spelling(typed: str) -> str:
    """A verb as lexicons spell it: "To Give  Up" is "give up"."""
    verb = clean(typed).lower().removeprefix("to ")
    # To `re`, a vowel sign such as Hindi's is no letter.
    letters = "".join(c for c in verb if not unicodedata.category(c).startswith("M"))
    if not _VERB.fullmatch(letters):
        raise InputError(f"{typed[:40]!r} is not a verb. Write a list as: buy,sell,give up")
    return verb


def split_verbs(text: str) -> list[str]:
    if not (cells := _cells(text)):
        raise InputError("--verbs names no verb. Write it as --verbs buy,sell")
    return list(map(spelling, cells))


def read_verbs(path: Path) -> list[str]:
    """The verbs of a table's column `verb`, or of a file with one on each line."""
    name = printable(path)
    lines = enumerate(read_lines(path), 1)
    rows = [(n, cells) for n, line in lines if line[:1] != "#" and (cells := _cells(line))]
    named = {cell.lower() for _, cells in rows for cell in cells}
    if header := next((column for column in _HEADERS if column in named), None):
        rows = [(row.line, list(row.cells)) for row in read_table(path, [header])]
    elif len(rows) > 1 and any(len(cells) > 1 for _, cells in rows):
        raise InputError(f"{name} has several columns. Head the one with the verbs: verb")
    if not rows:
        raise InputError(f"{name} names no verb. Put one on each line.")
    verbs: list[str] = []
    for number, cells in rows:
        try:
            verbs += map(spelling, cells)
        except InputError as error:
            raise InputError(f"{name}, line {number}: {error}") from None
    return verbs


def _cells(line: str) -> list[str]:
    return [cell for part in re.split("[,;\t\n]", line) if (cell := clean(part).strip('" '))]
