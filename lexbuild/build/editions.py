"""Read a document once, though a corpus has it in several formats: day.xml, day.vert, day.txt."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from pathlib import PurePath

from lexbuild.corpus.files import Source
from lexbuild.corpus.left_out import Cause, LeftOut
from lexbuild.corpus.passage import Passage
from lexbuild.corpus.pretagged import words_of

_OPENING = 16
"""Letters. They keep apart two tables that merely number their rows alike."""


class Editions:
    """A copy has the same id and opening, in a file whose name differs only in its extensions."""

    def __init__(self, sources: Sequence[Source], left_out: LeftOut) -> None:
        self._left_out = left_out
        self._extensions: dict[str, set[str]] = defaultdict(set)
        for stem, extension in map(_name, sources):
            self._extensions[stem].add(extension)
        self._first: dict[tuple[str, str], tuple[str, str]] = {}
        """By stem and id: the extension under which a document was read, and its opening."""

    def without_copies(self, source: Source, passages: Iterable[Passage]) -> Iterator[Passage]:
        stem, extension = _name(source)
        if len(self._extensions[stem]) == 1:
            yield from passages
            return
        for document, run in groupby(passages, lambda passage: passage.document):
            first = next(run)
            name = next((value for key, value in document.metadata if key.lower() == "id"), "")
            opening = "".join(filter(str.isalnum, words_of(first)))[:_OPENING].casefold()
            original, begins = self._first.setdefault((stem, name), (extension, opening))
            alike = (
                opening and begins and (opening.startswith(begins) or begins.startswith(opening))
            )
            for passage in chain([first], run):
                if name and alike and original != extension:
                    self._left_out.add(Cause.COPIES, words_of(passage))
                else:
                    yield passage


def _name(source: Source) -> tuple[str, str]:
    stem, _, extension = PurePath(source.name).name.partition(".")
    return stem, extension
