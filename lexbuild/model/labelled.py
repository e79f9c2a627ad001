"""The labelled clause table, from which every entry and every analysis is made."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from lexbuild.arrays import Flags, Ints, Records, flags, groups, ranges, runs
from lexbuild.clauses import table
from lexbuild.clauses.clause import Word
from lexbuild.clauses.wordings import UNFINISHED
from lexbuild.language import Language
from lexbuild.model.frames import Use
from lexbuild.model.structures import is_typical

NONE = -1
"""In a column of numbers, for a row that has none."""

CLAUSE = np.dtype(
    [
        *table.CLAUSE.descr,
        ("id", "i8"),
        ("use", "i4"),
        ("sense", "i4"),
        ("structure", "i4"),
        ("expression", "i4"),
        ("sense_structure", "i4"),
    ]
)
"""`sense` is from 1, or 0 if the verb has only one. The last three index a listing's structures."""

DEPENDENT = np.dtype(
    [
        *table.DEPENDENT.descr,
        ("candidate", "i4"),
        ("type", "i4"),
        ("argument", "?"),
        ("certainty", "f4"),
    ]
)
"""`candidate` is its place among its clause's, and `certainty` its chance of being an argument."""


@dataclass(frozen=True)
class Labelled:
    """A lexicon stores the labels, but not all that they were made from.

    So one that is read back has no forms, places, wordings or certainties, and no `of_nouns`.
    """

    clauses: Records
    """To be summarised, they must be sorted by verb."""
    dependents: Records
    """The arguments and adjuncts. A conjunct comes after the dependent whose role it shares."""
    language: Language
    verbs: Sequence[str]
    uses: Sequence[Use]
    slots: Sequence[str]
    words: Sequence[Word]
    types: Sequence[str]
    word_counts: Ints
    """How many dependents each word heads in the corpus."""
    tagged_senses: Sequence[str]
    forms: Sequence[str] = ()
    wordings: Sequence[str] = ()
    moods: Sequence[str] = ()
    idioms: Sequence[str] = ()
    of_nouns: Records = field(default_factory=lambda: np.zeros(0, DEPENDENT))
    """The phrases that the verb competed for, and that went to another word."""

    @cached_property
    def verb(self) -> Ints:
        """The verb of each dependent."""
        return np.asarray(self.clauses["verb"][self.dependents["clause"]])

    @cached_property
    def sizes(self) -> Ints:
        """How many clauses each verb has."""
        return np.bincount(self.clauses["verb"], minlength=len(self.verbs))

    @cached_property
    def clauses_of(self) -> list[slice]:
        return runs(self.clauses["verb"], len(self.verbs))

    @cached_property
    def dependents_of(self) -> list[slice]:
        """This and `clauses_of` are by verb."""
        return runs(self.verb, len(self.verbs))

    @cached_property
    def in_structure(self) -> Flags:
        """The first argument in each slot of a clause. Any others are its conjuncts."""
        arguments = np.flatnonzero(self.dependents["argument"])
        clause, slot = self.dependents["clause"][arguments], self.dependents["slot"][arguments]
        found = np.zeros(len(self.dependents), bool)
        found[arguments[groups(clause, slot)[1]]] = True
        return found

    @cached_property
    def typical_lemmas(self) -> list[str]:
        """That of each word, or "" if the word says nothing of a verb."""
        return [word.lemma if is_typical(word, self.language) else "" for word in self.words]

    @cached_property
    def is_noun(self) -> Flags:
        """Whether each word is a common noun."""
        return flags(lambda word: word.is_noun, self.words)

    @cached_property
    def _starts(self) -> Ints:
        return self.dependents["clause"].searchsorted(np.arange(len(self.clauses) + 1))

    def dependents_in(self, clauses: Ints) -> tuple[Ints, Ints]:
        """The rows of some clauses' dependents, and which of the clauses each belongs to."""
        return ranges(self._starts[clauses], self._starts[clauses + 1] - self._starts[clauses])

    def cited(self, wording: int) -> str:
        """A wording as an expression has it."""
        return self.wordings[wording].removesuffix(UNFINISHED)

    def spelt(self, word: int) -> str:
        """A word as an entry shows it: "using" for the gerund of *use*."""
        lemma, kind = self.words[word]
        return self.language.gerund(lemma) if kind == "GERUND" else lemma

    def whose_use(self, test: Callable[[Use], object]) -> Flags:
        """The clauses whose use passes a test."""
        return np.asarray(flags(test, self.uses)[self.clauses["use"]])


def blank(size: int, dtype: np.dtype[np.void]) -> Records:
    """Rows that have no labels yet."""
    found = np.zeros(size, dtype)
    for name in {"structure", "expression", "sense_structure"}.intersection(dtype.names or ()):
        found[name] = NONE
    return found
