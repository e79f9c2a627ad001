"""Divide a verb's clauses into senses, and find the verbs that could replace it in each.

The clauses are cut into more groups than any verb has senses. Groups in which the same verbs would
do are then joined, so the number that is left comes from the data. EM settles their borders.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from lexbuild.arrays import Floats, Ints, Numbering, unit
from lexbuild.induction import em
from lexbuild.induction.space import KnownClues, Space
from lexbuild.model.estimates import smoothed
from lexbuild.model.senses import LONE, NOUN, Clue, SenseModel
from lexbuild.model.types import PERSON, UNTYPED

WHOLE = SenseModel((), {})

_MOST_GROUPS, _MOST_SENSES = 6, 5
_CLAUSES_A_GROUP = 25
_MOST_CLAUSES = 1500
_LEAST_SHARE = 0.06
_FRAME_BESIDE_FILLERS = 0.6
# Groups are one sense from this cosine between their substitutes, or between their nouns.
_SAME_SUBSTITUTES, _SAME_NOUNS = 0.45, 0.35
_MOST_CLUES = 200
_SUBSTITUTES = 8


class Senses(NamedTuple):
    model: SenseModel
    substitutes: list[list[tuple[str, float]]]
    """Of each sense, the best first."""


def find_senses(verb: str, clauses: Sequence[Sequence[Clue]], space: Space) -> Senses:
    """From the clues of each of a verb's clauses. The commonest sense comes first."""
    from scipy import sparse

    if len(clauses) < 2 * _CLAUSES_A_GROUP:
        return Senses(WHOLE, [])
    clauses, numbering = clauses[:: len(clauses) // (4 * _MOST_CLAUSES) + 1], Numbering[Clue]()
    columns = numbering.of(chain.from_iterable(clauses))
    ends = np.cumsum([0, *map(len, clauses)])
    every = sparse.csr_array((np.ones(len(columns), np.float32), columns, ends))
    clues = numbering.listed
    telling = every[every @ np.array(list(map(_tells, clues))) > 0]
    if (count := min(telling.shape[0] // _CLAUSES_A_GROUP, _MOST_GROUPS)) < 2:
        return Senses(WHOLE, [])

    known = KnownClues(space, clues)
    whole = space.likeness(known, every.sum(0)[None], np.array([len(clauses)]))[0]
    whole *= space.others(verb)
    members = _members(_cut(_points(telling, known), count))
    counts, sizes = members.T @ telling, members.sum(0)
    substitutes = unit((space.likeness(known, counts, sizes) * whole) ** 3)
    nouns = unit(space.association(known, counts, sizes) * [c.slot == NOUN for c in clues])
    alike = np.maximum(
        substitutes @ substitutes.T / _SAME_SUBSTITUTES, nouns @ nouns.T / _SAME_NOUNS
    )
    members = members @ _joined(alike, sizes)
    if members.shape[1] < 2:
        return Senses(WHOLE, [])

    mixture = _Mixture(telling, clues)
    members = mixture.settled(members)
    # "She ran" founds no sense, but it belongs to one.
    final = mixture.members(every, members)
    if members.shape[1] < 2 or not final.sum(0).all():
        return Senses(WHOLE, [])
    order = np.argsort(-final.sum(0), kind="stable")
    scores = space.likeness(known, final.T @ every, final.sum(0))[order] * np.sqrt(whole)
    best = np.argsort(-scores, axis=1, kind="stable")[:, :_SUBSTITUTES]
    return Senses(
        mixture.model(members[:, order]),
        [
            [(space.verbs[at], round(float(row[at]), 3)) for at in top if row[at] >= 0.001]
            for row, top in zip(scores, best, strict=True)
        ],
    )


def _tells(clue: Clue) -> bool:
    """Whether it says what happened. "She ate" and "she ate it" differ only in their syntax."""
    if clue.is_frame or clue.slot in ("subj", "advmod", NOUN) or clue.filler == UNTYPED:
        return False
    return clue.slot != LONE or not (clue.is_word or clue.filler == PERSON)


def _points(clauses: Any, known: KnownClues) -> Floats:
    frames, fillers = (
        known.vectors * flags[:, None] for flags in (known.are_frames, ~known.are_frames)
    )
    return np.hstack([_FRAME_BESIDE_FILLERS * unit(clauses @ frames), unit(clauses @ fillers)])


def _cut(points: Floats, count: int) -> Ints:
    """Each point's group, by k-means: EM that gives a point wholly to its nearest centre."""
    sample = points[:: len(points) // _MOST_CLAUSES + 1]

    def nearness(some: Floats, centres: Floats) -> Floats:
        return np.asarray(some @ centres.T - (centres**2).sum(1) / 2)

    def expect(centres: Floats) -> em.Expectation:
        scores = nearness(sample, centres)
        chosen = np.eye(count, dtype=np.float32)[scores.argmax(1)]
        return em.Expectation(chosen, float(scores.max(1).sum()))

    def maximise(members: Floats) -> Floats:
        return np.asarray(members.T @ sample / np.maximum(members.sum(0), 1)[:, None])

    draw = np.random.default_rng(0)
    starts = (sample[draw.choice(len(sample), count, replace=False)] for _ in range(3))
    fits = (em.fit(start, expect, maximise, 12, 1e-3) for start in starts)
    best = max(fits, key=lambda fit: fit.trace.objective[-1])
    return np.asarray(nearness(points, best.parameters).argmax(1))


def _members(group: Ints) -> Floats:
    """Clauses by groups, without those that are empty."""
    return np.asarray(group[:, None] == np.unique(group), np.float32)


def _joined(alike: Floats, sizes: Floats) -> Floats:
    """Groups by senses. Those that are on average `alike` from 1 up are joined, closest first."""
    weights = np.diag(sizes / sizes.sum())
    while len(weights) > 1:
        shares = weights.sum(1)
        between = weights @ alike @ weights.T / np.outer(shares, shares)
        np.fill_diagonal(between, -1)
        one = int(between.max(1).argmax())
        if between.max() < 1 and len(weights) <= _MOST_SENSES:
            if shares.min() >= _LEAST_SHARE:
                break
            one = int(shares.argmin())
        weights[between[one].argmax()] += weights[one]
        weights = np.delete(weights, one, 0)
    return np.asarray(weights.T > 0, np.float32)


class _Mixture:
    """`SenseModel`, for arrays. `members` are clauses by senses."""

    def __init__(self, clauses: Any, clues: Sequence[Clue]) -> None:
        self._clauses, self._clues = clauses, clues
        self._weights = np.array([clue.weight for clue in clues]) * (clauses.sum(0) > 1)

    def _logs(self, members: Floats) -> Floats:
        """A row for each clue, and a last one for the prior."""
        counts, shares = self._clauses.T @ members, members.mean(0) + 1e-9
        lifts = smoothed(counts, counts.sum(1, keepdims=True), shares, 1) / shares
        return np.vstack([self._weights[:, None] * np.log(lifts), np.log(shares)])

    def members(self, clauses: Any, members: Floats) -> Floats:
        logs = self._logs(members)
        return np.asarray(np.eye(len(logs.T))[(clauses @ logs[:-1] + logs[-1]).argmax(1)])

    def settled(self, members: Floats) -> Floats:
        """After a few steps of EM, without the senses that it has left too small."""

        def expect(logs: Floats) -> em.Expectation:
            scores = self._clauses @ logs[:-1] + logs[-1]
            odds = np.exp(scores - scores.max(1, keepdims=True))
            total = odds.sum(1, keepdims=True)
            return em.Expectation(odds / total, float(np.log(total).sum() + scores.max(1).sum()))

        posterior = em.run(self._logs(members), expect, self._logs, 2).posterior
        shares = np.bincount(posterior.argmax(1), minlength=members.shape[1]) / len(posterior)
        members = _members(posterior[:, shares >= _LEAST_SHARE].argmax(1))
        # Only the clues that tell the senses apart best are kept.
        counts = self._clauses.T @ members
        information = (counts * self._logs(members)[:-1]).sum(1)
        self._weights[np.argsort(-information, kind="stable")[_MOST_CLUES:]] = 0
        return members

    def model(self, members: Floats) -> SenseModel:
        kept = np.flatnonzero(self._weights)
        counts = (self._clauses.T @ members)[kept].astype(int).tolist()
        clues = map(self._clues.__getitem__, kept.tolist())
        return SenseModel(
            members.sum(0).astype(int).tolist(), dict(zip(clues, counts, strict=True))
        )
