"""The word list: what can be said of a word before looking at its neighbours.

`scripts/derive_tagger.py` makes the table. A line gives a form, its possible tags with the cost of
each (-4 ln of its probability, relative to the likeliest), and the kind of thing that it names.
A form in angle brackets is a `shape`, and stands for the words that the list lacks.
"""

import gzip
import re
import struct
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexbuild_regex.entities import clue
from lexbuild_regex.tags import INDEX, TAGS

TABLE = Path(__file__).with_name("words.tsv.gz")
IMPOSSIBLE = 255
TRAITS = ("word", "kind", "look")
"""What a context rule may ask about a word: see `WordList.traits`."""

ENTRY = np.dtype(
    [
        *((trait, "<u2") for trait in TRAITS),
        ("likeliest", "u1"),
        ("ambiguous", "?"),
        ("clue", "u1"),
        ("costs", "u1", len(TAGS)),
    ]
)
Entries = NDArray[np.void]
_ENTRY_FIELDS = struct.Struct(f"<3HB?B{len(TAGS)}s")

_NUMBER = re.compile(r"\d[\d.,:/-]*")
_ENDING = re.compile(r"(?:ing|ed|ly|ion|er|est|al|ic|ous|ive|ble|ss|s|)$")
_NAME_COST = 4


def read_table(path: Path) -> list[str]:
    """The lines of a compressed table, without its comments."""
    lines = gzip.decompress(path.read_bytes()).decode().split("\n")
    return [line for line in lines if line and not line.startswith("# ")]


def shape(form: str) -> str:
    """The sort of characters that a form is made of."""
    if form.isalpha():
        return _case(form)
    if _NUMBER.fullmatch(form):
        return "9"
    if not any(map(str.isalnum, form)):
        return "*"
    if "@" in form or "//" in form or form.startswith("www."):
        return "@"
    return "9" * form[0].isdigit() + _case(form) + "-" * ("-" in form)


def _case(form: str) -> str:
    return "a" if form.islower() else "AA" if form.isupper() else "A"


def shapes(form: str) -> Iterator[str]:
    """The keys that may stand for an unlisted form, most telling first: <a ized>, <a zed>..."""
    sort, lower = shape(form), form.lower()
    yield from (f"<{sort} {lower[-size:]}>" for size in (4, 3, 2, 1) if size + 1 < len(form))
    yield f"<{sort}>"


class Line(NamedTuple):
    tags: list[str]
    """The possible ones, likeliest first."""
    costs: bytes
    """Of every tag."""
    named: str


@cache
def _read_line(line: str, may_be_name: bool) -> Line:
    pairs, _, named = line.partition("\t")
    cells = pairs.split()
    costs = dict(zip(cells[::2], map(int, cells[1::2]), strict=True))
    if may_be_name:
        costs.setdefault("NNP", _NAME_COST)
    row = bytearray([IMPOSSIBLE]) * len(TAGS)
    for tag, cost in costs.items():
        row[INDEX[tag]] = cost
    return Line(list(costs), bytes(row), named)


class WordList:
    """Looks up the `ENTRY` of any form."""

    def __init__(self, lines: Sequence[str], values: Mapping[str, Sequence[str]]) -> None:
        """`values` lists, for each trait, the values that the rules tell apart."""
        self._lines = dict(line.split("\t", 1) for line in lines)
        self._numbers = [{v: n for n, v in enumerate(values[trait])} for trait in TRAITS]
        self._entry = lru_cache(maxsize=1 << 16)(self._pack)

    def entries(self, forms: Sequence[str]) -> Entries:
        return np.frombuffer(b"".join(map(self._entry, forms)), ENTRY)

    def line(self, form: str) -> Line:
        """The form's own line, or else that of another case of it, or else that of its shape."""
        lines, may_be_name = self._lines, False
        line = lines.get(form.encode("unicode_escape").decode() if form < " " else form)
        if not line and (line := lines.get(form.lower()) or lines.get(form.title())):
            # Any word may be a name: "Book the hall", but "the Book of Kells".
            may_be_name = form != form.lower()
        return _read_line(
            line or next(filter(None, map(lines.get, shapes(form))), "NN 0"), may_be_name
        )

    def traits(self, form: str, tags: Sequence[str]) -> tuple[str, str, str]:
        """The word in lower case, its two likeliest tags, and its shape and ending."""
        lower = form.lower()
        ending = _ENDING.search(lower[-3:])
        listed = "" if lower in self._lines else "?"
        return lower, "/".join(tags[:2]), f"{shape(form)}{listed}_{ending[0] if ending else ''}"

    def _pack(self, form: str) -> bytes:
        tags, costs, named = self.line(form)
        (words, kinds, looks), (word, kind, look) = self._numbers, self.traits(form, tags)
        likeliest = tags[0]
        # A value that no rule mentions is known by the word's likeliest tag.
        return _ENTRY_FIELDS.pack(
            words.get(word) or words[likeliest],
            kinds.get(kind) or kinds[likeliest],
            looks.get(look) or looks[likeliest],
            INDEX[likeliest],
            len(tags) > 1,
            ord(clue(form, named)),
            costs,
        )
