"""Cut a passage where a sentence plainly ends.

A tagger sees one segment at a time and may cut it further. So a sentence is tagged the same
whatever stands around it, and no parser meets a sentence long enough to exhaust it.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lexbuild.english.abbreviations import ABBREVIATIONS, ALSO_WORDS
from lexbuild.languages import language_of

MAX_WORDS = 250
MAX_CHARACTERS = 2500

# '"Why?" Tom asked.' is left whole: after a quoted question, only a new quotation is a sure start.
_END = re.compile(
    r"""[.!?](?:(?<=\.)["')\]]{0,3}|[)\]]?|["']{1,2}(?= ["']))"""
    r""" (?=["'(\[]{0,3}[A-ZÀ-ÖØ-Þ])"""
)
_END_WITHOUT_CAPITALS = re.compile(
    r"""[.!?](?<!\.\.)(?:(?<=\.)["')\]]{0,3})? (?=["'(\[]{0,3}[a-z])"""
)
# A stop after a figure may make an ordinal: "Am 3. Oktober". A quotation may run on: 「行く。」と.
_END_IN_ANY_SCRIPT = re.compile(
    r"""(?:(?:(?<![\d.])\.["')\]»]{0,3}|[!?؟۔।॥։።]) """
    r"""|(?:[。！？]|[!?](?=[\u3040-\u9fff「『]))(?:[」』](?=[「『]))? ?)"""
    r"""(?=(?:(?<= )["'(\[«¿¡]{1,3}|[「『])?([^\W\d_]))"""
)
_LONGEST_ABBREVIATION = 3
_FIRST_WORDS = re.compile(rf"(?:[^ ]*+ ){{0,{MAX_WORDS}}}")


class Segment(NamedTuple):
    """Usually one sentence; `start` is its offset in the passage's text."""

    start: int
    text: str


def segments(text: str, language: str = "en") -> Iterator[Segment]:
    """Cut cleaned text into pieces that keep within `MAX_WORDS` and `MAX_CHARACTERS`."""
    return _in_english(text) if language_of(language).has_reader else _in_any_script(text)


def _in_any_script(text: str) -> Iterator[Segment]:
    start, uncapitalised = 0, text.islower()
    for end in _END_IN_ANY_SCRIPT.finditer(text):
        stop, after = end.span()
        if end[1].islower() and not uncapitalised and end[0][0].isascii():
            continue
        if text[stop] != "." or not _may_be_abbreviated(text[max(stop - 12, 0) : stop]):
            yield from _within_limits(text, start, after - end[0].endswith(" "))
            start = after
    yield from _within_limits(text, start, len(text))


def _may_be_abbreviated(before: str) -> bool:
    """No list has "Sra.", "bzw." and "ул.", so the tagger decides of any short word with case."""
    word = before.rpartition(" ")[2].lstrip("\"'([«")
    short = len(word) <= _LONGEST_ABBREVIATION and word.upper() != word.lower()
    return short or word.isupper() or _abbreviated(before)


def _in_english(text: str) -> Iterator[Segment]:
    start = 0
    for end in (_END_WITHOUT_CAPITALS if text.islower() else _END).finditer(text):
        stop, after = end.span()
        if text[stop] == "." and _abbreviated(text[stop - 12 if stop > 12 else 0 : stop]):
            continue
        if after - start < 2 * MAX_WORDS:  # Too short to break either limit.
            yield Segment(start, text[start : after - 1])
        else:
            yield from _within_limits(text, start, after - 1)
        start = after
    yield from _within_limits(text, start, len(text))


def _abbreviated(before: str) -> bool:
    """Whether a full stop belongs to the word before it: "Dr.", "J.", "v.", "U.S.C."."""
    word = before.rpartition(" ")[2].lstrip("\"'([")
    if word in ALSO_WORDS or word[-1:].isdigit():
        return False
    return len(word) == 1 or "." in word or word.lower() in ABBREVIATIONS


def _within_limits(text: str, start: int, end: int) -> Iterator[Segment]:
    while end - start > MAX_CHARACTERS or text.count(" ", start, end) >= MAX_WORDS:
        words = _FIRST_WORDS.match(text, start, min(start + MAX_CHARACTERS, end))
        limit = words.end() if words and words.end() > start else start + MAX_CHARACTERS
        pauses = (text.rfind(pause, (start + limit) // 2, limit) for pause in (". ", "; ", ", "))
        cut = next((at + 2 for at in pauses if at >= 0), limit)
        if piece := text[start:cut].rstrip():
            yield Segment(start, piece)
        start = cut
    if start < end:
        yield Segment(start, text[start:end])
