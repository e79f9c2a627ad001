"""What CoNLL-U and word/TAG text have in common."""

from dataclasses import dataclass, field
from functools import lru_cache

from lexbuild.corpus.cleaning import clean
from lexbuild.english import penn
from lexbuild.errors import InputError
from lexbuild.tokens import Sentence

MAX_TOKENS = 500
"""Tokens in a sentence that comes already tagged."""

UPOS = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
)


class MalformedSentence(InputError):
    """Its message begins "line N: ", since a passage does not know its file."""


@dataclass(frozen=True)
class Pretagged:
    """Sentences, and a text made of their words, which each token's `start` indexes."""

    text: str
    sentences: list[Sentence]
    lines: list[int] = field(default_factory=list, compare=False)
    """In CoNLL-U, the line of each token, through all the sentences."""


def known_tag(tag: str) -> bool:
    return tag in UPOS or tag in penn.UPOS


@lru_cache(maxsize=1 << 16)
def spelling(word: str) -> str:
    return clean(word) or "_"


def too_long(line: int) -> MalformedSentence:
    return MalformedSentence(
        f"line {line}: the sentence is longer than the limit of {MAX_TOKENS} tokens"
    )
