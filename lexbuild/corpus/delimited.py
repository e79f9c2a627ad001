"""Rows of comma-, semicolon- or tab-separated text, as spreadsheets and scripts write it."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from lexbuild.corpus.decoding import MAX_LINE
from lexbuild.errors import InputError

_DELIMITERS = "\t,;|"
_LINES_ABOVE_HEADER = 50
_LINES_IN_ROW = 10_000


@dataclass(frozen=True)
class Record:
    line: int
    cells: tuple[str, ...]
    """The columns asked for, in that order; none for an empty row."""


def read_records(lines: Iterable[str], name: str, columns: Sequence[str]) -> Iterator[Record]:
    """The rows below the first line that names all of `columns`."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    lines = iter(lines)
    top = list(islice(lines, _LINES_ABOVE_HEADER))
    at, delimiter, header = _find_header(top, name, columns)
    places = [header.index(_key(column)) for column in columns]
    for line, cells in _rows(chain(top[at + 1 :], lines), at + 2, delimiter, name):
        if any(cell.strip() for cell in cells[len(header) :]):
            raise InputError(
                f"{name}, line {line}: {len(cells)} cells under a header of {len(header)}. "
                f"Put double quotes around a cell that holds {delimiter!r}."
            )
        cells += [""] * (len(header) - len(cells))
        if not any(cell.strip() for cell in cells):
            yield Record(line, ())
        elif any(_key(cell) != key for cell, key in zip(cells, header, strict=False)):
            # Else it is the header again, where two files were joined.
            yield Record(line, tuple(cells[place] for place in places))


def _key(cell: str) -> str:
    return re.sub(r"[\s_\ufeff-]+", " ", cell).strip().casefold()


def _find_header(top: list[str], name: str, columns: Sequence[str]) -> tuple[int, str, list[str]]:
    """The header's index in `top`, its delimiter, and its cells as keys."""
    wanted = {_key(column) for column in columns}
    readings = [
        (at, delimiter, [_key(cell) for cell in next(_reader([line], delimiter, strict=False), [])])
        for at, line in enumerate(top)
        for delimiter in _DELIMITERS
    ]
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
        f"{name}, line {at + 1}: no column is named {missing!r}. The header has: {listed(header)}."
    )


def listed(names: Iterable[str]) -> str:
    """Field names from a file, fit for a message."""
    return ", ".join(repr(name[:40]) for name in islice(filter(None, names), 20)) or "none"


def _reader(lines: Iterable[str], delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, strict=strict, skipinitialspace=True)


def _rows(
    lines: Iterator[str], number: int, delimiter: str, name: str
) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the number of its first line."""
    ahead: deque[str] = deque()

    def continued() -> Iterator[str]:
        """The lines from here on, kept in `ahead` in case they turn out to be rows of their own."""
        size = 0
        for index in range(_LINES_IN_ROW):
            if index == len(ahead):
                ahead.extend(islice(lines, 1))
            if index == len(ahead) or (size := size + len(ahead[index])) > MAX_LINE:
                return
            taken.append(index)
            yield ahead[index].rstrip(" ") + "\n"

    while True:
        if not ahead:
            ahead.extend(islice(lines, 1))
        if not ahead:
            return
        taken: list[int] = []
        try:
            cells = next(_reader(continued(), delimiter, strict=True), [])
        except csv.Error:
            # Scripts write tabs without quoting: "Stop," she said.
            if delimiter != "\t":
                raise InputError(
                    f"{name}, line {number}: a cell opens with a double quote but does not end "
                    "with one. Quote the whole cell, and double each quote inside it."
                ) from None
            cells, taken = ahead[0].split("\t"), [0]
        yield number, cells
        for _ in taken:
            ahead.popleft()
        number += len(taken)
