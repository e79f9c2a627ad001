"""Estimate how each trait's rate is distributed over verbs, and how often the parser errs."""

from collections.abc import Sequence

import numpy as np

from lexbuild.arrays import Floats, Ints, groups, sums
from lexbuild.model import em
from lexbuild.model.frames import TRAITS, Frame, Trait
from lexbuild.model.noise import Noise

_RATES = np.concatenate([[1e-4], np.geomspace(0.001, 0.97, 40)])
# A rarer verb says little of its rate, and is as often a tagging error as a verb.
_LEAST_CHANCES = 5
# So many imagined verbs, parsed without error, keep a small corpus from estimating wildly.
_PRIOR_VERBS = 10
# No usable parser errs more often. A corpus may simply have no verb that lacks a trait.
_MOST_MISPARSES = 0.15
_ITERATIONS = 60


def fit_noise(verb: Ints, frame: Ints, count: Floats, frames: Sequence[Frame]) -> dict[str, Noise]:
    """By trait, from rows that count a verb's clauses of a frame."""

    def of_trait(trait: Trait) -> Noise:
        among = np.array([trait.among(f) for f in frames], bool)[frame]
        has = np.array([trait.has(f) for f in frames], bool)[frame]
        shown, chances = (sums(verb, count * flags).astype(int) for flags in (among & has, among))
        common = chances >= _LEAST_CHANCES
        shares = _distribution(shown[common], chances[common], trait.lacking)
        verbs = tuple(zip(_RATES.tolist(), shares.tolist(), strict=True))
        return Noise(verbs, _misparses(shares, trait.lacking))

    return {trait.name: of_trait(trait) for trait in TRAITS}


def _distribution(shown: Ints, chances: Ints, lacking: float) -> Floats:
    """The share of verbs at each of `_RATES`: a mixture of binomials, with no assumed shape."""
    kind, first = groups(shown, chances)
    verbs, yes, no = np.bincount(kind), shown[first, None], (chances - shown)[first, None]
    logs = yes * np.log(_RATES) + no * np.log1p(-_RATES)
    likelihood = np.exp(logs - logs.max(axis=1, keepdims=True))
    prior = (1 - lacking) * np.diff(_RATES, prepend=0) / _RATES[-1]
    prior[0] += lacking

    def expect(shares: Floats) -> em.Expectation:
        each = likelihood @ shares
        objective = verbs @ np.log(each) + _PRIOR_VERBS * prior @ np.log(shares)
        return em.Expectation(shares * ((verbs / each) @ likelihood), float(objective))

    def maximise(expected: Floats) -> Floats:
        return np.asarray((expected + _PRIOR_VERBS * prior) / (verbs.sum() + _PRIOR_VERBS))

    return em.fit(np.full(len(_RATES), 1 / len(_RATES)), expect, maximise, _ITERATIONS).parameters


def _misparses(shares: Floats, lacking: float) -> float:
    """Twice the median rate of the verbs that lack the trait, which are those that show it least.

    Their highest rate would be the plainer measure, but it borders on verbs that do have it.
    """
    below = np.cumsum(shares)
    half = min(lacking, shares[_RATES <= _MOST_MISPARSES].sum()) / 2
    return min(2 * float(np.interp(half, below, _RATES)), _MOST_MISPARSES)
