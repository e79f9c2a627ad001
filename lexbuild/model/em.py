"""The expectation-maximisation loop that every model here is trained by."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from lexbuild.arrays import Floats, Ints

Parameters = TypeVar("Parameters")


@dataclass(frozen=True)
class Expectation:
    posterior: Floats
    """The probability of each hypothesis, given its observation."""
    objective: float
    """The log-likelihood of the observations, plus any log prior."""


@dataclass(frozen=True)
class Trace:
    objective: tuple[float, ...]
    converged: bool


@dataclass(frozen=True)
class Fit(Generic[Parameters]):
    parameters: Parameters
    posterior: Floats
    """Computed from `parameters`, so the two agree."""
    trace: Trace


def fit(
    start: Parameters,
    expect: Callable[[Parameters], Expectation],
    maximise: Callable[[Floats], Parameters],
    iterations: int,
    tolerance: float = 1e-5,
) -> Fit[Parameters]:
    """Iterate until the objective changes by less than `tolerance`, relatively."""
    parameters, expectation = start, expect(start)
    trace, converged = [expectation.objective], False
    while len(trace) <= iterations and not converged:
        parameters = maximise(expectation.posterior)
        expectation = expect(parameters)
        converged = abs(expectation.objective - trace[-1]) <= tolerance * max(abs(trace[-1]), 1)
        trace.append(expectation.objective)
    return Fit(parameters, expectation.posterior, Trace(tuple(trace), converged))


def run(
    start: Parameters,
    expect: Callable[[Parameters], Expectation],
    maximise: Callable[[Floats], Parameters],
    iterations: int,
) -> Fit[Parameters]:
    """Iterate exactly so often, so that verbs fitted side by side do not affect each other."""
    return fit(start, expect, maximise, iterations, tolerance=-1)


def normalise(weight: Floats, observation: Ints, counts: Floats) -> Expectation:
    """Bayes' rule, where each hypothesis has a joint `weight` and explains one `observation`."""
    total = np.bincount(observation, weight, len(counts))
    return Expectation(weight / total[observation], float((counts * np.log(total)).sum()))
