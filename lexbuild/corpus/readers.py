"""Read a source of any format as a stream of passages."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice

from lexbuild.corpus.decoding import decode, read_bytes, split_lines
from lexbuild.corpus.files import Source
from lexbuild.corpus.formats import Format, detect_format, extension, named_format, why_not_text
from lexbuild.corpus.markdown import markdown_passages
from lexbuild.corpus.paragraphs import paragraphs, split_tagged
from lexbuild.corpus.passage import Markup, Passage
from lexbuild.corpus.records import csv_passages, json_passages
from lexbuild.corpus.wiki import doc_passages
from lexbuild.errors import InputError

_NOT_A_COMMENT = re.compile(r"^[^\S\n]*+[^#\s\ufeff]|^\ufeff\d", re.MULTILINE)
_TAGGED_STOP = re.compile(r"[.?!]/(?:\.|PUNCT)")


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
        case Format.JSONL | Format.CSV:
            read = json_passages if format is Format.JSONL else csv_passages
            whole = options.lines or options.field is not None
            return read(lines, name, options.field or "text", whole=whole, blanks=options.lines)
        case _ if options.lines:
            markup = Markup.SLASHED if format is Format.TAGGED else Markup.NONE
            return (Passage(line, number, 1, markup) for number, line in enumerate(lines, 1))
        case Format.TAGGED:
            return _tagged_sentences(lines)
        case Format.WIKI:
            return doc_passages(lines)
        case Format.MARKDOWN:
            return markdown_passages(lines, name)
    return paragraphs(texts)


def _tagged_sentences(lines: Iterator[str]) -> Iterator[Passage]:
    """A line is a sentence, unless the file has full stops and they show that it is wrapped."""
    top = list(islice(lines, 200))
    filled = [line for line in top if line.strip()]
    stops = sum(len(_TAGGED_STOP.findall(line)) for line in filled)
    ends = sum(bool(_TAGGED_STOP.search(" ".join(line.split()[-2:]))) for line in filled)
    if stops and ends < 0.7 * len(filled):
        passages = paragraphs(_blocks(chain(top, lines)), Markup.SLASHED)
    else:
        numbered = enumerate(chain(top, lines), 1)
        passages = (Passage(line, n, 1, Markup.SLASHED) for n, line in numbered if line.strip())
    return chain.from_iterable(map(split_tagged, passages))


def _blocks(lines: Iterator[str]) -> Iterator[str]:
    while block := list(islice(lines, 1000)):
        yield "\n".join(block) + "\n"
