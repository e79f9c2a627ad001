"""How much more often one body of text does something than another.

The measure is the ratio of the two odds, at the low end of its interval. A test of significance
would rank the commonest things first, and the bare ratio the rarest.
"""

from math import copysign, exp, log, sqrt
from statistics import NormalDist
from typing import NamedTuple

# For a 99.9% interval, since a text does thousands of things that could be frequent by chance.
_Z = 3.29
_WIDEST, _HALVINGS = 30.0, 30


class Share(NamedTuple):
    """Something done `count` times in `total` chances."""

    count: float  # type: ignore[assignment]
    total: float

    def thinned(self, burst: float) -> "Share":
        """What it is worth as evidence, if it comes so many at a time."""
        return Share(self.count / burst, self.total / burst)

    @property
    def odds(self) -> float:
        return (self.count + 0.5) / (self.total - self.count + 0.5)


def strength(first: Share, second: Share) -> float:
    """The odds in the first are at least so many times those in the second."""
    low, high = -_WIDEST, _WIDEST
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        if _excess(first, second, exp(middle)) > _Z:
            low = middle
        else:
            high = middle
    return exp(low)


def chance(first: Share, second: Share, ratio: float) -> float:
    """The probability of so great an excess in the first, if the true odds are in this ratio."""
    half = min(0.5, first.count, second.total - second.count)  # Since counts are whole.
    first, second = Share(first.count - half, first.total), Share(second.count + half, second.total)
    return NormalDist().cdf(-_excess(first, second, ratio))


def _excess(first: Share, second: Share, ratio: float) -> float:
    """The signed root of G², against the table that has the same margins and this odds ratio."""
    both = first.count + second.count
    # Its first cell solves x * (second.total - both + x) = ratio * (first.total - x) * (both - x).
    linear = second.total - both + ratio * (first.total + both)
    constant = ratio * first.total * both
    if not constant or both >= first.total + second.total:
        return 0.0
    root = sqrt(max(linear**2 + 4 * (1 - ratio) * constant, 0))
    own = 2 * constant / (linear + root) if linear > 0 else (root - linear) / (2 * (1 - ratio))
    seen = first.count, first.total - first.count, second.count, second.total - second.count
    fitted = own, first.total - own, both - own, second.total - both + own
    g2 = 2 * sum(n * log(n / max(e, 1e-300)) for n, e in zip(seen, fitted, strict=True) if n > 0)
    return copysign(sqrt(max(g2, 0)), first.count - own)
