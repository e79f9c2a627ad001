"""Verbs by features: what the classifiers take."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexbuild.arrays import Floats, Numbers
from lexbuild.classes.features import Feature
from lexbuild.classes.names import PUBLISHED_FEATURES
from lexbuild.english import wordnet


class SenseKin(NamedTuple):
    share: float
    substitutes: Mapping[str, float]
    key: str | None

    @classmethod
    def of(cls, share: float, key: str | None) -> "SenseKin":
        return cls(share, dict(wordnet.substitutes(key)) if key else {}, key)


def mutual(pairs: Iterable[tuple[str, str, float]]) -> dict[str, dict[str, float]]:
    """Each verb's kin: those that it lists as similar, and those that list it."""
    kin: dict[str, dict[str, float]] = defaultdict(dict)
    for one, other, similarity in sorted(pairs):
        kin[one][other] = kin[other][one] = kin[one].get(other, 0) + similarity
    return dict(kin)


@dataclass(frozen=True)
class FeatureTable:
    verbs: tuple[str, ...]
    features: tuple[Feature, ...]
    counts: Numbers
    """Verbs by features."""
    kin: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    senses: Mapping[str, Sequence[SenseKin]] = field(default_factory=dict)

    @cached_property
    def rows(self) -> dict[str, int]:
        return {verb: row for row, verb in enumerate(self.verbs)}

    @cached_property
    def columns(self) -> dict[str, int]:
        return {feature.name: column for column, feature in enumerate(self.features)}

    @property
    def published(self) -> tuple[str, ...]:
        """Merlo and Stevenson's features. Only English has VBN."""
        return tuple(name for name in PUBLISHED_FEATURES if name in self.columns)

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
        return replace(self, verbs=tuple(verbs), counts=self.counts[rows])

    def used(self, least: int) -> set[str]:
        """The verbs with at least so many uses."""
        return {self.verbs[row] for row in np.flatnonzero(self["uses"] >= least).tolist()}
