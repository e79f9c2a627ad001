"""Keep right-to-left text from reordering the line around it.

Left alone, a terminal would read `אכל(ילד, לחם)` as one phrase, and turn it and the figures beside
it round. So each phrase, and each whole sentence, is put into one of Unicode's isolates.
"""

import re
from itertools import pairwise

from rich.style import Style
from rich.text import Text

RIGHT_TO_LEFT_ISOLATE, END_ISOLATE = "\u2067", "\u2069"

_LETTER = r"[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff]"
_PHRASE = re.compile(rf"{_LETTER}(?:[ \"'_\u200c\u200d-]?{_LETTER})*+")
_WHOLE = "right-to-left"


def has_right_to_left(text: str) -> bool:
    return _PHRASE.search(text) is not None


def as_sentence(text: Text) -> Text:
    """Mark running text, whose figures and punctuation follow the direction of most letters."""
    against = sum(map(str.isalpha, "".join(_PHRASE.findall(text.plain))))
    if 2 * against > sum(map(str.isalpha, text.plain)):
        text.stylize(Style.from_meta({_WHOLE: True}))
    return text


def isolated(line: Text) -> Text:
    """This comes after any wrapping, since an isolate ends with its line."""
    if not has_right_to_left(line.plain):
        return line
    inside = [False] * len(line)
    spans = [phrase.span() for phrase in _PHRASE.finditer(line.plain)]
    spans += [
        (a, b) for a, b, style in line.spans if isinstance(style, Style) and _WHOLE in style.meta
    ]
    for start, end in spans:
        inside[start:end] = [True] * (end - start)
    edges = [at for at, (a, b) in enumerate(pairwise([False, *inside, False])) if a != b]
    whole = Text()
    for number, part in enumerate(line.divide(edges)):
        around = (RIGHT_TO_LEFT_ISOLATE, END_ISOLATE) if number % 2 else ("", "")
        whole.append(around[0]).append_text(part).append(around[1])
    return whole
