"""Tables of labels, types, ratings and sentence pairs.

The header is within the first 50 lines. Between tabs, a quote mark that does not enclose a whole
cell is text. A row that lacks a needed value, or has more cells than the header, is an error.
"1,250" is read only if other cells show decimal commas, and "1.250" only if none does.
"""

import re
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from math import isfinite
from pathlib import Path

from lexbuild.corpus.decoding import open_text, printable
from lexbuild.corpus.delimited import read_records
from lexbuild.corpus.formats import why_not_table
from lexbuild.corpus.passage import clean
from lexbuild.errors import InputError

_NUMBER = re.compile(r"[-+]?(?:\d++(?:[.,]\d*+)?|[.,]\d++)(?:[eE][-+]?\d++)?")
_MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]
    decimal_marks: str = field(default="", compare=False, repr=False)
    """The marks that are beyond doubt decimal elsewhere in the table, for `number` to go by."""


def read_lines(path: Path) -> Generator[str, None, None]:
    """The lines of a table or a list, in any encoding that a corpus may have."""
    with open_text(path) as text:
        if reason := why_not_table(text):
            raise InputError(f"{text.name}: {reason}.")
        yield from text.lines()


def read_table(path: Path, columns: Sequence[str]) -> list[Row]:
    """The named columns of each row, spelt as a corpus is. A half-filled row is an error."""
    name = printable(path)
    with closing(read_lines(path)) as lines:
        rows = [
            (record.line, cells)
            for record in read_records(lines, name, columns)
            if any(cells := tuple(map(clean, record.cells)))
        ]
    for line, cells in rows:
        if "" in cells:
            raise InputError(
                f"{name}, line {line}: the column {columns[cells.index('')]!r} is empty. "
                "Fill it in, or delete the row."
            )
    marks = "".join(sorted({_decimal_mark(cell) for _, cells in rows for cell in cells}))
    return [Row(line, cells, marks) for line, cells in rows]


def refuse_thousands_points(path: Path, rows: Mapping[int, Sequence[str]]) -> None:
    """Beside 7,5, the cell 1.250 must not pass for a decimal. The rows are given by line."""
    if any(_decimal_mark(cell) == "," for cells in rows.values() for cell in cells):
        for line, cells in rows.items():
            for cell in filter(_MAYBE_THOUSANDS.fullmatch, cells):
                number(path, Row(line, (cell,), ","), 0)


def _decimal_mark(cell: str) -> str:
    certain = _NUMBER.fullmatch(cell) and not _MAYBE_THOUSANDS.fullmatch(cell)
    return re.sub("[^.,]", "", cell) if certain else ""


def number(path: Path, row: Row, index: int) -> float:
    """The cell at `index` as a number: 7.5 or 7,5.

    1,250 is read only in a table of decimal commas, and 1.250 only in one without them.
    """
    cell = row.cells[index].replace("\u2212", "-")
    place = f"{printable(path)}, line {row.line}"
    if not _NUMBER.fullmatch(cell) or not isfinite(value := float(cell.replace(",", "."))):
        raise InputError(f"{place}: {cell[:40]!r} is not a number. Write it like 7.5 or 1250.")
    doubtful = row.decimal_marks != "," if "," in cell else "," in row.decimal_marks
    if doubtful and _MAYBE_THOUSANDS.fullmatch(cell):
        raise InputError(
            f"{place}: {cell!r} could be {value:g} or {value * 1000:g}. "
            "Use decimal points throughout, and no thousands separators."
        )
    return value
