"""Passages from the text field of JSON Lines and CSV records."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from lexbuild.corpus.decoding import Text
from lexbuild.corpus.delimited import listed, read_records
from lexbuild.corpus.layout import gaps
from lexbuild.corpus.options import ReadOptions
from lexbuild.corpus.paragraphs import paragraphs
from lexbuild.corpus.passage import Passage
from lexbuild.corpus.wiki import article_paragraphs
from lexbuild.errors import InputError

_WIKIEXTRACTOR_FIELDS = {"id", "url", "title", "text"}
_CHOOSE = "Choose one with --field."
_ONE_A_LINE = "JSON Lines has one object on each line; convert an array with: jq -c '.[]' FILE"


def json_passages(text: Text, options: ReadOptions) -> Iterator[Passage]:
    for number, line in enumerate(text.lines(), 1):
        if not (line := line.lstrip("\ufeff").strip()):
            if options.lines:
                yield Passage("", number, verbatim=False)
            continue
        place = f"{text.name}, line {number}"
        record = _parse(line, place)
        key, field = _text(record, options.field or "text", place)
        if record.keys() - {"revid"} == _WIKIEXTRACTOR_FIELDS and not _whole(options):
            yield from _at_line(number, article_paragraphs(field, str(record["title"])))
        else:
            others = {name: value for name, value in record.items() if name != key}
            yield from _passages(field, number, options, others)


def csv_passages(text: Text, options: ReadOptions) -> Iterator[Passage]:
    for record in read_records(text.lines(), text.name, [options.field or "text"], _CHOOSE):
        if record.cells or options.lines:
            yield from _passages("".join(record.cells), record.line, options, record.others)


def _whole(options: ReadOptions) -> bool:
    """Whether the user counts on one passage for each record."""
    return options.lines or options.field is not None


def _passages(
    field: str, line: int, options: ReadOptions, others: Mapping[str, object]
) -> Iterable[Passage]:
    if _whole(options):
        return [Passage(field, line, verbatim=False, record=others)]
    return _at_line(line, paragraphs([field.replace("\r\n", "\n")], layout=gaps), others)


def _at_line(
    line: int, passages: Iterable[Passage], record: Mapping[str, object] | None = None
) -> Iterator[Passage]:
    return (replace(passage, line=line, verbatim=False, record=record) for passage in passages)


def _parse(line: str, place: str) -> dict[str, object]:
    try:
        record = json.loads(line, strict=False)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{place}: not valid JSON at column {error.colno} ({error.msg}). {_ONE_A_LINE}"
        ) from None
    except (RecursionError, ValueError):
        raise InputError(f"{place}: the JSON nests too deeply or has too long a number.") from None
    if not isinstance(record, dict):
        raise InputError(f"{place}: not a JSON object. {_ONE_A_LINE}")
    return record


def _text(record: dict[str, object], field: str, place: str) -> tuple[str, str]:
    """The field's name as the record spells it, and its text."""
    key = field
    if key not in record:
        key = next((key for key in record if key.casefold() == field.casefold()), field)
    if key not in record:
        raise InputError(
            f"{place}: no field is named {field!r}. The record has: {listed(record)}. {_CHOOSE}"
        )
    if not isinstance(text := "" if record[key] is None else record[key], str):
        raise InputError(f"{place}: the field {field!r} does not hold text.")
    # JSON can spell half of a surrogate pair, which no tagger or database accepts.
    return key, text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
