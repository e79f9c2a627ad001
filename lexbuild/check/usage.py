"""What the corpus knows of a verb's frames, backed off to similar verbs and then to any verb."""

from collections import Counter
from collections.abc import Container
from functools import lru_cache
from statistics import fmean

from lexbuild.analysis.model import StoredModel
from lexbuild.check.rates import Rate
from lexbuild.check.traits import Frame, Question, Trait
from lexbuild.store import checking, parameters, provenance
from lexbuild.store.evidence import Example
from lexbuild.store.similar import similar_verbs
from lexbuild.store.uses import Use, uses_of

_SIMILAR = 8
remember = lru_cache(maxsize=5000)


def _frame(use: Use) -> Frame:
    return Frame.of(use.slots.split(), use.passive, use.complement, use.construction)


class Usage:
    """A verb is named by its lemma, and need not be in the lexicon."""

    def __init__(self, model: StoredModel) -> None:
        self.model = model
        self.build = provenance.build(model.store)
        self.has_every_verb = not provenance.options(model.store).get("verbs")
        self.slot_totals = checking.slot_totals(model.store)
        self.frames = remember(self._frames)
        self.similar = remember(self._similar)
        self.rate = remember(self._rate)
        self.example = remember(self._example)
        self._own_rate = remember(self._count)

    def uses(self, verb: str) -> int:
        entry = self.model.verb(verb)
        return entry.count if entry else 0

    def slot(self, verb: str, slot: str) -> parameters.VerbSlot | None:
        entry = self.model.verb(verb)
        return self.model.verb_slot(entry.id, slot) if entry else None

    def types(self, verb: str, slot: str) -> dict[str, int]:
        """Arguments and adjuncts alike."""
        own = self.slot(verb, slot)
        return {t: f.arguments + f.adjuncts for t, f in own.types.items()} if own else {}

    def in_slot(self, verb: str, slot: str, without: Container[str] = ()) -> int:
        return sum(count for name, count in self.types(verb, slot).items() if name not in without)

    def together(self, verb: str, slot: str, lemma: str, kind: str) -> int:
        """How often a word fills a slot of a verb."""
        own, word = self.slot(verb, slot), self.model.word(lemma, kind)
        found = own and word and parameters.collocation(self.model.store, own.id, word.id)
        return found.arguments + found.adjuncts if found else 0

    def commonest(self, verb: str, wanted: Question) -> Frame | None:
        return next((frame for frame, _ in self.frames(verb).most_common() if wanted(frame)), None)

    def _example(self, verb: str, frame: Frame | None) -> Example | None:
        uses = [use for use in self._uses(verb) if _frame(use) == frame]
        return checking.best_example(self.model.store, uses)

    def _uses(self, verb: str) -> list[Use]:
        entry = self.model.verb(verb)
        every = uses_of(self.model.store, entry) if entry else []
        return [use for use in every if not use.gapped]

    def _frames(self, verb: str) -> Counter[Frame]:
        counts = Counter[Frame]()
        for use in self._uses(verb):
            counts[_frame(use)] += use.count
        return counts

    def _similar(self, verb: str) -> list[str]:
        entry = self.model.verb(verb)
        return [s.verb for s in similar_verbs(self.model.store, entry, _SIMILAR)] if entry else []

    def _count(self, verb: str, trait: Trait) -> Rate:
        chances = [(f, count) for f, count in self.frames(verb).items() if trait.among(f)]
        count = sum(count for frame, count in chances if trait.has(frame))
        return Rate(count, sum(count for _, count in chances), trait.usual)

    def _rate(self, verb: str, trait: Trait) -> Rate:
        own = self._own_rate(verb, trait)
        others = (self._own_rate(other, trait).estimate for other in self.similar(verb))
        return Rate(own.count, own.total, fmean([trait.usual, *others]))
