"""The choice of classifier, kept apart so that the command line can offer it without NumPy."""

from enum import StrEnum


class Method(StrEnum):
    DEFAULT = "default"
    """Logistic regression on all the features."""
    PUBLISHED = "published"
    """Merlo and Stevenson's decision tree on their five."""
