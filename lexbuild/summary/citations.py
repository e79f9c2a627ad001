"""Write an expression as a dictionary would: *take advantage of*, *eine Rolle spielen*."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from lexbuild.clauses.clause import preposition
from lexbuild.clauses.english.articles import Article, cited
from lexbuild.clauses.wordings import Wording
from lexbuild.language import Language
from lexbuild.model.frames import Use
from lexbuild.model.notation import Argument
from lexbuild.model.types import PERSON


class Sighting(NamedTuple):
    """An expression's noun in one clause."""

    wording: Wording
    before_verb: bool
    use: Use


def citation(
    verb: str,
    arguments: Sequence[Argument],
    fixed: str,
    seen: Sequence[Sighting],
    language: Language,
) -> str:
    """`fixed` is the slot of its noun. An open slot leaves only a preposition."""
    if language.fixed_order:
        words = _english(verb, arguments, fixed, seen)
    else:
        words = _as_used(verb, arguments, fixed, seen, language)
    return " ".join(filter(None, words))


def _as_used(
    verb: str, arguments: Sequence[Argument], fixed: str, seen: Sequence[Sighting], data: Language
) -> list[str]:
    """The noun's commonest wording, on the side where it stands to an infinitive."""
    active = [each for each in seen if not each.use.passive] or seen
    ((noun, _),) = Counter(str(each.wording) for each in active).most_common(1)
    # "spielt eine Rolle", but "eine Rolle spielen"
    untensed = [each for each in active if each.use.tag in ("VB", "VBN")] or active
    if fmean(each.before_verb for each in untensed) > 0.5:
        plain = data.plain(verb)
        pronoun = verb.removesuffix(plain) if verb.endswith(plain) else ""
        return [pronoun + noun, verb.removeprefix(pronoun)]  # "sich in Bewegung setzen"
    markers = {name: word for word, name in data.infinitives.items()}
    others = (preposition(s) or markers.get(f, "") for s, f in arguments if s != fixed)
    return [verb, noun, *others]


def _english(
    verb: str, arguments: Sequence[Argument], fixed: str, seen: Sequence[Sighting]
) -> list[str]:
    words = [verb]
    for slot, filler in arguments[1:]:
        if slot == fixed:
            articles = Counter(int(each.wording) for each in seen)
            words += preposition(slot), cited(filler, _usual(articles))
        elif slot == "iobj":
            words.append("someone" if filler == PERSON else "something")
        elif filler in ("INFINITIVE", "CLAUSE") and not preposition(slot):
            words.append("to" if filler == "INFINITIVE" else "that")
        else:
            words.append(preposition(slot))
    return words


def _usual(articles: Counter[int]) -> Article:
    """Such as "no" and "this" stand where "a" would."""
    plural = (
        2 * sum(n for article, n in articles.items() if article & Article.PLURAL) > articles.total()
    )
    kinds = Counter[int]()
    for article, count in articles.items():
        if bool(article & Article.PLURAL) == plural:
            kinds[article & ~Article.PLURAL & 15] += count
    kinds[Article.INDEFINITE if kinds[Article.INDEFINITE] > kinds[0] else 0] += kinds.pop(
        Article.OTHER, 0
    )
    return Article(max(sorted(kinds), key=kinds.__getitem__) | Article.PLURAL * plural)
