"""Divide a verb's clauses into senses, and find the verbs that could replace it in each.

The clauses are cut into more groups than any verb has senses. Groups in which the same verbs would
do are then joined, so the number that is left comes from the data. Where the tagger names
each clause's sense, its common senses are the groups instead. EM settles their borders.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from lexbuild.arrays import Floats, Ints, Numbering, unit
from lexbuild.induction import em
from lexbuild.induction.space import KnownClues, Space
from lexbuild.model.estimates import smoothed
from lexbuild.model.senses import LONE, NOUN, SENSE, Clue, SenseModel
from lexbuild.model.types import PERSON, UNTYPED

WHOLE = SenseModel((), {})

_MOST_GROUPS, _MOST_SENSES = 6, 5
_MOST_CLAUSES = 1500
# A sense has this many clauses that tell something, this share of those, and this good a label.
_LEAST_CLAUSES, _LEAST_SHARE, _LEAST_LIKENESS = 30, 0.06, 0.042
LEAST_TO_DIVIDE = 2 * _LEAST_CLAUSES
# Groups are one sense from this cosine between their substitutes, or between their nouns.
_SAME_SUBSTITUTES, _SAME_NOUNS = 0.3, 0.35
_MOST_CLUES, _SUBSTITUTES, _ITERATIONS = 200, 8, 8


class Senses(NamedTuple):
    model: SenseModel
    substitutes: list[list[tuple[str, float]]]
    """Of each sense, the best first."""


def sample_step(clauses: int) -> int:
    """Senses are found in one of every so many clauses."""
    return clauses // (4 * _MOST_CLAUSES) + 1


def find_senses(verb: str, clauses: Sequence[Sequence[Clue]], space: Space) -> Senses:
    """From the clues of each clause in a verb's sample. The commonest sense comes first."""
    from scipy import sparse

    if len(clauses) < LEAST_TO_DIVIDE:
        return Senses(WHOLE, [])
    numbering = Numbering[Clue]()
    columns = numbering.of(chain.from_iterable(clauses))
    ends = np.cumsum([0, *map(len, clauses)])
    every = sparse.csr_array((np.ones(len(columns), np.float32), columns, ends))
    clues = numbering.listed
    telling = every[every @ np.array(list(map(_tells, clues))) > 0]
    if (count := min(telling.shape[0] // _LEAST_CLAUSES, _MOST_GROUPS)) < 2:
        return Senses(WHOLE, [])
    judge = _Judge(verb, every, clues, space)
    if tagged := [number for number, clue in enumerate(clues) if clue.slot == SENSE]:
        members = _as_tagged(telling[:, tagged].toarray())
    else:
        members = judge.joined(telling, _members(_cut(_points(telling, judge.known), count)))
    if members.shape[1] < 2:
        return Senses(WHOLE, [])

    mixture = _Mixture(telling, clues)
    members = mixture.settled(members)
    # "She ran" founds no sense, but it belongs to one.
    final = mixture.members(every, members)
    if members.shape[1] < 2 or not final.sum(0).all():
        return Senses(WHOLE, [])
    order = np.argsort(-final.sum(0), kind="stable")
    scores = judge.substitutes(final.T @ every, final.sum(0))[order].round(3)
    best = np.argsort(-scores, axis=1, kind="stable")[:, :_SUBSTITUTES]
    substitutes = [
        [(space.verbs[at], round(float(row[at]), 3)) for at in top if row[at]]
        for row, top in zip(scores, best, strict=True)
    ]
    return Senses(mixture.model(members[:, order]), substitutes)


def _tells(clue: Clue) -> bool:
    """Whether it says what happened. "She ate" and "she ate it" differ only in their syntax."""
    if clue.is_frame or clue.slot in ("subj", "advmod", NOUN) or clue.filler == UNTYPED:
        return False
    return clue.slot != LONE or not (clue.is_word or clue.filler == PERSON)


def _as_tagged(members: Floats) -> Floats:
    """Clauses by the tagger's senses, without the rare ones. EM will place their clauses."""
    sizes = members.sum(0)
    commonest = np.argsort(-sizes, kind="stable")[:_MOST_SENSES]
    least = max(_LEAST_CLAUSES, _LEAST_SHARE * len(members))
    return members[:, commonest[sizes[commonest] >= least]]


def _points(clauses: Any, known: KnownClues) -> Floats:
    frames, fillers = (
        known.vectors * flags[:, None] for flags in (known.are_frames, ~known.are_frames)
    )
    return np.hstack([unit(clauses @ frames), unit(clauses @ fillers)])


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


class _Judge:
    """Says which groups of one verb's clauses are senses."""

    def __init__(self, verb: str, clauses: Any, clues: Sequence[Clue], space: Space) -> None:
        self.known, self._space = KnownClues(space, clues), space
        self._nouns = np.array([clue.slot == NOUN for clue in clues])
        (whole,) = space.likeness(self.known, clauses.sum(0)[None], np.array(clauses.shape[:1]))
        self._prior = np.sqrt(whole) * space.others(verb)

    def substitutes(self, counts: Floats, sizes: Floats) -> Floats:
        """Groups by verbs. One that is like the verb as a whole is the likelier to be a synonym."""
        return np.asarray(self._space.likeness(self.known, counts, sizes) * self._prior)

    def joined(self, clauses: Any, members: Floats) -> Floats:
        """Twins are joined, the closest first. A group that is then no sense is dissolved."""
        while members.shape[1] > 1:
            counts, sizes = members.T @ clauses, members.sum(0)
            scores = self.substitutes(counts, sizes)
            best = unit(scores**3)
            nouns = unit(self._space.association(self.known, counts, sizes) * self._nouns)
            alike = np.maximum(best @ best.T / _SAME_SUBSTITUTES, nouns @ nouns.T / _SAME_NOUNS)
            np.fill_diagonal(alike, 0)
            least = max(_LEAST_CLAUSES, _LEAST_SHARE * len(members))
            standing = np.minimum(sizes / least, scores.max(1) / _LEAST_LIKENESS)
            if alike.max() >= 1:
                gone = alike.max(1).argmax()
                members[:, alike[gone].argmax()] += members[:, gone]
            elif standing.min() < 1 or len(sizes) > _MOST_SENSES:
                gone = standing.argmin()
            else:
                break
            members = np.delete(members, gone, 1)
        return members


class _Mixture:
    """`SenseModel`, for arrays. `members` are clauses by senses."""

    def __init__(self, clauses: Any, clues: Sequence[Clue]) -> None:
        self._clauses, self._clues = clauses, clues
        self._weights = np.array([clue.weight for clue in clues]) * (clauses.sum(0) > 1)

    def _logs(self, members: Floats) -> Floats:
        """A row for each clue, and a last one for the prior."""
        counts, shares = self._clauses.T @ members, members.sum(0) / members.sum() + 1e-9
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

        posterior = em.run(self._logs(members), expect, self._logs, _ITERATIONS).posterior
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
