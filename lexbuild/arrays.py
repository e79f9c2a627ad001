"""Counting and grouping over integer arrays."""

from collections.abc import Hashable, Iterable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Records = NDArray[np.void]
Key = TypeVar("Key", bound=Hashable)


class Numbering(dict[Key, int]):
    """Numbers each key from 0, in order of first appearance."""

    def __missing__(self, key: Key) -> int:
        self[key] = number = len(self)
        return number

    def of(self, keys: Iterable[Key]) -> Ints:
        return np.fromiter(map(self.__getitem__, keys), np.int32)


class Tally:
    """Counts integer keys that arrive in batches, in memory that follows the distinct keys."""

    def __init__(self) -> None:
        self._keys: Ints = np.empty(0, np.int64)
        self._counts: Floats = np.empty(0)
        self._waiting: list[Ints] = []
        self._waiting_size = 0

    def add(self, keys: Ints) -> None:
        self._waiting.append(keys)
        self._waiting_size += len(keys)
        if self._waiting_size > max(len(self._keys), 1_000_000):
            self.totals()

    def totals(self) -> tuple[Ints, Floats]:
        """The sorted keys, and their counts."""
        weights = np.concatenate([self._counts, np.ones(self._waiting_size)])
        self._keys, index = np.unique(
            np.concatenate([self._keys, *self._waiting]), return_inverse=True
        )
        self._counts = sums(index, weights, len(self._keys))
        self._waiting, self._waiting_size = [], 0
        return self._keys, self._counts


def sums(group: Ints, weights: Floats | Flags, size: int = 0) -> Floats:
    return np.bincount(group, weights, size).astype(np.float64, copy=False)


def groups(*columns: Ints) -> tuple[Ints, Ints]:
    """Number the distinct rows in sorted order: each row's number, and each number's first row."""
    key = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        key = key * (int(column.max(initial=0)) + 1) + column
    distinct, number = np.unique(key, return_inverse=True)
    # Asking `unique` for these would make it use a stable sort, which is several times slower.
    first = np.full(len(distinct), len(key))
    np.minimum.at(first, number, np.arange(len(key)))
    return number, first


def ranges(starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """The concatenated ranges `start:start + length`, and the range that each item came from."""
    owner = np.repeat(np.arange(len(lengths)), lengths)
    return np.arange(len(owner)) + (starts - (np.cumsum(lengths) - lengths))[owner], owner


def best(group: Ints, scores: Floats) -> Ints:
    """The first index of the highest score in each run of a sorted `group`."""
    if not len(group):
        return np.empty(0, np.int64)
    starts = np.flatnonzero(np.diff(group, prepend=-1))
    top = np.repeat(np.maximum.reduceat(scores, starts), np.diff(starts, append=len(group)))
    winners = np.flatnonzero(scores == top)
    return np.compress(np.diff(group[winners], prepend=-1) != 0, winners)
