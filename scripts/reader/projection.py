"""Project a verb's contextual vector so that its senses lie apart."""

from collections.abc import Sequence

import numpy as np
from scipy import linalg

from scripts.reader.examples import Floats

_SHRINKAGE = 0.5
"""How far the spread within senses is moved towards a sphere, since few senses have many uses."""
_MOST_USES = 40
"""No sense weighs more than so many uses, so that a few common verbs do not decide."""


def group_means(vectors: Floats, groups: Sequence[str]) -> tuple[Floats, Floats]:
    """For each vector, the mean and the size of its group."""
    _, group, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    sums = np.zeros((len(sizes), vectors.shape[1]), np.float32)
    np.add.at(sums, group, vectors)
    own_sizes = sizes[group].astype(np.float32)
    return np.asarray(sums[group] / own_sizes[:, None], np.float32), own_sizes


def fit(vectors: Floats, verbs: Sequence[str], senses: Sequence[str], size: int) -> Floats:
    """Fisher's discriminants, the strongest first, with each verb's own mean taken out.

    They keep what differs between a verb's senses, and drop what varies within one sense.
    """
    of_sense, uses = group_means(vectors, senses)
    of_verb, _ = group_means(vectors, verbs)
    weights = np.sqrt(np.minimum(1, _MOST_USES / uses))[:, None]
    within, between = weights * (vectors - of_sense), weights * (of_sense - of_verb)
    spread = within.T @ within / (weights[uses > 1] ** 2).sum()
    sphere = np.eye(len(spread)) * spread.trace() / len(spread)
    _, axes = linalg.eigh(between.T @ between, (1 - _SHRINKAGE) * spread + _SHRINKAGE * sphere)
    return np.ascontiguousarray(axes[:, ::-1][:, :size], np.float32)
