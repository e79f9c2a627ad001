"""Rank the verbs that one corpus uses far more often than another: its keywords."""

from dataclasses import dataclass

from lexbuild.compare.lexicons import caveats
from lexbuild.lexicon import ALL
from lexbuild.library import Lexicon
from lexbuild.overuse import Share, strength

MIN_KEYWORD_COUNT = 5


@dataclass(frozen=True)
class Keyword:
    verb: str
    use: str | None
    """None, which stands for the verb as a whole."""
    count: int
    expected: float
    """Its count if the corpus used it as often as the other does."""
    strength: float
    """It is at least so many times as frequent as in the other."""
    example: str | None


@dataclass(frozen=True)
class Keywords:
    verbs: tuple[Keyword, ...]
    caveats: tuple[str, ...]


def compare_keywords(
    first: Lexicon, second: Lexicon, *, top: int | None = 40, min_count: int = MIN_KEYWORD_COUNT
) -> Keywords:
    """The verbs with `min_count` uses in `first` that it overuses, the strongest first."""
    noted = caveats(first, second)
    scale, unlisted = first.words / second.words, second.most_unlisted()
    is_partial = "verbs" in second.options
    if is_partial:
        noted += (f"{second.path} was built with --verbs, so only its verbs are compared.",)
    ranked = []
    for verb in first.verbs():
        if verb.count < min_count:
            break
        other = second[verb.lemma].count
        if is_partial and not other:
            continue
        other = other or unlisted
        least = strength(Share(verb.count, first.words), Share(other, second.words))
        if least > 1:
            ranked.append((least, verb, other * scale))
    ranked.sort(key=lambda row: (-row[0], row[1].lemma))
    found = []
    for least, verb, expected in ranked[:top]:
        best = first.clauses(ALL, [verb]).best()
        figures = verb.count, round(expected, 2), round(least, 2)
        found.append(Keyword(verb.lemma, None, *figures, best.text if best else None))
    return Keywords(tuple(found), noted)
