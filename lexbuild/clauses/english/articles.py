"""How a noun is introduced, which an expression's citation form repeats: "keep an eye on"."""

from enum import IntFlag

from lexbuild.english.spellings import plural
from lexbuild.tokens import Sentence

_FARTHEST = 4


class Article(IntFlag):
    NONE = 0
    INDEFINITE = 1
    DEFINITE = 2
    POSSESSIVE = 4
    OTHER = 8
    PLURAL = 16


_BY_WORD = {"a": 1, "an": 1, "the": 2}


def article_of(tokens: Sentence, noun: int) -> int:
    """An `Article`, as a plain number."""
    head = tokens[noun]
    found = 16 if "Number=Plur" in head.feats and head.form.lower() != head.lemma else 0
    for token in tokens[max(noun - _FARTHEST, 0) : noun]:
        if token.head == noun:
            if token.relation == "det":
                return found | _BY_WORD.get(token.form.lower(), 8)
            if token.relation == "nmod:poss":
                return found | 4
    return found


def cited(noun: str, article: Article) -> str:
    """An English noun phrase, as a dictionary gives it."""
    word = plural(noun) if Article.PLURAL in article else noun
    if Article.INDEFINITE in article:
        vowel = word.startswith(("a", "e", "i", "o", "u", "hono", "hour", "heir"))
        return f"{'an' if vowel and not word.startswith(('eu', 'uni', 'us')) else 'a'} {word}"
    if Article.POSSESSIVE in article:
        return f"one's {word}"
    return f"the {word}" if Article.DEFINITE in article else word
