"""The slots model as a lexicon stores it, applied to new words and clauses."""

from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from lexbuild.clauses.clause import Clause, Dependent, Place
from lexbuild.induction.fillers import DOMINANT
from lexbuild.induction.roles import VERB_PRIOR, choose_arguments
from lexbuild.induction.senses import SLOT_PRIOR
from lexbuild.induction.types import (
    ADVERB,
    NEVER_THING,
    NOT_NOMINAL,
    PERSON,
    TEMPORAL,
    THING,
    TypeSystem,
)
from lexbuild.store import parameters, provenance, verbs
from lexbuild.store.connection import Store
from lexbuild.store.verbs import Verb

_remember = lru_cache(maxsize=20_000)


@dataclass(frozen=True)
class Role:
    """What the model makes of a dependent."""

    dependent: Dependent
    argument: bool
    type: str
    filler: str


class StoredModel:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.types = TypeSystem(provenance.build(store).language, parameters.user_types(store))
        self.type_counts = parameters.type_counts(store)
        self.verb = _remember(partial(verbs.entry, store))
        self.word = _remember(partial(parameters.word, store))
        self.verb_slot = _remember(partial(parameters.verb_slot, store))
        self.background = _remember(partial(parameters.slot_background, store))
        self.type_shares = _remember(self._type_shares)
        self._cue_odds = _remember(partial(parameters.cue_odds, store))
        self._slot_odds = parameters.slot_odds(store)
        self._place_odds = parameters.place_odds(store)
        self._most = int(provenance.options(store)["max_arguments"][0])

    def word_types(self, lemma: str, kind: str) -> dict[str, float]:
        """P(type | word): the corpus's own figures, or the prior for a word that it lacks."""
        known = self.word(lemma, kind)
        return known.types if known else dict(self.types.candidates(lemma, kind))

    def _type_shares(self, verb: Verb | None, slot: str) -> dict[str, float]:
        """P(type | verb, slot), smoothed towards the slot's types over all verbs."""
        usual = {name: self.background(slot).get(name, 0) + 0.1 for name in self.type_counts}
        own = self.verb_slot(verb.id, slot) if verb else None
        prior = SLOT_PRIOR / sum(usual.values())
        weights = {name: prior * count for name, count in usual.items()}
        for name, filling in own.types.items() if own else ():
            weights[name] += filling.arguments + filling.adjuncts
        total = sum(weights.values())
        return {name: weight / total for name, weight in weights.items()}

    def roles(self, clause: Clause) -> list[Role]:
        """A role for each dependent, except a disputed one that is not an argument."""
        verb, dependents = self.verb(clause.verb), clause.dependents
        names = [self._name(verb, dependent) for dependent in dependents]
        bare = not (clause.objects or clause.complement)
        odds = [self.odds(verb, bare, d, t) for d, (t, _) in zip(dependents, names, strict=True)]
        slots = [dependent.slot for dependent in dependents]
        slot_ids = np.array([slots.index(slot) for slot in slots], np.int64)
        chosen = choose_arguments(np.zeros_like(slot_ids), slot_ids, np.array(odds), self._most)
        return [
            Role(d, argument, name, filler if argument or name == ADVERB else name)
            for d, argument, (name, filler) in zip(dependents, chosen.tolist(), names, strict=True)
            if argument or d.place is not Place.DISPUTED
        ]

    def _name(self, verb: Verb | None, dependent: Dependent) -> tuple[str, str]:
        """The dependent's type, and what a structure would call it."""
        own = self.verb_slot(verb.id, dependent.slot) if verb else None
        word = self.word(dependent.lemma, dependent.kind)
        if own and word and (seen := parameters.collocation(self.store, own.id, word.id)):
            return seen.type, seen.filler
        in_slot = self.type_shares(verb, dependent.slot)
        prior = self.word_types(dependent.lemma, dependent.kind)
        name = max(
            prior, key=lambda t: prior[t] * in_slot.get(t, 0) / (self.type_counts.get(t) or 1)
        )
        if name == ADVERB:
            return name, dependent.lemma
        if own and name in own.types:
            return name, own.types[name].filler
        if name in NEVER_THING or own is None:
            return name, name
        things = [f for f in own.types.values() if f.type != PERSON and f.type not in NOT_NOMINAL]
        enough = DOMINANT * sum(filling.arguments for filling in things)
        dominant = (f.filler for f in things if name == THING and f.arguments > enough)
        return name, next(dominant, THING)

    def odds(self, verb: Verb | None, bare: bool, dependent: Dependent, type_: str) -> float:
        """Of being an argument rather than an adjunct."""
        if dependent.place is Place.CORE:
            return np.inf
        slot = self._slot_odds.get((dependent.slot, bare))
        if slot is None or type_ in TEMPORAL:
            return 0.0
        own = self.verb_slot(verb.id, dependent.slot) if verb else None
        uses = verb.count if verb else 0
        rate = own.rates[bare] if own else slot.usual_rate * VERB_PRIOR / (uses + VERB_PRIOR)
        cues = self._cue_odds(dependent.slot)
        cue = cues.get(dependent.lemma, cues.get(type_, 1.0))
        place = self._place_odds[dependent.slot == "advmod", dependent.place.name.lower()]
        return rate * slot.odds * cue * place
