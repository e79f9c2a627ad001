"""Turn verbs and senses into the default classifier's inputs.

A verb's own counts are few and mix its senses, so those of similar verbs are added to them. For a
sense, the similar verbs are the ones that could replace it there.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from lexbuild.arrays import Floats
from lexbuild.classes.learners import Scale
from lexbuild.classes.table import FeatureTable

_OWN, _KIN = 0.6, 0.75
_DOUBT = 0.3
"""A verb whose kin are no more similar than this, all told, rests as much on itself."""


class Inputs:
    """Of the verbs of one corpus."""

    def __init__(self, table: FeatureTable, scale: Scale) -> None:
        self._rows, self._scaled, self._kin = table.rows, scale(table), table.kin

    def own(self, verbs: Sequence[str]) -> Floats:
        return self._scaled[[self._rows[verb] for verb in verbs]]

    def of_verbs(self, verbs: Sequence[str]) -> Floats:
        blends = [self._blend(verb, self._kin.get(verb, {}), _DOUBT) for verb in verbs]
        return np.array(blends, np.float32).reshape(len(verbs), self._scaled.shape[1])

    def of_sense(self, verb: str, substitutes: Mapping[str, float]) -> Floats:
        return self._blend(verb, {other: x**2 for other, x in substitutes.items()}, 1e-9)

    def _blend(self, verb: str, kin: Mapping[str, float], doubt: float) -> Floats:
        own, known = self._scaled[self._rows[verb]], [v for v in kin if v in self._rows]
        weights = np.array([kin[other] for other in known], np.float32)
        usual = (weights @ self.own(known) + doubt * own / 2) / (weights.sum() + doubt)
        return np.asarray(_OWN * own + _KIN * usual)
