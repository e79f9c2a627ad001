"""The corpus's clauses on disk, to be read back a few verbs at a time.

They arrive in the corpus's order. Each batch is sorted by verb and written as a *run*, so that a
range of verbs is one slice of each run, and memory follows the largest partition. The verbs of a
*family*, such as *give* and *give up*, stay together.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import IO

import numpy as np

from lexbuild.arrays import Ints, Numbering, Records
from lexbuild.clauses.table import CLAUSE, DEPENDENT, Clauses, ClauseTable, Vocabulary
from lexbuild.language import Language

_RUN = 100_000
_SMALLEST, _LARGEST = 5_000, 30_000
_A_VERB = 8
"""An entry takes as long as so many clauses do, and the last partitions have thousands."""


@dataclass(frozen=True)
class _Run:
    offset: int
    families: Ints
    """Those that it has, in rising order."""
    clauses: Ints
    dependents: Ints
    """These two give the row at which each family starts, and then the number of rows."""


class Partitions:
    def __init__(self, file: IO[bytes], language: Language, verbs: Sequence[str]) -> None:
        """If `verbs` are given, only their families are to be read back."""
        self.vocabulary = Vocabulary()
        self.word_counts: Ints = np.zeros(0, np.int64)
        self._family = language.family
        self._wanted = set(map(language.family, verbs))
        self._families, self._family_of = Numbering[str](), list[int]()
        self._sizes: Ints = np.zeros(0, np.int64)
        self._file = file
        self._runs: list[_Run] = []
        self._waiting: list[ClauseTable] = []
        self._waiting_size = 0

    def is_wanted(self, verb: str) -> bool:
        return not self._wanted or self._family(verb) in self._wanted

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
        new = islice(self.vocabulary.verbs, len(self._family_of), None)
        self._family_of += [self._families[self._family(verb)] for verb in new]
        family_of, table = np.array(self._family_of, np.int32), ClauseTable.joined(self._waiting)
        table = table.in_order(family_of[table.clauses["verb"]])
        self._waiting, self._waiting_size = [], 0
        clauses, dependents = table.clauses, table.dependents
        self._sizes = _added(self._sizes, family_of[clauses["verb"]], len(self._families))
        self.word_counts = _added(self.word_counts, dependents["word"], len(self.vocabulary.words))
        families, starts = np.unique(family_of[clauses["verb"]], return_index=True)
        starts = np.append(starts, len(clauses)).astype(np.int32)
        rows = dependents["clause"].searchsorted(starts).astype(np.int32)
        self._runs.append(_Run(self._file.tell(), families, starts, rows))
        self._file.write(clauses.data)
        self._file.write(dependents.data)

    def sample(self, size: int) -> Clauses:
        """At most about so many clauses, spread evenly over the corpus and its verbs."""
        share = min(size / self._sizes.sum(), 1)
        tables = []
        for run in self._runs:
            table = self._slice(run, 0, len(run.families))
            tables.append(table.keep(np.diff(np.arange(len(table.clauses) + 1) * share // 1) > 0))
        return self._named(tables)

    def split(self, parts: int) -> Iterator[Clauses]:
        """About so many partitions, within bounds of size unless one family is larger."""
        is_wanted = [not self._wanted or name in self._wanted for name in self._families]
        sizes = np.where(is_wanted, self._sizes, 0)
        sizes += _A_VERB * (sizes > 0)
        wanted, size = np.flatnonzero(sizes), min(max(sizes.sum() // parts, _SMALLEST), _LARGEST)
        first = total = 0
        for number, own in enumerate(sizes[wanted].tolist(), 1):
            total += own
            if number == len(wanted) or total + sizes[wanted[number]] > size:
                yield self._partition(wanted[first:number])
                first, total = number, 0

    def _partition(self, families: Ints) -> Clauses:
        ends, wanted = (families[0], families[-1] + 1), np.isin(self._family_of, families)
        tables = (self._slice(run, *run.families.searchsorted(ends).tolist()) for run in self._runs)
        return self._named([table.keep(wanted[table.clauses["verb"]]) for table in tables])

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
