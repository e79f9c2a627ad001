"""Write a table as CSV, TSV or JSON Lines, a row at a time."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from itertools import chain
from pathlib import Path

from lexbuild.errors import InputError
from lexbuild.export.target import writing

# What a spreadsheet would run. A leading apostrophe gets one more, so that escaping can be undone.
# Metadata is text, but its negative numbers must reach R as numbers.
_FORMULA = re.compile(r"(?!-[0-9]+(?:\.[0-9]+)?(?:e-?[0-9]+)?\Z)\s*[-=+@＝＋－＠]|['\t\r]")


@dataclass(frozen=True)
class Argument:
    slot: str
    filler: str


Cell = str | int | float | tuple[Argument, ...] | None


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    rows: Iterable[Sequence[Cell]]
    """Read from the lexicon as they are needed, so once only and while it is open."""
    source: Path | None = None
    """The lexicon. A file of this table is no more readable than it."""


class Format(StrEnum):
    CSV = "csv"
    TSV = "tsv"
    JSONL = "jsonl"

    @classmethod
    def of(cls, path: Path) -> "Format":
        suffix = path.suffix.lower()[1:]
        try:
            return cls({"ndjson": "jsonl", "tab": "tsv"}.get(suffix, suffix))
        except ValueError:
            raise InputError(
                f"The name {path} shows no format. End it in .csv, .tsv or .jsonl, "
                "or give --format."
            ) from None


class _Echo:
    """Makes `csv.writer` return each line. Asked to end it in LF, it would leave a CR unquoted."""

    def write(self, line: str) -> str:
        return line.removesuffix("\r\n") + "\n"


def lines(table: Table, format: Format) -> Iterator[str]:
    """The header, if the format has one, and then each row, with its line end."""
    if format == Format.JSONL:
        encode = json.JSONEncoder(default=asdict).encode
        return (encode(dict(zip(table.columns, row, strict=True))) + "\n" for row in table.rows)
    if format == Format.TSV:
        writer = csv.writer(_Echo(), delimiter="\t")
    else:
        # Some spreadsheets also split at semicolons, and would find a formula in a;=1+1 if bare.
        writer = csv.writer(_Echo(), quoting=csv.QUOTE_NONNUMERIC)
    return (writer.writerow(map(_inert, row)) for row in chain([table.columns], table.rows))


def _inert(cell: Cell) -> Cell:
    if isinstance(cell, tuple):
        cell = " ".join(f"{argument.slot}={argument.filler}" for argument in cell)
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def save(
    table: Table,
    path: str | Path,
    format: Format | None = None,
    *,
    replace: bool = False,
    bom: bool = False,
) -> int:
    """Write a file, by default in the format that its name shows. Returns the number of rows."""
    path = Path(path)
    written = 0
    with writing(path, replace=replace, made_from=table.source) as file:
        format = format or Format.of(path)
        if bom and format != Format.JSONL:
            file.write("\ufeff")
        for line in lines(table, format):
            file.write(line)
            written += 1
    return written - (format != Format.JSONL)
