"""A corpus's clause table on disk, with the vocabulary that it indexes."""

from collections.abc import Iterator
from typing import IO

import numpy as np

from lexbuild.clauses.table import ClauseTable, Vocabulary


class Shards:
    """Parts of the table in one scratch file. Each pass over them holds one in memory."""

    _SIZE = 100_000

    def __init__(self, file: IO[bytes]) -> None:
        self.vocabulary = Vocabulary()
        self._file = file
        self._written = 0
        self._waiting: list[ClauseTable] = []
        self._waiting_size = 0

    def append(self, shard: ClauseTable) -> None:
        self._waiting.append(shard)
        self._waiting_size += len(shard.clauses)
        if self._waiting_size >= self._SIZE:
            self._flush()

    def _flush(self) -> None:
        if self._waiting:
            table = ClauseTable.joined(self._waiting)
            for records in (table.clauses, table.dependents, table.conjuncts):
                np.save(self._file, records)
            self._written += 1
            self._waiting, self._waiting_size = [], 0

    def __iter__(self) -> Iterator[ClauseTable]:
        self._flush()
        self._file.seek(0)
        for _ in range(self._written):
            yield ClauseTable(np.load(self._file), np.load(self._file), np.load(self._file))
