"""Find in a sentence what belongs with its stored words, such as a particle or an amount's sign."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from lexbuild.language import Language

PARTICLE = "particle"

# \w would cut a Hindi word at each vowel sign.
_WORD = re.compile(r"""[^\s.,;:!?"'()\[\]«»“”„…—–।،-]+""")
_OF_PHRASE = re.compile(rf" of(?:[ -]+{_WORD.pattern}){{1,8}}")
_SIGN = "[$¢-¥\u20a0-\u20c0]"
_AMOUNT = re.compile(rf"{_SIGN} ?\d(?:[\d.,]*\d)?|\d(?:[\d.,]*\d)? ?{_SIGN}(?! ?\d)")


@dataclass(frozen=True)
class Mark:
    """The verb, or the head of a dependent, in a sentence's text."""

    role: str
    """`verb`, `argument` or `adjunct`."""
    slot: str
    """Empty for the verb itself, and `particle` for another word of its entry."""
    start: int
    end: int


def with_amount(mark: Mark, text: str, money: bool) -> Mark:
    """Taggers head "$400 million" by any of its three words."""
    for amount in _AMOUNT.finditer(text):
        if amount.start() < mark.end and mark.start < amount.end() + 2 * money:
            return replace(
                mark, start=min(mark.start, amount.start()), end=max(mark.end, amount.end())
            )
    return mark


def on_lemma(mark: Mark, text: str, lemma: str, language: Language) -> Mark:
    """The filler of "a number of factors" is *factor*, though the phrase is headed by "number"."""

    def is_form(word: str) -> bool:
        return lemma in (word.lower(), language.singular(word.lower()))

    phrase = _OF_PHRASE.match(text, mark.end)
    if phrase and not is_form(text[mark.start : mark.end]):
        for word in _WORD.finditer(text, *phrase.span()):
            if is_form(word[0]):
                return replace(mark, start=word.start(), end=word.end())
    return mark


def words_in(text: str) -> list[str]:
    """Without their punctuation or their capitals."""
    return _WORD.findall(text.casefold().replace("’", "").replace("‘", "").replace("_", " "))


def particles(
    text: str, lemma: str, verb: Mark, dependents: Sequence[Mark], language: Language
) -> Iterator[Mark]:
    """The other words of an entry: "gave it *up*", "*काम* किया", "queixa-*se*", "ruft ihn *an*"."""
    follows = language.fixed_order
    parts = lemma.split() if follows else re.split("[ -]", lemma)
    form = text[verb.start : verb.end].lower()
    if follows and not parts[1:]:
        return

    def is_part(word: str) -> bool:
        if parts[1:]:
            return word in (parts[1:] if follows else parts)
        return not form.startswith(word) and lemma.startswith(word + form[:1])

    marks = verb, *dependents
    words = [
        word
        for word in _WORD.finditer(text)
        if is_part(word[0].lower())
        and not any(mark.start < word.end() and word.start() < mark.end for mark in marks)
    ]
    # In "put the coat on the chair on", the first "on" is the chair's.
    for mark in dependents:
        marker = mark.slot.partition(":")[2].partition("+")[0]
        own = [w for w in words if w[0].lower() == marker and w.start() < mark.start]
        if own and (words[1:] or not follows):
            words.remove(own[-1])
    words.sort(key=lambda w: (follows and w.start() < verb.start, abs(w.start() - verb.start)))
    nearest: dict[str, re.Match[str]] = {}
    for word in words:
        nearest.setdefault(word[0].lower(), word)
    for word in list(nearest.values())[: max(len(parts) - 1, 1)]:
        yield Mark("verb", PARTICLE, *word.span())
