"""Rows of comma-, semicolon- or tab-separated text, as spreadsheets and scripts write it."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice, product, tee
from typing import Any

from lexbuild.corpus.decoding import MAX_LINE
from lexbuild.corpus.left_out import Cause, LeftOut
from lexbuild.errors import InputError

_DELIMITERS = "\t,;|"
_LINES_ABOVE_HEADER = 50
_LONGEST_HEADER = 50_000
_LINES_IN_ROW = 10_000


@dataclass(frozen=True)
class Record:
    line: int
    cells: tuple[str, ...]
    """The columns asked for, in that order; none for an empty row."""
    others: Mapping[str, str]
    """The other cells, by their columns' names in lower case."""


def read_records(
    lines: Iterable[str],
    name: str,
    columns: Sequence[str],
    fix: str = "Add it or rename one.",
    left_out: LeftOut | None = None,
) -> Iterator[Record]:
    """The rows below the first line that names all of `columns`; `fix` is for when none does."""
    lines = iter(lines)
    top = list(islice(lines, _LINES_ABOVE_HEADER))
    at, delimiter, header = _find_header(top, name, columns, fix)
    if left_out is not None:
        left_out.add(Cause.HEADERS, " ".join(top[:at]).replace(delimiter, " "))
    places = [header.index(_key(column)) for column in columns]
    for line, cells in _rows(chain(top[at + 1 :], lines), at + 2, delimiter, len(header), name):
        if any(cell.strip() for cell in cells[len(header) :]):
            raise InputError(
                f"{name}, line {line}: {len(cells)} cells under a header of {len(header)}. "
                f"Put double quotes around a cell that holds {delimiter!r}."
            )
        cells += [""] * (len(header) - len(cells))
        if not any(cell.strip() for cell in cells):
            yield Record(line, (), {})
        elif len(header) == 1 or not all(map(_names, cells, header)):  # Joined files repeat it.
            others = {name: cells[at] for at, name in enumerate(header) if at not in places}
            yield Record(line, tuple(cells[place] for place in places), others)


def has_column(head: str, column: str) -> bool:
    """Whether `read_records` would find a header with this column."""
    readings = _readings(head.split("\n", _LINES_ABOVE_HEADER)[:_LINES_ABOVE_HEADER])
    return any(_key(column) in header for _, _, header in readings)


def begins_table(head: str, column: str) -> bool:
    """Whether the first line is a header with this column, and rows follow it."""
    first, *below = head.split("\n", _LINES_ABOVE_HEADER)[:_LINES_ABOVE_HEADER]
    if not below or column not in first.casefold():
        return False
    if first.strip('" ') == column:  # A heading would have a capital, or a blank line below.
        return bool(below[0].strip())
    for _, delimiter, header in _readings([first]):
        is_prose = not first.islower() or " " in "".join(header)  # "Sound, text, pictures"
        if len(header) > 1 and column in header and not (f"{delimiter} " in first and is_prose):
            rows = [row for row in _reader(below, delimiter, strict=False) if row]
            return sum(len(row) > 1 for row in rows) > 0.7 * len(rows)
    return False


def _names(cell: str, key: str) -> bool:
    return len(cell) < 200 and _key(cell) == key


def _key(cell: str) -> str:
    return re.sub(r"[\s_\ufeff-]+", " ", cell).strip().casefold()


def _readings(top: Sequence[str]) -> Iterator[tuple[int, str, list[str]]]:
    """Each line as a header, under each delimiter."""
    for (at, line), delimiter in product(enumerate(top), _DELIMITERS):
        cells: list[str] = next(_reader([line[:_LONGEST_HEADER]], delimiter, strict=False), [])
        yield at, delimiter, list(map(_key, cells))


def _find_header(
    top: list[str], name: str, columns: Sequence[str], fix: str
) -> tuple[int, str, list[str]]:
    """The header's index in `top`, its delimiter, and its cells as keys."""
    wanted = {_key(column) for column in columns}
    readings = list(_readings(top))
    if not any(line.strip() for line in top):
        raise InputError(f"{name} is empty. It needs a header that names: {', '.join(columns)}.")
    for at, delimiter, header in readings:
        if wanted <= set(header):
            if twice := [column for column in columns if header.count(_key(column)) > 1]:
                raise InputError(f"{name}, line {at + 1}: two columns are named {twice[0]!r}.")
            return at, delimiter, header
    at, _, header = max(
        readings, key=lambda found: (len(wanted & set(found[2])), min(2, sum(map(bool, found[2]))))
    )
    missing = next(column for column in columns if _key(column) not in header)
    raise InputError(
        f"{name}, line {at + 1}: no column is named {missing!r}. "
        f"The header has: {listed(header)}. {fix}"
    )


def listed(names: Iterable[str]) -> str:
    """Field names from a file, fit for a message."""
    return ", ".join(repr(name[:40]) for name in islice(filter(None, names), 20)) or "none"


def _reader(lines: Iterable[str], delimiter: str, *, strict: bool) -> Any:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    return csv.reader(lines, delimiter=delimiter, strict=strict, skipinitialspace=True)


def _rows(
    lines: Iterator[str], number: int, delimiter: str, width: int, name: str
) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the number of its first line."""
    while True:
        lines, ahead, typed = tee(lines, 3)
        ended = (line.rstrip(" ") + "\n" for line in islice(ahead, _LINES_IN_ROW))
        reader = _reader(ended, delimiter, strict=True)
        try:
            cells = next(reader, None)
        except csv.Error:
            cells = None
        if not (taken := list(islice(typed, reader.line_num))):
            return
        if delimiter == "\t" and (cells is None or _swallowed_tabs(cells, taken, width)):
            # Scripts write tabs and no quoting, so a quote mark is text: "Stop," she said.
            cells, taken = taken[0].split("\t"), taken[:1]
        if cells is None:
            raise InputError(
                f"{name}, line {number}: a cell opens with a double quote but does not end "
                "with one. Quote the whole cell, and double each quote inside it."
            )
        yield number, cells
        number += len(list(islice(lines, len(taken))))


def _swallowed_tabs(cells: list[str], lines: list[str], width: int) -> bool:
    """Whether two unrelated quote marks made one cell of lines that were full rows already."""
    full = width > 1 and all(line.count("\t") == width - 1 for line in lines)
    return full and (len(lines) > 1 or len(cells) < width)
