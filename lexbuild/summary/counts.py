"""Count a labelled table's uses and fillers, for all its verbs at once."""

from functools import cached_property

import numpy as np

from lexbuild.arrays import Floats, Ints, Records, groups, rows, runs, sums
from lexbuild.clauses.clause import Construction
from lexbuild.model.frames import Use
from lexbuild.model.labelled import NONE, Labelled

USE = np.dtype([(name, "i4") for name in ("verb", "use", "count")])

_KEYS = ("verb", "slot", "word", "type")
_COUNTS = ("total", "arguments", "adjuncts", "transitive", "intransitive")
FILLER = np.dtype([(name, "i4") for name in (*_KEYS, *_COUNTS)])
"""The last two count arguments in active clauses: with an object, and with no object, complement
or gap."""

_STRETCHES = 10_000


class Counts:
    """Its rows are sorted by verb."""

    def __init__(self, table: Labelled, corpus_dependents: int) -> None:
        self.table, self.corpus_dependents = table, corpus_dependents
        self._stretch = max(corpus_dependents // _STRETCHES, 1)
        clauses, dependents = table.clauses, table.dependents

        use_row, first = groups(clauses["verb"], clauses["use"])
        self.use_row = use_row
        """Each clause's row of `uses`."""
        self.uses = np.zeros(len(first), USE)
        self.uses["verb"], self.uses["use"] = clauses["verb"][first], clauses["use"][first]
        self.uses["count"] = np.bincount(use_row)

        word_row, first = groups(table.verb, dependents["slot"], dependents["word"])
        self.word_row = word_row
        """Each dependent's row of `words`."""
        self.words = self._fillers(word_row, first)
        """A row for each word in each slot of each verb."""
        self.types = self._fillers(*groups(table.verb, dependents["slot"], dependents["type"]))
        """The same for each type. Its `word` is any of that type."""

    def _fillers(self, row: Ints, first: Ints) -> Records:
        table, argument = self.table, self.table.dependents["argument"]
        transitive = table.whose_use(lambda use: use.objects and not use.passive)
        intransitive = table.whose_use(lambda u: u.bare and not (u.passive or u.gapped))
        found = np.zeros(len(first), FILLER)
        found["verb"] = table.verb[first]
        for name in _KEYS[1:]:
            found[name] = table.dependents[name][first]
        found["arguments"], found["adjuncts"] = sums(row, argument), sums(row, ~argument)
        found["total"] = found["arguments"] + found["adjuncts"]
        found["transitive"] = sums(row, argument & transitive[table.dependents["clause"]])
        found["intransitive"] = sums(row, argument & intransitive[table.dependents["clause"]])
        return found

    @cached_property
    def uses_of(self) -> list[dict[Use, int]]:
        """This and the next two are by verb."""
        found: list[dict[Use, int]] = [{} for _ in self.table.verbs]
        for verb, use, count in rows(self.uses["verb"], self.uses["use"], self.uses["count"]):
            found[verb][self.table.uses[use]] = count
        return found

    @cached_property
    def words_of(self) -> list[slice]:
        return runs(self.words["verb"], len(self.table.verbs))

    @cached_property
    def types_of(self) -> list[slice]:
        return runs(self.types["verb"], len(self.table.verbs))

    @cached_property
    def in_slot(self) -> Floats:
        """For each row of `words`, how many fillers its verb has in its slot."""
        pair = groups(self.words["verb"], self.words["slot"])[0]
        return np.asarray(sums(pair, self.words["total"])[pair])

    @cached_property
    def anywhere(self) -> Floats:
        """For each row of `words`, how many dependents its word heads with any verb."""
        return np.asarray(
            np.maximum(self.table.word_counts[self.words["word"]], self.words["total"])
        )

    @property
    def log_dice(self) -> Floats:
        """Rychlý's measure of how typical each row of `words` is of its slot."""
        return np.asarray(14 + np.log2(2 * self.words["total"] / (self.in_slot + self.anywhere)))

    def spread(self, part: Ints) -> tuple[Ints, Ints, Ints]:
        """In how many stretches of the corpus each word is an argument. One topic counts once.

        `part` says which part of the clauses each is in, if any. The result has a part, a row of
        `words` and their count, sorted.
        """
        clause = self.table.dependents["clause"]
        counted = self.table.dependents["argument"] & (part[clause] != NONE)
        clause, word = clause[counted], self.word_row[counted]
        pair, first = groups(part[clause], word)
        stretches = groups(pair, self.table.clauses["sentence"][clause] // self._stretch)[1]
        return part[clause[first]], word[first], np.bincount(pair[stretches])

    @cached_property
    def plain_spread(self) -> Ints:
        """For each row of `words`, but for participles, such as that of "eating disorders"."""
        participle = self.table.whose_use(lambda use: use.construction == Construction.PARTICIPLE)
        _, word, count = self.spread(np.where(participle, NONE, 0))
        found = np.zeros(len(self.words), np.int64)
        found[word] = count
        return found

    def typicality(self, word: Ints, spread: Ints | Floats) -> Floats:
        """Between frequency, which favours "thing", and association, which favours rare words."""
        return np.asarray(spread / self.anywhere[word] ** 0.25)
