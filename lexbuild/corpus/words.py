"""Make passages of words that were taken out of markup, or out of annotation that is not used."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from statistics import median_low
from typing import NamedTuple

from lexbuild.corpus.decoding import Text
from lexbuild.corpus.paragraphs import MAX_PASSAGE, split_long
from lexbuild.corpus.passage import Document, Passage
from lexbuild.corpus.slashed import is_wrapped

ITEM = re.compile(r"[^\s\ufeff]++")
_OPENERS, _CLOSERS = frozenset("“‘(["), frozenset("”’)]")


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


class Flow:
    """Running text that a parser gives in pieces, in which any white space is one gap."""

    def __init__(self) -> None:
        self.gap = ""

    def words(self, data: str, line: int, column: int) -> list[Word]:
        words = []
        for at, piece in enumerate(data.split("\n")):
            if at:  # Cleaning rejoins "re-⏎paired".
                line, column, self.gap = line + 1, 1, "\n"
            if form := piece.strip():
                indent = piece.index(form[0])
                words.append(Word(form, line, column + indent, self.gap or " " * bool(indent)))
                self.gap = " " * piece[-1].isspace()
            elif piece:
                self.gap = self.gap or " "
        return words


def tagged_words(text: Text) -> Words:
    """word/TAG, word_TAG, word|TAG and word/TAG/lemma, with any tag set."""
    items = text.head.split()[:2000]
    mark = max("/_|", key=lambda mark: sum(mark in item for item in items))
    tags = median_low([item.count(mark) for item in items if mark in item] or [1])
    wrapped = is_wrapped(text.head)
    for number, line in enumerate(text.lines(), 1):
        for item in ITEM.finditer(line):
            word, *rest = item[0].rsplit(mark, tags)
            if word and (rest or word.isalnum()):
                yield Word(word.replace("\\/", "/"), number, item.start() + 1)
        if not (wrapped and line.strip()):
            yield None


_LEAF_OR_BRACKET = re.compile(r"\(([^\s()]++)\s++([^\s()]++)\s*+\)|[()]")


def tree_words(text: Text) -> Words:
    """The leaves of bracketed trees, without the traces."""
    depth = 0
    for number, line in enumerate(text.lines(), 1):
        for found in _LEAF_OR_BRACKET.finditer(line):
            if not found[1]:
                depth = max(depth + (1 if found[0] == "(" else -1), 0)
                if not depth:
                    yield None
            elif found[1] not in ("-NONE-", "ID", "CODE"):
                yield Word(found[2].replace("\\/", "/"), number, found.start(2) + 1)
