"""The clause table: clauses as rows of integers, with the vocabulary that they index."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

import numpy as np
from numpy.lib.recfunctions import unstructured_to_structured

from lexbuild.arrays import Flags, Ints, Key, Numbering, Records, ranges
from lexbuild.clauses.clause import Surface, Word
from lexbuild.clauses.english.articles import article_of
from lexbuild.clauses.examples import clause_awkwardness, sentence_awkwardness
from lexbuild.clauses.sentences import ReadSentence
from lexbuild.clauses.wordings import Wording, as_written
from lexbuild.tokens import length_in

CLAUSE = np.dtype(
    [
        ("sentence", "i8"),
        ("verb", "i4"),
        ("form", "i4"),
        ("surface", "i4"),
        ("start", "i4"),
        ("length", "i4"),
        ("awkwardness", "i4"),
        ("document", "i4"),
        ("sense", "i4"),
        ("confidence", "i1"),
    ]
)
"""`start` and `length` place the verb in its sentence's text, in characters.

`document` is 0 until a build has numbered the documents. `confidence` is a percentage.
"""

DEPENDENT = np.dtype(
    [(name, "i4") for name in ("clause", "slot", "word", "place", "start", "length", "wording")]
    + [("type", "i2"), ("argument", "i1")]
)
"""`type` and `argument` are the tagger's `Prior`. The second indexes `CHANCES`."""

CHANCES = (*(percent / 100 for percent in range(101)), None)


@dataclass(frozen=True)
class Vocabulary:
    verbs: Numbering[str] = field(default_factory=Numbering)
    forms: Numbering[str] = field(default_factory=Numbering)
    surfaces: Numbering[Surface] = field(default_factory=Numbering)
    slots: Numbering[str] = field(default_factory=Numbering)
    words: Numbering[Word] = field(default_factory=Numbering)
    wordings: Numbering[Wording] = field(default_factory=Numbering)
    types: Numbering[str] = field(default_factory=Numbering)
    senses: Numbering[str] = field(default_factory=Numbering)
    """These two are the tagger's, and have "" for none."""


@dataclass(frozen=True)
class ClauseTable:
    """A dependent's `clause` is a row of this table. A clause's dependents stand together."""

    clauses: Records
    dependents: Records

    @classmethod
    def joined(cls, tables: Sequence["ClauseTable"]) -> "ClauseTable":
        """One or more tables that share a vocabulary, end to end."""
        dependents = np.concatenate([table.dependents for table in tables])
        clauses, sizes = np.array([(len(t.clauses), len(t.dependents)) for t in tables]).T
        dependents["clause"] += np.repeat(clauses.cumsum() - clauses, sizes)
        return cls(np.concatenate([table.clauses for table in tables]), dependents)

    @cached_property
    def verb(self) -> Ints:
        """The verb of each dependent."""
        return np.asarray(self.clauses["verb"][self.dependents["clause"]])

    def keep(self, wanted: Flags) -> "ClauseTable":
        """Only the wanted clauses."""
        return self if wanted.all() else self._take(np.flatnonzero(wanted))

    def in_order(self, key: Ints) -> "ClauseTable":
        """Sorted by a number for each clause. Equals keep their order."""
        return self._take(np.argsort(key, kind="stable"))

    def _take(self, rows: Ints) -> "ClauseTable":
        sizes = np.bincount(self.dependents["clause"], minlength=len(self.clauses))
        taken, clause = ranges((sizes.cumsum() - sizes)[rows], sizes[rows])
        dependents = self.dependents.take(taken)
        dependents["clause"] = clause
        return ClauseTable(self.clauses.take(rows), dependents)

    def renumber(self, old: Vocabulary, new: Vocabulary) -> None:
        """Move to another vocabulary, in place. `new` gains what it lacks."""
        clauses, dependents = self.clauses, self.dependents
        clauses["verb"] = new.verbs.of(old.verbs)[clauses["verb"]]
        clauses["form"] = new.forms.of(old.forms)[clauses["form"]]
        clauses["surface"] = new.surfaces.of(old.surfaces)[clauses["surface"]]
        dependents["slot"] = new.slots.of(old.slots)[dependents["slot"]]
        dependents["word"] = new.words.of(old.words)[dependents["word"]]
        dependents["wording"] = new.wordings.of(old.wordings)[dependents["wording"]]
        dependents["type"] = new.types.of(old.types)[dependents["type"]]
        clauses["sense"] = new.senses.of(old.senses)[clauses["sense"]]


@dataclass(frozen=True)
class Clauses:
    """Some of a corpus's clauses, with all that their numbers stand for."""

    table: ClauseTable
    verbs: Sequence[str]
    forms: Sequence[str]
    surfaces: Sequence[Surface]
    slots: Sequence[str]
    words: Sequence[Word]
    wordings: Sequence[Wording]
    types: Sequence[str]
    senses: Sequence[str]
    verb_numbers: Ints
    word_numbers: Ints
    """These two are the numbers that `verbs` and `words` have in the corpus's vocabulary."""
    word_counts: Ints
    """How many dependents each word heads in the whole corpus."""

    @classmethod
    def of(cls, table: ClauseTable, corpus: Vocabulary, word_counts: Ints) -> "Clauses":
        """Renumbers the table in place, so as to need only its own verbs, forms and words."""

        def own(rows: Records, column: str, every: Sequence[Key]) -> tuple[list[Key], Ints]:
            used = np.bincount(rows[column]) > 0
            rows[column] = (used.cumsum() - 1)[rows[column]]
            numbers = np.flatnonzero(used)
            return list(map(every.__getitem__, numbers.tolist())), numbers

        verbs, verb_numbers = own(table.clauses, "verb", corpus.verbs.listed)
        forms, _ = own(table.clauses, "form", corpus.forms.listed)
        words, word_numbers = own(table.dependents, "word", corpus.words.listed)
        wordings, _ = own(table.dependents, "wording", corpus.wordings.listed)
        names = verbs, forms, corpus.surfaces.listed, corpus.slots.listed, words, wordings
        senses, _ = own(table.clauses, "sense", corpus.senses.listed)
        hinted = corpus.types.listed, senses
        return cls(table, *names, *hinted, verb_numbers, word_numbers, word_counts[word_numbers])

    @property
    def bare(self) -> Ints:
        """1 for each clause that has neither object nor complement."""
        bare = np.array([surface.bare for surface in self.surfaces], np.intp)
        return np.take(bare, self.table.clauses["surface"])


def tabulate(
    sentences: Sequence[ReadSentence], vocabulary: Vocabulary, english: bool = True
) -> ClauseTable:
    """A row for each clause and candidate, in order. `sentence` indexes `sentences`."""
    # These hold records end to end, which NumPy takes in faster than tuples.
    clauses: list[int] = []
    dependents: list[int] = []
    clause_fields, slots, wordings = len(CLAUSE.descr), vocabulary.slots, vocabulary.wordings
    # Making a named tuple costs more than all the rest of a row, so each is made once.
    word_number = cache(lambda *word: vocabulary.words[Word(*word)])
    surface_number = cache(lambda *facts: vocabulary.surfaces[Surface(*facts)])
    for number, sentence in enumerate(sentences):
        if not sentence.clauses:
            continue
        tokens, origin = sentence.tokens, sentence.start
        awkwardness = sentence_awkwardness(sentence, english)
        for clause in sentence.clauses:
            row, has_subject = len(clauses) // clause_fields, False
            for dependent in clause.candidates:
                token = tokens[dependent.token]
                has_subject |= dependent.slot == "subj"
                slot, word = slots[dependent.slot], word_number(dependent.lemma, dependent.kind)
                wording: Wording = 0
                if dependent.kind[:4] == "noun":
                    at = dependent.token
                    wording = article_of(tokens, at) if english else as_written(sentence, at)
                dependents += (
                    row,
                    slot,
                    word,
                    dependent.place,
                    token.start - origin,
                    length_in(sentence.segment.text, tokens, dependent.token),
                    wordings[wording],
                    vocabulary.types[dependent.prior.type],
                    _chance_number(dependent.prior.argument),
                )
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
                clause.plain,
            )
            token = tokens[clause.token]
            clauses += (
                number,
                vocabulary.verbs[clause.verb],
                vocabulary.forms[token.form.lower()],
                surface,
                token.start - origin,
                length_in(sentence.segment.text, tokens, clause.token),
                awkwardness + clause_awkwardness(sentence, clause),
                0,
                vocabulary.senses[clause.sense],
                round(100 * clause.confidence),
            )
    return ClauseTable(_records(clauses, CLAUSE), _records(dependents, DEPENDENT))


def _chance_number(chance: float | None) -> int:
    return len(CHANCES) - 1 if chance is None else round(100 * chance)


def _records(fields: list[int], dtype: np.dtype[np.void]) -> Records:
    table = np.array(fields, np.int64).reshape(-1, len(dtype.descr))
    return np.asarray(unstructured_to_structured(table, dtype))
