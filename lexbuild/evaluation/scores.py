"""Precision, recall and their harmonic mean."""

from dataclasses import dataclass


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
