"""Respell a headline as a sentence, since taggers take capitalised words for names."""

import re

from lexbuild.english.function_words import FUNCTION_WORDS
from lexbuild.english.grammar import PARTICLES, SPATIAL_PREPOSITIONS, word_set
from lexbuild.english.lemmas import is_verb, lemma_of
from lexbuild.english.nouns import is_noun
from lexbuild.tokens import Sentence

_MINOR = word_set("a amid an and as but for nor of or the with") | PARTICLES | SPATIAL_PREPOSITIONS
"""Title case may leave these in lower case."""
_CLOSED_CLASS = _MINOR | FUNCTION_WORDS | {"no"}
_PLURAL = word_set("i people police they we you")
_HEADLINE = re.compile(rf"[^a-z ]\S*+(?: (?:[^a-z ]\S*+|(?:{'|'.join(_MINOR)})\b)){{2,}}+")
_LATER_WORD = re.compile(r"(?<= )[A-Z][a-z]*+(?![\w'-]|\.\s)")


def sentence_case(text: str) -> str:
    """A headline with its ordinary words in lower case; any other text as it is.

    "Bank Invests In Farm Near Paris" becomes "Bank invests in farm near Paris", letter for letter.
    A heading in which no word could be a finite verb is no headline.
    """
    if not _HEADLINE.fullmatch(text):
        return text
    titled = re.sub("(?<=[A-Z'])[A-Z]+", lambda m: m[0].lower(), text) if text.isupper() else text
    words = titled.lower().split()
    if not any(map(_may_be_finite, words, words[1:], [*words[2:], ""])):
        return text
    return _LATER_WORD.sub(_usual_case, titled)


def _may_be_finite(before: str, word: str, after: str) -> bool:
    """As in "Bank Invests In" and "Prices Rise Again", but not "Farm Tools" or "The Rose Of"."""
    if not after:
        word = word.rstrip(".!?")
    lemma = lemma_of(word, "VERB")
    if before in _MINOR or word in _MINOR or word.endswith("ing") or not is_verb(lemma):
        return False
    plural = lemma_of(before, "NOUN") != before or before in _PLURAL
    return (word != lemma or plural) and bool(after or not is_noun(lemma_of(word, "NOUN")))


def _usual_case(match: re.Match[str]) -> str:
    word = match[0].lower()
    common = len(word) > 1 and (is_verb(lemma_of(word, "VERB")) or is_noun(lemma_of(word, "NOUN")))
    return word if common or word in _CLOSED_CLASS else match[0]


def restore_case(tokens: Sentence, text: str) -> None:
    """Give tokens that were cut from `sentence_case(text)` the forms that they have in `text`."""
    for token in tokens:
        token.form = text[token.start : token.start + len(token.form)]
