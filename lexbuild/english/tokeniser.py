"""Cut texts into tokens, as the English UD treebanks do except that hyphenated words stay whole."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexbuild.english.abbreviations import ABBREVIATIONS, ALSO_WORDS

EDGE = "\n"
MARGIN = 2
"""So many EDGE tokens surround each text that no context rule sees into the next."""

_ABBREVIATION = "|".join(sorted({*map(str.title, ABBREVIATIONS), *ABBREVIATIONS - ALSO_WORDS}))
_CLITIC = r"(?i:'(?:s|re|ve|ll|d|m)|n't)\b"
_TOKEN = re.compile(
    rf"""(?=[^ ]) (
      [A-Za-z]++ (?=[ ,\n]) (?<![Cc]annot)           # nearly every word, so it is tried first
    | [,"\n]
    | (?:https?://|www\.) [^\s"<>]{{0,500}} [\w/]
    | (?=[A-Za-z]{{1,6}}\.) (?:
          (?:[A-Za-z]\.){{2,}}+ | Ph\.D\.            # U.S.C.  e.g.
        | (?!I\.|No\.(?![ ]?\d)) (?:[A-Zvpc]|{_ABBREVIATION}) \.(?!\.|["']*\n)
        | no\.(?=[ ]?\d)
      )
    | (?<=\w) {_CLITIC}
    | [Cc]an (?=not\b) | [A-Za-z]{{1,7}} (?=(?i:n't)\b)
    | [a-z]{{2,12}}in' (?!\w) | 'em\b                # goin'
    | \w [\w.+-]{{0,40}} @ \w++ (?:[.-]\w++)++
    | \w++ (?: (?:[-–&] | (?<=\d)[.,:/](?=\d) | (?!{_CLITIC})') \w++ )*+
    | \.{{2,}}+ | \S
    )""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Stream:
    """The tokens of many texts end to end, so that each step runs once for them all."""

    forms: list[str]
    starts: list[int]
    """Each token's offset in its own text."""
    spans: list[tuple[int, int]]
    """Where each text's tokens begin and end in `forms`."""


def tokenise(texts: Sequence[str]) -> Stream:
    """All the tokens of `texts`, with `MARGIN` edges before, between and after them."""
    joined = (EDGE * MARGIN).join(["", *(text.replace(EDGE, " ") for text in texts), ""])
    pieces = _TOKEN.split(joined)  # gap, token, gap, token, ..., gap
    starts = np.fromiter(map(len, pieces), np.int64, len(pieces)).cumsum()[:-1:2]
    lengths = np.fromiter(map(len, texts), np.int64, len(texts))
    text_ends = (lengths + MARGIN).cumsum()
    text_starts = np.concatenate([[0], text_ends - lengths])
    firsts, ends = starts.searchsorted(text_starts[1:]), starts.searchsorted(text_ends)
    starts -= np.repeat(text_starts, np.diff(firsts, prepend=0, append=len(starts)))
    spans = list(zip(firsts.tolist(), ends.tolist(), strict=True))
    return Stream(pieces[1::2], starts.tolist(), spans)
