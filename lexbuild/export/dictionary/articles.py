"""What a dictionary prints. Every format renders this tree."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Quotation:
    text: str
    verb: tuple[tuple[int, int], ...]
    """The start and end of each of the verb's words, in order."""
    file: str
    """Empty if a person wrote it."""
    line: int

    def pieces(self) -> Iterator[tuple[str, bool]]:
        """The text in runs, each with whether it is the verb."""
        done = 0
        for start, end in self.verb:
            yield self.text[done:start], False
            yield self.text[start:end], True
            done = end
        yield self.text[done:], False


@dataclass(frozen=True)
class Usage:
    """A pattern or an expression."""

    id: str
    text: str
    """A pattern in plain words, or an expression's citation form."""
    slots: str
    count: int
    note: str
    """As in "usually passive"."""
    definitions: tuple[str, ...]
    phrases: tuple[str, ...]
    examples: tuple[Quotation, ...]
    edited: bool


@dataclass(frozen=True)
class Meaning:
    """A sense, or all the uses of a verb that has only one."""

    id: str
    name: str
    definition: str
    key: str
    """WordNet's. Like the name and the definition, it may be empty."""
    count: int
    share: float
    words: tuple[str, ...]
    examples: tuple[Quotation, ...]
    patterns: tuple[Usage, ...]
    expressions: tuple[Usage, ...]
    edited: bool


@dataclass(frozen=True)
class Article:
    id: str
    headword: str
    count: int
    per_million: float
    senses: tuple[Meaning, ...]
    patterns: tuple[Usage, ...]
    expressions: tuple[Usage, ...]
    """These two are the verb's own, which no sense shows."""


@dataclass(frozen=True)
class Dictionary:
    title: str
    language: str
    note: str
    """What it was made from."""
    articles: tuple[Article, ...]
    source: Path | None = None
    """The lexicon. A file of this dictionary is no more readable than it."""
