"""Tell arguments from adjuncts.

An oblique or an adverb comes from one of two Poisson processes. The verb's own makes arguments;
a background that all verbs share makes adjuncts:

    argument:  cost * rate(verb, slot, bare) * P(cue | slot, argument) * P(place | argument)
    adjunct:           rate(slot, bare)      * P(cue | slot, adjunct)  * P(place | adjunct)

Plain maximum likelihood would give everything to the verb, hence the cost. A clause is *bare* if it
has no object or complement: "believe in" is rare among all uses of its verb, but not among those.
"""

from dataclasses import dataclass

import numpy as np

from lexbuild.arrays import Flags, Floats, Ints, Numbering, groups, sums
from lexbuild.clauses.clause import Place
from lexbuild.clauses.table import Clauses
from lexbuild.induction import em
from lexbuild.induction.collocations import Collocations
from lexbuild.induction.types import Types
from lexbuild.model.background import Background, argument_odds, cost
from lexbuild.model.estimates import smoothed
from lexbuild.model.types import TEMPORAL
from lexbuild.model.verb import RATE_PRIOR

# A word this frequent in a slot is its own cue ("in fact", "anyway"). A rarer one's is its type.
_OWN_CUE = 20
_CUE_PRIOR = 10.0
# EM cannot know which process is which, so it starts with arguments close after the verb.
_START = {Place.BEFORE: 0.005, Place.NEXT: 0.33, Place.AFTER_OBJECT: 0.33, Place.LATER: 0.23}
_START_ELSEWHERE = 0.03
# The start keeps this weight, or in a small corpus EM could rule a whole place out.
_ANCHOR = 0.5
_SMOOTHING = 0.1
_ITERATIONS = 12
_PLACES = len(Place)
_SETTLED = (Place.CORE, Place.CONJUNCT)


@dataclass(frozen=True)
class Roles:
    rates: Floats
    """A row for each (verb, slot) pair; a column for other clauses, and one for bare ones."""
    argument: Flags
    """For each dependent, whether it is likelier to be an argument than not."""


@dataclass(frozen=True)
class SharedRoles:
    argument_rates: Floats
    adjunct_rates: Floats
    """These two have a row for each slot."""
    cues: dict[int, dict[str, float]]
    """By the slot's number."""
    places: dict[tuple[bool, Place], float]
    trace: em.Trace


@dataclass(frozen=True)
class _Parameters:
    rates: Floats
    argument_rates: Floats
    adjunct_rates: Floats
    cue: tuple[Floats, Floats]
    place: tuple[Floats, Floats]
    """Given an argument, and given an adjunct."""


class _Cells:
    """Optional dependents that agree in everything the model sees, counted together."""

    def __init__(self, clauses: Clauses, c: Collocations, types: Types, alike: Ints) -> None:
        """`alike` numbers the collocations, so that those with one number may share cells."""
        table, bare = clauses.table, clauses.bare
        self._place = place = table.dependents["place"]
        self._optional = rows = np.flatnonzero(~np.isin(place, _SETTLED))
        triple, in_bare = c.of_dependent[rows], bare[table.dependents["clause"][rows]]
        self._cell, first = groups(alike[triple], place[rows], in_bare)
        self.count = np.bincount(self._cell) * 1.0
        self.collocation, self.place, self.bare = triple[first], place[rows[first]], in_bare[first]
        self.pair, self.slot = c.verb_slot[self.collocation], c.slot[self.collocation]
        self.eligible = ~types.among(*TEMPORAL)[self.collocation]
        self.start = np.array([_START.get(p, _START_ELSEWHERE) for p in Place])[self.place]
        self.start *= self.eligible
        self.uses = by_bareness(table.clauses["verb"], bare, None, len(clauses.verbs))
        self.pair_uses, self.pair_slot = self.uses[c.verb[c.pairs]], c.slot[c.pairs]

    def rates(self, posterior: Floats, usual: Floats) -> Floats:
        """Each verb's rate in each of its slots, given each slot's usual one."""
        own = by_bareness(self.pair, self.bare, self.count * posterior, len(self.pair_slot))
        return np.asarray(smoothed(own, self.pair_uses, usual[self.pair_slot], RATE_PRIOR))

    def roles(self, rates: Floats, posterior: Floats) -> Roles:
        argument = self._place == Place.CORE
        argument[self._optional] = posterior[self._cell] > 0.5
        rows = np.arange(len(argument))
        first_conjunct = np.maximum.accumulate(np.where(self._place == Place.CONJUNCT, 0, rows))
        return Roles(rates, argument[first_conjunct])


def by_bareness(row: Ints, bare: Ints, weights: Floats | None, rows: int) -> Floats:
    return np.bincount(2 * row + bare, weights, 2 * rows).reshape(rows, 2) * 1.0


def fit_shared_roles(clauses: Clauses, c: Collocations, types: Types) -> tuple[SharedRoles, Roles]:
    """Learn the background process and what marks an argument, together with each verb's rates."""
    cue_of, cue_slot, cue_names = _cues(clauses, c, types)
    cells = _Cells(clauses, c, types, groups(c.verb_slot, cue_of, types.among(*TEMPORAL) * 1)[0])
    n, slot, bare, cue = cells.count, cells.slot, cells.bare, cue_of[cells.collocation]
    costs = np.array(list(map(cost, clauses.slots)))[slot] * cells.eligible
    where = np.array([name == "advmod" for name in clauses.slots], bool)[slot] * _PLACES
    where += cells.place
    all_uses, slots = cells.uses.sum(axis=0) + 1, len(clauses.slots)

    def expect(p: _Parameters) -> em.Expectation:
        rates = p.rates[cells.pair, bare], p.adjunct_rates[slot, bare]
        ratios = (p.cue[0] / p.cue[1])[cue], (p.place[0] / p.place[1])[where]
        odds = argument_odds(costs, *rates, *ratios)
        adjunct = rates[1] * p.cue[1][cue] * p.place[1][where]
        expected = (p.rates * cells.pair_uses).sum() + (p.adjunct_rates * all_uses).sum()
        likelihood = (n * np.log(adjunct * (1 + odds))).sum() - expected
        return em.Expectation(odds / (1 + odds), float(likelihood))

    def maximise(posterior: Floats) -> _Parameters:
        arguments, adjuncts = n * posterior, n * (1 - posterior)
        usual = by_bareness(slot, bare, arguments, slots) / all_uses
        return _Parameters(
            cells.rates(posterior, usual),
            usual,
            (by_bareness(slot, bare, adjuncts, slots) + _SMOOTHING) / all_uses,
            (cues(arguments), cues(adjuncts)),
            (anchored(arguments, 0), anchored(adjuncts, 1)),
        )

    def within_slot(weights: Floats) -> Floats:
        return weights / sums(cue_slot, weights)[cue_slot]

    def cues(weights: Floats) -> Floats:
        return within_slot(sums(cue, weights, len(cue_slot)) + _CUE_PRIOR * either_role)

    def places(weights: Floats) -> Floats:
        table = sums(where, weights, 2 * _PLACES).reshape(2, _PLACES) + _SMOOTHING
        return np.ravel(table / table.sum(axis=1, keepdims=True))

    def anchored(weights: Floats, role: int) -> Floats:
        return (1 - _ANCHOR) * places(weights) + _ANCHOR * first_places[role]

    either_role = within_slot(sums(cue, n, len(cue_slot)) + 1e-9)
    first_places = places(n * cells.start), places(n * (1 - cells.start))
    fit = em.fit(maximise(cells.start), expect, maximise, 5 * _ITERATIONS)
    p = fit.parameters
    by_slot: dict[int, dict[str, float]] = {}
    cue_odds, place_odds = (p.cue[0] / p.cue[1]).tolist(), (p.place[0] / p.place[1]).tolist()
    for number in np.unique(cue).tolist():
        by_slot.setdefault(int(cue_slot[number]), {})[cue_names[number]] = cue_odds[number]
    kinds = [(adverb, place) for adverb in (False, True) for place in Place]
    by_place = {k: odds for k, odds in zip(kinds, place_odds, strict=True) if k[1] not in _SETTLED}
    shared = SharedRoles(p.argument_rates, p.adjunct_rates, by_slot, by_place, fit.trace)
    return shared, cells.roles(p.rates, fit.posterior)


def _cues(clauses: Clauses, c: Collocations, types: Types) -> tuple[Ints, Ints, list[str]]:
    """Each collocation's cue, and each cue's slot and name."""
    names = Numbering[str]({name: number for number, name in enumerate(types.names)})
    lemma = names.of(word.lemma for word in clauses.words)[c.word]
    slot_word = groups(c.slot, lemma)[0]
    name = np.where(sums(slot_word, c.count)[slot_word] >= _OWN_CUE, lemma, types.type)
    cue, first = groups(c.slot, name)
    spelt = list(names)
    return cue, c.slot[first], [spelt[number] for number in name[first].tolist()]


def fit_roles(clauses: Clauses, c: Collocations, types: Types, background: Background) -> Roles:
    """Learn each verb's own rates."""
    cells, places = _Cells(clauses, c, types, np.arange(len(c))), list(Place)
    slots, words, at = clauses.slots, clauses.words, cells.collocation
    seen = (cells.slot, c.word[at], types.type[at], cells.place, cells.bare)
    odds_at_1 = np.array(
        [
            background.odds(1, slots[slot], words[word].lemma, types.names[t], places[place], bare)
            for slot, word, t, place, bare in zip(*(x.tolist() for x in seen), strict=True)
        ]
    )
    known = map(background.slots.get, slots)
    usual = np.array([slot.argument_rates if slot else (0, 0) for slot in known]).reshape(-1, 2)

    def expect(rates: Floats) -> em.Expectation:
        odds = rates[cells.pair, cells.bare] * odds_at_1
        likelihood = (cells.count * np.log1p(odds)).sum() - (rates * cells.pair_uses).sum()
        return em.Expectation(odds / (1 + odds), float(likelihood))

    def maximise(posterior: Floats) -> Floats:
        return cells.rates(posterior, usual)

    fit = em.run(maximise(cells.start), expect, maximise, _ITERATIONS)
    return cells.roles(fit.parameters, fit.posterior)
