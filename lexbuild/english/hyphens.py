"""Tell a hyphen that belongs to a word from one that only breaks it at a line's end."""

import gzip
from functools import cache
from pathlib import Path

TABLE = Path(__file__).with_name("words.txt.gz")

_LONGEST_SYLLABLE = 4
"""A word no longer than this may end another by chance, as "ton" ends "Hampton"."""


def is_word(letters: str) -> bool:
    word = letters.lower()
    return word in _words() or word.removesuffix("s") in _words()


def keeps_hyphen(first: str, second: str) -> bool:
    """True of well-known, kinase-dependent and mid-1990s; false of re-paired and Ver-loc."""
    if not (first + second).isalpha() or first.isupper() != second.isupper() or second.istitle():
        return True
    if is_word(first + second):
        return False
    return is_word(second) and (is_word(first) or len(second) > _LONGEST_SYLLABLE)


@cache
def _words() -> frozenset[str]:
    return frozenset(gzip.decompress(TABLE.read_bytes()).decode().split())
