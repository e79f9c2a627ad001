"""A proportion with its 95% interval."""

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
