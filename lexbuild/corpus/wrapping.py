"""Tell lines that are sentences from lines that were wrapped."""

import re
from collections.abc import Sequence
from itertools import pairwise

# The stop of "Mr. Hall left" ends nothing.
_STOP = re.compile(r"""[.!?…](?:["'”’»)\]*_]*+[^\S\n]*+$|(?<=[a-z]{3}.)\S?\s)|[。！？।؟]""", re.M)
_SEVERAL = 3
_LONGEST_SENTENCE = 1000
_NARROW, _WIDE = 30, 60

_TAGGED_STOP = re.compile(r"[.?!]/(?:\.|PUNCT)")
_TAGGED_STOP_WITHIN = re.compile(rf"{_TAGGED_STOP.pattern}\s++(?:\w|``)")
_MOST_TOKENS_TO_A_STOP = 80


def unpunctuated_sentences(head: str) -> int | None:
    """The line from which a text plainly has a sentence on each line and no stops, if it does."""
    if _STOP.search(head):
        return None
    lines = [line.strip() for line in head.split("\n")]
    runs = (n for n in range(len(lines) - _SEVERAL + 1) if all(lines[n : n + _SEVERAL]))
    first = next(runs, None)
    return None if first is None or _runs_on(lines) else first + 1


def _runs_on(lines: Sequence[str]) -> bool:
    """Whether the breaks fall where a width or a number of words would put them."""
    breaks = [(line, after) for line, after in pairwise(lines) if line and after]
    width, most = max(map(len, lines)), 0.8 * len(breaks)
    words = sorted(len(line.split()) for line, _ in breaks)
    usual = words[len(words) // 2]
    if width > _LONGEST_SENTENCE or usual == 1:
        return True
    capitals = sum(after[0].isupper() and not after.isupper() for _, after in breaks) > most
    full = sum(len(f"{line} {after.split()[0]}") > 0.9 * width for line, after in breaks) > most
    counted = words.count(usual) > most
    # Short sentences of one pattern are alike in length too: "She sold a car", "He met a man".
    return (full and width >= _WIDE) or ((full or counted) and width >= _NARROW and not capitals)


def tagged_is_wrapped(lines: Sequence[str]) -> bool:
    """Whether word/TAG sentences run on past line ends, from stops in mid-line or lone tokens."""
    rows = [line.split() for line in lines if line.strip()]
    tokens = sum(map(len, rows))
    if tokens > _MOST_TOKENS_TO_A_STOP * sum(len(_TAGGED_STOP.findall(line)) for line in lines):
        return False
    return tokens == len(rows) or (
        sum(map(_ends_sentence, rows)) < 0.7 * len(rows) and any(map(_has_fragment, rows))
    )


def _ends_sentence(tokens: list[str]) -> bool:
    return bool(_TAGGED_STOP.search(" ".join(tokens[-2:])))


def _has_fragment(tokens: list[str]) -> bool:
    """The line "left ./. She" has one; "He left ./. She came ./." is two whole sentences."""
    whole = _ends_sentence(tokens) and not tokens[0][0].islower()
    return not whole and bool(_TAGGED_STOP_WITHIN.search(" ".join(tokens)))
