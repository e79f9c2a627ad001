"""Verbs by features: what the classifiers take."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexbuild.arrays import Floats, Numbers
from lexbuild.classes.features import Feature


@dataclass(frozen=True)
class FeatureTable:
    verbs: tuple[str, ...]
    features: tuple[Feature, ...]
    counts: Numbers
    """Verbs by features."""

    @cached_property
    def rows(self) -> dict[str, int]:
        return {verb: row for row, verb in enumerate(self.verbs)}

    @cached_property
    def columns(self) -> dict[str, int]:
        return {feature.name: column for column, feature in enumerate(self.features)}

    @property
    def bases(self) -> Numbers:
        """What each count is out of."""
        return self.counts[:, [self.columns[feature.base] for feature in self.features]]

    @property
    def values(self) -> Floats:
        """Relative frequencies, or NaN where the base is 0."""
        with np.errstate(invalid="ignore"):
            return self.counts / self.bases

    def __getitem__(self, feature: str) -> Numbers:
        return self.counts[:, self.columns[feature]]

    def __add__(self, other: "FeatureTable") -> "FeatureTable":
        joined = np.concatenate([self.counts, other.counts])
        return FeatureTable(self.verbs + other.verbs, self.features, joined)

    def of(self, verbs: Sequence[str]) -> "FeatureTable":
        rows = [self.rows[verb] for verb in verbs]
        return FeatureTable(tuple(verbs), self.features, self.counts[rows])

    def used(self, least: int) -> set[str]:
        """The verbs with at least so many uses."""
        return {self.verbs[row] for row in np.flatnonzero(self["uses"] >= least).tolist()}
