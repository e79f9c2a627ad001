"""Cross-validate the classifier on a table of verbs and their classes."""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lexbuild.arrays import Floats
from lexbuild.classes.classifier import FOLDS, classify
from lexbuild.classes.labels import read_labels
from lexbuild.classes.table import FeatureTable
from lexbuild.evaluation.proportions import Proportion
from lexbuild.lexicon import OTHER, UNCERTAIN, Method
from lexbuild.library import Lexicon

SHUFFLES = 3
_RESAMPLES = 1000


@dataclass(frozen=True)
class Judged:
    verb: str
    gold: str
    answers: tuple[str, ...]
    """One for each shuffle. A verb that the corpus lacks is uncertain."""

    @property
    def right(self) -> float:
        return self.answers.count(self.gold) / len(self.answers)

    @property
    def claimed(self) -> float:
        return sum(a not in (OTHER, UNCERTAIN) for a in self.answers) / len(self.answers)


@dataclass(frozen=True)
class ClassScores:
    """Of forced choices."""

    verbs: int
    accuracy: Proportion
    balanced: Proportion
    """The mean of the classes' recalls."""
    recall: dict[str, float]


@dataclass(frozen=True)
class LabelScores:
    """Of the labels that users see, among which `other` and `uncertain` claim nothing."""

    verbs: int
    precision: Proportion
    recall: Proportion
    f1: float


def evaluate_classes(lexicon: Lexicon, gold: Path, method: Method = Method.DEFAULT) -> ClassScores:
    table = lexicon.catalogue.feature_table()
    return class_scores(cross_validate(table, read_labels(gold), method, forced=True))


def evaluate_labels(lexicon: Lexicon, gold: Path, method: Method = Method.DEFAULT) -> LabelScores:
    table = lexicon.catalogue.feature_table()
    return label_scores(cross_validate(table, read_labels(gold), method, forced=False))


def cross_validate(
    table: FeatureTable, labels: Mapping[str, str], method: Method, forced: bool
) -> list[Judged]:
    """Stratified folds, each answered as by `classify --labels` with a table of the others."""
    verbs, shuffler = list(labels), random.Random(0)
    answers: dict[str, list[str]] = {verb: [] for verb in verbs}
    for _ in range(SHUFFLES):
        shuffler.shuffle(verbs)
        verbs.sort(key=labels.__getitem__)
        for fold in range(min(FOLDS, len(verbs))):
            held = set(verbs[fold::FOLDS])
            rest = {verb: name for verb, name in labels.items() if verb not in held}
            outcome = classify(table, rest, method, forced, only=held)
            found = {answer.verb: answer.label for answer in outcome.answers}
            for verb in held:
                answers[verb].append(found.get(verb, UNCERTAIN))
    return [Judged(verb, name, tuple(answers[verb])) for verb, name in labels.items()]


def class_scores(judged: list[Judged]) -> ClassScores:
    names = sorted({verb.gold for verb in judged})
    right, draws = np.array([verb.right for verb in judged]), _draws(judged)
    members = np.array([[verb.gold == name for name in names] for verb in judged], float)
    recalls = (draws * right) @ members / members.sum(0)
    return ClassScores(
        len(judged),
        _interval(draws @ right / len(judged)),
        _interval(recalls.mean(1)),
        dict(zip(names, recalls[0].tolist(), strict=True)),
    )


def label_scores(judged: list[Judged]) -> LabelScores:
    draws, wanted = _draws(judged), np.array([verb.gold != OTHER for verb in judged])
    right = draws @ (wanted * np.array([verb.right for verb in judged]))
    claimed = draws @ np.array([verb.claimed for verb in judged])
    precision = np.divide(right, claimed, out=np.zeros(len(draws)), where=claimed > 0)
    f1 = float(2 * right[0] / (claimed[0] + wanted.sum()))
    return LabelScores(len(judged), _interval(precision), _interval(right / wanted.sum()), f1)


def _draws(judged: list[Judged]) -> Floats:
    """How often each verb is counted: once in the first row, and by the bootstrap in the rest.

    Verbs are drawn within their classes. Shuffles are not drawn, since they repeat the same verbs.
    """
    generator, draws = np.random.default_rng(0), np.ones((1 + _RESAMPLES, len(judged)))
    gold = np.array([verb.gold for verb in judged])
    for name in np.unique(gold):
        size = int((gold == name).sum())
        draws[1:, gold == name] = generator.multinomial(size, np.full(size, 1 / size), _RESAMPLES)
    return draws


def _interval(figures: Floats) -> Proportion:
    return Proportion(float(figures[0]), *np.percentile(figures[1:], [2.5, 97.5]).tolist())
