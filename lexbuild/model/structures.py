"""What a structure's fillers stand for, and so which structure a clause shows.

From the particular to the general, a filler is a word, a type, THING or ANY.
"""

from collections.abc import Iterable, Mapping, Sequence

from lexbuild.clauses.clause import Word
from lexbuild.language import Language
from lexbuild.model.notation import Argument
from lexbuild.model.types import (
    ADVERB,
    ANY,
    INFINITIVES,
    NEVER_THING,
    NOT_NOMINAL,
    NOUN,
    THING,
    UNTYPED,
    named_members,
)

_NOUNS = ("noun", "noun:PERSON", "noun:ANIMAL")
_TYPICAL_KINDS = (*_NOUNS, "adverb", "ADJECTIVE", "NOMINAL", "GERUND", *sorted(INFINITIVES))
"""A pronoun, a name or the head of a reported clause says nothing of the verb."""

Fillers = Mapping[str, tuple[str, str]]
"""The type and the lemma in each of a clause's argument slots. The subject may be unobserved."""


def is_typical(word: Word, language: Language) -> bool:
    return word.kind in _TYPICAL_KINDS and word.is_spelt_out and language.is_presentable(word.lemma)


def own_filler(type: str, lemma: str) -> str:
    """What to call a word outside a listed structure."""
    return {ADVERB: lemma, UNTYPED: THING}.get(type, type)


def general(type: str) -> str:
    return type if type in NEVER_THING else THING


def closeness(filler: str, type: str, lemma: str) -> int:
    """How closely a filler describes a word, or 0 if it does not."""
    if filler == lemma:
        return 16
    if filler == THING:
        return 4 if type not in NEVER_THING else int(type == NOUN)
    if filler == type:
        return 8
    if filler == NOUN:  # Most people, too, are known only as nouns.
        return 2 * (type not in NOT_NOMINAL)
    # "It" is food where only food is eaten.
    if type == UNTYPED and filler.isupper() and filler not in NEVER_THING:
        return 1 + (filler != ANY)
    return int(filler == ANY or (type == NOUN and bool(named_members(filler))))


def closest(structures: Iterable[Sequence[Argument]], fillers: Fillers) -> int | None:
    """The number of the structure that describes a clause best; of equals, the first."""
    best, found = -1, None
    for number, arguments in enumerate(structures):
        fits = [closeness(filler, *fillers[slot]) for slot, filler in arguments if slot in fillers]
        if all(fits) and sum(fits) > best:
            best, found = sum(fits), number
    return found
