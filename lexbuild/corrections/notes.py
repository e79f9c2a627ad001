"""What needs a look, once a file has been applied."""

from dataclasses import dataclass
from enum import StrEnum

from lexbuild.corpus.decoding import printable
from lexbuild.corrections.contents import Place
from lexbuild.corrections.files import File


class Kind(StrEnum):
    UNMATCHED = "unmatched"
    """A correction matches nothing."""
    UNSORTED = "unsorted"
    """A group of clauses fits none of the file's senses."""
    NEW = "new"
    """The entry lists what the file does not mention."""
    UNAPPLIED = "unapplied"
    """The file is not as it was when it was applied."""


@dataclass(frozen=True)
class Note:
    verb: str
    kind: Kind
    file: str
    line: int | None
    message: str

    def __str__(self) -> str:
        return f"{self.file}{f':{self.line}' if self.line else ''}: {self.kind}: {self.message}"


class Notes(list[Note]):
    """Of one file."""

    def __init__(self, verb: str, file: File) -> None:
        super().__init__()
        self._verb, self._file = verb, file

    def add(self, kind: Kind, message: str, place: Place = ()) -> None:
        line = self._file.line(place) if place else None
        self.append(Note(self._verb, kind, printable(self._file.path.name), line, message))
