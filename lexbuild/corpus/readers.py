"""Read a source of any format as a stream of passages."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, islice

from lexbuild.corpus.decoding import decode, read_bytes, split_lines
from lexbuild.corpus.files import Source
from lexbuild.corpus.formats import Format, choose_format, extension, why_not_text
from lexbuild.corpus.markdown import markdown_passages
from lexbuild.corpus.options import ReadOptions
from lexbuild.corpus.paragraphs import paragraphs, split_tagged
from lexbuild.corpus.passage import Markup, Passage
from lexbuild.corpus.records import csv_passages, json_passages
from lexbuild.corpus.wiki import doc_passages
from lexbuild.corpus.wrapping import tagged_is_wrapped, unpunctuated_sentences
from lexbuild.errors import InputError

__all__ = ["ReadOptions", "read_passages"]

_NOT_A_COMMENT = re.compile(r"^[^\S\n]*+[^#\s\ufeff]|^\ufeff\d", re.MULTILINE)


def read_passages(source: Source, options: ReadOptions) -> Iterator[Passage]:
    """The source's passages in order, with little of it in memory at a time."""
    with closing(read_bytes(source.path, source.name)) as blocks:
        first = next(blocks, b"")
        if not source.sha256 and (reason := why_not_text("", first, options)):
            raise InputError(f"{source.name}: {reason}.")
        texts = decode(chain([first], blocks), source.name, options.encoding)
        head = next(texts)
        format = choose_format(extension(source.path), head, options)
        guessed_prose = format is Format.TEXT and not (options.lines or options.format)
        if guessed_prose and (line := unpunctuated_sentences(head)):
            raise InputError(
                f"{source.name}, line {line}: these lines have no full stops, so they would be "
                "joined into one sentence. Pass --lines to read each by itself, or --format text "
                "to read them as prose anyway."
            )
        yield from _read(chain([head], texts), format, source.name, options)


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
    if tagged_is_wrapped(top):
        passages = paragraphs(_blocks(chain(top, lines)), Markup.SLASHED)
    else:
        numbered = enumerate(chain(top, lines), 1)
        passages = (Passage(line, n, 1, Markup.SLASHED) for n, line in numbered if line.strip())
    return chain.from_iterable(map(split_tagged, passages))


def _blocks(lines: Iterator[str]) -> Iterator[str]:
    while block := list(islice(lines, 1000)):
        yield "\n".join(block) + "\n"
