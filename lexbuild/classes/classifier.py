"""Give each verb a class, or say that it is uncertain."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from threadpoolctl import threadpool_limits

from lexbuild.arrays import Floats, Ints
from lexbuild.classes.inputs import Inputs
from lexbuild.classes.learners import LEAST_USES, Fitted, Regression, Scale, Tree, published_inputs
from lexbuild.classes.names import UNCERTAIN, Answer, Method, Reason
from lexbuild.classes.table import FeatureTable
from lexbuild.errors import InputError
from lexbuild.intervals import ONE_SIDED_95

FOLDS = 10
LEAST_MEMBERS = 3
"""A class with fewer training verbs is never claimed."""

_REASONS = 4
_RIVAL_LIFT = 1.5
_MAIN_SENSE = 0.3


@dataclass(frozen=True)
class Training:
    """The labelled verbs that there is enough evidence to learn from."""

    table: FeatureTable
    names: tuple[str, ...]
    classes: Ints
    """Each verb's class, as an index into `names`."""
    borrowed: int
    """How many of them, at the end, come from the reference corpus."""

    @classmethod
    def gather(
        cls,
        table: FeatureTable,
        labels: Mapping[str, str],
        reference: FeatureTable | None = None,
        least_uses: int = LEAST_USES,
    ) -> "Training":
        """`reference` stands in for the corpus where that has too little of a verb."""
        lent = set(reference.verbs) - table.used(LEAST_USES) if reference else set()
        borrowed = sorted(lent & labels.keys())
        found = table.of(sorted(labels.keys() & table.used(least_uses) - lent))
        if reference:
            found += reference.of(borrowed)
        names = sorted({labels[verb] for verb in found.verbs})
        classes = np.array([names.index(labels[verb]) for verb in found.verbs], np.intp)
        return cls(found, tuple(names), classes, len(borrowed))

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.classes, minlength=len(self.names))

    def means(self) -> Floats:
        """Classes by features: the mean of the verbs that have a value, or else NaN."""
        values, members = self.table.values, np.eye(len(self.names))[self.classes].T
        with np.errstate(invalid="ignore"):
            return np.asarray(members @ np.nan_to_num(values) / (members @ ~np.isnan(values)))


@dataclass(frozen=True)
class Outcome:
    answers: tuple[Answer, ...]
    """In the order of the table."""
    training: Training
    doubt: str = ""
    """Why every answer is uncertain, if the training verbs are the cause."""


def stratified_folds(classes: Ints, seed: int = 0) -> Ints:
    """Each verb's fold. Unlike scikit-learn's splitter, this takes classes of any size."""
    order = np.lexsort((np.random.default_rng(seed).permutation(len(classes)), classes))
    return np.argsort(order) % FOLDS


def classify(
    table: FeatureTable,
    labels: Mapping[str, str],
    method: Method = Method.DEFAULT,
    forced: bool = False,
    reference: FeatureTable | None = None,
    only: Collection[str] | None = None,
) -> Outcome:
    """Answer for each verb of the table, or `only` some. No verb is judged by its own label."""
    least = 1 if forced else LEAST_USES
    training = Training.gather(table, labels, reference, least)
    answers = {
        verb: Answer(verb, UNCERTAIN) for verb in table.verbs if only is None or verb in only
    }
    doubt = ""
    if forced and len(training.names) < 2:
        raise InputError("There is no choice to force: the corpus uses verbs of too few classes.")
    if not forced and (training.sizes >= LEAST_MEMBERS).sum() < 2:
        doubt = f"fewer than two classes have {LEAST_MEMBERS} verbs with {LEAST_USES} uses each"
    elif asked := sorted(table.used(least) & answers.keys()):
        with threadpool_limits(1):
            judge = _Judge(table, reference, training, method, forced)
            answers |= {answer.verb: answer for answer in judge.answers(asked)}
        if not (forced or judge.has_learnt):
            doubt = "the classifier does no better than chance on training verbs held out"
    return Outcome(tuple(answers.values()), training, doubt)


class _Judge:
    """A classifier for each fold of the training verbs, and one for all other verbs."""

    def __init__(
        self,
        table: FeatureTable,
        reference: FeatureTable | None,
        training: Training,
        method: Method,
        forced: bool,
    ) -> None:
        self.table, self.training, self.forced = table, training, forced
        self.prior = training.sizes / training.sizes.sum()
        learner: type[Tree | Regression]
        self.blended: Inputs | None = None
        self.features: tuple[str, ...]
        if method is Method.PUBLISHED:
            learner, self.features = Tree, table.published
            inputs = published_inputs(training.table)
        else:
            verbs, own = training.table.verbs, len(training.classes) - training.borrowed
            scale = Scale.of(training.table + table.of(sorted(table.used(LEAST_USES) - set(verbs))))
            learner, self.features = Regression, tuple(table.columns)
            self.blended = Inputs(table, scale)
            inputs = self.blended.of_verbs(verbs[:own])
            if reference:
                inputs = np.vstack([inputs, Inputs(reference, scale).of_verbs(verbs[own:])])
        classes, self.usual = training.classes, inputs.mean(0)
        self.folds = stratified_folds(classes)
        self.models: dict[int, Fitted] = {
            fold: learner(inputs[self.folds != fold], classes[self.folds != fold], len(self.prior))
            for fold in [FOLDS, *np.unique(self.folds).tolist()]
        }
        self.has_learnt = self._beats_chance(inputs)

    def _beats_chance(self, inputs: Floats) -> bool:
        """Whether held-out verbs get more probability for their class than its share of verbs."""
        classes, truth = self.training.classes, np.zeros(len(inputs))
        for fold in np.unique(self.folds).tolist():
            held = np.flatnonzero(self.folds == fold)
            found = self.models[fold].probabilities(inputs[held])
            truth[held] = found[np.arange(len(held)), classes[held]]
        gain = truth - self.prior[classes]
        return bool(gain.mean() > ONE_SIDED_95 * gain.std(ddof=1) / np.sqrt(len(gain)))

    def answers(self, verbs: Sequence[str]) -> list[Answer]:
        rows, found = self.training.table.rows, list[Answer]()
        folds = {verb: self.folds[rows[verb]] if verb in rows else FOLDS for verb in verbs}
        for fold, model in self.models.items():
            if not (held := [verb for verb in verbs if folds[verb] == fold]):
                continue
            if blended := self.blended:
                whole = self._answers(model, held, blended.of_verbs(held), blended.own(held))
                found += (self._by_sense(model, blended, answer) for answer in whole)
            else:
                inputs = published_inputs(self.table.of(held))
                found += self._answers(model, held, inputs, inputs)
        return found

    def _by_sense(self, model: Fitted, blended: Inputs, whole: Answer) -> Answer:
        """A verb whose uses as a whole show no class has that of its commonest sense with one."""
        if not (senses := self.table.senses.get(whole.verb)):
            return whole
        verbs = [whole.verb] * len(senses)
        inputs = np.array([blended.of_sense(whole.verb, sense.substitutes) for sense in senses])
        answers = self._answers(model, verbs, inputs, blended.own(verbs))
        main = (a for a, sense in zip(answers, senses, strict=True) if sense.share >= _MAIN_SENSE)
        chosen = next((answer for answer in (whole, *main) if answer.claims), whole)
        return replace(whole if self.forced else chosen, senses=tuple(answers))

    def _answers(
        self, model: Fitted, verbs: list[str], inputs: Floats, own: Floats
    ) -> list[Answer]:
        """The reasons are drawn from each verb's `own` features, which are what a reader sees."""
        probabilities, rows = model.probabilities(inputs), np.arange(len(verbs))
        best = probabilities.argmax(1)
        # Four verbs in five are `other`, so 0.8 for that class says nothing. To be sure, the
        # evidence must take a class halfway from its share of the training verbs to certainty.
        # What was learnt from another corpus holds less well, so that must take it further.
        way = 0.5 + 0.3 * self.training.borrowed / len(self.training.classes)
        sure = probabilities[rows, best] >= way + (1 - way) * self.prior[best]
        # A rare class can gain greatly on its share and still look improbable. That leaves doubt.
        lifts = probabilities / self.prior
        sure &= lifts.max(1) <= _RIVAL_LIFT * lifts[rows, best]
        sure &= self.has_learnt & (self.training.sizes[best] >= LEAST_MEMBERS)
        if self.forced:
            # The rest go where the evidence alone points, as if all classes were equally common.
            best = np.where(sure, best, lifts.argmax(1))
        weights = model.weights(own, best)
        higher = own > self.usual
        strongest = np.argsort(-weights, axis=1, kind="stable")[:, :_REASONS]
        return [
            Answer(
                verbs[row],
                self.training.names[best[row]] if sure[row] or self.forced else UNCERTAIN,
                self.training.names[best[row]],
                round(float(probabilities[row, best[row]]), 3),
                tuple(
                    Reason(self.features[column], weight, bool(higher[row, column]))
                    for column in strongest[row].tolist()
                    if (weight := round(float(weights[row, column]), 3)) > 0
                ),
            )
            for row in range(len(verbs))
        ]
