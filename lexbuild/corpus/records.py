"""Passages from the text field of JSON, CSV and Parquet records. Each record is a document."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from lexbuild.corpus.decoding import Text
from lexbuild.corpus.delimited import listed, read_records
from lexbuild.corpus.documents import describe
from lexbuild.corpus.json_values import json_values
from lexbuild.corpus.layout import gaps
from lexbuild.corpus.options import ReadOptions
from lexbuild.corpus.paragraphs import paragraphs
from lexbuild.corpus.parquet import parquet_rows
from lexbuild.corpus.passage import Document, Passage
from lexbuild.errors import InputError

_CHOOSE = "Choose one with --field."
_SPREAD = re.compile(r"\s*+(?:\[|\{[^\S\n]*+\n)")
"""How JSON begins that does not have a record on each line."""


def json_passages(text: Text, options: ReadOptions, language: str) -> Iterator[Passage]:
    is_spread, last = bool(_SPREAD.match(text.head)), 0
    has_lines = not is_spread or "\n" in text.head.strip()
    for number, (line, value) in enumerate(json_values(text), 1):
        for blank in range(last + 1, line) if options.lines and not is_spread else ():
            yield Passage("", blank, verbatim=False, document=Document(blank))
        record = {options.field or "text": value} if isinstance(value, str) else value
        unit, last = ("line", line) if has_lines else ("record", number)
        field, others = _text(record, options, f"{text.name}, {unit} {last}")
        document = describe(number if is_spread else line, others.items())
        yield from _passages(Passage(field, last, record=others), document, options, language)


def parquet_passages(text: Text, options: ReadOptions, language: str) -> Iterator[Passage]:
    for number, row in enumerate(parquet_rows(text, options.field or "text"), 1):
        field, others = _text(row, options, f"{text.name}, row {number}")
        document = describe(number, others.items())
        yield from _passages(Passage(field, number, record=others), document, options, language)


def csv_passages(text: Text, options: ReadOptions, language: str) -> Iterator[Passage]:
    columns = [options.field or "text"]
    for row in read_records(text.lines(), text.name, columns, _CHOOSE, text.left_out):
        if row.cells or options.lines:
            fields = ((key.replace(" ", "_"), cell) for key, cell in row.others.items())
            whole = Passage("".join(row.cells), row.line, record=row.others)
            yield from _passages(whole, describe(row.line, fields), options, language)


def _passages(
    whole: Passage, document: Document, options: ReadOptions, language: str
) -> Iterator[Passage]:
    parts: Iterable[Passage] = [whole]
    if not options.lines and options.field is None:  # Or the user counts on one for each record.
        parts = paragraphs([whole.raw.replace("\r\n", "\n")], layout=gaps, language=language)
    for part in parts:
        yield replace(whole, raw=part.raw, column=part.column, verbatim=False, document=document)


def _text(record: object, options: ReadOptions, place: str) -> tuple[str, dict[str, object]]:
    """The record's text, and its other fields."""
    if not isinstance(record, dict):
        raise InputError(f"{place}: a record must be a JSON object, with the text in a field.")
    key = field = options.field or "text"
    if key not in record:
        key = next((key for key in record if key.casefold() == field.casefold()), field)
    if key not in record:
        raise InputError(
            f"{place}: no field is named {field!r}. The record has: {listed(record)}. {_CHOOSE}"
        )
    if (text := record.pop(key)) is None:
        return "", record
    with suppress(UnicodeDecodeError):
        text = text.decode() if isinstance(text, bytes) else text
    if not isinstance(text, str):
        raise InputError(f"{place}: the field {field!r} does not hold text.")
    # JSON can spell half of a surrogate pair, which no tagger or database accepts.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"), record
