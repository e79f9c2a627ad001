"""How counts become probabilities, and how sure they can make us."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


def smoothed(count: Any, total: Any, prior: Any, strength: Any) -> Any:
    """The posterior mean under a prior worth `strength` observations, for numbers or arrays."""
    return (count + strength * prior) / (total + strength)


def smoothed_shares(
    counts: Mapping[str, float], prior: Mapping[str, float], strength: float
) -> dict[str, float]:
    total = sum(counts.values())
    return {name: smoothed(counts.get(name, 0), total, p, strength) for name, p in prior.items()}


@dataclass(frozen=True)
class Evidence:
    """What it means that a verb does something `count` times in `total` chances."""

    count: int
    total: int
    rate: float
    """The true rate, as estimated."""
    lacking: float
    """The probability that the verb does not really do it."""

    @classmethod
    def against(
        cls, floor: float, count: int, total: int, usual: float, strength: float
    ) -> "Evidence":
        """Under a beta prior with the mean `usual`, where a rate below `floor` counts as none."""
        from scipy.special import betainc

        rate, weight = smoothed(count, total, usual, strength), total + strength
        return cls(count, total, rate, float(betainc(weight * rate, weight * (1 - rate), floor)))
