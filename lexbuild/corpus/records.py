"""Passages from the text field of JSON Lines and CSV records."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace

from lexbuild.corpus.delimited import listed, read_records
from lexbuild.corpus.paragraphs import paragraphs
from lexbuild.corpus.passage import Passage
from lexbuild.corpus.wiki import article_paragraphs
from lexbuild.errors import InputError

_WIKIEXTRACTOR_FIELDS = {"id", "url", "title", "text"}
_CHOOSE = "Choose one with --field."
_ONE_A_LINE = "JSON Lines has one object on each line; convert an array with: jq -c '.[]' FILE"


def json_passages(
    lines: Iterable[str], name: str, field: str, *, whole: bool, blanks: bool
) -> Iterator[Passage]:
    """With `whole`, one passage for each record; with `blanks`, one for each blank line too."""
    for number, line in enumerate(lines, 1):
        if not (line := line.lstrip("\ufeff").strip()):
            if blanks:
                yield Passage("", number, verbatim=False)
            continue
        place = f"{name}, line {number}"
        record = _parse(line, place)
        text = _text(record, field, place)
        if whole:
            yield Passage(text, number, verbatim=False)
        elif record.keys() - {"revid"} == _WIKIEXTRACTOR_FIELDS:
            yield from _at_line(number, article_paragraphs(text, str(record["title"])))
        else:
            yield from _at_line(number, paragraphs([text.replace("\r\n", "\n")]))


def csv_passages(
    lines: Iterable[str], name: str, field: str, *, whole: bool, blanks: bool
) -> Iterator[Passage]:
    """With `whole`, one passage for each row; with `blanks`, one for each empty row too."""
    for record in read_records(lines, name, [field], _CHOOSE):
        if not whole:
            yield from _at_line(record.line, paragraphs(record.cells))
        elif record.cells or blanks:
            yield Passage("".join(record.cells), record.line, verbatim=False)


def _at_line(line: int, passages: Iterable[Passage]) -> Iterator[Passage]:
    return (replace(passage, line=line, verbatim=False) for passage in passages)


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


def _text(record: dict[str, object], field: str, place: str) -> str:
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
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
