"""Measures of how far two samples differ."""

from collections import Counter
from dataclasses import dataclass
from math import sqrt

from lexbuild.intervals import log_likelihood

# G² at p = 0.05, with one degree of freedom.
SIGNIFICANT = 3.84


@dataclass(frozen=True)
class Contrast:
    """How often a pattern, a type or a word occurs on each side."""

    name: str
    first_count: int
    second_count: int
    first_share: float
    second_share: float
    log_likelihood: float
    """G² for the difference in shares."""

    @classmethod
    def of(cls, name: str, first: int, of_first: int, second: int, of_second: int) -> "Contrast":
        shares = first / (of_first or 1), second / (of_second or 1)
        return cls(name, first, second, *shares, log_likelihood(first, of_first, second, of_second))


def contrasts(first: Counter[str], second: Counter[str]) -> list[Contrast]:
    """Every value of either sample, by the greater of its shares."""
    totals = first.total(), second.total()
    found = [Contrast.of(n, first[n], totals[0], second[n], totals[1]) for n in first | second]
    return sorted(found, key=lambda c: (-max(c.first_share, c.second_share), c.name))


@dataclass(frozen=True)
class Estimate:
    value: float
    variance: float


def dissimilarity(first: Counter[str], second: Counter[str]) -> Estimate:
    """1 less Morisita's overlap: 0 for samples of one distribution, and 1 if they share nothing.

    The overlap is 2 pq / (pp + qq), where pq is the chance that a draw from each sample agrees,
    and pp and qq that two different draws from one do. All three are unbiased, so that a small
    sample, unlike with a divergence, does not look more different than a large one. Each sample
    needs two draws.
    """
    m, n = first.total(), second.total()
    across = sum(count * second[name] for name, count in first.items()) / (m * n)
    within = _repeat_rate(first) + _repeat_rate(second)
    if not within:
        return Estimate(0.0, 0.0)
    overlap = 2 * across / within
    variance = _variance(first, second, overlap) + _variance(second, first, overlap)
    return Estimate(1 - overlap, variance / within**2)


def _repeat_rate(sample: Counter[str]) -> float:
    size = sample.total()
    return sum(count * (count - 1) for count in sample.values()) / (size * (size - 1))


def _variance(own: Counter[str], other: Counter[str], overlap: float) -> float:
    """One sample's part in the variance of 2 pq - overlap * (pp + qq), by the delta method."""
    m, n = own.total(), other.total()
    slopes = [(k / m, 2 * (other[name] / n - overlap * k / m)) for name, k in own.items()]
    mean = sum(share * slope for share, slope in slopes)
    return sum(share * (slope - mean) ** 2 for share, slope in slopes) / m


def cautious_mean(weighted: list[tuple[float, Estimate]]) -> float:
    """The weighted mean less its standard error, so that luck seldom tops a ranking."""
    total = sum(weight for weight, _ in weighted)
    mean = sum(weight * estimate.value for weight, estimate in weighted)
    error = sqrt(sum(weight**2 * estimate.variance for weight, estimate in weighted))
    return max((mean - error) / total, 0.0) if total else 0.0
