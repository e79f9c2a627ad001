"""Induce the types of nouns, in a language that has no built-in ones."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lexbuild.arrays import Flags, Ints, sums
from lexbuild.clauses.clause import Place, Word
from lexbuild.clauses.languages import language_of
from lexbuild.clauses.table import Clauses, ClauseTable
from lexbuild.induction.collocations import Collocations
from lexbuild.induction.noun_classes import find_classes
from lexbuild.induction.people import find_people
from lexbuild.model.types import PEOPLE, PERSON, UNTYPED, TypeSystem, can_name_class, class_name

_LEAST_SLOTS = 3
"""A noun is judged once it has filled so many slots of verbs."""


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
    if language_of(system.language).marks_animacy:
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
