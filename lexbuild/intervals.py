"""How sure a count can make us of a proportion."""

from math import sqrt
from statistics import NormalDist

ONE_SIDED_95 = 1.645
TWO_SIDED_95 = NormalDist().inv_cdf(0.975)


def wilson(count: float, total: float, z: float = TWO_SIDED_95) -> tuple[float, float]:
    """Wilson's score interval. With no trials, it runs from 0 to 1."""
    centre, weight = count + z**2 / 2, total + z**2
    reach = z * sqrt(count * (total - count) / max(total, 1) + z**2 / 4)
    return max((centre - reach) / weight, 0.0), min((centre + reach) / weight, 1.0)
