"""Tell what the line breaks of plain text mean: wrapping, double spacing or sentence ends.

It is judged anew for every 64 KB.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from random import Random
from statistics import fmean, median_high

from lexbuild.corpus.paragraphs import BLANK_LINES
from lexbuild.english.function_words import FUNCTION_WORDS, LEADING_WORDS

_LINE_ENDS = re.compile(r"(\n(?:(?:[^\S\n]*+\n)++|(?<!,\n)))")
_CLOSERS = "\"'”’»)]*_ "
_STOPS = tuple(".!?…。！？।؟")
_CAPITAL = re.compile(r"[\W\d_]*+[^a-z]")
_I = re.compile(r"I\b")
_SAMPLE = 60
_SEVERAL = 3
_NARROW, _WIDE, _WIDEST = 30, 60, 110

Break = tuple[str, str]
"""A line and the next."""


def gaps(block: str) -> re.Pattern[str] | None:
    """What parts the passages of this block; None if it is too short to show."""
    typed = block.split("\n")
    alternate = not any(typed[1::2]) or not any(typed[::2])
    if alternate and len(block) > len(typed) * _WIDEST:  # The usual case: a paragraph on a line.
        return BLANK_LINES
    lines = [line.strip() for line in typed]
    breaks = [(line, after) for line, after in pairwise(lines) if line and after]
    spaced = [
        (a, b)
        for a, gap, b in zip(lines, lines[1:], lines[2:], strict=False)
        if a and b and not gap
    ]
    if len(spaced) > 10 * len(breaks):
        sample = _sample(spaced)
        unfinished = _unfinished(sample)
        narrow = sum(len(line) <= _WIDEST for line, _ in unfinished)
        if 2 * narrow >= len(sample) and _wrapped(unfinished, lines, spaced=True):
            # A paragraph ends at a wider gap, or with a short line.
            short = median_high(len(line) for line, _ in unfinished) // 2
            return re.compile(
                rf"(?m)^(?:.{{1,{short}}}+(?=\n\s*+[A-Z])|.++(?=(?:\n[^\S\n]*+){{2}}\n))"
                + BLANK_LINES.pattern
            )
        return BLANK_LINES
    if not (unfinished := _unfinished(_sample(breaks))):
        return BLANK_LINES if breaks else None
    # One break proves little, since "She met⏎Mary." may be either.
    opening = unfinished[0][1].split()[0]
    opens = opening.istitle() and opening.lower() in FUNCTION_WORDS
    plain = len(breaks) > 1 or opens or max(map(len, lines)) > _WIDEST
    return _LINE_ENDS if plain and not _wrapped(unfinished, lines, spaced=False) else BLANK_LINES


def _sample(breaks: list[Break]) -> list[Break]:
    return breaks if len(breaks) <= _SAMPLE else Random(0).sample(breaks, _SAMPLE)


def _finished(line: str) -> bool:
    return line.rstrip(_CLOSERS).endswith(_STOPS)


def _unfinished(breaks: list[Break]) -> list[Break]:
    return [(line, after) for line, after in breaks if not _finished(line)]


def _wrapped(breaks: Sequence[Break], lines: list[str], *, spaced: bool) -> bool:
    """Whether sentences run on over these breaks, at which there is no full stop."""
    words = [line.split() for line, _ in breaks]
    dangling = fmean(last in LEADING_WORDS or last[-1] in ",;-" for *_, last in words)
    capitals = fmean(after[0].isupper() and not after.isupper() for _, after in breaks)
    lower = fmean(after[0].islower() for _, after in breaks)
    filled = list(filter(None, lines))
    # Where sentences begin with capitals and end with stops, a small letter continues one.
    starts = [after for line, after in _sample(list(pairwise(filled))) if _finished(line)]
    punctuated = any(map(_finished, filled[-3:])) or 20 * len(starts) > min(len(filled), _SAMPLE)
    cased = [bool(_CAPITAL.match(start)) for start in [filled[0], *starts] if not _I.match(start)]
    if punctuated and cased and fmean(cased) > 0.8 and lower > (0.5 if spaced else 0.3):
        return True
    # Wrapping leaves "the" or a comma at the end of one line in four, and a transcript hardly ever.
    if dangling > 0.15 and (lower > 0.5 or not spaced):
        return True
    width = sorted(map(len, filled))[len(filled) * 9 // 10]
    full = fmean(len(line) + 1 + len(after.split()[0]) > 0.9 * width for line, after in breaks)
    if len(breaks) < _SEVERAL:  # The longest line is always full, so it takes another sign.
        continued = punctuated and lower > 0.5
        return full > 0.8 and width <= _WIDEST and (continued or (width >= _WIDE and not spaced))
    if spaced:
        return full > 0.8 and width >= _NARROW and lower > 0.3
    usual = median_high(map(len, words))
    counted = fmean(len(some) == usual for some in words)
    # Short sentences of one pattern are alike in length too: "She sold a car", "He met a man".
    even = max(full, counted) > 0.8 and width >= _NARROW and capitals <= 0.8
    return even or (full > 0.8 and width >= _WIDE) or (usual == 1 and counted > 0.8)
