"""A passage: text as a tagger should see it, with the way back to the text as it was typed."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property

from lexbuild.corpus.cleaning import ERASED, Edit, clean, clean_prose

__all__ = ["ERASED", "Document", "Markup", "Passage", "Position", "clean"]


class Markup(Enum):
    """What a passage's `raw` holds."""

    NONE = "text"
    CONLLU = "conllu"
    """One sentence's block of CoNLL-U lines."""
    SLASHED = "word/TAG"


@dataclass(frozen=True)
class Position:
    """A place in a file, counted from 1."""

    line: int
    column: int


@dataclass(frozen=True)
class Document:
    """A text of its own: a whole file, or a record, an article or a speech within one."""

    number: int = 0
    """It tells a file's documents apart. A document's passages follow one another."""
    metadata: tuple[tuple[str, str], ...] = ()
    """Keys and values, as the file spells them. A key may have several values."""


@dataclass(frozen=True)
class Passage:
    """A paragraph, line or record. No sentence crosses from one passage to the next."""

    raw: str
    line: int = 1
    column: int = 1
    markup: Markup = Markup.NONE
    verbatim: bool = True
    """False for a decoded field of a record, whose line breaks are not the file's."""
    places: tuple[tuple[int, int, int], ...] = ()
    """If `raw` is pieces taken out of markup: each one's offset there, line and column."""
    columns: tuple[str, ...] = ()
    """The names of the columns, for CoNLL-U Plus."""
    record: Mapping[str, object] | None = field(default=None, compare=False)
    """The other fields of the record that it comes from."""
    document: Document = field(default=Document(), compare=False)
    silenced: bool = False
    """Whether a comment asks for no findings in it."""
    source: str = field(default="", compare=False)
    """`raw` as it stands in the file, if a reader has erased markup from it."""

    @property
    def is_in_place(self) -> bool:
        """Whether `raw` is prose that stands in the file as it is, so that an edit fits both."""
        return self.verbatim and self.markup is Markup.NONE and not self.places

    @cached_property
    def _cleaned(self) -> tuple[str, list[list[Edit]], int]:
        return clean_prose(self.raw)

    @property
    def text(self) -> str:
        return self._cleaned[0]

    @property
    def words_in_references(self) -> int:
        """Those of the URLs and citation marks that `text` lacks."""
        return self._cleaned[2]

    @cached_property
    def _history(self) -> list[tuple[list[int], list[Edit]]]:
        """For each step of cleaning, last first: where its edits start in the result."""
        history = []
        for edits in reversed(self._cleaned[1]):
            starts, shift = [], 0
            for start, end, new in edits:
                starts.append(start + shift)
                shift += len(new) - (end - start)
            history.append((starts, edits))
        return history

    def _source(self, offset: int, *, last: bool) -> int:
        """The first or last of the characters in `raw` that gave the one at `offset` in `text`."""
        for starts, edits in self._history:
            if (index := bisect_right(starts, offset) - 1) >= 0:
                start, end, new = edits[index]
                beyond = offset - starts[index] - len(new)
                offset = end + beyond if beyond >= 0 else end - 1 if last else start
        return offset

    def raw_offset(self, offset: int) -> int:
        """The offset in `raw` of the character at `offset` in `text`."""
        return min(self._source(offset, last=False), len(self.raw))

    def spelling(self, start: int, end: int) -> str:
        """`text[start:end]` as it was typed."""
        stop = self._source(end - 1, last=True) + 1
        return self.raw[self.raw_offset(start) : stop].replace(ERASED, "")

    def position(self, offset: int) -> Position:
        """Where in the file the character at `offset` in `text` stands."""
        return self.raw_position(self.raw_offset(offset))

    def raw_position(self, at: int) -> Position:
        """Where in the file the character at `at` in `raw` stands."""
        if self.places:
            index = bisect_right(self.places, at, key=lambda place: place[0])
            offset, line, column = self.places[max(index - 1, 0)]
            return Position(line, column + at - offset)
        breaks = self.raw.count("\n", 0, at) if self.verbatim else 0
        column = at - self.raw.rfind("\n", 0, at) if breaks else self.column + at
        return Position(self.line + breaks, column)
