"""Induce the types of nouns, in a language that has no built-in ones."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lexbuild.arrays import Flags, Floats, Ints, sums
from lexbuild.clauses.clause import Place, Word
from lexbuild.clauses.table import Clauses, ClauseTable
from lexbuild.induction.noun_classes import find_classes
from lexbuild.model.background import TYPE_PRIOR
from lexbuild.model.collocations import Collocations
from lexbuild.model.estimates import smoothed
from lexbuild.model.types import PEOPLE, PERSON, UNTYPED, TypeSystem, can_name_class, class_name

_LEAST_SLOTS = 3
"""A noun is judged once it has filled so many slots of verbs."""

_ITERATIONS = 10
_STANDARD_ERRORS = 3


def induce_types(system: TypeSystem, sample: Clauses) -> TypeSystem:
    """The same system, with a type for each noun that the sample says enough of."""
    rows, words = sample.table.dependents, sample.words
    c = Collocations.of(ClauseTable(sample.table.clauses, rows[rows["place"] != Place.DISPUTED]))
    kinds = np.array(["" if word.lemma in system.own else word.kind for word in words], object)
    nouns, counts = kinds == "noun", sums(c.word, c.count, len(words))
    judged = nouns & (np.bincount(c.word, minlength=len(words)) >= _LEAST_SLOTS)
    # Where most nouns are too rare to judge, the types of the rest would speak for them.
    if counts[judged].sum() <= counts[nouns].sum() / 2:
        return system

    types: dict[int, str] = {}
    if system.language.marks_animacy:
        types = dict.fromkeys(_numbers(judged), UNTYPED)
    else:
        known = np.array([system.candidates(word) == ((PERSON, 1.0),) for word in words])
        if (chance := find_people(c, known, nouns | (kinds == "name"))) is not None:
            types = dict.fromkeys(_numbers(judged & (chance < PEOPLE / 2)), UNTYPED)
            types |= dict.fromkeys(_numbers(judged & (chance > 0.5)), PERSON)
            judged &= chance <= 0.5
    for members in find_classes(c, judged):
        if name := _name(members, words, counts.astype(int)):
            types |= dict.fromkeys(members.tolist(), name)
    return replace(system, induced={words[n].lemma: name for n, name in types.items()})


def _numbers(flags: Flags) -> list[int]:
    return list(map(int, np.flatnonzero(flags)))


def _name(members: Ints, words: Sequence[Word], counts: Ints) -> str | None:
    ranked = sorted((-counts[n], words[n].lemma) for n in members if can_name_class(words[n]))
    return class_name([lemma for _, lemma in ranked[:2]]) if ranked else None


def find_people(c: Collocations, known: Flags, unknown: Flags) -> Floats | None:
    """Each word's probability of being a person. None if the corpus cannot tell.

    Nouns for people stand where personal pronouns and people's names do.
    """
    from scipy.special import expit, logit

    rows = (known | unknown)[c.word]
    word, pair, slot, weight = c.word[rows], c.verb_slot[rows], c.slot[rows], c.count[rows] ** 0.5
    if known[word].all() or not known[word].any():
        return None
    # A word's uses are not independent, so its evidence grows as the root of their number.
    damping = np.sqrt(np.bincount(word, minlength=len(known)).clip(1))
    chance: Floats = known * 1.0
    for _ in range(_ITERATIONS):
        own = weight * chance[word]
        overall = own.sum() / weight.sum()
        usual = smoothed(sums(slot, own), sums(slot, weight), overall, TYPE_PRIOR)[slot]
        # Each word is judged by its slots' other words.
        people, size = (sums(pair, x)[pair] - x for x in (own, weight))
        says = weight * (logit(smoothed(people, size, usual, TYPE_PRIOR)) - logit(overall))
        chance = np.where(known, 1, expit(logit(PEOPLE) + sums(word, says, len(known)) / damping))
    # Slots tell nothing unless they favour the known people, by more than chance would.
    tested = says[known[word]]
    return chance if tested.sum() > _STANDARD_ERRORS * np.sqrt((tested**2).sum()) else None
