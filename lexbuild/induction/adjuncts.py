"""Tell arguments from adjuncts.

An oblique or an adverb comes from one of two Poisson processes. The verb's own makes arguments;
a background that all verbs share makes adjuncts:

    argument:  cost * rate(verb, slot, bare) * P(cue | slot, argument) * P(place | argument)
    adjunct:  host(noun, slot) * rate(slot, bare) * P(cue | slot, adjunct) * P(place | adjunct)

After an object, the background includes the phrases that the object's own noun governs, so the verb
of "gained access to it" must outbid *access*.

Plain maximum likelihood would give everything to the verb, hence the cost. A clause is *bare* if it
has no object or complement: "believe in" is rare among all uses of its verb, but not among those.

A tagger's own odds that a dependent is an argument multiply the first line, and a clause counts for
as much as the tagger is sure of it.
"""

from dataclasses import dataclass

import numpy as np

from lexbuild.arrays import Flags, Floats, Ints, Numbering, groups, sums
from lexbuild.clauses.clause import Place
from lexbuild.clauses.table import CHANCES, Clauses
from lexbuild.induction import em
from lexbuild.induction.collocations import Collocations
from lexbuild.induction.types import Types
from lexbuild.model.background import (
    AFTER_HOST,
    Background,
    RateSmoothing,
    argument_odds,
    cost,
    tagger_odds,
)
from lexbuild.model.estimates import smoothed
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
        self._place = place = table.dependents["place"]
        self._optional = rows = np.flatnonzero(~np.isin(place, _SETTLED))
        triple, in_bare = c.of_dependent[rows], bare[table.dependents["clause"][rows]]
        names_object = np.array([name == "obj" for name in clauses.slots], bool)
        is_object = names_object[table.dependents["slot"]] & (place != Place.CONJUNCT)
        self.objects = c.of_dependent[is_object]
        objects = np.full(len(table.clauses), -1)
        objects[table.dependents["clause"][is_object]] = self.objects
        host = np.where(
            np.isin(place[rows], AFTER_HOST), objects[table.dependents["clause"][rows]], -1
        )
        chance = table.dependents["argument"][rows]
        self._cell, first = groups(
            alike[triple], place[rows], in_bare, (hosts[host] + 1) * (host >= 0), chance
        )
        self.tagger_odds = np.array(list(map(tagger_odds, CHANCES)))[chance[first]]
        self.host = host[first]
        """The collocation of the object that competes for the cell, or -1."""
        weight = table.clauses["confidence"] / 100
        self.count = sums(self._cell, weight[table.dependents["clause"][rows]])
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

    def roles(self, rates: Floats, posterior: Floats) -> Roles:
        argument = self._place == Place.CORE
        argument[self._optional] = posterior[self._cell] > 0.5
        rows = np.arange(len(argument))
        first_conjunct = np.maximum.accumulate(np.where(self._place == Place.CONJUNCT, 0, rows))
        return Roles(rates, argument[first_conjunct])


def by_bareness(row: Ints, bare: Ints, weights: Floats | None, rows: int) -> Floats:
    return np.bincount(2 * row + bare, weights, 2 * rows).reshape(rows, 2) * 1.0


def fit_shared_roles(
    clauses: Clauses, c: Collocations, types: Types, smoothing: RateSmoothing
) -> tuple[SharedRoles, Roles]:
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
        rates = p.rates[cells.pair, bare], p.adjunct_rates[slot, bare]
        ratios = (p.cue[0] / p.cue[1])[cue], (p.place[0] / p.place[1])[where]
        rival = np.ones(len(n))
        rival[hosted] = p.hosts.ravel()[host]
        odds = argument_odds(costs, *rates, *ratios, rival) * cells.tagger_odds
        adjunct = rates[1] * rival * p.cue[1][cue] * p.place[1][where]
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
    by_place = {k: odds for k, odds in zip(kinds, place_odds, strict=True) if k[1] not in _SETTLED}
    shared = SharedRoles(p.argument_rates, p.adjunct_rates, by_slot, by_host, by_place, fit.trace)
    return shared, cells.roles(p.rates, fit.posterior)


def _names(clauses: Clauses, c: Collocations, types: Types, least: int) -> tuple[Ints, list[str]]:
    """Each collocation's lemma if that is frequent in its slot, or else its type; and the names."""
    names = Numbering[str]({name: number for number, name in enumerate(types.names)})
    lemma = names.of(word.lemma for word in clauses.words)[c.word]
    slot_word = groups(c.slot, lemma)[0]
    return np.where(sums(slot_word, c.count)[slot_word] >= least, lemma, types.type), names.listed


def fit_roles(clauses: Clauses, c: Collocations, types: Types, background: Background) -> Roles:
    """Learn each verb's own rates."""
    every, places, slots = np.arange(len(c)), list(Place), clauses.slots
    cells = _Cells(clauses, c, types, every, every, background.smoothing)
    cues = [
        (clauses.words[word].lemma, types.names[type])
        for word, type in zip(c.word.tolist(), types.type.tolist(), strict=True)
    ]
    seen = (
        x.tolist() for x in (cells.slot, cells.collocation, cells.place, cells.bare, cells.host)
    )
    odds_at_1 = cells.tagger_odds * np.array(
        [
            background.odds(
                1, slots[slot], cues[at], places[place], bare, cues[host] if host >= 0 else None
            )
            for slot, at, place, bare, host in zip(*seen, strict=True)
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
