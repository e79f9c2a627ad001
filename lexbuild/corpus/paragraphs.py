"""Cut a stream of text into passages of bounded size."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import astuple, replace
from functools import partial
from zlib import crc32

from lexbuild.corpus.passage import Markup, Passage
from lexbuild.corpus.segments import MAX_CHARACTERS, segments

MAX_PASSAGE = 300_000
"""Characters in a passage, above which it is cut at sentence ends."""

BLANK_LINES = re.compile(r"(\n(?:[^\S\n]*+\n)+)")
_SENTENCE_ENDS = {
    Markup.NONE: re.compile(r"[.!?]\s++"),
    Markup.SLASHED: re.compile(r"[.?!]/(?:\.|PUNCT)\s++(?=\w|``)"),
    Markup.CONLLU: re.compile(r"\n(?=1\t)"),
}
_SENTENCES_IN_PIECE = 64
_CONTEXT = 40


def paragraphs(
    blocks: Iterable[str],
    markup: Markup = Markup.NONE,
    layout: Callable[[str], re.Pattern[str] | None] = lambda _: None,
    language: str = "en",
) -> Iterator[Passage]:
    """What stands between gaps, wherever the blocks happen to end.

    The gaps are blank lines, until `layout` gives for a block a pattern whose group is the gap.
    """
    pending, line, column, gaps = "", 1, 1, BLANK_LINES
    recent = ""

    def filled(raw: str, line: int, column: int) -> Iterable[Passage]:
        if not raw or raw.isspace():
            return ()
        if raw[0] == "\n":
            body = raw.lstrip("\n")
            raw, line, column = body, line + len(raw) - len(body), 1
        return split_long(Passage(raw, line, column, markup), language)

    for block in blocks:
        recent = block if 2 * len(block) > len(recent) else recent + block
        pending, start, gaps = pending + block, 0, layout(recent) or gaps
        for gap in gaps.finditer(pending):
            yield from filled(pending[start : gap.start(1)], line, column)
            line, column, start = line + pending.count("\n", start, gap.end()), 1, gap.end()
        *pieces, rest = split_long(Passage(pending[start:], line, column, markup), language)
        for piece in pieces:
            yield from filled(piece.raw, piece.line, piece.column)
        pending, line, column = rest.raw, rest.line, rest.column
    yield from filled(pending, line, column)


def split_long(passage: Passage, language: str = "en") -> Iterator[Passage]:
    """The passage itself or, past `MAX_PASSAGE`, pieces of it that end where sentences do."""
    if len(passage.raw) <= MAX_PASSAGE:
        return iter([passage])
    return _pieces(passage, partial(_cut, language=language))


def split_tagged(passage: Passage) -> Iterator[Passage]:
    """word/TAG text cut at every full stop, so that a bad sentence takes no others with it."""
    return _pieces(passage, _next_end)


def _pieces(passage: Passage, cut: Callable[[str, int, Markup], int]) -> Iterator[Passage]:
    raw, start, line, column = passage.raw, 0, passage.line, passage.column
    while start < len(raw):
        end = cut(raw, start, passage.markup)
        places = passage.places
        if places:
            line, column = astuple(passage.raw_position(start))
            inside = places[bisect_left(places, (start + 1,)) : bisect_left(places, (end,))]
            places = ((0, line, column), *((at - start, n, c) for at, n, c in inside))
        yield replace(passage, raw=raw[start:end], line=line, column=column, places=places)
        if passage.verbatim and (breaks := raw.count("\n", start, end)):
            line, column = line + breaks, end - raw.rfind("\n", start, end)
        else:
            column += end - start
        start = end


def _next_end(raw: str, start: int, markup: Markup) -> int:
    end = _SENTENCE_ENDS[markup].search(raw, start)
    return end.end() if end else len(raw)


def _cut(raw: str, start: int, markup: Markup, language: str) -> int:
    """The words around a sentence end decide, so an edit moves no cut but those near it."""
    limit = start + MAX_PASSAGE
    for match in _SENTENCE_ENDS[markup].finditer(raw, start, min(limit, len(raw) - _CONTEXT)):
        before = raw[max(match.start() - _CONTEXT, start) : match.start()]
        if crc32(before.encode(errors="replace")) % _SENTENCES_IN_PIECE:
            continue
        around = f"{before}{raw[match.start()]} {raw[match.end() : match.end() + _CONTEXT]}"
        if markup is not Markup.NONE or len(before) + 2 in _segment_starts(around, language):
            return match.end()
    if limit >= len(raw):
        return len(raw)
    window = limit - 2 * MAX_CHARACTERS
    ends = [match.end() for match in _SENTENCE_ENDS[markup].finditer(raw, window, limit)]
    if markup is not Markup.NONE and ends:
        return ends[-1]
    starts = _segment_starts(raw[window:limit], language)
    return window + starts[-1] if starts else limit


def _segment_starts(raw: str, language: str) -> list[int]:
    """Offsets in `raw` of all its segments but the first."""
    passage = Passage(raw)
    return [passage.raw_offset(segment.start) for segment in segments(passage.text, language)][1:]
