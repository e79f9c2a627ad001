"""Passages from the text field of JSON, CSV and Parquet records. Each record is a document."""

import re
from collections.abc import Iterable, Iterator, Mapping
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
        place = f"{text.name}, {unit} {last}"
        yield from _from_object(
            record, number if is_spread else line, last, place, options, language
        )


def parquet_passages(text: Text, options: ReadOptions, language: str) -> Iterator[Passage]:
    for number, row in enumerate(parquet_rows(text, options.field or "text"), 1):
        yield from _from_object(
            row, number, number, f"{text.name}, row {number}", options, language
        )


def csv_passages(text: Text, options: ReadOptions, language: str) -> Iterator[Passage]:
    columns = [options.field or "text"]
    for record in read_records(text.lines(), text.name, columns, _CHOOSE, text.left_out):
        if record.cells or options.lines:
            fields = ((key.replace(" ", "_"), cell) for key, cell in record.others.items())
            passages = _passages("".join(record.cells), options, language)
            yield from _placed(passages, record.line, describe(record.line, fields), record.others)


def _from_object(
    record: object, number: int, line: int, place: str, options: ReadOptions, language: str
) -> Iterator[Passage]:
    if not isinstance(record, dict):
        raise InputError(f"{place}: a record must be a JSON object, with the text in a field.")
    key, field = _text(record, options.field or "text", place)
    others = {name: value for name, value in record.items() if name != key}
    document = describe(number, others.items())
    return _placed(_passages(field, options, language), line, document, others)


def _passages(field: str, options: ReadOptions, language: str) -> Iterable[Passage]:
    if options.lines or options.field is not None:  # The user counts on one for each record.
        return [Passage(field)]
    return paragraphs([field.replace("\r\n", "\n")], layout=gaps, language=language)


def _placed(
    passages: Iterable[Passage], line: int, document: Document, record: Mapping[str, object]
) -> Iterator[Passage]:
    for passage in passages:
        yield replace(passage, line=line, verbatim=False, record=record, document=document)


def _text(record: dict[str, object], field: str, place: str) -> tuple[str, str]:
    """The field's name as the record spells it, and its text."""
    key = field
    if key not in record:
        key = next((key for key in record if key.casefold() == field.casefold()), field)
    if key not in record:
        raise InputError(
            f"{place}: no field is named {field!r}. The record has: {listed(record)}. {_CHOOSE}"
        )
    text = "" if record[key] is None else record[key]
    with suppress(UnicodeDecodeError):
        text = text.decode() if isinstance(text, bytes) else text
    if not isinstance(text, str):
        raise InputError(f"{place}: the field {field!r} does not hold text.")
    # JSON can spell half of a surrogate pair, which no tagger or database accepts.
    return key, text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
