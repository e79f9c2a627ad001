"""Find each verb's most similar verbs, by the words in their slots and by their features."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lexbuild.arrays import Floats, Ints, Numbering
from lexbuild.classes.counting import FeatureTable
from lexbuild.classes.learners import LEAST_USES, Scale
from lexbuild.store import counts
from lexbuild.store.connection import Store

_TOP = 10
_MOST_VERBS = 8000
_LEAST_SIMILARITY = 0.1
# Words tell *eat* from *read*; features help rare verbs, which share few words with any other.
_WEIGHT_OF_WORDS = 0.75
_ROWS_AT_ONCE = 256


@dataclass(frozen=True)
class Neighbours:
    """The columns of the table `similarities`."""

    verb_id: Ints
    rank: Ints
    similar_id: Ints
    similarity: Floats


def find_neighbours(store: Store, table: FeatureTable) -> Neighbours | None:
    """None if fewer than two verbs are common enough to compare."""
    entries = [e for e in counts.entries(store) if e.uses >= LEAST_USES and not e.doubtful]
    entries = sorted(entries, key=lambda entry: (-entry.uses, entry.lemma))[:_MOST_VERBS]
    if len(entries) < 2:
        return None
    ids, table = np.array([entry.id for entry in entries]), table.of([e.lemma for e in entries])
    features = Scale.of(table)(table)
    features /= np.maximum(np.linalg.norm(features, axis=1, keepdims=True), 1e-9)
    words = _associations(_fillers(store, ids))
    by_word, nearest, cosines = words.T.tocsr(), [], []
    for start in range(0, len(ids), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        block = _WEIGHT_OF_WORDS * (words[rows] @ by_word).toarray()
        block += (1 - _WEIGHT_OF_WORDS) * features[rows] @ features.T
        np.fill_diagonal(block[:, rows], -1)
        top = np.argpartition(-block, min(_TOP, len(ids) - 1))[:, :_TOP]
        order = np.lexsort((top, -np.take_along_axis(block, top, 1)))
        nearest.append(np.take_along_axis(top, order, 1))
        cosines.append(np.take_along_axis(block, nearest[-1], 1).round(3))
    other, similarity = np.concatenate(nearest), np.concatenate(cosines)
    verb, rank = np.nonzero(similarity >= _LEAST_SIMILARITY)
    return Neighbours(ids[verb], rank + 1, ids[other[verb, rank]], similarity[verb, rank])


def _fillers(store: Store, ids: Ints) -> sparse.csr_array:
    """Counts: verbs by those (slot, word) pairs that two verbs or more have."""
    rows, names = {verb_id: row for row, verb_id in enumerate(ids.tolist())}, Numbering[str]()
    slots = [(n, rows[verb], names[name]) for n, verb, name in counts.slots(store) if verb in rows]
    slot_ids, slot_rows, slot_names = np.array(sorted(slots), np.int64).reshape(-1, 3).T
    batches = [np.zeros((3, 0), np.int64)]
    for lists in counts.collocations(store):
        slot_id, word, count = (np.fromstring(numbers, np.int64, sep=",") for numbers in lists)
        kept = np.isin(slot_id, slot_ids)
        slot = slot_ids.searchsorted(slot_id[kept])
        pair = word[kept] * len(names) + slot_names[slot]
        batches.append(np.stack([slot_rows[slot], pair, count[kept]]))
    row, pair, count = np.concatenate(batches, axis=1)
    _, column, verbs = np.unique(pair, return_inverse=True, return_counts=True)
    seen = sparse.csr_array((count.astype(np.float32), (row, column)), (len(ids), len(verbs)))
    return seen[:, verbs > 1]


def _associations(seen: sparse.csr_array) -> sparse.csr_array:
    """Rows of length 1, of positive mutual information, damped for pairs that are rare."""
    cells = seen.tocoo()
    expected = seen.sum(1)[cells.row] * seen.sum(0)[cells.col] / max(seen.sum(), 1)
    cells.data = np.maximum(np.log((cells.data + 0.5) / (expected + 0.5)), 0)
    cells.eliminate_zeros()
    cells.data /= np.sqrt(np.bincount(cells.row, cells.data**2))[cells.row]
    return cells.tocsr()
