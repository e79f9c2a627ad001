"""How likely one verb is to go on in each way: with an object, a preposition or a complement."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from lexbuild.clauses.clause import Complement, Construction
from lexbuild.model import frames as traits
from lexbuild.model.background import Background
from lexbuild.model.estimates import Evidence, smoothed
from lexbuild.model.frames import Frame, Trait, Use, impersonal

_SURELY = 0.95
_PRIOR_CLAUSES = 5
_AS_ADJUNCT = 0.04
_OF_PHRASE = 0.15
# A corpus has only some genres, and in another any verb may take any phrase. So this share of the
# rate that all verbs have is left to each, however many of its uses lack the phrase.
_ELSEWHERE = 0.02


class Shape(NamedTuple):
    """What a clause has besides its obliques, the passive undone."""

    transitive: bool
    complement: Complement = Complement.NONE

    @classmethod
    def of(cls, frame: Frame) -> "Shape":
        return cls(frame.transitive, frame.complement.broad)


class FrameModel:
    """Its rates are out of the verb's clauses that have no gap."""

    def __init__(
        self, background: Background, uses: Mapping[Use, int], adjuncts: Mapping[str, int]
    ) -> None:
        """`adjuncts` are counted by slot."""
        self.background, self.uses, self._adjuncts = background, uses, adjuncts
        self.counts = Counter[Frame]()
        for use, count in uses.items():
            if not use.gapped:
                self.counts[use.frame] += count
        self.total = self.counts.total()
        self._evidence: dict[Trait, Evidence] = {}

    @cached_property
    def impersonal(self) -> frozenset[Construction]:
        return impersonal(self.uses.items())

    def evidence(self, trait: Trait) -> Evidence:
        """How often the verb shows a trait, and whether the parser's errors explain that."""
        if trait not in self._evidence:
            chances = [(f, count) for f, count in self.counts.items() if trait.among(f)]
            count = sum(count for frame, count in chances if trait.has(frame))
            noise, prior = self.background.noise[trait.name], None
            if trait.presupposes:
                prior = max(noise.lacking, self.evidence(trait.presupposes).lacking * _SURELY)
            self._evidence[trait] = noise.weigh(count, sum(count for _, count in chances), prior)
        return self._evidence[trait]

    def misparsed(self, frame: Frame) -> float:
        """The probability that a frame has an object or a complement that the verb lacks."""
        doubts = [0.0]
        if frame.transitive:
            # A tagger takes the passives of some transitive verbs for adjectives: "was pleased".
            voices = (traits.OBJECT, traits.PASSIVE) if frame.passive else (traits.OBJECT,)
            doubts.append(min(self.evidence(trait).lacking for trait in voices))
        if frame.ditransitive:
            doubts.append(self.evidence(traits.SECOND_OBJECT).lacking)
        if frame.complement:
            doubts.append(self.evidence(traits.COMPLEMENTS[frame.complement]).lacking)
        return max(doubts)

    @cached_property
    def shapes(self) -> Counter[Shape]:
        counts = Counter[Shape]()
        for frame, count in self.counts.items():
            counts[Shape.of(frame)] += count
        return counts

    @cached_property
    def _obliques(self) -> Counter[tuple[Shape, str]]:
        """The clauses of each shape by their oblique arguments. "" counts those with none."""
        counts = Counter[tuple[Shape, str]]()
        for frame, count in self.counts.items():
            for slot in [slot for slot in frame.slots if slot.startswith("obl:")] or [""]:
                counts[Shape.of(frame), slot] += count
        return counts

    def count(self, shape: Shape, slot: str) -> float:
        """The clauses of a shape with this oblique, and no other that is an argument.

        Adjuncts are taken to be spread evenly over all clauses.
        """
        spread = self._adjuncts.get(slot, 0) * self._obliques[shape, ""] / max(self.total, 1)
        return self._obliques[shape, slot] + spread

    def governed(self, shape: Shape) -> list[str]:
        """The prepositions that it has as arguments in a shape, commonest first."""
        own = (slot for other, slot in self._obliques if slot and other == shape)
        return sorted(own, key=lambda slot: (-self._obliques[shape, slot], slot))

    def usual(self, slot: str) -> float:
        """How often a clause of any verb has a slot."""
        rates = self.background.slots.get(slot)
        return min(rates.arguments + rates.adjuncts, 1) if rates else 0.0

    def of_nouns(self, slot: str, noun: str) -> float:
        """How often a noun has a phrase of its own. Parsers give nearly all of-phrases to nouns."""
        rates = self.background.slots.get(slot)
        own = rates.hosts.get(noun, 1) if rates else 1
        return min((_OF_PHRASE if slot == "obl:of" else self.usual(slot) / 2) * own, 1)

    def of_shape(self, shape: Shape, usual: float) -> float:
        """P(shape | verb), where any verb has it at the `usual` rate."""
        return self.estimate(self.shapes[shape], usual)

    def of_oblique(self, shape: Shape, slot: str) -> float:
        """P(shape, oblique | verb)."""
        rates, plain = self.background.slots.get(slot), self.unfinished(shape)
        rate = self.estimate(self.count(shape, slot), self.usual(slot) * plain + 1e-6)
        return rate + _AS_ADJUNCT * (rates.adjuncts if rates else 0) * sqrt(plain)

    def unfinished(self, shape: Shape) -> float:
        """P(shape, and no oblique argument | verb)."""
        return self.estimate(self._obliques[shape, ""], 0.3)

    def estimate(self, count: float, usual: float) -> float:
        """The rate of what the verb has so often, and any verb at the `usual` rate."""
        return float(smoothed(count, self.total, usual, _PRIOR_CLAUSES)) + _ELSEWHERE * usual
