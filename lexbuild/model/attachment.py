"""How likely a verb is to go on in each way: with an object, a preposition or a complement."""

from collections import Counter
from collections.abc import Mapping
from math import sqrt
from typing import NamedTuple

from lexbuild.clauses.clause import Complement
from lexbuild.model.estimates import smoothed
from lexbuild.model.verb import Counts, VerbModel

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


class Attachment:
    """One verb's rates, each out of all its clauses with no gap."""

    def __init__(self, model: VerbModel, types: Mapping[str, Mapping[str, Counts]]) -> None:
        """`types` has the verb's fillers by slot and type."""
        self._background = model.background
        self.shapes, self._arguments = Counter[Shape](), Counter[tuple[Shape, str]]()
        self._plain = Counter[Shape]()
        """The clauses that have no oblique argument."""
        for frame, count in model.frames.items():
            self.shapes[shape := Shape(frame.transitive, frame.complement.broad)] += count
            self._plain[shape] += count * all(slot[:4] != "obl:" for slot in frame.slots)
            for slot in frame.slots:
                self._arguments[shape, slot] += count
        self._governed: dict[Shape, list[str]] = {}
        for shape, slot in sorted(self._arguments, key=lambda key: (-self._arguments[key], key)):
            if slot.startswith("obl:"):
                self._governed.setdefault(shape, []).append(slot)
        self.total = self.shapes.total()
        self._adjuncts = {s: sum(c.adjuncts for c in own.values()) for s, own in types.items()}

    def count(self, shape: Shape, slot: str) -> float:
        """The clauses of a shape with this oblique, and no other that is an argument.

        Adjuncts are taken to be spread evenly over all clauses.
        """
        spread = self._adjuncts.get(slot, 0) * self._plain[shape] / max(self.total, 1)
        return self._arguments[shape, slot] + spread

    def governed(self, shape: Shape) -> list[str]:
        """The prepositions that it has as arguments in a shape, commonest first."""
        return self._governed.get(shape, [])

    def usual(self, slot: str) -> float:
        """How often a clause of any verb has a slot."""
        rates = self._background.slots.get(slot)
        return min(rates.arguments + rates.adjuncts, 1) if rates else 0.0

    def of_nouns(self, slot: str, noun: str) -> float:
        """How often a noun has a phrase of its own. Parsers give nearly all of-phrases to nouns."""
        rates = self._background.slots.get(slot)
        own = rates.hosts.get(noun, 1) if rates else 1
        return min((_OF_PHRASE if slot == "obl:of" else self.usual(slot) / 2) * own, 1)

    def of_shape(self, shape: Shape, usual: float) -> float:
        """P(shape | verb), where any verb has it at the `usual` rate."""
        return self._estimate(self.shapes[shape], usual)

    def of_oblique(self, shape: Shape, slot: str) -> float:
        """P(shape, oblique | verb)."""
        rates, plain = self._background.slots.get(slot), self.unfinished(shape)
        rate = self._estimate(self.count(shape, slot), self.usual(slot) * plain + 1e-6)
        return rate + _AS_ADJUNCT * (rates.adjuncts if rates else 0) * sqrt(plain)

    def unfinished(self, shape: Shape) -> float:
        """P(shape, and no oblique argument | verb)."""
        return self._estimate(self._plain[shape], 0.3)

    def _estimate(self, count: float, usual: float) -> float:
        return float(smoothed(count, self.total, usual, _PRIOR_CLAUSES)) + _ELSEWHERE * usual
