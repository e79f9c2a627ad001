"""Refuse to pass a body of text of which too little was judged."""

import re
from dataclasses import dataclass

from lexbuild.check.report import Counts
from lexbuild.english.function_words import FUNCTION_WORDS
from lexbuild.errors import InputError
from lexbuild.language import Language

_WORD = re.compile(r"[^\W\d_]+")
_SENTENCE_WORDS = 20
"""Text with no full stops is measured in sentences of this usual length."""
_LEAST_JUDGED = 0.1
"""Clauses for each sentence. Even a lexicon of 24,000 words judges five times as many in prose."""
_LEAST_JUDGED_UNLESS_PROSE = 0.75
"""Nonsense has some words that are verbs by chance, as "sit" and "do" in lorem ipsum."""
_FUNCTION_WORDS_IN_PROSE = 0.1
"""Their least share of the words. English prose has a quarter or more."""


class TooLittleJudged(InputError):
    """A check that judged nothing, or too little, has neither passed nor failed."""


@dataclass
class Wording:
    """What shows whether a text is prose at all, whatever the lexicon knows of it."""

    language: Language
    words: int = 0
    function_words: int = 0

    def add(self, text: str) -> None:
        for word in _WORD.finditer(text):
            self.words += 1
            self.function_words += word[0].lower() in FUNCTION_WORDS

    @property
    def may_be_prose(self) -> bool:
        if not self.language.has_dictionary:
            return True
        return self.function_words >= _FUNCTION_WORDS_IN_PROSE * self.words


def require_enough(counts: Counts, wording: Wording, min_coverage: float | None = None) -> None:
    """Without `min_coverage`, enough must be judged to tell the text from gibberish."""
    if not counts.sentences:
        raise TooLittleJudged("The input holds no text, so nothing was checked.")
    if not counts.judged_clauses:
        cause = (
            "the lexicon says too little of its verbs, or they or all tests are ignored"
            if counts.clauses
            else "no verb was found in it, other than auxiliaries and copulas"
        )
        raise TooLittleJudged(f"No clause of the input could be judged: {cause}.")
    if min_coverage is None:
        _refuse_gibberish(counts, wording)
    elif counts.coverage < min_coverage:
        raise TooLittleJudged(
            f"Only {counts.coverage:.1%} of the sentences could be judged, and {min_coverage:.1%} "
            "must be. Look at the input, or build the lexicon from more text like it."
        )


def _refuse_gibberish(counts: Counts, wording: Wording) -> None:
    least = _LEAST_JUDGED if wording.may_be_prose else _LEAST_JUDGED_UNLESS_PROSE
    if counts.judged_clauses < least * max(counts.sentences, wording.words / _SENTENCE_WORDS):
        kind = "" if wording.may_be_prose else ", which do not read as English prose,"
        raise TooLittleJudged(
            f"Too little of these {wording.words:,} words{kind} could be judged to pass them. "
            "Look at the input, build the lexicon from more text like it, or give --min-coverage."
        )
