"""Tell arguments from adjuncts.

An oblique or an adverb comes from one of two Poisson processes. The verb's own makes arguments;
a background that all verbs share makes adjuncts:

    argument:  cost * rate(verb, slot, bare) * P(cue | slot, argument) * P(place | argument)
    adjunct:           rate(slot, bare)      * P(cue | slot, adjunct)  * P(place | adjunct)

Plain maximum likelihood would give everything to the verb. The cost, below 1, makes a verb claim
only what it has in excess of the background. A clause is *bare* if it has no object or complement:
"believe in" is rare among all uses of its verb, but not among the bare ones.
"""

from dataclasses import dataclass

import numpy as np

from lexbuild.arrays import Flags, Floats, Ints, Tally, groups, sums
from lexbuild.clauses.clause import Place
from lexbuild.induction import em
from lexbuild.induction.collocations import Collocations
from lexbuild.induction.senses import Senses
from lexbuild.induction.shards import Shards
from lexbuild.induction.types import TEMPORAL

VERB_PRIOR = 30.0
"""How many clauses' worth of a slot's usual argument rate each verb starts with."""

_COST = 0.6
_ADVERB_COST = 0.25
# A word this frequent in a slot is its own cue ("in fact", "anyway"). A rarer one's is its type.
_OWN_CUE = 20
_CUE_PRIOR = 10.0
# EM cannot know which process is which, so it starts with arguments close after the verb.
_START = {Place.BEFORE: 0.005, Place.NEXT: 0.33, Place.AFTER_OBJECT: 0.33, Place.LATER: 0.23}
_START_ELSEWHERE = 0.03
# The start keeps this weight, or in a small corpus EM could rule a whole place out.
_ANCHOR = 0.5
_ITERATIONS = 60
_PLACES = len(Place)


@dataclass(frozen=True)
class Roles:
    """A dependent's odds of being an argument are `rate * slot_odds * cue_odds * place_odds`."""

    rate: Floats
    """A row for each (verb, slot) pair; a column for other clauses, and one for bare ones."""
    usual_rate: Floats
    slot_odds: Floats
    """These two have a row for each slot, and the same columns."""
    cue_slot: Ints
    cue: list[str]
    cue_odds: Floats
    place_odds: Floats
    """Rows for obliques and for adverbs; a column for each place."""
    collocation_odds: Floats
    """The cue's odds for each collocation, or 0 if it is never an argument."""
    trace: em.Trace


@dataclass(frozen=True)
class _Parameters:
    rate: Floats
    usual_rate: Floats
    background: Floats
    cue: tuple[Floats, Floats]
    place: tuple[Floats, Floats]
    """Given an argument, and given an adjunct."""


@dataclass(frozen=True)
class _Cells:
    """Optional dependents that agree in everything the model sees, counted together."""

    count: Floats
    collocation: Ints
    """That of one of them."""
    place: Ints
    bare: Ints


def fit_roles(shards: Shards, c: Collocations, senses: Senses) -> Roles:
    slots = list(shards.vocabulary.slots)
    cue_of, cue_slot, cue_names = _cues(shards, c, senses)
    # "Born in 1950" is frequent, yet a time is no more an argument there than anywhere else.
    eligible = ~np.array([name in TEMPORAL for name in senses.types], bool)[senses.type]
    is_adverb = np.array([name == "advmod" for name in slots], bool)
    costs = np.where(is_adverb, _ADVERB_COST, _COST)
    cells, uses = _count(shards, c, groups(c.verb_slot, cue_of, eligible * 1)[0])
    n, bare, allowed = cells.count, cells.bare, eligible[cells.collocation]
    pair, slot, cue = (column[cells.collocation] for column in (c.verb_slot, c.slot, cue_of))
    where = is_adverb[slot] * _PLACES + cells.place
    example = groups(c.verb_slot)[1]
    pair_slot, pair_uses, all_uses = c.slot[example], uses[c.verb[example]], uses.sum(axis=0) + 1
    start = np.array([_START.get(p, _START_ELSEWHERE) for p in Place])[cells.place] * allowed

    def expect(p: _Parameters) -> em.Expectation:
        argument = allowed * costs[slot] * p.rate[pair, bare] * p.cue[0][cue] * p.place[0][where]
        adjunct = p.background[slot, bare] * p.cue[1][cue] * p.place[1][where]
        expected = (p.rate * pair_uses).sum() + (p.background * all_uses).sum()
        likelihood = (n * np.log(argument + adjunct)).sum() - expected
        return em.Expectation(argument / (argument + adjunct), float(likelihood))

    def maximise(posterior: Floats) -> _Parameters:
        arguments, adjuncts = n * posterior, n * (1 - posterior)
        usual = by_bareness(slot, arguments, len(slots)) / all_uses
        own = by_bareness(pair, arguments, len(pair_slot))
        return _Parameters(
            (own + VERB_PRIOR * usual[pair_slot]) / (pair_uses + VERB_PRIOR),
            usual,
            (by_bareness(slot, adjuncts, len(slots)) + 0.1) / all_uses,
            (cues(arguments), cues(adjuncts)),
            (anchored(arguments, 0), anchored(adjuncts, 1)),
        )

    def by_bareness(row: Ints, weights: Floats, rows: int) -> Floats:
        return sums(2 * row + bare, weights, 2 * rows).reshape(rows, 2)

    def within_slot(weights: Floats) -> Floats:
        return weights / sums(cue_slot, weights)[cue_slot]

    def cues(weights: Floats) -> Floats:
        return within_slot(sums(cue, weights, len(cue_slot)) + _CUE_PRIOR * either_role)

    def places(weights: Floats) -> Floats:
        table = sums(where, weights, 2 * _PLACES).reshape(2, _PLACES) + 0.1
        return np.ravel(table / table.sum(axis=1, keepdims=True))

    def anchored(weights: Floats, role: int) -> Floats:
        return (1 - _ANCHOR) * places(weights) + _ANCHOR * first_places[role]

    either_role = within_slot(sums(cue, n, len(cue_slot)) + 1e-9)
    first_places = places(n * start), places(n * (1 - start))
    fit = em.fit(maximise(start), expect, maximise, _ITERATIONS)
    p = fit.parameters
    cue_odds = p.cue[0] / p.cue[1]
    return Roles(
        p.rate,
        p.usual_rate,
        costs[:, None] / p.background,
        cue_slot,
        cue_names,
        cue_odds,
        (p.place[0] / p.place[1]).reshape(2, _PLACES),
        eligible * cue_odds[cue_of],
        fit.trace,
    )


def _cues(shards: Shards, c: Collocations, senses: Senses) -> tuple[Ints, Ints, list[str]]:
    """Each collocation's cue, and each cue's slot and name."""
    lemmas = [word.lemma for word in shards.vocabulary.words]
    names, lemma = np.unique(np.array(lemmas, object), return_inverse=True)
    slot_word = groups(c.slot, lemma[c.word])[0]
    frequent = sums(slot_word, c.count)[slot_word] >= _OWN_CUE
    name = np.where(frequent, len(senses.types) + lemma[c.word], senses.type)
    cue, example = groups(c.slot, name)
    every_name = [*senses.types, *names]
    return cue, c.slot[example], [every_name[number] for number in name[example]]


def _count(shards: Shards, c: Collocations, alike: Ints) -> tuple[_Cells, Floats]:
    """The cells, given which collocations are alike; and each verb's other and bare clauses."""
    tally, uses = Tally(), np.zeros(2 * len(shards.vocabulary.verbs))
    for shard in shards:
        bare, place = shard.bare(shards.vocabulary), shard.dependents["place"]
        uses += np.bincount(2 * shard.clauses["verb"] + bare, minlength=len(uses))
        key = (c.of(shard) * _PLACES + place) * 2 + bare[shard.dependents["clause"]]
        tally.add(key[place != Place.CORE])
    keys, counts = tally.totals()
    triple, place, bare = np.unravel_index(keys, (len(c) + 1, _PLACES, 2))
    cell, example = groups(alike[triple], place, bare)
    cells = _Cells(sums(cell, counts), triple[example], place[example], bare[example])
    return cells, uses.reshape(-1, 2)


def choose_arguments(clause: Ints, slot: Ints, odds: Floats, most: int) -> Flags:
    """Flag each clause's likely arguments: one to a slot, and the likeliest `most` in all."""
    likely = np.flatnonzero(odds > 1)
    likely = likely[np.lexsort((-odds[likely], clause[likely]))]
    likely = likely[np.sort(groups(clause[likely], slot[likely])[1])]
    rank = np.arange(len(likely)) - np.searchsorted(clause[likely], clause[likely])
    chosen = np.zeros(len(odds), bool)
    chosen[likely[rank < most]] = True
    return chosen
