"""Read a source of any format as a stream of passages."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import chain

from lexbuild.corpus.decoding import decode, read_bytes, split_lines
from lexbuild.corpus.files import Source
from lexbuild.corpus.formats import Format, detect_format, extension, named_format, why_not_text
from lexbuild.corpus.paragraphs import paragraphs, split_long
from lexbuild.corpus.passage import Markup, Passage
from lexbuild.errors import InputError

__all__ = ["ReadOptions", "read_passages", "split_long"]

_NOT_A_COMMENT = re.compile(r"^[^\S\n]*+[^#\s\ufeff]|^\ufeff\d", re.MULTILINE)


@dataclass(frozen=True)
class ReadOptions:
    lines: bool = False
    """Make exactly one passage of each line, even a blank one."""
    field: str | None = None
    """The field of a JSON Lines or CSV record that holds the text, to be kept as one passage."""
    encoding: str | None = None
    format: str | None = None
    """The name of a `Format`; None to go by extension and content."""


def read_passages(source: Source, options: ReadOptions) -> Iterator[Passage]:
    """The source's passages in order, with little of it in memory at a time."""
    with closing(read_bytes(source.path, source.name)) as blocks:
        first = next(blocks, b"")
        if not source.sha256 and (reason := why_not_text("", first)):
            raise InputError(f"{source.name}: {reason}.")
        texts = decode(chain([first], blocks), source.name, options.encoding)
        head = next(texts)
        yield from _read(chain([head], texts), _format(source, options, head), source.name, options)


def _format(source: Source, options: ReadOptions, head: str) -> Format:
    if options.format:
        return named_format(options.format)
    found = detect_format(extension(source.path), head)
    return Format.CSV if found is Format.TEXT and options.field else found


def _read(
    texts: Iterable[str], format: Format, name: str, options: ReadOptions
) -> Iterable[Passage]:
    lines = split_lines(texts, name)
    match format:
        case Format.CONLLU:
            return (p for p in paragraphs(texts, Markup.CONLLU) if _NOT_A_COMMENT.search(p.raw))
        case _ if options.lines:
            markup = Markup.SLASHED if format is Format.TAGGED else Markup.NONE
            return (Passage(line, number, 1, markup) for number, line in enumerate(lines, 1))
    return paragraphs(texts)
