"""Read a document once, though a corpus has it in several formats: day.xml, day.vert, day.txt."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from pathlib import PurePath

from lexbuild.corpus.files import Source
from lexbuild.corpus.left_out import Cause, LeftOut
from lexbuild.corpus.passage import Passage
from lexbuild.corpus.pretagged import words_of

_OPENING = 100
"""Letters. They keep apart two tables that merely number their rows alike."""


class Editions:
    """A copy has the same id and opening, in a file whose name differs only in its extensions."""

    def __init__(self, sources: Sequence[Source], left_out: LeftOut) -> None:
        self._left_out = left_out
        self._extensions: dict[str, set[str]] = defaultdict(set)
        for stem, extension in map(_name, sources):
            self._extensions[stem].add(extension)
        self._first: dict[tuple[str, str, str], str] = {}
        """By stem, id and opening: the extension under which a document was read."""

    def without_copies(self, source: Source, passages: Iterable[Passage]) -> Iterator[Passage]:
        stem, extension = _name(source)
        if len(self._extensions[stem]) == 1:
            yield from passages
            return
        for document, run in groupby(passages, lambda passage: passage.document):
            name = next((value for key, value in document.metadata if key.lower() == "id"), "")
            opening, read = _opening(run)
            original = self._first.setdefault((stem, name, opening), extension)
            for passage in chain(read, run):
                if name and opening and original != extension:
                    self._left_out.add(Cause.COPIES, words_of(passage))
                else:
                    yield passage


def _opening(passages: Iterator[Passage]) -> tuple[str, list[Passage]]:
    """A document's first letters, and the passages that were taken to find them."""
    letters, read = "", []
    for passage in passages:
        read.append(passage)
        letters += "".join(filter(str.isalnum, words_of(passage)))
        if len(letters) >= _OPENING:
            break
    return letters[:_OPENING].casefold(), read


def _name(source: Source) -> tuple[str, str]:
    stem, _, extension = PurePath(source.name).name.partition(".")
    return stem, extension
