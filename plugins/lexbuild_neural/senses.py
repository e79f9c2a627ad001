"""Choose a verb's WordNet sense: the one with the nearest vector, given how common each is."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from lexbuild.arrays import Floats, Ints
from lexbuild.english.spellings import spellings
from lexbuild.tokens import Sentence

_LONGEST_PHRASE = 4


@dataclass(frozen=True)
class Senses:
    keys: Sequence[str]
    """WordNet 3.0's sense keys, such as `give_up%2:40:00::`."""
    means: Ints
    priors: Floats
    """Log probabilities, in the units of squared distance."""

    @classmethod
    def load(cls, folder: Path) -> "Senses":
        with np.load(folder / "senses.npz") as stored:
            return cls(stored["keys"].tobytes().decode().split(), stored["means"], stored["priors"])

    def save(self, folder: Path) -> None:
        keys = np.frombuffer(" ".join(self.keys).encode(), np.uint8)
        np.savez_compressed(folder / "senses.npz", keys=keys, means=self.means, priors=self.priors)

    @cached_property
    def _rows(self) -> dict[str, list[int]]:
        rows: dict[str, list[int]] = {}
        for row, key in enumerate(self.keys):
            rows.setdefault(key.partition("%")[0], []).append(row)
        return rows

    def choose(self, sentence: Sentence, verb: int, vector: Ints) -> str:
        """Empty for a verb that WordNet lacks."""
        rows = self._candidates(sentence, verb)
        if len(rows) < 2:
            return self.keys[rows[0]] if rows else ""
        apart = self.means[rows] - vector.astype(np.int32)
        best = int((self.priors[rows] - (apart * apart).sum(1)).argmax())
        return self.keys[rows[best]]

    def _candidates(self, sentence: Sentence, verb: int) -> list[int]:
        """ "Gave it up" has the senses of *give up*. "Look for" has those of *look* too."""
        lemma = sentence[verb].lemma.lower()
        if lemma not in self._rows:
            lemma = min(self._rows.keys() & spellings(lemma), default=lemma)
        rows = self._rows.get(lemma, [])
        for token in sentence[verb + 1 :]:
            if token.head == verb and token.relation == "compound:prt":
                rows = self._rows.get(f"{lemma}_{token.form.lower()}", rows)
        for token in sentence[verb + 1 : verb + _LONGEST_PHRASE]:
            lemma += f"_{token.form.lower()}"
            rows = rows + self._rows.get(lemma, [])
        return rows
