"""Adapt the senses that the tagger chose for a verb to the corpus.

Each of the tagger's common senses starts a group. Groups that the corpus cannot tell apart are
joined, and EM then moves clauses among the rest, by their vectors, slots and words.
"""

from typing import NamedTuple

import numpy as np

from lexbuild.arrays import Floats, flags
from lexbuild.model import em
from lexbuild.model.labelled import Labelled
from lexbuild.model.sense_choice import Sightings, choose_senses
from lexbuild.model.senses import SENSE, SenseModel

# The shares of a verb's clauses that a sense needs to start with, and to be kept.
_TO_START, _TO_STAY = 0.02, 0.03
_APART = 58.0
"""The distance between the mean vectors of two senses. A clause is about 90 from its own."""
_MOST_CLAUSES = 3000
_ITERATIONS = 10


class _Parameters(NamedTuple):
    sizes: Floats
    means: Floats
    counts: Floats


def induce_senses(table: Labelled, support: int) -> list[SenseModel]:
    """A model for each verb, with which the table is labelled. The commonest sense comes first."""
    models = []
    for verb, own in enumerate(table.clauses_of):
        model = _fit(table, verb, support) if table.sizes[verb] >= 2 * support else SenseModel()
        if model.sizes:
            seen = Sightings.of(table, np.arange(own.start, own.stop))
            sizes = np.bincount(seen.under(model).argmax(1))
            model = model.of(np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)].tolist())
        models.append(model)
    choose_senses(table, models)
    return models


def _fit(table: Labelled, verb: int, support: int) -> SenseModel:
    own = table.clauses_of[verb]
    sample = np.arange(own.start, own.stop, (own.stop - own.start) // _MOST_CLAUSES + 1)
    tagged = table.clauses["tagged_sense"][sample]
    senses, sizes = np.unique(tagged, return_counts=True)
    common = senses[sizes >= max(support, _TO_START * len(sample))]
    common = np.array(sorted(filter(table.tagged_senses.__getitem__, common)))
    if len(common) < 2:
        return SenseModel()
    mixture = _Mixture(Sightings.of(table, sample))
    members = mixture.joined(np.asarray(tagged[:, None] == common, float))
    members = mixture.joined(mixture.settled(members, _ITERATIONS))
    least = max(support, _TO_STAY * len(sample))
    while members.shape[1] > 1 and (sizes := _hard(members).sum(0)).min() < least:
        members = mixture.settled(np.delete(members, sizes.argmin(), 1), 0)
    return mixture.model(_hard(members)) if members.shape[1] > 1 else SenseModel()


def _hard(members: Floats) -> Floats:
    """Each clause wholly in its likeliest sense."""
    return np.asarray(np.eye(members.shape[1])[members.argmax(1)])


class _Mixture:
    """`members` are clauses by senses."""

    def __init__(self, seen: Sightings) -> None:
        self._seen = seen
        # A clue that comes once would only hold its clause where it started.
        self._recurs = np.bincount(seen.clue, minlength=len(seen.clues)) > 1
        self._recurs |= flags(lambda clue: clue.slot == SENSE, seen.clues)

    def _maximise(self, members: Floats) -> _Parameters:
        sizes = members.sum(0) + 1e-9
        means = members.T @ self._seen.vectors / sizes[:, None]
        return _Parameters(sizes, means, self._seen.counts(members) * self._recurs[:, None])

    def _expect(self, parameters: _Parameters) -> em.Expectation:
        scores = self._seen.scores(*parameters)
        odds = np.exp(scores - scores.max(1, keepdims=True))
        total = odds.sum(1, keepdims=True)
        return em.Expectation(odds / total, float(np.log(total).sum() + scores.max(1).sum()))

    def settled(self, members: Floats, iterations: int) -> Floats:
        return em.run(self._maximise(members), self._expect, self._maximise, iterations).posterior

    def joined(self, members: Floats) -> Floats:
        """The closest first. Senses with no vectors stay apart."""
        while members.shape[1] > 1 and self._seen.has_vector.any():
            means = self._maximise(members).means
            distances = np.linalg.norm(means[:, None] - means, axis=2)
            np.fill_diagonal(distances, np.inf)
            if distances.min() >= _APART:
                break
            one, other = np.unravel_index(distances.argmin(), distances.shape)
            members[:, one] += members[:, other]
            members = np.delete(members, other, 1)
        return members

    def model(self, members: Floats) -> SenseModel:
        fitted = self._maximise(members)
        counts = zip(self._seen.clues, fitted.counts.astype(int).tolist(), strict=True)
        return SenseModel(
            fitted.sizes.astype(int).tolist(),
            [mean.round().astype(np.int8).tobytes() for mean in fitted.means],
            {clue: own for clue, own in counts if any(own)},
        )
