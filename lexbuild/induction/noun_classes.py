"""Group the nouns that fill the same slots of the same verbs.

Ward's clustering of the commonest nouns starts a mixture, in which each noun is judged by its
slots' other nouns. So a class that holds together only by chance loses its members.
"""

from typing import Any

import numpy as np

from lexbuild.arrays import Flags, Floats, Ints, association, sums
from lexbuild.model.collocations import Collocations

# These three bound time and memory, whatever the size of the corpus.
_MOST_CLASSES, _MOST_NOUNS, _MOST_CLUSTERED = 50, 8000, 1500
_LEAST_SLOTS, _LEAST_MEMBERS = 4, 4
_ITERATIONS = 8
_PRIOR = 20.0
# "In" says the same of a noun with every verb, so a slot's own evidence counts for less.
_OF_SLOT = 0.5
# A noun's uses are not independent. Their evidence is divided by this power of their number.
_DAMPING = 0.25
# A member is this sure of its class, and its uses favour the class by the same odds.
_ODDS = 4.0


def find_classes(c: Collocations, nouns: Flags) -> list[Ints]:
    """The members of each class. Most nouns of a small corpus are in none."""
    from scipy import sparse

    rows = nouns[c.word]
    rows &= (sums(c.verb_slot, rows) > 1)[c.verb_slot]
    slots = sums(c.word, rows, len(nouns))
    words = np.argsort(-slots, kind="stable")[:_MOST_NOUNS]
    words = words[slots[words] >= _LEAST_SLOTS]
    if len(words) < 2 * _LEAST_MEMBERS:
        return []
    cells = np.sqrt(c.count[rows], dtype=np.float32), (c.word[rows], c.verb_slot[rows])
    weights = sparse.csr_array(cells, (len(nouns), len(c.pairs)))[words].tocoo()
    size = min(round(len(words) ** 0.5), _MOST_CLASSES)
    chance, evidence = _mixture(weights, c.slot[c.pairs], _start(weights, size))
    sure = (chance > _ODDS / (1 + _ODDS)) & (evidence > np.log(_ODDS))
    return [words[members] for members in sure.T if members.sum() >= _LEAST_MEMBERS]


def _start(weights: Any, size: int) -> Floats:
    """Nouns by classes, from a matrix of nouns by verbs' slots with the commonest nouns first."""
    from scipy import sparse
    from scipy.cluster.hierarchy import fcluster, ward
    from scipy.spatial.distance import squareform

    word, pair, weight = weights.row, weights.col, weights.data
    expected = sums(word, weight)[word] * sums(pair, weight)[pair] / weight.sum()
    strength = association(weight, expected)
    strength /= np.sqrt(sums(word, strength**2) + 1e-9)[word]
    vectors = sparse.csr_array((strength, (word, pair)), weights.shape)[:_MOST_CLUSTERED]
    cosines = squareform((vectors @ vectors.T).toarray(), checks=False)
    labels = fcluster(ward(np.sqrt((2 - 2 * cosines).clip(0))), size, "maxclust")
    chance = np.full((weights.shape[0], size), 1 / size, np.float32)
    chance[: len(labels)] = np.eye(size)[labels - 1]
    return chance


def _mixture(weights: Any, slot: Ints, chance: Floats) -> tuple[Floats, Floats]:
    """Nouns by classes: P(class | noun), and the log of what the noun's uses multiply its odds by.

    That is the damped sum, over its uses, of log P(class | verb, slot) / P(class).
    """
    from scipy import sparse
    from scipy.special import softmax

    word, pair, weight = weights.row, weights.col, weights.data
    of_cells = sparse.csr_array((weight, (word, np.arange(len(word)))))
    of_slots = sparse.csr_array((weight, (word, slot[pair])), (len(chance), slot.max() + 1))
    damping = np.bincount(word)[:, None] ** _DAMPING
    others = of_cells @ np.log(sums(pair, weight)[pair] - weight + _PRIOR)
    for _ in range(_ITERATIONS):
        in_slot = of_slots.T @ chance
        overall = (in_slot.sum(0) + 1e-3) / in_slot.sum()
        usual = (in_slot + _PRIOR * overall) / (in_slot.sum(1, keepdims=True) + _PRIOR)
        seen = chance[word]  # The largest array, so it is changed in place.
        seen *= -weight[:, None]
        seen += (weights.T @ chance + _PRIOR * usual[slot])[pair]
        logs = of_cells @ np.log(seen.clip(1e-6, out=seen), out=seen) - others[:, None]
        by_verb, by_slot = logs - of_slots @ np.log(usual), of_slots @ np.log(usual / overall)
        evidence = (by_verb + _OF_SLOT * by_slot) / damping
        chance = softmax(np.log(overall) + evidence, axis=1).astype(np.float32)
    return chance, evidence
