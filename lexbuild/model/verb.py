"""One verb's model: how it reads a clause, and how likely any use of it is.

The build labels each corpus clause with `VerbModel.read`, and so does `analyze` with new text.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf, sqrt
from statistics import fmean
from typing import NamedTuple

from msgspec import Struct

from lexbuild.clauses.clause import Construction, Place, Prior, Word
from lexbuild.model import frames
from lexbuild.model.background import TYPE_PRIOR, Background, Cue, Rates, tagger_odds
from lexbuild.model.estimates import Evidence, smoothed, smoothed_shares
from lexbuild.model.frames import Frame, Trait, Use
from lexbuild.model.notation import Argument, in_order, write_pattern
from lexbuild.model.structures import closest
from lexbuild.model.subjects import impersonal
from lexbuild.model.types import ADVERB, THING, UNTYPED

# Looking a member up in an enumeration costs as much as reading a dependent.
_CORE, _CONJUNCT, _DISPUTED = Place.CORE, Place.CONJUNCT, Place.DISPUTED

_SURELY = 0.95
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


class Filling(Struct, frozen=True, cache_hash=True, gc=False):
    """A word in a slot."""

    slot: str
    word: Word
    type: str

    @property
    def name(self) -> str:
        """What to call it outside a listed structure."""
        return {ADVERB: self.word.lemma, UNTYPED: THING}.get(self.type, self.type)


class Role(Struct, frozen=True, gc=False):
    """What the model makes of a dependent."""

    number: int
    """Its place among the candidates."""
    filling: Filling
    argument: bool
    conjunct: bool
    """The "Tom" of "Ann and Tom" has the role of "Ann", but no part in the structure."""
    certainty: float
    """The probability that it is an argument."""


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
    structures: Mapping[str, Sequence[Sequence[Argument]]] = field(default_factory=dict)
    """Those that are listed for each pattern, likeliest first."""
    personal: bool = True
    """False in the model that reads a clause with no subject."""
    settled_type: Callable[[str, Word], str | None] = field(default=lambda *_: None, compare=False)
    """The type that a word was found to have in one of the verb's slots, if the corpus has it."""
    _fillings: dict[tuple[str, Word, str], Filling] = field(default_factory=dict, compare=False)
    _evidence: dict[Trait, Evidence] = field(default_factory=dict, compare=False, init=False)
    _shares: dict[str, dict[str, float]] = field(default_factory=dict, compare=False, init=False)

    def with_uses(self, uses: Mapping[Use, int]) -> "VerbModel":
        return replace(self, uses=uses)

    def of_construction(self, construction: str) -> "VerbModel":
        """The model that reads a clause of this kind."""
        return self.without_subject if construction in self._impersonal else self

    @cached_property
    def without_subject(self) -> "VerbModel":
        return replace(self, personal=False)

    @cached_property
    def _impersonal(self) -> frozenset[Construction]:
        return impersonal(self.uses.items())

    @cached_property
    def _usual_cases(self) -> dict[str, str]:
        """ "Darauf" and "auf 5" show no case. They fill the slot that the verb has with *auf*."""
        cased = sorted((sum(m.rates), slot) for slot, m in self.slots.items() if "+" in slot)
        return {slot.partition("+")[0]: slot for _, slot in cased}

    def read(
        self, candidates: Iterable[tuple[str, Word, Place]], priors: Sequence[Prior], bare: bool
    ) -> list[Role]:
        """A role for each of a clause's dependents, but for a disputed one that is no argument.

        The likeliest are arguments, if they are likelier to be than not: one to a slot.
        """
        known, roles = self._fillings, []
        found = [
            (known.get((slot, word, prior.type)) or self.filling(slot, word, prior.type), place)
            for (slot, word, place), prior in zip(candidates, priors, strict=True)
        ]
        host = next(((f.word.lemma, f.type) for f, _ in found if f.slot == "obj"), None)
        odds = [
            inf if place is _CORE else self.odds(filling, place, bare, host, prior.argument)
            for (filling, place), prior in zip(found, priors, strict=True)
        ]
        chosen: dict[str, int] = {}
        for number in sorted(range(len(odds)), key=odds.__getitem__, reverse=True):
            if odds[number] > 1 and len(chosen) < self.background.most_arguments:
                chosen.setdefault(found[number][0].slot, number)
        argument, kept, certainty = False, False, 0.0
        for number, (filling, place) in enumerate(found):
            if not (conjunct := place is _CONJUNCT):
                argument, certainty = chosen.get(filling.slot) == number, 1 - 1 / (1 + odds[number])
                kept = argument or place is not _DISPUTED
            if kept:
                roles.append(Role(number, filling, argument, conjunct, certainty))
        # In "ele saiu e choveu", the reader has lent the second verb a subject.
        return roles if self.personal else [role for role in roles if role.filling.slot != "subj"]

    def structure(self, roles: Sequence[Role], gapped: bool) -> list[Argument]:
        """The listed structure that a clause shows or, failing that, its own types."""
        own = {r.filling.slot: r.filling for r in roles if r.argument and not r.conjunct}
        listed = () if gapped else self.structures.get(write_pattern(own, self.personal), ())
        at = closest(listed, {slot: (f.type, f.word.lemma) for slot, f in own.items()})
        named = dict(listed[at]) if at is not None else {s: f.name for s, f in own.items()}
        return in_order((Argument(slot, named[slot]) for slot in own), self.personal)

    def odds(
        self, filling: Filling, place: Place, bare: bool, host: Cue | None, chance: float | None
    ) -> float:
        """That an optional dependent is an argument, and not an adjunct or the `host` noun's.

        `chance` is the tagger's own probability of that.
        """
        slot = filling.slot
        if place is _CONJUNCT or slot not in self.background.slots:
            return 0.0
        if slot in self.slots:
            rate = self.slots[slot].rates[bare]
        else:
            usual = self.background.slots[slot].argument_rates[bare]
            rate = smoothed(0, self.count, usual, self.background.smoothing.clauses)
        cue = filling.word.lemma, filling.type
        return self.background.odds(rate, slot, cue, place, bare, host) * tagger_odds(chance)

    def filling(self, slot: str, word: Word, tagged: str = "") -> Filling:
        """The word's likeliest type here. `tagged` is the type that the tagger gave it."""
        given, slot = slot, self._usual_cases.get(slot, slot)
        type = self.settled_type(slot, word) or self._likeliest_type(slot, word, tagged)
        self._fillings[given, word, tagged] = filling = Filling(slot, word, type)
        return filling

    def _likeliest_type(self, slot: str, word: Word, tagged: str) -> str:
        own, senses = self.slots.get(slot), self.background.types_of(word)
        if tagged:
            senses = self.background.system.with_votes(word, senses, {tagged: 1})
        type = senses[0][0]
        if len(senses) > 1:
            seen, usual = own.types if own else {}, self.background.type_shares_in(slot)
            lifts, best = self.background.lifts, -1.0
            for name, share in senses:
                # P(word | type) * P(type | verb, slot), less the factors that all types share.
                weight = share * lifts[name] * (seen.get(name, 0) + TYPE_PRIOR * usual[name])
                if weight > best or (weight == best and name < type):
                    type, best = name, weight
        return type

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
        if frame.ditransitive:
            doubts.append(self.evidence(frames.SECOND_OBJECT).lacking)
        if frame.complement:
            doubts.append(self.evidence(frames.COMPLEMENTS[frame.complement]).lacking)
        return max(doubts)
