"""The classifiers' names and answers, kept apart so that reading them needs no NumPy."""

from dataclasses import dataclass
from enum import StrEnum

PUBLISHED_FEATURES = ("TRANS", "PASS", "VBN", "CAUS", "ANIM")
OTHER = "other"
UNCERTAIN = "uncertain"
"""The two labels that claim no class."""


class Method(StrEnum):
    DEFAULT = "default"
    """Logistic regression on all the features."""
    PUBLISHED = "published"
    """Merlo and Stevenson's decision tree on their five."""


@dataclass(frozen=True)
class Reason:
    feature: str
    weight: float
    higher: bool
    """Whether the verb's value speaks by being above that of the average training verb."""


@dataclass(frozen=True)
class Answer:
    verb: str
    label: str
    likeliest: str | None = None
    probability: float | None = None
    reasons: tuple[Reason, ...] = ()
    senses: tuple["Answer", ...] = ()
    """For each of its senses in turn."""

    @property
    def claims(self) -> bool:
        return self.label not in (OTHER, UNCERTAIN)
