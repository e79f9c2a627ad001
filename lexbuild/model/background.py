"""What all the verbs of a corpus share: its words' types, its adjuncts and its parser's errors."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from lexbuild.clauses.clause import Place, Word
from lexbuild.english.nouns import Shares
from lexbuild.model.estimates import smoothed_shares
from lexbuild.model.noise import Noise
from lexbuild.model.types import NOUN, TEMPORAL, UNTYPED, TypeSystem

TYPE_PRIOR = 5.0
"""How many fillers' worth of the next more general distribution of types each one starts with."""

UNSEEN = 50.0
"""The weight of a type's unseen words. Else a rare type would capture any word that it could."""

# Any verb has any phrase this often. Else a few uses of a rare preposition would be a pattern.
_CHANCE = 0.002

# However sure a tagger is, it is taken to be wrong this often, so the corpus can outweigh it.
_LEAST_DOUBT = 0.01

Rates = tuple[float, float]
"""Dependents to a clause: one with an object or a complement, and a *bare* one, with neither."""


Cue = tuple[str, str]
"""A word's lemma and its type. The lemma speaks if it is frequent, and otherwise the type."""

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
    return RateSmoothing(30, False) if system.language == "en" else RateSmoothing(5, True)


def lift(weight: Any, total: float) -> Any:
    """1 / P(type), less what the type keeps for its unseen words. For numbers or arrays."""
    return total / (weight + UNSEEN)


def cost(slot: str) -> float:
    """Under 1, so that a verb claims only what it has in excess of the background."""
    return 0.25 if slot == "advmod" else 0.6


def tagger_odds(chance: float | None) -> float:
    """How the tagger's probability that a dependent is an argument changes the corpus's odds."""
    if chance is None:
        return 1.0
    chance = min(max(chance, _LEAST_DOUBT), 1 - _LEAST_DOUBT)
    return chance / (1 - chance)


def argument_odds(cost: Any, rate: Any, adjunct_rate: Any, cue: Any, place: Any, host: Any) -> Any:
    """The odds that a verb's own process, and not the background, made an optional dependent.

    `cue` and `place` are ratios of P(. | argument) to P(. | adjunct). `host` says how much
    more often than others the object's noun has such a phrase of its own. For numbers or arrays.
    """
    return cost * rate / ((adjunct_rate + _CHANCE) * host) * cue * place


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
    arguments: float
    adjuncts: float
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

    def odds(
        self, rate: float, slot: str, cue: Cue, place: Place, bare: bool, host: Cue | None
    ) -> float:
        """That an optional dependent is an argument of a verb that has this rate in its slot."""
        usual, (lemma, type) = self.slots.get(slot), cue
        # "Born in 1950" is frequent, yet a time is no more an argument there than anywhere else.
        if usual is None or type in TEMPORAL:
            return 0.0
        rival = 1.0
        if host and place in AFTER_HOST:
            rival = usual.hosts.get(host[0] if host[0] in self._hosts else host[1], 1.0)
        by_cue = usual.cues.get(lemma) or usual.cues.get(type, 1.0)
        where = self.places[slot == "advmod", place]
        return float(
            argument_odds(cost(slot), rate, usual.adjunct_rates[bare], by_cue, where, rival)
        )

    @cached_property
    def _hosts(self) -> frozenset[str]:
        return frozenset().union(*(slot.hosts for slot in self.slots.values()))
