"""Make a document's metadata from fields and attributes.

A list gives several values, and an object keys such as `user.name`. In vertical files and XML, a
document is the innermost structure with attributes beyond its id or type, and it has those around
it too: of two with one name, the outer is `text_id` or the like. A text that goes on after a speech
within it counts as a new document.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from itertools import count, islice
from math import isfinite
from typing import NamedTuple

from lexbuild.corpus.passage import Document

MAX_VALUE = 300
"""Characters. A longer value is prose."""
MAX_LIST = 50
MAX_PAIRS = 500
MAX_DEPTH = 200
"""Of structures or elements within one another."""

Fields = Iterable[tuple[str, object]]

YEAR = re.compile(r"(?<!\d)(?:1\d|20)\d\d(?=(?:[01]\d[0-3]\d)?(?!\d))")
DATE_KEY = re.compile(
    r"(?i)(?:.*\.)?(?:date|(?:date.?)?(?:created|published)(?:.?at)?|pub\w*?.?date|timestamp)"
)
_NESTING = 5

DUBLIN_CORE = {
    **{name: name for name in ("author", "date", "genre", "language", "publisher", "subject")},
    **dict.fromkeys(["created", "issued", "published_time"], "date"),
    "creator": "author",
}
"""The names that web pages and e-books give to what is known of them, and the key for each."""


def describe(number: int, fields: Fields) -> Document:
    """A list gives several values, an object dotted keys, and a date its `year`."""
    flat = (pair for key, value in fields for pair in _flattened(key, value, _NESTING))
    spelt = ((_spelt(key), _spelt(value)) for key, value in islice(flat, MAX_PAIRS))
    pairs = [pair for pair in dict.fromkeys(spelt) if all(pair)]
    if not any(key.lower() == "year" for key, _ in pairs):
        dates = sorted((len(k), at) for at, (k, _) in enumerate(pairs) if DATE_KEY.fullmatch(k))
        years = (found[0] for _, at in dates if (found := YEAR.search(pairs[at][1])))
        pairs += [("year", year) for year in islice(years, 1)]
    return Document(number, tuple(pairs))


def _flattened(key: str, value: object, depth: int) -> Iterator[tuple[str, object]]:
    if depth and isinstance(value, dict) and len(value) <= MAX_LIST:
        for name, inner in value.items():
            yield from _flattened(f"{key}.{name}", inner, depth - 1)
    elif depth and isinstance(value, list | tuple) and len(value) <= MAX_LIST:
        for item in value:
            yield from _flattened(key, item, depth - 1)
    else:
        yield key, value


def _spelt(value: object) -> str:
    """Empty for what is no metadata."""
    match value:
        case bool():
            return str(value).lower()
        case date():
            return value.isoformat()
        case float() if isfinite(value):  # A column of years with a gap is saved as 1990.0.
            return str(value).removesuffix(".0")
        case int() | str() if len(text := " ".join(str(value).split(None, MAX_VALUE))) <= MAX_VALUE:
            return text.encode(errors="replace").decode()
    return ""


_TEXTS = frozenset("text doc document article speech tei tei.2 bncdoc wtext stext".split())
_PROSE = frozenset("s p seg sentence paragraph head".split())
# These place or style a structure, or point from it, and say nothing of its origin.
_FORMAL = frozenset(
    "id n type subtype level lang rend rendition style ana decls org sample part corresp facs resp "
    "ref target key when".split()
)


class _Structure(NamedTuple):
    name: str
    fields: dict[str, object]
    is_document: bool


class Structures:
    """Follows the structures that are open in a vertical or XML file, and the document they make.

    A text that goes on after a speech within it counts as a new document.
    """

    def __init__(self) -> None:
        self._open: list[_Structure] = []
        self._numbers = count()
        self.changed = False
        """Whether the next word begins a document."""

    def __contains__(self, name: str) -> bool:
        return any(structure.name == name for structure in self._open)

    def open(self, name: str, attributes: Mapping[str, object], *, inline: bool = False) -> None:
        """An `inline` structure begins in mid-sentence."""
        fields = dict(attributes)
        if "who" in fields:
            fields.setdefault("speaker", fields["who"])
        is_document = name in _TEXTS or (not inline and "speaker" in fields)
        if not (is_document or inline or name in _PROSE or fields.keys() <= _FORMAL):
            is_document = not any(structure.name in _PROSE for structure in self._open)
        if len(self._open) < MAX_DEPTH:
            self._open.append(_Structure(name, fields, is_document))
            self.changed |= is_document

    def close(self, name: str) -> None:
        """With any structure that was left open inside it."""
        if name in self:
            while True:
                closed = self._open.pop()
                self.changed |= closed.is_document
                if closed.name == name:
                    return

    def add(self, fields: Mapping[str, object]) -> None:
        """What a header says of the structure that it stands in."""
        if self._open:
            name, own, _ = self._open.pop()
            self._open.append(_Structure(name, own | dict(fields), True))
            self.changed = True

    def document(self) -> Document:
        """Of two attributes with one name, the outer is named for its structure: `text_id`."""
        fields: dict[str, object] = {}
        reached = False
        for name, own, is_document in reversed(self._open):
            reached |= is_document
            for key, value in own.items() if reached else ():
                if is_document and key not in fields:
                    fields[key] = value
                elif not is_document or value != fields[key]:
                    fields.setdefault(f"{name}_{key}", value)
        self.changed = False
        return describe(next(self._numbers), fields.items())
