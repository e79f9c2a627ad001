"""One verb's model: how it reads a clause, and how likely any use of it is.

The build labels each corpus clause with `VerbModel.read`, and so does `analyze` with new text.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf

from msgspec import Struct

from lexbuild.clauses.clause import Place, Word
from lexbuild.model import frames
from lexbuild.model.background import TYPE_PRIOR, Background, Rates
from lexbuild.model.estimates import Evidence, smoothed, smoothed_shares
from lexbuild.model.frames import Frame, Trait, Use
from lexbuild.model.types import ADVERB, NEVER_THING, NOT_NOMINAL, PERSON, THING

RATE_PRIOR = 30.0
"""How many clauses' worth of a slot's usual argument rate each verb starts with."""

# Looking a member up in an enumeration costs as much as reading a dependent.
_CORE, _CONJUNCT, _DISPUTED = Place.CORE, Place.CONJUNCT, Place.DISPUTED

_SURELY = 0.95
_DOMINANT = 0.5
_NOT_THINGS = {PERSON, THING, *NOT_NOMINAL}


@dataclass(frozen=True)
class SlotModel:
    """One slot of one verb."""

    rates: Rates
    """Of optional arguments."""
    types: Mapping[str, float]
    """The weight of each type. A word adds the root of its count, so no one idiom decides."""
    fillers: Mapping[str, str] = field(default_factory=dict)
    """What structures call each type: itself, or THING."""
    idioms: frozenset[Word] = frozenset()
    """The words that structures name as they are: "pay attention"."""

    def filler(self, type: str) -> str:
        if type in NEVER_THING:
            return type
        return self.fillers.get(type) or (self._dominant if type == THING else THING)

    @cached_property
    def _dominant(self) -> str:
        """What "it" and other vague words are taken for: FOOD, if they are eaten."""
        things = {name: w for name, w in self.types.items() if name not in _NOT_THINGS}
        name = max(sorted(things), key=things.__getitem__, default=THING)
        return (
            self.filler(name)
            if things and things[name] >= _DOMINANT * sum(things.values())
            else THING
        )


class Filling(Struct, frozen=True, cache_hash=True, gc=False):
    """A word in a slot."""

    slot: str
    word: Word
    type: str
    filler: str
    """What a structure calls it: the word, its type, or THING."""


class Role(Struct, frozen=True, gc=False):
    """What the model makes of a dependent."""

    number: int
    """Its place among the candidates."""
    filling: Filling
    argument: bool
    conjunct: bool
    """The "Tom" of "Ann and Tom" has the role of "Ann", but no part in the structure."""


class Counts(Struct, gc=False):
    """Of a word or a type in a slot."""

    arguments: int = 0
    adjuncts: int = 0
    transitive: int = 0
    """Arguments in active clauses with an object."""
    intransitive: int = 0
    """Arguments in active clauses with no object, complement or gap."""

    @property
    def total(self) -> int:
        return self.arguments + self.adjuncts


@dataclass(frozen=True)
class VerbModel:
    """With no slots and no uses, it is the model of a verb that the corpus lacks."""

    background: Background
    slots: Mapping[str, SlotModel] = field(default_factory=dict)
    count: int = 0
    uses: Mapping[Use, int] = field(default_factory=dict)
    """The verb's clauses as `read` read them. Reading does not depend on these."""
    _fillings: dict[tuple[str, Word], Filling] = field(default_factory=dict, compare=False)
    _evidence: dict[Trait, Evidence] = field(default_factory=dict, compare=False, init=False)

    def with_uses(self, uses: Mapping[Use, int]) -> "VerbModel":
        return replace(self, uses=uses)

    def read(self, candidates: Iterable[tuple[str, Word, Place]], bare: bool) -> list[Role]:
        """A role for each of a clause's dependents, but for a disputed one that is no argument.

        The likeliest are arguments, if they are likelier to be than not: one to a slot.
        """
        known, roles = self._fillings, []
        found = [(known.get((s, w)) or self.filling(s, w), place) for s, w, place in candidates]
        likely = [
            (odds, -number)
            for number, (filling, place) in enumerate(found)
            if (odds := inf if place is _CORE else self.odds(filling, place, bare)) > 1
        ]
        chosen: dict[str, int] = {}
        for _, number in sorted(likely, reverse=True):
            if len(chosen) < self.background.most_arguments:
                chosen.setdefault(found[-number][0].slot, -number)
        argument = kept = False
        for number, (filling, place) in enumerate(found):
            if not (conjunct := place is _CONJUNCT):
                argument = chosen.get(filling.slot) == number
                kept = argument or place is not _DISPUTED
            if kept:
                roles.append(Role(number, filling, argument, conjunct))
        return roles

    def odds(self, filling: Filling, place: Place, bare: bool) -> float:
        """That an optional dependent is an argument rather than an adjunct."""
        slot = filling.slot
        if place is _CONJUNCT or slot not in self.background.slots:
            return 0.0
        if slot in self.slots:
            rate = self.slots[slot].rates[bare]
        else:
            usual = self.background.slots[slot].argument_rates[bare]
            rate = smoothed(0, self.count, usual, RATE_PRIOR)
        return self.background.odds(rate, slot, filling.word.lemma, filling.type, place, bare)

    def filling(self, slot: str, word: Word) -> Filling:
        """The word's likeliest type here, and its name in a structure."""
        own, senses = self.slots.get(slot), self.background.types_of(word)
        type = senses[0][0]
        if len(senses) > 1:
            seen, usual = own.types if own else {}, self.background.type_shares_in(slot)
            lifts, best = self.background.lifts, -1.0
            for name, share in senses:
                # P(word | type) * P(type | verb, slot), less the factors that all types share.
                weight = share * lifts[name] * (seen.get(name, 0) + TYPE_PRIOR * usual[name])
                if weight > best or (weight == best and name < type):
                    type, best = name, weight
        if type == ADVERB or (own and word in own.idioms):
            filler = word.lemma
        else:
            filler = own.filler(type) if own else type
        self._fillings[slot, word] = filling = Filling(slot, word, type, filler)
        return filling

    def type_shares(self, slot: str) -> dict[str, float]:
        """P(type | verb, slot)."""
        seen = self.slots[slot].types if slot in self.slots else {}
        return smoothed_shares(seen, self.background.type_shares_in(slot), TYPE_PRIOR)

    def word_share(
        self, word: Word, types: Mapping[str, float], anywhere: int, here: int, fillers: int
    ) -> float:
        """P(word | verb, slot), for a word seen `here` among so many `fillers`, and `anywhere`.

        It backs off to the sum over types of P(type | verb, slot) * P(word | type), which
        counts as one sighting, so that a rare word is not condemned by its absence.
        """
        background = self.background
        lift = sum(p * types[t] * background.lifts[t] for t, p in background.types_of(word))
        by_type = lift * background.word_share(anywhere)
        return float(smoothed(here, fillers, by_type, 1 / by_type))

    @cached_property
    def frames(self) -> Counter[Frame]:
        """Of the clauses that have no gap."""
        counts = Counter[Frame]()
        for use, count in self.uses.items():
            if not use.gapped:
                counts[use.frame] += count
        return counts

    def evidence(self, trait: Trait) -> Evidence:
        """How often the verb shows a trait, and whether the parser's errors explain that."""
        if trait not in self._evidence:
            chances = [(f, count) for f, count in self.frames.items() if trait.among(f)]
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
            voices = (frames.OBJECT, frames.PASSIVE) if frame.passive else (frames.OBJECT,)
            doubts.append(min(self.evidence(trait).lacking for trait in voices))
        if "iobj" in frame.slots:
            doubts.append(self.evidence(frames.SECOND_OBJECT).lacking)
        if frame.complement:
            doubts.append(self.evidence(frames.COMPLEMENTS[frame.complement]).lacking)
        return max(doubts)
