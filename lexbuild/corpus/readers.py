"""Read a source as a stream of passages: open it, choose the format, and run its reader."""

from collections.abc import Callable, Iterable, Iterator

from lexbuild.corpus import conllu, slashed, words
from lexbuild.corpus.decoding import Text, open_text
from lexbuild.corpus.files import Source
from lexbuild.corpus.formats import NUMBER, Format, choose_format, why_not_text
from lexbuild.corpus.gutenberg import without_gutenberg
from lexbuild.corpus.layout import gaps
from lexbuild.corpus.markdown import markdown_passages
from lexbuild.corpus.options import ReadOptions
from lexbuild.corpus.paragraphs import paragraphs
from lexbuild.corpus.passage import Markup, Passage
from lexbuild.corpus.records import csv_passages, json_passages
from lexbuild.corpus.wiki import doc_passages
from lexbuild.errors import InputError

__all__ = ["Notices", "ReadOptions", "read_passages"]


class Notices:
    """Tells the user of annotation that is set aside, once for each format."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._told: set[Format] = set()

    def tagged_anew(self, name: str, format: Format, reason: str) -> None:
        if format not in self._told:
            self._told.add(format)
            self._say(f"{name}: {reason}. Its words are tagged anew, as are those of any like it.")


def read_passages(
    source: Source, options: ReadOptions, language: str = "en", notices: Notices | None = None
) -> Iterator[Passage]:
    """The source's passages in order, with little of it in memory at a time."""
    with open_text(source.path, options.encoding) as text:
        if not source.sha256 and (reason := why_not_text(text, options)):
            raise InputError(f"{source.name}: {reason}.")
        format = choose_format(text, options)
        why_foreign, read_words = _ANNOTATED.get(format, (None, None))
        if why_foreign and read_words and (reason := why_foreign(text.head, language)):
            if notices:
                notices.tagged_anew(source.name, format, reason)
            yield from words.word_passages(read_words(text))
        elif options.lines and format in _BY_LINE:
            numbered = enumerate(text.lines(), 1)
            yield from (Passage(line, number, 1, _BY_LINE[format]) for number, line in numbered)
        else:
            yield from _READERS[format](text, options)


def _prose(text: Text, options: ReadOptions) -> Iterator[Passage]:
    blocks = without_gutenberg(text.blocks)
    return paragraphs(blocks) if options.format else paragraphs(blocks, layout=gaps)


def _numbered(text: Text, options: ReadOptions) -> Iterator[Passage]:
    for number, line in enumerate(text.lines(), 1):
        start = found.end() if (found := NUMBER.match(line)) else 0
        if options.lines or line[start:].strip():
            yield Passage(line[start:], number, start + 1)


def _unread(what: str) -> Callable[[str, str], str]:
    return lambda _head, _language: f"lexbuild does not use the annotation of {what}"


_READERS: dict[Format, Callable[[Text, ReadOptions], Iterable[Passage]]] = {
    Format.TEXT: _prose,
    Format.NUMBERED: _numbered,
    Format.JSONL: json_passages,
    Format.CSV: csv_passages,
    Format.CONLLU: lambda text, _: conllu.conllu_passages(text),
    Format.TAGGED: lambda text, _: slashed.slashed_passages(text),
    Format.WIKI: lambda text, _: doc_passages(text.lines()),
    Format.MARKDOWN: lambda text, _: markdown_passages(text.lines(), text.name),
}
# Why a file's annotation cannot be used, given its head and language; and how to have its words.
_ANNOTATED: dict[Format, tuple[Callable[[str, str], str | None], Callable[[Text], words.Words]]] = {
    Format.CONLLU: (conllu.why_foreign, words.vertical_words),
    Format.TAGGED: (slashed.why_foreign, words.tagged_words),
    Format.VERTICAL: (_unread("vertical files"), words.vertical_words),
    Format.XML: (_unread("XML"), words.xml_words),
    Format.CHAT: (_unread("CHAT transcripts"), words.chat_words),
    Format.TREES: (_unread("bracketed trees"), words.tree_words),
}
_BY_LINE = {
    **dict.fromkeys([Format.TEXT, Format.WIKI, Format.MARKDOWN], Markup.NONE),
    Format.TAGGED: Markup.SLASHED,
}
