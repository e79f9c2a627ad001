"""The classes, their roles and the classifiers' answers. Reading these needs no NumPy."""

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


ROLES: dict[str, dict[str, tuple[str, ...]]] = {
    # "The horse raced", and "the rider raced the horse": the horse still does the running.
    "manner-of-motion": {"subj": ("Agent",), "subj obj": ("Causer", "Agent")},
    # "The ice melted", and "the sun melted the ice".
    "change-of-state": {"subj": ("Theme",), "subj obj": ("Causer", "Theme")},
    "object-drop": {"subj": ("Agent",), "subj obj": ("Agent", "Theme")},
    "psych-state": {"subj obj": ("Experiencer", "Stimulus")},
    "psych-causative": {"subj obj": ("Stimulus", "Experiencer")},
}
"""By class, and then by pattern: the role of each slot in turn.

They follow Merlo and Stevenson (2001) and, for feelings, Levin (1993).
"""
