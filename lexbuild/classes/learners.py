"""The two ways to learn classes from features: the default, and the published one."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from lexbuild.arrays import Floats, Ints
from lexbuild.classes.table import FeatureTable
from lexbuild.model.estimates import smoothed

LEAST_USES = 10
"""A rarer verb is neither classified nor, unless a choice is forced, learnt from."""

_PRIOR_USES = 5
_MOST_DEVIATIONS = 4
_C = 0.03


class Fitted(Protocol):
    """Classes are numbered from 0. Inputs have a row for each verb."""

    def probabilities(self, inputs: Floats) -> Floats:
        """Verbs by classes."""

    def weights(self, inputs: Floats, classes: Ints) -> Floats:
        """How much each input speaks for the given class of each verb."""


@dataclass(frozen=True)
class Scale:
    """Turns counts into inputs for the regression. It knows nothing of labels."""

    usual: Floats
    mean: Floats
    deviation: Floats

    @classmethod
    def of(cls, population: FeatureTable) -> "Scale":
        weight = np.minimum(population.bases, LEAST_USES)
        usual = (weight * np.nan_to_num(population.values)).sum(0) / np.maximum(weight.sum(0), 1)
        roots = _roots(population, usual)
        return cls(usual, roots.mean(0), np.maximum(roots.std(0), 1e-6))

    def __call__(self, table: FeatureTable) -> Floats:
        scores = (_roots(table, self.usual) - self.mean) / self.deviation
        # One freak feature, such as a fixed phrase's preposition, must not outvote the rest.
        return np.clip(scores, -_MOST_DEVIATIONS, _MOST_DEVIATIONS).astype(np.float32)


def _roots(table: FeatureTable, usual: Floats) -> Floats:
    """Shares smoothed towards the usual. The square root evens out their sampling error."""
    return np.asarray(np.sqrt(smoothed(table.counts, table.bases, usual, _PRIOR_USES)))


class Regression:
    """Multinomial logistic regression, on all the features."""

    def __init__(self, inputs: Floats, classes: Ints, size: int) -> None:
        from sklearn.linear_model import LogisticRegression

        self._coefficients = np.zeros((size, inputs.shape[1]))
        self._intercepts = np.full(size, -np.inf)
        seen = np.unique(classes)
        self._intercepts[seen] = 0
        if len(seen) > 1:
            # Weighing every verb by C equals setting C, a parameter that scikit-learn is renaming.
            model = LogisticRegression(tol=1e-3, max_iter=1000)
            model.fit(inputs, classes, sample_weight=np.full(len(classes), _C))
            # For two classes, scikit-learn gives only the second's odds against the first.
            fitted = seen[-len(model.coef_) :]
            self._coefficients[fitted], self._intercepts[fitted] = model.coef_, model.intercept_

    def probabilities(self, inputs: Floats) -> Floats:
        scores = inputs @ self._coefficients.T + self._intercepts
        odds = np.exp(scores - scores.max(1, keepdims=True))
        return np.asarray(odds / odds.sum(1, keepdims=True))

    def weights(self, inputs: Floats, classes: Ints) -> Floats:
        """Each input's part in the log odds of the class against its strongest rival."""
        rivals = self.probabilities(inputs)
        rivals[np.arange(len(classes)), classes] = -1
        return np.asarray(
            inputs * (self._coefficients[classes] - self._coefficients[rivals.argmax(1)])
        )


def published_inputs(table: FeatureTable, names: tuple[str, ...] = ()) -> Floats:
    """Simple relative frequencies, by default of the published features."""
    return np.nan_to_num(
        table.values[:, [table.columns[name] for name in names or table.published]]
    )


class Tree:
    """A decision tree. As in C5.0, it splits by information gain and leaves two verbs a leaf."""

    def __init__(self, inputs: Floats, classes: Ints, size: int) -> None:
        from sklearn.tree import DecisionTreeClassifier

        self._model = DecisionTreeClassifier(
            criterion="entropy", min_samples_leaf=2, random_state=0
        ).fit(inputs, classes)
        tree = self._model.tree_
        verbs = np.zeros((tree.node_count, size))
        verbs[:, self._model.classes_] = tree.value[:, 0] * tree.n_node_samples[:, None]
        # Laplace's rule: a leaf of two verbs is not a certainty.
        self._shares: Floats = (verbs + 1) / (verbs + 1).sum(1, keepdims=True)

    def probabilities(self, inputs: Floats) -> Floats:
        leaves: Ints = self._model.apply(inputs)
        return self._shares[leaves]

    def weights(self, inputs: Floats, classes: Ints) -> Floats:
        """What each test on the way to the leaf adds to the probability of the class."""
        tree, weights = self._model.tree_, np.zeros(inputs.shape)
        reached = self._model.decision_path(inputs).toarray().astype(bool)
        for node in np.flatnonzero(tree.children_left >= 0):
            for child in (tree.children_left[node], tree.children_right[node]):
                gain = (self._shares[child] - self._shares[node])[classes]
                weights[:, tree.feature[node]] += gain * reached[:, child]
        return weights
