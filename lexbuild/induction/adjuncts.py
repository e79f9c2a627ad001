"""Fit the two processes that make arguments and adjuncts, which `model.roles` describes.

A clause counts for as much as the tagger is sure of it.
"""

from dataclasses import dataclass

import numpy as np

from lexbuild.arrays import Floats, Ints, Numbering, flags, groups, sums
from lexbuild.clauses.clause import Place
from lexbuild.clauses.table import Clauses
from lexbuild.model import em, roles
from lexbuild.model.background import Background, RateSmoothing, cost
from lexbuild.model.collocations import Collocations
from lexbuild.model.estimates import smoothed
from lexbuild.model.type_mixture import Types
from lexbuild.model.types import TEMPORAL

# A word this frequent in a slot is its own cue ("in fact", "anyway"). A rarer one's is its type.
_OWN_CUE = 20
_OWN_HOST = 6
_CUE_PRIOR = 10.0
_HOST_PRIOR = 0.5
# EM cannot know which process is which, so it starts with arguments close after the verb.
_START = {Place.BEFORE: 0.005, Place.NEXT: 0.33, Place.AFTER_OBJECT: 0.33, Place.LATER: 0.23}
_START_ELSEWHERE = 0.03
# The start keeps this weight, or in a small corpus EM could rule a whole place out.
_ANCHOR = 0.5
_SMOOTHING = 0.1
_ITERATIONS = 12
_PLACES = len(Place)


@dataclass(frozen=True)
class SharedRoles:
    argument_rates: Floats
    adjunct_rates: Floats
    """These two have a row for each slot."""
    cues: dict[int, dict[str, float]]
    hosts: dict[int, dict[str, float]]
    """These two are by the slot's number."""
    places: dict[tuple[bool, Place], float]
    trace: em.Trace


@dataclass(frozen=True)
class _Parameters:
    rates: Floats
    argument_rates: Floats
    adjunct_rates: Floats
    hosts: Floats
    cue: tuple[Floats, Floats]
    place: tuple[Floats, Floats]
    """Given an argument, and given an adjunct."""


class _Cells:
    """Optional dependents that agree in everything the model sees, counted together."""

    def __init__(
        self,
        clauses: Clauses,
        c: Collocations,
        types: Types,
        alike: Ints,
        hosts: Ints,
        smoothing: RateSmoothing,
    ) -> None:
        """Collocations with one number in `alike`, or objects with one in `hosts`, share cells."""
        table, bare = clauses.table, clauses.bare
        place = table.dependents["place"]
        rows = np.flatnonzero(~np.isin(place, roles.SETTLED))
        triple, in_bare = c.of_dependent[rows], bare[table.dependents["clause"][rows]]
        is_object = flags("obj".__eq__, clauses.slots)[table.dependents["slot"]]
        self.objects = c.of_dependent[is_object & (place != Place.CONJUNCT)]
        host = roles.hosts(clauses)[rows]
        host = np.where(host >= 0, c.of_dependent[host], -1)
        rival = np.where(host >= 0, hosts[host] + 1, 0)
        chance = table.dependents["tagged_argument"][rows]
        cell, first = groups(alike[triple], place[rows], in_bare, rival, chance)
        self.dependent = rows[first]
        """One of those in each cell."""
        self.tagger_odds = roles.tagger_odds(clauses)[self.dependent]
        self.host = host[first]
        """The collocation of the object that competes for the cell, or -1."""
        weight = table.clauses["confidence"] / 100
        self.count = sums(cell, weight[table.dependents["clause"][rows]])
        self.collocation, self.place, self.bare = triple[first], place[rows[first]], in_bare[first]
        self.pair, self.slot = c.verb_slot[self.collocation], c.slot[self.collocation]
        self.eligible = ~types.among(*TEMPORAL)[self.collocation]
        start = np.array([_START.get(p, _START_ELSEWHERE) for p in Place])[self.place]
        leaning = start * self.tagger_odds
        self.start = leaning / (leaning + 1 - start) * self.eligible
        self.uses = by_bareness(table.clauses["verb"], bare, weight, len(clauses.verbs))
        self.pair_uses, self.pair_slot = self.uses[c.verb[c.pairs]], c.slot[c.pairs]
        # An oblique that the tree calls an argument speaks for those that it leaves open.
        is_oblique = np.array([name.startswith("obl") for name in clauses.slots], bool)
        sure = is_oblique[table.dependents["slot"]] & (place == Place.CORE)
        where = c.verb_slot[c.of_dependent[sure]], bare[table.dependents["clause"][sure]]
        self._sure = by_bareness(*where, None, len(c.pairs))
        seen = sums(self.pair, self.count, len(c.pairs)) + self._sure.sum(axis=1)
        self._others = 1 - smoothing.held_out / np.maximum(seen, 1)[:, None]
        self._prior = smoothing.clauses

    def rates(self, posterior: Floats, usual: Floats) -> Floats:
        """Each verb's rate in each of its slots, given each slot's usual one."""
        own = by_bareness(self.pair, self.bare, self.count * posterior, len(self.pair_slot))
        own = (own + self._sure) * self._others
        return np.asarray(smoothed(own, self.pair_uses, usual[self.pair_slot], self._prior))


def by_bareness(row: Ints, bare: Ints, weights: Floats | None, rows: int) -> Floats:
    return np.bincount(2 * row + bare, weights, 2 * rows).reshape(rows, 2) * 1.0


def fit_shared_roles(
    clauses: Clauses, c: Collocations, types: Types, smoothing: RateSmoothing
) -> tuple[SharedRoles, Floats]:
    """Learn the background process and what marks an argument, together with each verb's rates."""
    name, names = _names(clauses, c, types, _OWN_CUE)
    cue_of, first = groups(c.slot, name)
    cue_slot, cue_name = c.slot[first], name[first]
    alike = groups(c.verb_slot, cue_of, types.among(*TEMPORAL) * 1)[0]
    host_of = _names(clauses, c, types, _OWN_HOST)[0]
    cells = _Cells(clauses, c, types, alike, host_of, smoothing)
    n, slot, bare, cue = cells.count, cells.slot, cells.bare, cue_of[cells.collocation]
    costs = np.array(list(map(cost, clauses.slots)))[slot] * cells.eligible
    where = np.array([name == "advmod" for name in clauses.slots], bool)[slot] * _PLACES
    where += cells.place
    all_uses, slots = cells.uses.sum(axis=0) + 1, len(clauses.slots)
    hosted = cells.host >= 0
    host_slots, column = np.unique(slot[hosted], return_inverse=True)
    nouns, row = np.unique(host_of[cells.objects], return_inverse=True)
    objects = np.bincount(row) / max(len(row), 1)
    host = nouns.searchsorted(host_of[cells.host[hosted]]) * len(host_slots) + column

    def expect(p: _Parameters) -> em.Expectation:
        adjunct_rate = p.adjunct_rates[slot, bare]
        ratios = (p.cue[0] / p.cue[1])[cue], (p.place[0] / p.place[1])[where]
        rival = np.ones(len(n))
        rival[hosted] = p.hosts.ravel()[host]
        odds = roles.argument_odds(costs, adjunct_rate, *ratios, rival)
        odds *= p.rates[cells.pair, bare] * cells.tagger_odds
        adjunct = adjunct_rate * rival * p.cue[1][cue] * p.place[1][where]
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
            hosts(adjuncts[hosted]),
            (cues(arguments), cues(adjuncts)),
            (anchored(arguments, 0), anchored(adjuncts, 1)),
        )

    def hosts(weights: Floats) -> Floats:
        """Nouns by slots: the phrases that are not the verb's, over those expected of any noun."""
        seen = sums(host, weights, len(nouns) * len(host_slots)).reshape(
            len(nouns), len(host_slots)
        )
        return np.asarray(smoothed(seen, np.outer(objects, seen.sum(axis=0)), 1, _HOST_PRIOR))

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
    fit = em.fit(maximise(cells.start), expect, maximise, _ITERATIONS)
    p = fit.parameters
    by_slot: dict[int, dict[str, float]] = {}
    cue_odds, place_odds = (p.cue[0] / p.cue[1]).tolist(), (p.place[0] / p.place[1]).tolist()
    for number in np.unique(cue).tolist():
        by_slot.setdefault(int(cue_slot[number]), {})[names[cue_name[number]]] = cue_odds[number]
    by_host: dict[int, dict[str, float]] = {}
    # A factor close to 1 is not worth storing.
    for noun, at in zip(*np.nonzero(abs(np.log(p.hosts)) > 0.3), strict=True):
        by_host.setdefault(int(host_slots[at]), {})[names[nouns[noun]]] = float(p.hosts[noun, at])
    kinds = [(adverb, place) for adverb in (False, True) for place in Place]
    by_place = {
        k: odds for k, odds in zip(kinds, place_odds, strict=True) if k[1] not in roles.SETTLED
    }
    shared = SharedRoles(p.argument_rates, p.adjunct_rates, by_slot, by_host, by_place, fit.trace)
    return shared, p.rates


def _names(clauses: Clauses, c: Collocations, types: Types, least: int) -> tuple[Ints, list[str]]:
    """Each collocation's lemma if that is frequent in its slot, or else its type; and the names."""
    names = Numbering[str]({name: number for number, name in enumerate(types.names)})
    lemma = names.of(word.lemma for word in clauses.words)[c.word]
    slot_word = groups(c.slot, lemma)[0]
    return np.where(sums(slot_word, c.count)[slot_word] >= least, lemma, types.type), names.listed


def fit_roles(clauses: Clauses, c: Collocations, types: Types, background: Background) -> Floats:
    """Each verb's own rates: a row for each of its slots, with a second column for bare clauses."""
    every, slots = np.arange(len(c)), clauses.slots
    cells = _Cells(clauses, c, types, every, every, background.smoothing)
    odds_at_1 = roles.corpus_odds(clauses, types.names, types.type[c.of_dependent], background)
    odds_at_1 = odds_at_1[cells.dependent] * cells.tagger_odds
    known = map(background.slots.get, slots)
    usual = np.array([slot.argument_rates if slot else (0, 0) for slot in known]).reshape(-1, 2)

    def expect(rates: Floats) -> em.Expectation:
        odds = rates[cells.pair, cells.bare] * odds_at_1
        likelihood = (cells.count * np.log1p(odds)).sum() - (rates * cells.pair_uses).sum()
        return em.Expectation(odds / (1 + odds), float(likelihood))

    def maximise(posterior: Floats) -> Floats:
        return cells.rates(posterior, usual)

    return em.run(maximise(cells.start), expect, maximise, _ITERATIONS).parameters
