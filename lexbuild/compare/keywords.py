"""Rank the verbs that one corpus uses far more often than another: its keywords."""

from dataclasses import dataclass

from lexbuild.compare.lexicons import caveats
from lexbuild.intervals import wilson
from lexbuild.lexicon import ALL
from lexbuild.library import Lexicon

MIN_KEYWORD_COUNT = 5
# For a 99.9% interval, since a corpus has thousands of verbs that could be frequent by chance.
_Z = 3.29
# A copy for sharing withholds a verb that is in fewer than three sentences.
_WITHHELD = 2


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
    """The verbs with `min_count` uses in `first` that it overuses, the strongest first.

    The measure is the ratio of the two frequencies, at the low end of its interval. A test of
    significance would lead with the commonest verbs, and the bare ratio with the rarest.
    """
    noted = caveats(first, second)
    scale, unlisted = _words(first) / _words(second), _most_unlisted(second)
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
        # Of the uses in both, the odds that one is in the first are the ratio times the scale.
        share, _ = wilson(verb.count, verb.count + other, _Z)
        strength = share / (1 - share) / scale
        if strength > 1:
            ranked.append((strength, verb, other * scale))
    ranked.sort(key=lambda row: (-row[0], row[1].lemma))
    found = []
    for strength, verb, expected in ranked[:top]:
        best = first.clauses(ALL, [verb]).best()
        figures = verb.count, round(expected, 2), round(strength, 2)
        found.append(Keyword(verb.lemma, None, *figures, best.text if best else None))
    return Keywords(tuple(found), noted)


def _words(lexicon: Lexicon) -> int:
    return lexicon.documents.words or lexicon.build.words or 1


def _most_unlisted(lexicon: Lexicon) -> int:
    """The most uses that a verb with no entry can have had. Only a full lexicon lists them all."""
    if lexicon.build.has_evidence:
        return 0
    return lexicon.verbs()[-1].count - 1 if lexicon.is_built_in else _WITHHELD
