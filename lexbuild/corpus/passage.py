"""A passage: text as a tagger should see it, with the way back to the text as it was typed."""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

ERASED = "\u2060"
"""Cleaning deletes this character, so a reader can blank out markup and keep every offset."""

_INVISIBLE = "\u00ad\u200b\u2060\ufeff"
_SPACE = r"\s\x00-\x1f\x7f-\x9f"
_GAP = f"[{_SPACE}{_INVISIBLE}]"
_MARKS = "\u0300-\u036f"
_SPELLINGS = {
    **dict.fromkeys("‘’‚ʼ", "'"),
    **dict.fromkeys("“”„", '"'),
    **dict.fromkeys("\u2010\u2011", "-"),
    "…": "...",
    "ﬁ": "fi",
    "ﬂ": "fl",
    "ﬀ": "ff",
    "ﬃ": "ffi",
    "ﬄ": "ffl",
}
# The lookahead passes over ordinary text quickly, and so does not try each branch at each letter.
_EDIT = re.compile(
    rf"(?=[^ -,.-^`-~]| [^!-,.-^`-~]| --|.[{_MARKS}]|^ | $)(?:"
    rf"(?P<dash>{_GAP}*+(?:--++|—++){_GAP}*+)"
    # A line wrapped at a hyphen, "well-\nknown"; but not "pre-\nand post-war".
    r"|(?P<wrap>(?<=\w-)[^\S\n]*+\n\s*+(?!(?:and|or|to)\s)(?=[^\W_]))"
    rf"|(?P<gap>{_GAP}++)"
    rf"|(?P<accent>[^\W\d_][{_MARKS}]++)"
    r"|(?P<emphasis>(?<!\w)_(?=[^\W_])|(?<=[^\W_])_(?!\w)|(?<=[.,;!?])_(?!\w))"
    rf"|(?P<spelling>[{''.join(_SPELLINGS)}]))"
)


_QUOTES = {mark: plain for mark, plain in _SPELLINGS.items() if len(plain) == 1}
_SHIFTING = re.compile(f"[_—{_MARKS}{''.join(mark for mark in _SPELLINGS if mark not in _QUOTES)}]")


def _keeps_offsets(raw: str) -> bool:
    """Whether cleaning only swaps quotes. It is so for most text, and much quicker to do."""
    spaced_plainly = raw.isprintable() and "  " not in raw and raw == raw.strip()
    return spaced_plainly and "--" not in raw and not _SHIFTING.search(raw)


def _replacement(match: re.Match[str]) -> str:
    found = match[0]
    match match.lastgroup:
        case "spelling":
            return _SPELLINGS[found]
        case "accent":
            return unicodedata.normalize("NFC", found)
        case "emphasis" | "wrap":
            return ""
    before = " " if match.start() else ""
    after = " " if match.end() < len(match.string) else ""
    if match.lastgroup == "dash":
        return f"{before}—{after}"
    return " " if before and after and found.strip(_INVISIBLE) else ""


def clean(raw: str) -> str:
    """One spelling for spaces, quotes, dashes and accents, however they were typed."""
    if not _keeps_offsets(raw):
        return _EDIT.sub(_replacement, raw)
    if not raw.isascii():
        for mark, plain in _QUOTES.items():
            raw = raw.replace(mark, plain)
    return raw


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
class Passage:
    """A paragraph, line or record. No sentence crosses from one passage to the next."""

    raw: str
    line: int = 1
    column: int = 1
    markup: Markup = Markup.NONE
    verbatim: bool = True
    """False for a decoded field of a record, whose line breaks are not the file's."""

    @cached_property
    def text(self) -> str:
        return clean(self.raw)

    @cached_property
    def _anchors(self) -> tuple[list[int], list[int]]:
        """Offsets in `text` from which it runs in step with `raw`, and their offsets there."""
        cleaned, raw, shift = [0], [0], 0
        for match in () if _keeps_offsets(self.raw) else _EDIT.finditer(self.raw):
            if growth := len(_replacement(match)) - len(match[0]):
                shift += growth
                cleaned.append(match.end() + shift)
                raw.append(match.end())
        return cleaned, raw

    def raw_offset(self, offset: int) -> int:
        """The offset in `raw` of the character at `offset` in `text`."""
        cleaned, raw = self._anchors
        anchor = bisect_right(cleaned, offset) - 1
        limit = raw[anchor + 1] - 1 if anchor + 1 < len(raw) else len(self.raw)
        return min(raw[anchor] + offset - cleaned[anchor], limit)

    def spelling(self, start: int, end: int) -> str:
        """`text[start:end]` as it was typed."""
        stop = self.raw_offset(end - 1) + 1
        while stop < len(self.raw) and unicodedata.combining(self.raw[stop]):
            stop += 1
        return self.raw[self.raw_offset(start) : stop].replace(ERASED, "")

    def position(self, offset: int) -> Position:
        """Where in the file the character at `offset` in `text` stands."""
        return self.raw_position(self.raw_offset(offset))

    def raw_position(self, at: int) -> Position:
        """Where in the file the character at `at` in `raw` stands."""
        breaks = self.raw.count("\n", 0, at) if self.verbatim else 0
        column = at - self.raw.rfind("\n", 0, at) if breaks else self.column + at
        return Position(self.line + breaks, column)
