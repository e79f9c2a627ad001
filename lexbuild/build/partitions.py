"""The corpus's clauses on disk, to be read back a few verbs at a time.

They arrive in the corpus's order. Each batch is sorted by verb and written as a *run*, so that a
range of verbs is one slice of each run, and memory follows the largest partition.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import IO

import numpy as np

from lexbuild.arrays import Ints, Records
from lexbuild.clauses.table import CLAUSE, DEPENDENT, Clauses, ClauseTable, Vocabulary

_RUN = 100_000


@dataclass(frozen=True)
class _Run:
    offset: int
    verbs: Ints
    """Those that it has, in rising order."""
    clauses: Ints
    dependents: Ints
    """These two give the row at which each verb starts, and then the number of rows."""


class Partitions:
    def __init__(self, file: IO[bytes]) -> None:
        self.vocabulary = Vocabulary()
        self.verb_counts: Ints = np.zeros(0, np.int64)
        self.word_counts: Ints = np.zeros(0, np.int64)
        self._file = file
        self._runs: list[_Run] = []
        self._waiting: list[ClauseTable] = []
        self._waiting_size = 0

    def append(self, table: ClauseTable) -> None:
        """Its numbers are those of `vocabulary`."""
        self._waiting.append(table)
        self._waiting_size += len(table.clauses)
        if self._waiting_size >= _RUN:
            self.flush()

    def flush(self) -> None:
        """Call this before reading, and append nothing afterwards."""
        if not self._waiting:
            return
        table = ClauseTable.joined(self._waiting).by_verb()
        self._waiting, self._waiting_size = [], 0
        clauses, dependents = table.clauses, table.dependents
        self.verb_counts = _added(self.verb_counts, clauses["verb"], len(self.vocabulary.verbs))
        self.word_counts = _added(self.word_counts, dependents["word"], len(self.vocabulary.words))
        verbs, starts = np.unique(clauses["verb"], return_index=True)
        starts = np.append(starts, len(clauses)).astype(np.int32)
        rows = dependents["clause"].searchsorted(starts).astype(np.int32)
        self._runs.append(_Run(self._file.tell(), verbs, starts, rows))
        self._file.write(clauses.data)
        self._file.write(dependents.data)

    def sample(self, size: int) -> Clauses:
        """At most about so many clauses, spread evenly over the corpus and its verbs."""
        share = min(size / self.verb_counts.sum(), 1)
        tables = []
        for run in self._runs:
            table = self._slice(run, 0, len(run.verbs))
            tables.append(table.keep(np.diff(np.arange(len(table.clauses) + 1) * share // 1) > 0))
        return self._named(tables)

    def split(self, verbs: Sequence[int], size: int) -> Iterator[Clauses]:
        """These verbs, in rising order, in partitions of so many clauses or of one verb."""
        first = total = 0
        for number, verb in enumerate(verbs):
            total += self.verb_counts[verb]
            if number + 1 == len(verbs) or total + self.verb_counts[verbs[number + 1]] > size:
                yield self._partition(np.array(verbs[first : number + 1]))
                first, total = number + 1, 0

    def _partition(self, verbs: Ints) -> Clauses:
        ends = verbs[0], verbs[-1] + 1
        tables = (self._slice(run, *run.verbs.searchsorted(ends).tolist()) for run in self._runs)
        return self._named([t.keep(np.isin(t.clauses["verb"], verbs)) for t in tables])

    def _slice(self, run: _Run, first: int, end: int) -> ClauseTable:
        def read(offset: int, dtype: np.dtype[np.void], starts: Ints) -> Records:
            rows = np.empty(starts[end] - starts[first], dtype)
            self._file.seek(offset + int(starts[first]) * dtype.itemsize)
            self._file.readinto(rows.view(np.uint8))  # type: ignore[attr-defined]
            return rows

        clauses = read(run.offset, CLAUSE, run.clauses)
        after = run.offset + int(run.clauses[-1]) * CLAUSE.itemsize
        dependents = read(after, DEPENDENT, run.dependents)
        dependents["clause"] -= run.clauses[first]
        return ClauseTable(clauses, dependents)

    def _named(self, tables: Sequence[ClauseTable]) -> Clauses:
        return Clauses.of(ClauseTable.joined(tables), self.vocabulary, self.word_counts)


def _added(counts: Ints, numbers: Ints, size: int) -> Ints:
    return np.pad(counts, (0, size - len(counts))) + np.bincount(numbers, minlength=size)
