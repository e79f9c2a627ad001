"""One verb's model: the types and words that it is likely to have in each slot."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from lexbuild.clauses.clause import Word
from lexbuild.model.background import TYPE_PRIOR, Background, Rates
from lexbuild.model.estimates import smoothed, smoothed_shares
from lexbuild.model.frame_model import FrameModel

_WITNESS_PRIOR = 300


class Witness(NamedTuple):
    """A verb that has a word `here` times among a slot's `fillers`."""

    here: int
    fillers: int
    weight: float


@dataclass(frozen=True)
class SlotModel:
    """One slot of one verb."""

    rates: Rates
    """Of optional arguments."""
    types: Mapping[str, float]
    """The weight of each type. A word adds the root of its count, so no one idiom decides."""


@dataclass(frozen=True)
class VerbModel:
    """With no slots and no uses, it is the model of a verb that the corpus lacks."""

    frames: FrameModel
    slots: Mapping[str, SlotModel]
    type_in: Callable[[str, Word], str | None] = lambda *_: None
    """The type that a word was found to have in one of the verb's slots, if the corpus has it."""
    _shares: dict[str, dict[str, float]] = field(default_factory=dict, init=False)

    @property
    def background(self) -> Background:
        return self.frames.background

    def slot(self, name: str) -> SlotModel:
        """For a slot that the verb was never seen with, what its uses leave of the usual rates."""
        if name in self.slots:
            return self.slots[name]
        usual, uses = self.background.slots.get(name), sum(self.frames.uses.values())
        rate, bare_rate = usual.argument_rates if usual else (0, 0)
        left = smoothed(0, uses, 1, self.background.smoothing.clauses)
        return SlotModel((left * rate, left * bare_rate), {})

    def type_shares(self, slot: str, without: tuple[str, float] | None = None) -> dict[str, float]:
        """P(type | verb, slot), if need be `without` some of one type's weight."""
        if not without and slot in self._shares:
            return self._shares[slot]
        seen = self.slots[slot].types if slot in self.slots else {}
        if without:
            seen = {**seen, without[0]: max(seen.get(without[0], 0) - without[1], 0)}
        shares = smoothed_shares(seen, self.background.type_shares_in(slot), TYPE_PRIOR)
        return shares if without else self._shares.setdefault(slot, shares)

    def predicted_share(self, word: Word, types: Mapping[str, float], anywhere: int) -> float:
        """The sum of P(type | verb, slot) * P(word | type), for a word seen so often `anywhere`."""
        background = self.background
        lift = sum(p * types[t] * background.lifts[t] for t, p in background.types_of(word))
        return lift * background.word_share(anywhere)

    @staticmethod
    def word_share(predicted: float, here: int, fillers: int) -> float:
        """P(word | verb, slot), for a word seen `here` among so many `fillers`.

        The prediction counts as one sighting, so that a rare word is not condemned by its absence.
        """
        return float(smoothed(here, fillers, predicted, 1 / predicted))

    def plausibility(
        self, slot: str, word: Word, anywhere: int, own: Witness, similar: Sequence[Witness]
    ) -> float:
        """The word's share of the slot as seen, and as its types and similar verbs both predict.

        The divisor keeps a word from seeming plausible just for being common.
        """
        predicted = self.predicted_share(word, self.type_shares(slot), anywhere)
        shares = [smoothed(w.here, w.fillers, predicted, _WITNESS_PRIOR) for w in similar]
        borrowed = fmean(shares, [w.weight for w in similar]) if similar else predicted
        share = own.here / (own.fillers + _WITNESS_PRIOR) + 2 * sqrt(predicted * borrowed)
        return share / sqrt(self.background.word_share(anywhere))
