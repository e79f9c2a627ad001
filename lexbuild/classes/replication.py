"""Repeat Merlo and Stevenson's experiments on a lexicon's own counts."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import sklearn
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.optimize import linear_sum_assignment

from lexbuild.arrays import Floats
from lexbuild.classes import published
from lexbuild.classes.classifier import FOLDS, LEAST_MEMBERS, Training, stratified_folds
from lexbuild.classes.labels import built_in_labels
from lexbuild.classes.learners import LEAST_USES, Tree, published_inputs
from lexbuild.classes.names import PUBLISHED_FEATURES
from lexbuild.classes.table import FeatureTable
from lexbuild.errors import InputError

REPEATS = 50
PSYCH_FEATURES = (*PUBLISHED_FEATURES, "PROG", "VOL")
_PSYCH = "psych-state"
_PSYCH_VERBS = 20


@dataclass(frozen=True)
class ClassMeans:
    name: str
    verbs: int
    means: tuple[float, ...]
    """Of the published features, in the order of the first trial's."""
    journal: tuple[float, ...] | None


@dataclass(frozen=True)
class Trial:
    """A decision tree on some features, under repeated 10-fold cross-validation."""

    features: tuple[str, ...]
    accuracy: float
    standard_error: float
    """From the number of verbs. Repeating the folds does not reduce it."""
    f: tuple[float, ...]
    """For each class."""
    confusions: tuple[tuple[float, ...], ...]
    """Actual classes by assigned ones: verbs in an average repeat."""


@dataclass(frozen=True)
class Experiment:
    classes: tuple[str, ...]
    verbs: int
    baseline: float
    """The accuracy of always naming the largest class."""
    trials: tuple[Trial, ...]


@dataclass(frozen=True)
class Cluster:
    name: str
    """The class that it is matched with."""
    members: tuple[str, ...]
    strays: tuple[str, ...]
    """Its verbs of other classes."""


@dataclass(frozen=True)
class Replication:
    means: tuple[ClassMeans, ...]
    ablation: Experiment
    """All five features, then all but each one."""
    psych: Experiment | None
    """With a fourth class: five features, then seven. None for the user's labels, or few verbs."""
    clusters: tuple[Cluster, ...]
    cluster_accuracy: float
    missing: tuple[str, ...]
    """Labelled verbs that the corpus never uses."""


def replicate(
    table: FeatureTable, labels: Mapping[str, str] = published.VERBS, repeats: int = REPEATS
) -> Replication:
    training = Training.gather(table, labels, least_uses=1)
    if (Training.gather(table, labels).sizes >= LEAST_MEMBERS).sum() < len(set(labels.values())):
        raise InputError(
            f"Each class needs {LEAST_MEMBERS} labelled verbs with {LEAST_USES} uses each, and "
            "this corpus has too few. Add text."
        )
    theirs, five = labels == published.VERBS, table.published
    means = np.nan_to_num(training.means()[:, [table.columns[name] for name in five]]).round(3)
    without = [tuple(name for name in five if name != unused) for unused in five]
    clusters = _clusters(training)
    return Replication(
        tuple(
            ClassMeans(name, int(size), tuple(row), published.MEANS[name] if theirs else None)
            for name, size, row in zip(training.names, training.sizes, means.tolist(), strict=True)
        ),
        _experiment(training, [five, *without], repeats),
        _with_psych_verbs(table, repeats) if theirs else None,
        clusters,
        round(sum(len(cluster.members) for cluster in clusters) / len(training.classes), 3),
        tuple(sorted(labels.keys() - training.table.verbs)),
    )


def _with_psych_verbs(table: FeatureTable, repeats: int) -> Experiment | None:
    """The slides do not list these verbs, so VerbNet's commonest in the corpus stand in."""
    listed = {verb for verb, name in built_in_labels().items() if name == _PSYCH}
    verbs = sorted(
        listed & table.used(LEAST_USES), key=lambda v: (-table["uses"][table.rows[v]], v)
    )
    if len(verbs) < LEAST_MEMBERS:
        return None
    labels = published.VERBS | dict.fromkeys(verbs[:_PSYCH_VERBS], _PSYCH)
    training = Training.gather(table, labels, least_uses=1)
    return _experiment(training, [PUBLISHED_FEATURES, PSYCH_FEATURES], repeats)


def _experiment(training: Training, choices: list[tuple[str, ...]], repeats: int) -> Experiment:
    verbs, trials = len(training.classes), []
    for features in choices:
        confusions = _confusions(training, published_inputs(training.table, features), repeats)
        accuracy = float(confusions.trace()) / verbs
        f = 2 * confusions.diagonal() / (confusions.sum(0) + confusions.sum(1))
        trials.append(
            Trial(
                features,
                round(accuracy, 3),
                round((accuracy * (1 - accuracy) / verbs) ** 0.5, 3),
                tuple(f.round(3).tolist()),
                tuple(map(tuple, confusions.round(1).tolist())),
            )
        )
    baseline = round(int(training.sizes.max()) / verbs, 3)
    return Experiment(training.names, verbs, baseline, tuple(trials))


def _confusions(training: Training, inputs: Floats, repeats: int) -> Floats:
    classes, size = training.classes, len(training.names)
    confusions = np.zeros((size, size))
    # Checking its arguments takes scikit-learn longer than growing so small a tree.
    with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
        for seed in range(repeats):
            folds = stratified_folds(classes, seed)
            for held in (folds == fold for fold in range(min(FOLDS, len(classes)))):
                tree = Tree(inputs[~held], classes[~held], size)
                assigned = tree.probabilities(inputs[held]).argmax(1)
                np.add.at(confusions, (classes[held], assigned), 1)
    return confusions / repeats


def _clusters(training: Training) -> tuple[Cluster, ...]:
    """Ward's hierarchy, cut into as many clusters as there are classes. Labels only name them."""
    size, verbs = len(training.names), np.array(training.table.verbs)
    cluster = cut_tree(linkage(published_inputs(training.table), "ward"), size)[:, 0]
    shared = np.zeros((size, size))
    np.add.at(shared, (training.classes, cluster), 1)
    return tuple(
        Cluster(
            training.names[own],
            tuple(verbs[(cluster == matched) & (training.classes == own)].tolist()),
            tuple(verbs[(cluster == matched) & (training.classes != own)].tolist()),
        )
        for own, matched in zip(*linear_sum_assignment(shared, maximize=True), strict=True)
    )
