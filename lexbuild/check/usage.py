"""What the corpus knows of a verb, backed off to similar verbs and then to all verbs."""

from collections import Counter
from functools import lru_cache, partial

from lexbuild.analysis.model import StoredModel
from lexbuild.check.rates import Rate
from lexbuild.check.traits import Frame, Question, Trait
from lexbuild.store import checking, parameters, provenance
from lexbuild.store.checking import Use
from lexbuild.store.evidence import Example
from lexbuild.store.similar import similar_verbs

_SIMILAR = 8
_remember = lru_cache(maxsize=5000)


def _frame(use: Use) -> Frame:
    return Frame.of(use.pattern.split(), use.passive, use.complement, use.construction)


def _smoothed(counts: dict[str, int], prior: dict[str, float], strength: float) -> dict[str, float]:
    total = sum(counts.values()) + strength
    return {name: (counts.get(name, 0) + strength * p) / total for name, p in prior.items()}


class Usage:
    """A verb is named by its lemma, and need not be in the lexicon."""

    def __init__(self, model: StoredModel) -> None:
        self.model = model
        self.build = provenance.build(model.store)
        self.slot_totals = checking.slot_totals(model.store)
        self.subjects = _remember(partial(checking.subjects, model.store))
        self.frames = _remember(self._frames)
        self.similar = _remember(self._similar)
        self.rate = _remember(self._rate)
        self._count = _remember(self._counted)
        self.dependents = sum(model.type_counts.values())
        self.usual_types = _remember(self._usual_types)
        self.similar_shares = _remember(self._similar_shares)
        self.type_shares = _remember(self._type_shares)
        self.subject_shares = _remember(self._subject_shares)

    def uses(self, verb: str) -> int:
        entry = self.model.verb(verb)
        return entry.count if entry else 0

    def in_slot(self, verb: str, slot: str) -> int:
        """Arguments and adjuncts alike."""
        found = self._slot(verb, slot)
        return found.arguments + found.adjuncts if found else 0

    def together(self, verb: str, slot: str, lemma: str, kind: str) -> int:
        """How often a word fills a slot of a verb."""
        own, word = self._slot(verb, slot), self.model.word(lemma, kind)
        found = own and word and parameters.collocation(self.model.store, own.id, word.id)
        return found.arguments + found.adjuncts if found else 0

    def types(self, verb: str, slot: str) -> dict[str, int]:
        own = self._slot(verb, slot)
        return {t: f.arguments + f.adjuncts for t, f in own.types.items()} if own else {}

    def _slot(self, verb: str, slot: str) -> parameters.VerbSlot | None:
        entry = self.model.verb(verb)
        return self.model.verb_slot(entry.id, slot) if entry else None

    def _usual_types(self, slot: str | None) -> dict[str, float]:
        counts = self.model.background(slot) if slot else self.model.type_counts
        types = self.model.type_counts
        return _smoothed(counts, dict.fromkeys(types, 1 / len(types)), 1)

    def _similar_shares(self, verb: str, slot: str) -> dict[str, float]:
        usual = self.usual_types(slot)
        others = [usual, *(_smoothed(self.types(v, slot), usual, 10) for v in self.similar(verb))]
        return {name: sum(shares[name] for shares in others) / len(others) for name in usual}

    def _type_shares(self, verb: str, slot: str) -> dict[str, float]:
        return _smoothed(self.types(verb, slot), self.similar_shares(verb, slot), 10)

    def _subject_shares(self, verb: str, transitive: bool) -> dict[str, float]:
        shares = self.type_shares(verb, "subj")
        if (own := self._slot(verb, "subj")) is None:
            return shares
        found = self.subjects(own.id)
        return _smoothed(found.transitive if transitive else found.intransitive, shares, 10)

    def example(self, verb: str, wanted: Question) -> Example | None:
        return checking.best_example(
            self.model.store, [use for use in self._uses(verb) if wanted(_frame(use))]
        )

    def _uses(self, verb: str) -> list[Use]:
        entry = self.model.verb(verb)
        return checking.uses(self.model.store, entry.id) if entry else []

    def _frames(self, verb: str) -> Counter[Frame]:
        counts = Counter[Frame]()
        for use in self._uses(verb):
            counts[_frame(use)] += use.count
        return counts

    def _similar(self, verb: str) -> list[str]:
        entry = self.model.verb(verb)
        return [s.verb for s in similar_verbs(self.model.store, entry, _SIMILAR)] if entry else []

    def _counted(self, verb: str, trait: Trait) -> Rate:
        chances = [(f, count) for f, count in self.frames(verb).items() if trait.among(f)]
        count = sum(count for frame, count in chances if trait.has(frame))
        return Rate(count, sum(count for _, count in chances), trait.usual)

    def _rate(self, verb: str, trait: Trait) -> Rate:
        own = self._count(verb, trait)
        others = [trait.usual, *(self._count(v, trait).estimate for v in self.similar(verb))]
        return Rate(own.count, own.total, sum(others) / len(others))
