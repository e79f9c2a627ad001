"""Notice a corpus that is plainly not in English, wherever the other language begins.

That takes another language's function words or letters, so headlines and laboratory notes pass. A
build stops at about 1,000 foreign words in a row, or 100 that run from one file into the next, once
they are 1% of what has been read. It also stops if a tenth of the corpus is foreign, or two fifths
of one under 1,000 words.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lexbuild.corpus.passage import Passage
from lexbuild.corpus.pretagged import words_of
from lexbuild.english.function_words import FOREIGN_WORDS, FUNCTION_WORDS
from lexbuild.errors import InputError

_WORD = re.compile(r"[^\W\d_]+")
_AFTER_GREEK = "\u0400"
_WINDOW, _SAMPLE = 1000, 200
"""Text is judged a window at a time, by its first characters."""
_SENTENCE, _POEM, _CHAPTER = 100, 600, 6000
"""Lengths, in characters."""


class Stretch(NamedTuple):
    """Part of a chunk."""

    passage: int
    size: int
    english: bool | None
    """None if there is no sign either way, as in headlines and laboratory notes."""


def stretches(chunk: Iterable[Passage]) -> list[Stretch]:
    """A chunk's text, by language. A foreign stretch keeps within its passage."""
    found: list[Stretch] = []
    for index, passage in enumerate(chunk):
        text = words_of(passage)
        for at in range(0, len(text), _WINDOW):
            size, english = min(len(text) - at, _WINDOW), _is_english(text[at : at + _SAMPLE])
            if found and english is not False and found[-1].english is english:
                size += found.pop().size
            found.append(Stretch(index, size, english))
    return found


def _is_english(text: str) -> bool | None:
    if len(FUNCTION_WORDS.intersection(text.split())) > 2:
        return True
    words = _WORD.findall(text)
    english = sum(word.lower() in FUNCTION_WORDS for word in words)
    if sum(map(_foreign, words)) > max(2 * english, 0.1 * len(words)):
        return False
    return True if english else None


def _foreign(word: str) -> bool:
    """Names ("Los Angeles", "Émile") and symbols ("µm", "β") belong to English text too."""
    if word.isascii() or word[0].isupper():
        return word in FOREIGN_WORDS
    return word in FOREIGN_WORDS or len(word) > 2 or word[0] >= _AFTER_GREEK


class LanguageTest:
    """Takes the stretches of each chunk in turn. A quotation or a poem passes; a text does not."""

    def __init__(self) -> None:
        self._size = self._foreign = self._run = 0
        self._first = self._run_from = ""

    def add(self, found: Iterable[Stretch], names: Sequence[str]) -> None:
        """`names` has the name of each passage's file."""
        for passage, size, english in found:
            self._size += size
            if english:
                self._run, self._run_from = 0, ""
            elif english is False:
                name = names[passage]
                self._foreign, self._run = self._foreign + size, self._run + size
                self._first, self._run_from = self._first or name, self._run_from or name
                # One poem does not fill two files. In a vast corpus, a chapter does no harm.
                limit = _CHAPTER if name == self._run_from else _POEM
                if self._run > limit and 100 * self._foreign > self._size:
                    raise _not_english(self._run_from)

    def finish(self) -> None:
        """Judge the whole, which may be short, or have the other language in many small parts."""
        share = self._foreign / (self._size or 1)
        if self._foreign > _SENTENCE and share > (0.1 if self._foreign > _CHAPTER else 0.4):
            raise _not_english(self._first)


def _not_english(name: str) -> InputError:
    return InputError(
        f"The corpus, from {name} on, does not look like English. Leave out what is not, "
        "or name its language with --language, such as --language pt, or --language en."
    )
