"""Find each verb's most similar verbs, by the words in their slots and by their features."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from lexbuild.arrays import Ints, association, highest, runs, unit
from lexbuild.classes.learners import Scale
from lexbuild.classes.table import FeatureTable
from lexbuild.summary.counts import Counts

MOST_VERBS = 8000
_MOST_CONTEXTS = 500
"""Of each verb. Its rarer ones add little, and would make memory follow the corpus."""
_TOP = 10
_LEAST_SIMILARITY = 0.1
# Words tell *eat* from *read*; features help rare verbs, which share few words with any other.
_WEIGHT_OF_WORDS = 0.75
_ROWS_AT_ONCE = 256


class Neighbour(NamedTuple):
    verb: str
    rank: int
    similar: str
    similarity: float


def contexts(counts: Counts) -> list[Ints]:
    """Two rows for each verb: a number for its commonest (slot, word) pairs, and counts."""
    table = counts.table
    commonest = counts.words[highest(counts.words["verb"], counts.words["total"], _MOST_CONTEXTS)]
    slots = _checksums(table.slots)[commonest["slot"]]
    words = _checksums([" ".join(word) for word in table.words])[commonest["word"]]
    found = np.stack([slots ^ words, commonest["total"].astype(np.uint32)])
    return [found[:, own] for own in runs(commonest["verb"], len(table.verbs))]


def _checksums(names: Sequence[str]) -> Ints:
    return np.array([crc32(name.encode(errors="replace")) for name in names], np.uint32)


def find_neighbours(table: FeatureTable, seen: Sequence[Ints]) -> Iterator[Neighbour]:
    """Among the verbs of the table, given the `contexts` of each."""
    verbs = table.verbs
    if len(verbs) < 2:
        return
    features = unit(Scale.of(table)(table))
    words = _associations(seen)
    by_word = words.T.tocsr()
    for start in range(0, len(verbs), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        block = _WEIGHT_OF_WORDS * (words[rows] @ by_word).toarray()
        block += (1 - _WEIGHT_OF_WORDS) * features[rows] @ features.T
        np.fill_diagonal(block[:, rows], -1)
        top = np.argpartition(-block, min(_TOP, len(verbs) - 1))[:, :_TOP]
        nearest = np.take_along_axis(top, np.lexsort((top, -np.take_along_axis(block, top, 1))), 1)
        cosines = np.take_along_axis(block, nearest, 1).tolist()
        for verb, others, values in zip(verbs[rows], nearest.tolist(), cosines, strict=True):
            for rank, (other, cosine) in enumerate(zip(others, values, strict=True), 1):
                if cosine >= _LEAST_SIMILARITY:
                    yield Neighbour(verb, rank, verbs[other], round(cosine, 3))


def _associations(seen: Sequence[Ints]) -> Any:
    """Sparse rows of length 1: each verb's association with the pairs that verbs share."""
    from scipy import sparse

    number, count = np.concatenate(seen, axis=1)
    row = np.repeat(np.arange(len(seen), dtype=np.int32), [each.shape[1] for each in seen])
    _, column, verbs = np.unique(number, return_inverse=True, return_counts=True)
    shared = verbs[column] > 1
    row, column, count = row[shared], column[shared], count[shared]
    expected = (
        np.bincount(row, count)[row] * np.bincount(column, count)[column] / max(count.sum(), 1)
    )
    strength = association(count, expected)
    positive = strength > 0
    row, column, strength = row[positive], column[positive], strength[positive]
    strength /= np.sqrt(np.bincount(row, strength**2))[row]
    return sparse.csr_array((strength, (row, column)), (len(seen), len(verbs)))
