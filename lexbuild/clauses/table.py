"""The clause table: clauses as rows of integers, with the vocabulary that they index."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.lib.recfunctions import unstructured_to_structured

from lexbuild.arrays import Flags, Ints, Numbering, Records
from lexbuild.clauses.examples import clause_awkwardness, sentence_awkwardness
from lexbuild.clauses.sentences import ReadSentence

CLAUSE = np.dtype(
    [
        ("sentence", "i8"),
        ("verb", "i4"),
        ("form", "i4"),
        ("surface", "i4"),
        ("start", "i4"),
        ("length", "i4"),
        ("awkwardness", "i4"),
    ]
)
"""`start` and `length` place the verb in its sentence's text, in characters."""

DEPENDENT = np.dtype(
    [(name, "i4") for name in ("clause", "slot", "word", "place", "start", "length")]
)
CONJUNCT = np.dtype([("dependent", "i4"), ("word", "i4")])
"""The "Tom" of "Ann and Tom". `dependent` is the row of "Ann"."""


class Word(NamedTuple):
    lemma: str
    kind: str


class Surface(NamedTuple):
    """The facts of a `Clause` that do not depend on the model."""

    tag: str
    construction: str
    passive: bool
    progressive: bool
    complement: str
    gapped: bool
    has_subject: bool
    objects: int
    to_phrase: bool


@dataclass(frozen=True)
class Vocabulary:
    verbs: Numbering[str] = field(default_factory=Numbering)
    forms: Numbering[str] = field(default_factory=Numbering)
    surfaces: Numbering[Surface] = field(default_factory=Numbering)
    slots: Numbering[str] = field(default_factory=Numbering)
    words: Numbering[Word] = field(default_factory=Numbering)


@dataclass(frozen=True)
class ClauseTable:
    """Clauses in the order of their text. Dependents and conjuncts point to rows of this table."""

    clauses: Records
    dependents: Records
    conjuncts: Records

    @classmethod
    def joined(cls, tables: Sequence["ClauseTable"]) -> "ClauseTable":
        """One or more tables that share a vocabulary, end to end."""
        dependents = np.concatenate([table.dependents for table in tables])
        conjuncts = np.concatenate([table.conjuncts for table in tables])
        sizes = np.array([(len(t.clauses), len(t.dependents), len(t.conjuncts)) for t in tables])
        firsts = sizes.cumsum(axis=0) - sizes
        dependents["clause"] += np.repeat(firsts[:, 0], sizes[:, 1])
        conjuncts["dependent"] += np.repeat(firsts[:, 1], sizes[:, 2])
        return cls(np.concatenate([table.clauses for table in tables]), dependents, conjuncts)

    @cached_property
    def verb(self) -> Ints:
        """The verb of each dependent."""
        return np.asarray(self.clauses["verb"][self.dependents["clause"]])

    def bare(self, vocabulary: Vocabulary) -> Ints:
        """1 for each clause that has neither object nor complement."""
        bare = [not (surface.objects or surface.complement) for surface in vocabulary.surfaces]
        return np.take(np.array(bare, np.intp), self.clauses["surface"])

    def keep(self, wanted: Flags) -> "ClauseTable":
        """Only the wanted clauses."""
        kept = wanted[self.dependents["clause"]]
        dependents = self.dependents[kept]
        dependents["clause"] = (np.cumsum(wanted) - 1)[dependents["clause"]]
        conjuncts = self.conjuncts[kept[self.conjuncts["dependent"]]]
        conjuncts["dependent"] = (np.cumsum(kept) - 1)[conjuncts["dependent"]]
        return ClauseTable(self.clauses[wanted], dependents, conjuncts)

    def renumber(self, old: Vocabulary, new: Vocabulary) -> None:
        """Move to another vocabulary, in place. `new` gains what it lacks."""
        clauses, dependents, words = self.clauses, self.dependents, new.words.of(old.words)
        clauses["verb"] = new.verbs.of(old.verbs)[clauses["verb"]]
        clauses["form"] = new.forms.of(old.forms)[clauses["form"]]
        clauses["surface"] = new.surfaces.of(old.surfaces)[clauses["surface"]]
        dependents["slot"] = new.slots.of(old.slots)[dependents["slot"]]
        dependents["word"] = words[dependents["word"]]
        self.conjuncts["word"] = words[self.conjuncts["word"]]


def tabulate(sentences: Sequence[ReadSentence], vocabulary: Vocabulary) -> ClauseTable:
    """A row for each clause, dependent and conjunct, in order. `sentence` indexes `sentences`."""
    # These hold records end to end, which NumPy takes in faster than tuples.
    clauses: list[int] = []
    dependents: list[int] = []
    conjuncts: list[int] = []
    clause_fields, dependent_fields = len(CLAUSE.descr), len(DEPENDENT.descr)
    slots = vocabulary.slots
    # Making a named tuple costs more than all the rest of a row, so each is made once.
    word_number = cache(lambda *word: vocabulary.words[Word(*word)])
    surface_number = cache(lambda *facts: vocabulary.surfaces[Surface(*facts)])
    for number, sentence in enumerate(sentences):
        if not sentence.clauses:
            continue
        tokens, origin = sentence.tokens, sentence.start
        awkwardness = sentence_awkwardness(sentence.text, len(tokens))
        for clause in sentence.clauses:
            row, first_dependent = (
                len(clauses) // clause_fields,
                len(dependents) // dependent_fields,
            )
            has_subject = False
            for dependent in clause.dependents:
                token = tokens[dependent.token]
                has_subject |= dependent.slot == "subj"
                slot, word = slots[dependent.slot], word_number(dependent.lemma, dependent.kind)
                dependents += (
                    row,
                    slot,
                    word,
                    dependent.place,
                    token.start - origin,
                    len(token.form),
                )
            for conjunct in clause.conjuncts:
                word = word_number(conjunct.lemma, conjunct.kind)
                conjuncts += first_dependent + conjunct.first, word
            surface = surface_number(
                clause.tag,
                clause.construction,
                clause.passive,
                clause.progressive,
                clause.complement,
                clause.gapped,
                has_subject,
                clause.objects,
                clause.to_phrase,
            )
            token = tokens[clause.token]
            clauses += (
                number,
                vocabulary.verbs[clause.verb],
                vocabulary.forms[token.form.lower()],
                surface,
                token.start - origin,
                len(token.form),
                awkwardness + clause_awkwardness(sentence, clause),
            )
    return ClauseTable(
        _records(clauses, CLAUSE), _records(dependents, DEPENDENT), _records(conjuncts, CONJUNCT)
    )


def _records(fields: list[int], dtype: np.dtype[np.void]) -> Records:
    table = np.array(fields, np.int64).reshape(-1, len(dtype.descr))
    return np.asarray(unstructured_to_structured(table, dtype))
