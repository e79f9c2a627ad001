"""Make passages of words that were taken out of markup, or out of annotation that is not used."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from statistics import median_low
from typing import NamedTuple

from lexbuild.corpus.decoding import Text
from lexbuild.corpus.documents import Fields, describe
from lexbuild.corpus.left_out import Cause
from lexbuild.corpus.paragraphs import MAX_PASSAGE, split_long
from lexbuild.corpus.passage import Document, Passage
from lexbuild.corpus.slashed import is_wrapped

ITEM = re.compile(r"[^\s\ufeff]++")
_OPENERS, _CLOSERS = frozenset("“‘(["), frozenset("”’)]")
_MARKED = re.compile(r"[\w.,;:!?”’]\d[\d,–-]*+")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_NODE = re.compile(r"[()]|[^\s()\ufeff]++")
_NO_WORD = re.compile(r"(?:-NONE-|ID|CODE) .*|\S* \*.*|(?:SBAR|WH)\S* 0")
"""A label and a leaf that is a trace or a code."""


class Word(NamedTuple):
    """A token, or any stretch of text within one line."""

    form: str
    line: int
    column: int
    before: str | None = None
    """What parts it from the last one; None between tokens, where the file does not say."""


Words = Iterator[Word | Document | None]
"""None ends a passage. So does a document, to which the words after it belong."""


def word_passages(words: Iterable[Word | Document | None], language: str) -> Iterator[Passage]:
    """Cleaning will close up "does n't", as in any tokenised text."""
    document, size, openers = Document(), 0, _OPENERS
    parts: list[str] = []
    places: list[tuple[int, int, int]] = []

    def pieces() -> Iterator[Passage]:
        raw, (_, line, column) = "".join(parts), places[0]
        whole = Passage(raw, line, column, places=tuple(places), document=document)
        return split_long(whole, language)

    for word in chain(words, [None]):
        if isinstance(word, Word):
            form, line, column, before = word
            if not parts:
                before = ""
            elif before is None:  # Cleaning makes quotes straight, and forgets which way they face.
                before = "" if parts[-1] in openers or form in _CLOSERS else " "
            if form == "„":  # It is closed by “, as in German.
                openers = _OPENERS - {"“", "‘"}
            places.append((size + len(before), line, column))
            parts += before, form
            size += len(before) + len(form)
            if size > MAX_PASSAGE:
                *done, rest = pieces()
                yield from done
                parts, places, size = [rest.raw], list(rest.places), len(rest.raw)
            continue
        if parts:
            yield from pieces()
        parts, places, size, document = [], [], 0, word or document


def numbered_paragraphs(words: Words, fields: Fields, language: str) -> Iterator[Passage]:
    """For a book, in which each paragraph counts as a line."""
    document = describe(0, fields)
    for number, passage in enumerate(word_passages(words, language), 1):
        yield Passage(passage.raw, number, places=((0, number, 1),), document=document)


class Flow:
    """Running text that a parser gives in pieces, in which any white space is one gap."""

    def __init__(self) -> None:
        self.gap = ""
        self.last = ""
        """The last character of the text so far."""

    def word(self, data: str, line: int, column: int, *, raised: bool = False) -> Word | None:
        """`data` lies within a line, or is its end. None if it is only white space."""
        if not (form := data.strip()):
            self.gap = "\n" if "\n" in data else self.gap or " "  # Cleaning rejoins "re-⏎paired".
            return None
        indent = data.index(form[0])
        before = self.gap or " " * bool(indent)
        if raised and not before and _MARKED.fullmatch(self.last + form):
            form = form.translate(_SUPERSCRIPTS)  # Cleaning tells a note's mark from an exponent.
        self.gap, self.last = " " * data[-1].isspace(), form[-1]
        return Word(form, line, column + indent, before)


def tagged_words(text: Text) -> Words:
    """word/TAG, word_TAG, word|TAG and word/TAG/lemma, with any tag set."""
    items = text.head.split()[:2000]
    mark = max("/_|", key=lambda mark: sum(mark in item for item in items))
    tags = median_low([item.count(mark) for item in items if mark in item] or [1])
    wrapped = "[" in items or is_wrapped(text.head)  # Each of Penn's chunks has its own line.
    for number, line in enumerate(text.lines(), 1):
        for item in ITEM.finditer(line):
            if item[0].strip("[]="):
                word = item[0].rsplit(mark, tags)[0] or item[0]
                yield Word(word.replace("\\/", "/"), number, item.start() + 1)
        if not (wrapped and line.strip()):
            yield None


def tree_words(text: Text) -> Words:
    """The leaves of bracketed trees, with or without tags, and without the traces."""
    labels: list[str] = []
    last = ""
    for number, line in enumerate(text.lines(), 1):
        if line.startswith("*x*"):
            text.left_out.add(Cause.HEADERS, line.replace("*x*", " "))
            continue
        for found in _NODE.finditer(line):
            if (item := found[0]) == "(":
                labels.append("")
            elif item == ")":
                del labels[-1:]
                if not labels:
                    yield None
            elif last == "(":
                labels[-1] = item
            elif not (labels and _NO_WORD.fullmatch(f"{labels[-1]} {item}")):
                yield Word(item.replace("\\/", "/"), number, found.start() + 1)
            last = item
