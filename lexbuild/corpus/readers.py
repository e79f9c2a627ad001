"""Read a source as a stream of passages: open it, choose the format, and run its reader."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import count, groupby

from lexbuild.corpus import conllu, slashed, tei
from lexbuild.corpus.chat import chat_words
from lexbuild.corpus.decoding import Text
from lexbuild.corpus.docx import docx_passages
from lexbuild.corpus.epub import epub_passages
from lexbuild.corpus.files import Finder, Skipped, Source
from lexbuild.corpus.formats import Format, choose_format, is_archive, why_not_text
from lexbuild.corpus.gutenberg import without_gutenberg
from lexbuild.corpus.layout import gaps
from lexbuild.corpus.left_out import LeftOut
from lexbuild.corpus.markdown import markdown_passages
from lexbuild.corpus.numbered import numbered_passages
from lexbuild.corpus.options import ReadOptions
from lexbuild.corpus.pages import page_words
from lexbuild.corpus.paragraphs import paragraphs
from lexbuild.corpus.passage import Document, Markup, Passage
from lexbuild.corpus.records import csv_passages, json_passages, parquet_passages
from lexbuild.corpus.subtitles import subtitle_words
from lexbuild.corpus.vertical import vertical_words
from lexbuild.corpus.wiki import doc_passages
from lexbuild.corpus.words import Words, tagged_words, tree_words, word_passages
from lexbuild.errors import InputError

__all__ = ["Notices", "ReadOptions", "read_passages"]

Reader = Callable[[Text, ReadOptions, str], Iterable[Passage]]
"""The last is the language, by whose sentences an endless paragraph is cut."""


class Notices:
    """Tells the user of what is set aside in reading."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._told: set[Format] = set()
        self.left_out = LeftOut()

    def tagged_anew(self, name: str, format: Format, reason: str) -> None:
        """Once for each format."""
        if format not in self._told:
            self._told.add(format)
            self._say(f"{name}: {reason}. Its words are tagged anew, as are those of any like it.")

    def skipped(self, skipped: Skipped) -> None:
        self._say(f"Skipped {skipped.name}: {skipped.reason}.")


def read_passages(
    source: Source, options: ReadOptions, language: str = "en", notices: Notices | None = None
) -> Iterator[Passage]:
    """The source's passages in order, with little of it in memory at a time."""
    notices = notices or Notices(lambda _: None)
    with source.open(options.encoding) as text:
        if not source.sha256:
            if reason := why_not_text(text, options):
                raise InputError(f"{source.name}: {reason}.")
            if is_archive(text):
                yield from _piped_archive(source, text, options, language, notices)
                return
        format = choose_format(text, options)
        if format in _ANNOTATED and (reason := _ANNOTATED[format](text.head, language)):
            notices.tagged_anew(source.name, format, reason)
            yield from _WORDS_ALONE.get(format, _READERS[format])(text, options, language)
        elif options.lines and format in _BY_LINE:
            numbered = enumerate(text.lines(), 1)
            yield from (Passage(line, number, 1, _BY_LINE[format]) for number, line in numbered)
        else:
            yield from _READERS[format](text, options, language)
        notices.left_out.update(+text.left_out)


def _piped_archive(
    source: Source, text: Text, options: ReadOptions, language: str, notices: Notices
) -> Iterator[Passage]:
    """A pipe is one source, so each document says which `member` it is from."""
    numbers = count()
    for entry in list(dict.fromkeys(Finder(options).members(source, text))):
        if isinstance(entry, Skipped):
            notices.skipped(entry)
            continue
        member = "member", entry.name.removeprefix(f"{source.name}/")
        passages = read_passages(entry, options, language, notices)
        for own, run in groupby(passages, lambda passage: passage.document):
            document = Document(next(numbers), (*own.metadata, member))
            yield from (replace(passage, document=document) for passage in run)


def _prose(text: Text, options: ReadOptions, language: str) -> Iterator[Passage]:
    layout = (lambda _: None) if options.format else gaps
    blocks = without_gutenberg(text.blocks, text.left_out)
    return paragraphs(blocks, layout=layout, language=language)


def _joining(words: Callable[[Text, ReadOptions], Words]) -> Reader:
    return lambda text, options, language: word_passages(words(text, options), language)


_UNREAD = "lexbuild does not use the annotation of {}"
_READERS: dict[Format, Reader] = {
    Format.TEXT: _prose,
    Format.NUMBERED: lambda text, options, _: numbered_passages(text, options),
    Format.JSONL: json_passages,
    Format.CSV: csv_passages,
    Format.PARQUET: parquet_passages,
    Format.CONLLU: lambda text, *_: conllu.conllu_passages(text),
    Format.TAGGED: lambda text, *_: slashed.slashed_passages(text),
    Format.WIKI: lambda text, *_: doc_passages(text),
    Format.MARKDOWN: lambda text, *_: markdown_passages(text),
    Format.DOCX: lambda text, _, language: docx_passages(text, language),
    Format.EPUB: lambda text, _, language: epub_passages(text, language),
    Format.HTML: _joining(lambda text, _: page_words(text)),
    Format.SUBTITLES: _joining(lambda text, _: subtitle_words(text)),
    Format.CHAT: _joining(lambda text, _: chat_words(text)),
    Format.TREES: _joining(lambda text, _: tree_words(text)),
    Format.VERTICAL: _joining(vertical_words),
    Format.XML: _joining(tei.tei_words),
}
# Why a file's annotation cannot be used, given its head and language.
_ANNOTATED: dict[Format, Callable[[str, str], str | None]] = {
    Format.CONLLU: conllu.why_foreign,
    Format.TAGGED: slashed.why_foreign,
    Format.VERTICAL: lambda *_: _UNREAD.format("vertical files"),
    Format.XML: lambda head, _: _UNREAD.format("XML") if tei.TOKEN.search(head) else None,
    Format.CHAT: lambda *_: _UNREAD.format("CHAT transcripts"),
    Format.TREES: lambda *_: _UNREAD.format("bracketed trees"),
}
_WORDS_ALONE: dict[Format, Reader] = {
    Format.CONLLU: _READERS[Format.VERTICAL],
    Format.TAGGED: _joining(lambda text, _: tagged_words(text)),
}
_BY_LINE = {
    **dict.fromkeys([Format.TEXT, Format.WIKI, Format.MARKDOWN], Markup.NONE),
    Format.TAGGED: Markup.SLASHED,
}
