"""How sure a count can make us of a proportion."""

from collections.abc import Mapping
from math import log, sqrt
from statistics import NormalDist

ONE_SIDED_95 = 1.645
TWO_SIDED_95 = NormalDist().inv_cdf(0.975)


def wilson(count: float, total: float, z: float = TWO_SIDED_95) -> tuple[float, float]:
    """Wilson's score interval. With no trials, it runs from 0 to 1."""
    centre, weight = count + z**2 / 2, total + z**2
    reach = z * sqrt(count * (total - count) / (total or 1) + z**2 / 4)
    return max((centre - reach) / weight, 0.0), min((centre + reach) / weight, 1.0)


def clustered(counts: Mapping[int, int], totals: Mapping[int, int]) -> tuple[float, float]:
    """Wilson's interval where the trials come in clusters, such as the clauses of a document.

    It is taken at Korn and Graubard's effective sample size: the trials over the design effect,
    and less again if the clusters are too few to show that effect. A cluster is worth at least one
    trial. Where each has just one, this is `wilson`.
    """
    from scipy.special import stdtrit  # Here, since every command loads this module.

    size, clusters = sum(totals.values()), len(totals)
    if not size:
        return 0.0, 1.0
    share = sum(counts.values()) / size
    effective = size**2 / sum(total**2 for total in totals.values())
    if clusters > 1:
        spread = sum((counts.get(name, 0) - share * total) ** 2 for name, total in totals.items())
        effect = spread * clusters / (clusters - 1) / (size * share * (1 - share) or 1)
        few = float(stdtrit(size - 1, 0.975) / stdtrit(clusters - 1, 0.975)) ** 2
        effective = max(effective, size / max(effect, 1) * few)
    return wilson(share * effective, effective)


def in_corpus(
    counts: Mapping[int, int], totals: Mapping[int, int], documents: int
) -> tuple[float, float]:
    """`clustered`, unless the corpus is one document, which does not show how documents differ."""
    if documents > 1:
        return clustered(counts, totals)
    return wilson(sum(counts.values()), sum(totals.values()))


def log_likelihood(first: int, of_first: int, second: int, of_second: int) -> float:
    """G² for the difference between two shares."""
    share = (first + second) / (of_first + of_second or 1)
    seen = first, of_first - first, second, of_second - second
    expected = [size * p for size in (of_first, of_second) for p in (share, 1 - share)]
    # SciPy has this, but takes as long to load as a search takes to run.
    return round(abs(2 * sum(n * log(n / e) for n, e in zip(seen, expected, strict=True) if n)), 2)
