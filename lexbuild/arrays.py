"""Counting and grouping over integer arrays."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise, starmap
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Numbers = NDArray[Any]
Flags = NDArray[np.bool_]
Records = NDArray[np.void]
Key = TypeVar("Key", bound=Hashable)

_ROWS_AT_ONCE = 10_000


class Numbering(dict[Key, int]):
    """Numbers each key from 0, in order of first appearance."""

    def __missing__(self, key: Key) -> int:
        self[key] = number = len(self)
        return number

    @cached_property
    def listed(self) -> list[Key]:
        """The keys by their numbers. Ask for it only once there will be no more."""
        return list(self)

    def of(self, keys: Iterable[Key]) -> Ints:
        return np.fromiter(map(self.__getitem__, keys), np.int32)


def sums(group: Ints, weights: Floats | Flags, size: int = 0) -> Floats:
    return np.bincount(group, weights, size).astype(np.float64, copy=False)


def unit(rows: Floats) -> Floats:
    """Each row scaled to length 1, unless it is all zeros."""
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-30))


def association(count: Numbers, expected: Floats) -> Floats:
    """Positive mutual information, damped for pairs that are rare."""
    return np.asarray(np.log((count + 0.5) / (expected + 0.5)).clip(0), np.float32)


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


def distinct(group: Ints, values: Ints, size: int) -> Ints:
    """How many different values each of `size` groups has."""
    return np.bincount(group[groups(group, values)[1]], minlength=size)


def positions(group: Ints) -> Ints:
    """Each item's position in its run of a sorted `group`, from 0."""
    return np.arange(len(group)) - group.searchsorted(group)


def runs(group: Ints, size: int) -> list[slice]:
    """Where each of `size` groups stands in a sorted `group`."""
    return list(starmap(slice, pairwise(group.searchsorted(np.arange(size + 1)).tolist())))


def highest(group: Ints, scores: Numbers, most: int) -> Ints:
    """The indices of each group's `most` highest scores, by group and then from the highest."""
    order = np.lexsort((-scores, group))
    return np.asarray(order[positions(group[order]) < most])


def flags(test: Callable[[Key], object], keys: Sequence[Key]) -> Flags:
    """Whether each key passes a test. Index the result by the keys' numbers."""
    return np.fromiter(map(bool, map(test, keys)), bool, len(keys))


def rows(*columns: Numbers) -> Iterator[Any]:
    """Tuples of plain numbers, without making them all at once."""
    for at in range(0, len(columns[0]), _ROWS_AT_ONCE):
        yield from zip(*(x[at : at + _ROWS_AT_ONCE].tolist() for x in columns), strict=True)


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
