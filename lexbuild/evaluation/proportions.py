"""Shares, and precision with recall."""

from dataclasses import dataclass

from lexbuild.intervals import wilson


@dataclass(frozen=True)
class Proportion:
    value: float
    low: float
    high: float

    @classmethod
    def of(cls, right: int, total: int) -> "Proportion":
        """With Wilson's interval."""
        return cls(right / max(total, 1), *wilson(right, total))


@dataclass(frozen=True)
class Scores:
    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, right: int, predicted: int, gold: int) -> "Scores":
        return cls(
            right / max(predicted, 1), right / max(gold, 1), 2 * right / max(predicted + gold, 1)
        )
