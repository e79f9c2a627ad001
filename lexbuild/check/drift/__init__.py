"""Judge a batch of texts as a whole, by what it does far more or less often than trusted text."""

from lexbuild.check.drift.differences import Difference, Drift, find_drift

__all__ = ["Difference", "Drift", "find_drift"]
