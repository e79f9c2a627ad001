"""A proportion with its 95% interval."""

from dataclasses import dataclass

from scipy.stats import binomtest


@dataclass(frozen=True)
class Proportion:
    value: float
    low: float
    high: float

    @classmethod
    def of(cls, right: int, total: int) -> "Proportion":
        """With Wilson's interval."""
        if not total:
            return cls(0.0, 0.0, 1.0)
        low, high = binomtest(right, total).proportion_ci(method="wilson")
        return cls(right / total, float(low), float(high))
