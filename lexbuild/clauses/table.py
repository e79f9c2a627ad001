"""The clause table: clauses as rows of integers, with the vocabulary that they index."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import compress

import numpy as np

from lexbuild.arrays import Flags, Ints, Key, Numbering, Records, ranges
from lexbuild.clauses.clause import Surface, Word
from lexbuild.clauses.examples import clause_awkwardness, sentence_awkwardness
from lexbuild.clauses.sentences import ReadSentence
from lexbuild.clauses.wordings import wording
from lexbuild.language import Language
from lexbuild.tokens import length_in

VECTOR_BYTES = 48
"""A tagger's shorter vector is filled out with zeros, and a longer one is cut."""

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
        ("mood", "i4"),
        ("idiom", "i4"),
        ("tagged_sense", "i4"),
        ("confidence", "i1"),
        ("vector", f"S{VECTOR_BYTES}"),
    ]
)
"""`start` and `length` place the verb in its sentence's text, in characters.

`document` is 0 until a build has numbered the documents. `confidence` is a percentage.
"""

DEPENDENT = np.dtype(
    [(name, "i4") for name in ("clause", "slot", "word", "place", "start", "length", "wording")]
    + [("tagged_type", "i2"), ("tagged_argument", "i1")]
)
"""The last two are the tagger's `Prior`. The second indexes `CHANCES`."""

CHANCES = (*(percent / 100 for percent in range(101)), None)


@dataclass(frozen=True)
class Vocabulary:
    verbs: Numbering[str] = field(default_factory=Numbering)
    forms: Numbering[str] = field(default_factory=Numbering)
    surfaces: Numbering[Surface] = field(default_factory=Numbering)
    slots: Numbering[str] = field(default_factory=Numbering)
    words: Numbering[Word] = field(default_factory=Numbering)
    wordings: Numbering[str] = field(default_factory=Numbering)
    moods: Numbering[str] = field(default_factory=Numbering)
    idioms: Numbering[str] = field(default_factory=Numbering)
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
        dependents["tagged_type"] = new.types.of(old.types)[dependents["tagged_type"]]
        clauses["mood"] = new.moods.of(old.moods)[clauses["mood"]]
        clauses["idiom"] = new.idioms.of(old.idioms)[clauses["idiom"]]
        clauses["tagged_sense"] = new.senses.of(old.senses)[clauses["tagged_sense"]]


@dataclass(frozen=True)
class Clauses:
    """Some of a corpus's clauses, with all that their numbers stand for."""

    table: ClauseTable
    verbs: Sequence[str]
    forms: Sequence[str]
    surfaces: Sequence[Surface]
    slots: Sequence[str]
    words: Sequence[Word]
    wordings: Sequence[str]
    moods: Sequence[str]
    idioms: Sequence[str]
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
        senses, _ = own(table.clauses, "tagged_sense", corpus.senses.listed)
        return cls(
            table,
            verbs,
            forms,
            corpus.surfaces.listed,
            corpus.slots.listed,
            words,
            wordings,
            corpus.moods.listed,
            corpus.idioms.listed,
            corpus.types.listed,
            senses,
            verb_numbers,
            word_numbers,
            word_counts[word_numbers],
        )

    @classmethod
    def read(cls, sentences: Sequence[ReadSentence], language: Language) -> "Clauses":
        """Of a text that is no part of the corpus."""
        vocabulary = Vocabulary()
        table = tabulate(sentences, vocabulary, language)
        return cls.of(table, vocabulary, np.zeros(len(vocabulary.words), np.int64))

    def only(self, wanted: Flags) -> "Clauses":
        """Those of the wanted verbs."""
        table = self.table.keep(wanted[self.table.clauses["verb"]])
        table.clauses["verb"] = (wanted.cumsum() - 1)[table.clauses["verb"]]
        verbs = list(compress(self.verbs, wanted))
        table = ClauseTable(table.clauses, table.dependents)
        return replace(self, table=table, verbs=verbs, verb_numbers=self.verb_numbers[wanted])

    @property
    def bare(self) -> Ints:
        """1 for each clause that has neither object nor complement."""
        bare = np.array([surface.bare for surface in self.surfaces], np.intp)
        return np.take(bare, self.table.clauses["surface"])


def tabulate(
    sentences: Sequence[ReadSentence], vocabulary: Vocabulary, language: Language
) -> ClauseTable:
    """A row for each clause and candidate, in order. `sentence` indexes `sentences`."""
    clauses: list[tuple[object, ...]] = []
    dependents: list[tuple[int, ...]] = []
    # Making a named tuple costs more than all the rest of a row, so each is made once.
    word_number = cache(lambda *word: vocabulary.words[Word(*word)])
    surface_number = cache(lambda *facts: vocabulary.surfaces[Surface(*facts)])
    for number, sentence in enumerate(sentences):
        if not sentence.clauses:
            continue
        tokens, text = sentence.tokens, sentence.segment.text
        awkwardness = sentence_awkwardness(sentence, language)
        for clause in sentence.clauses:
            has_subject = False
            for dependent in clause.candidates:
                at, chance = dependent.token, dependent.prior.argument
                has_subject |= dependent.slot == "subj"
                dependents.append(
                    (
                        len(clauses),
                        vocabulary.slots[dependent.slot],
                        word_number(dependent.lemma, dependent.kind),
                        dependent.place,
                        tokens[at].start - sentence.start,
                        length_in(text, tokens, at),
                        vocabulary.wordings[wording(sentence, dependent, language)],
                        vocabulary.types[dependent.prior.type],
                        len(CHANCES) - 1 if chance is None else round(100 * chance),
                    )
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
            verb = tokens[clause.token]
            clauses.append(
                (
                    number,
                    vocabulary.verbs[clause.verb],
                    vocabulary.forms[verb.form.lower()],
                    surface,
                    verb.start - sentence.start,
                    length_in(text, tokens, clause.token),
                    awkwardness + clause_awkwardness(sentence, clause),
                    0,
                    vocabulary.moods[clause.mood],
                    vocabulary.idioms[clause.idiom],
                    vocabulary.senses[clause.hints.sense],
                    round(100 * clause.hints.confidence),
                    clause.hints.vector,
                )
            )
    return ClauseTable(np.array(clauses, CLAUSE), np.array(dependents, DEPENDENT))
