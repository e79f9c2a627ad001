"""What all the verbs of a corpus share: its words' types, its adjuncts and its parser's errors."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from lexbuild.clauses.clause import Place, Word
from lexbuild.language import Shares
from lexbuild.model.estimates import smoothed_shares
from lexbuild.model.noise import Noise
from lexbuild.model.types import NOUN, TEMPORAL, UNTYPED, TypeSystem

TYPE_PRIOR = 5.0
"""How many fillers' worth of the next more general distribution of types each one starts with."""

UNSEEN = 50.0
"""The weight of a type's unseen words. Else a rare type would capture any word that it could."""

Rates = tuple[float, float]
"""Dependents to a clause: one with an object or a complement, and a *bare* one, with neither."""


AFTER_HOST = (Place.AFTER_OBJECT, Place.DISPUTED)
"""Where the object's noun competes with the verb for a phrase, whichever the parser chose."""


class RateSmoothing(NamedTuple):
    """How a verb's rate of arguments in a slot is kept from following its few uses."""

    clauses: float
    """How many clauses' worth of the slot's usual rate each verb starts with."""
    held_out: bool
    """Whether a dependent is judged by the verb's others alone, so that one use proves nothing."""


def rate_smoothing(system: TypeSystem) -> RateSmoothing:
    """English is tuned on millions of words. In a treebank, a common verb has 20 clauses."""
    return RateSmoothing(30, False) if system.language.has_dictionary else RateSmoothing(5, True)


def lift(weight: Any, total: float) -> Any:
    """1 / P(type), less what the type keeps for its unseen words. For numbers or arrays."""
    return total / (weight + UNSEEN)


def cost(slot: str) -> float:
    """Under 1, so that a verb claims only what it has in excess of the background."""
    return 0.25 if slot == "advmod" else 0.6


@dataclass(frozen=True)
class SlotBackground:
    """One slot, over all verbs."""

    types: Mapping[str, float]
    """The weight of each type."""
    argument_rates: Rates
    adjunct_rates: Rates
    cues: Mapping[str, float]
    """How a filler changes the odds: a frequent word ("in fact"), or the type of a rarer one."""
    hosts: Mapping[str, float]
    """How much more often than others an object governs the slot itself: "access to"."""
    arguments: float = 0.0
    adjuncts: float = 0.0
    """These two are the dependents of each role to a clause of any kind."""


@dataclass(frozen=True)
class Background:
    system: TypeSystem
    words: Mapping[Word, Shares]
    """P(type | word), for the words that the corpus has something to say of."""
    slots: Mapping[str, SlotBackground]
    places: Mapping[tuple[bool, Place], float]
    """How its place changes the odds, for an adverb and for any other dependent."""
    noise: Mapping[str, Noise]
    """By the trait's name."""
    dependents: int
    """In the whole corpus."""
    most_arguments: int

    def __getstate__(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def smoothing(self) -> RateSmoothing:
        return rate_smoothing(self.system)

    def types_of(self, word: Word) -> Shares:
        """P(type | word)."""
        return self.words.get(word) or self._prior(word)

    @cached_property
    def _prior(self) -> Callable[[Word], Shares]:
        return lru_cache(maxsize=1 << 15)(self.system.candidates)

    @cached_property
    def _weights(self) -> dict[str, float]:
        weights = dict.fromkeys(self.system.names, 0.1) | {UNTYPED: UNSEEN}
        weights |= {NOUN: UNSEEN} if self.system.induced else {}
        for slot in self.slots.values():
            for name, weight in slot.types.items():
                weights[name] = weights.get(name, 0) + weight  # A copy may lack its words.
        return weights

    @cached_property
    def type_shares(self) -> dict[str, float]:
        """P(type), in any slot."""
        total = sum(self._weights.values())
        return {name: weight / total for name, weight in self._weights.items()}

    @cached_property
    def lifts(self) -> dict[str, float]:
        """P(word | type) / P(word), for a word that has no other type."""
        total = sum(self._weights.values())
        return {name: lift(weight, total) for name, weight in self._weights.items()}

    @cached_property
    def _slot_shares(self) -> dict[str, dict[str, float]]:
        return {}

    def type_shares_in(self, slot: str) -> dict[str, float]:
        """P(type | slot)."""
        if slot not in self._slot_shares:
            seen = self.slots[slot].types if slot in self.slots else {}
            self._slot_shares[slot] = smoothed_shares(seen, self.type_shares, TYPE_PRIOR)
        return self._slot_shares[slot]

    def word_share(self, count: int) -> float:
        """P(word), for one that heads so many dependents. An unseen word counts as half a use."""
        return (count + 0.5) / (self.dependents + 1)

    def cue(self, slot: str, lemma: str, type: str) -> float:
        """How a filler changes the odds of being an argument. A frequent word is its own cue."""
        # "Born in 1950" is frequent, yet a time is no more an argument there than anywhere else.
        if slot not in self.slots or type in TEMPORAL:
            return 0.0
        cues = self.slots[slot].cues
        return cues.get(lemma) or cues.get(type, 1.0)

    def host(self, slot: str, lemma: str, type: str) -> float:
        """How much more often than others an object governs a slot itself."""
        if slot not in self.slots:
            return 1.0
        return self.slots[slot].hosts.get(lemma if lemma in self._hosts else type, 1.0)

    @cached_property
    def _hosts(self) -> frozenset[str]:
        return frozenset().union(*(slot.hosts for slot in self.slots.values()))
