"""Notice a corpus that is plainly not in English."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from lexbuild.corpus.passage import Markup, Passage
from lexbuild.corpus.pretagged import parse_pretagged
from lexbuild.english.function_words import FOREIGN_WORDS, FUNCTION_WORDS
from lexbuild.errors import InputError

_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE = 5000
_FEWEST = 20


def plainly_not_english(passages: Iterable[Passage]) -> bool:
    """Judge by the first few thousand words.

    Headlines and lab notes lack English function words too, so it also takes signs of another
    language: its function words, or its letters.
    """
    words = list(islice(_words(passages), _SAMPLE))
    english = sum(word.lower() in FUNCTION_WORDS for word in words)
    foreign = sum(map(_foreign, words))
    return len(words) >= _FEWEST and foreign > max(2 * english, 0.1 * len(words))


def _foreign(word: str) -> bool:
    """Names ("Los Angeles", "Émile") and symbols ("µm", "β") belong to English text too."""
    return word in FOREIGN_WORDS or not (word.isascii() or word[0].isupper() or len(word) < 3)


def _words(passages: Iterable[Passage]) -> Iterator[str]:
    for passage in passages:
        try:
            text = passage.text if passage.markup is Markup.NONE else parse_pretagged(passage).text
        except InputError:
            continue
        yield from (match[0] for match in _WORD.finditer(text))
