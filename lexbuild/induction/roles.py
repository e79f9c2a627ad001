"""Tell arguments from adjuncts.

An oblique or an adverb comes from one of two Poisson processes. The verb's own makes arguments;
a background that all verbs share makes adjuncts:

    argument:  cost * rate(verb, slot) * P(cue | slot, argument) * P(place | argument)
    adjunct:           rate(slot)      * P(cue | slot, adjunct)  * P(place | adjunct)

Plain maximum likelihood would give everything to the verb. The cost, below 1, makes a verb claim
only what it has in excess of the background.
"""

from dataclasses import dataclass

import numpy as np

from lexbuild.clauses.clause import Place
from lexbuild.induction import em
from lexbuild.induction.arrays import Flags, Floats, Ints, Tally, groups, sums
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
_ITERATIONS = 60
# EM cannot know which process is which. It starts from the side that linguists would put first.
_START = {Place.BEFORE: 0.005, Place.NEXT: 0.33, Place.AFTER_OBJECT: 0.33, Place.LATER: 0.23}
_START_ELSEWHERE = 0.03
# The start keeps this weight, or in a small corpus EM could rule a whole place out.
_ANCHOR = 0.5
_PLACES = len(Place)


@dataclass(frozen=True)
class Roles:
    """A dependent's odds of being an argument are `rate * slot_odds * cue_odds * place_odds`."""

    rate: Floats
    """For each (verb, slot) pair of the collocations."""
    usual_rate: Floats
    slot_odds: Floats
    """These two are for each slot."""
    cue_slot: Ints
    cue: list[str]
    cue_odds: Floats
    place_odds: Floats
    """Rows for obliques and for adverbs; a column for each place."""
    collocation_odds: Floats
    """All but `place_odds`, for each collocation."""
    trace: em.Trace


@dataclass(frozen=True)
class _Parameters:
    rate: Floats
    usual_rate: Floats
    background: Floats
    cue: tuple[Floats, Floats]
    place: tuple[Floats, Floats]
    """Given an argument, and given an adjunct."""


def cost(slot: str) -> float:
    return _ADVERB_COST if slot == "advmod" else _COST


def fit_roles(shards: Shards, collocations: Collocations, senses: Senses, uses: Floats) -> Roles:
    """`uses` counts each verb's clauses."""
    vocabulary, c = shards.vocabulary, collocations
    slots, lemmas = list(vocabulary.slots), [word.lemma for word in vocabulary.words]
    slot_word = groups(c.slot, c.word)[0]
    own_cue = sums(slot_word, c.count)[slot_word] >= _OWN_CUE
    lemma_id = np.unique(np.array(lemmas, object), return_inverse=True)[1]
    cue_of, cue_example = groups(
        c.slot, np.where(own_cue, len(senses.types) + lemma_id[c.word], senses.type)
    )
    cue_slot = c.slot[cue_example]
    # "Born in 1950" is frequent, yet a time is no more an argument there than anywhere else.
    eligible = ~np.array([name in TEMPORAL for name in senses.types], bool)[senses.type]
    costs = np.array([cost(name) for name in slots])
    is_adverb = np.array([name == "advmod" for name in slots], bool)

    # Dependents that agree in everything the model sees are one observation.
    tally = Tally()
    for shard in shards:
        place = shard.dependents["place"]
        tally.add((c.of(shard) * _PLACES + place)[place != Place.CORE])
    keys, counts = tally.totals()
    triple, place = np.divmod(keys, _PLACES)
    cell, example = groups(c.verb_slot[triple], cue_of[triple], place, eligible[triple] * 1)
    n, triple, place = sums(cell, counts), triple[example], place[example]
    pair, slot, cue = c.verb_slot[triple], c.slot[triple], cue_of[triple]
    where = is_adverb[slot] * _PLACES + place
    pair_example = groups(c.verb_slot)[1]
    pair_slot, pair_uses = c.slot[pair_example], uses[c.verb[pair_example]]

    def expect(p: _Parameters) -> em.Expectation:
        argument = eligible[triple] * costs[slot] * p.rate[pair] * p.cue[0][cue] * p.place[0][where]
        adjunct = p.background[slot] * p.cue[1][cue] * p.place[1][where]
        expected = (p.rate * pair_uses).sum() + p.background.sum() * uses.sum()
        likelihood = (n * np.log(argument + adjunct)).sum() - expected
        return em.Expectation(argument / (argument + adjunct), float(likelihood))

    def maximise(posterior: Floats) -> _Parameters:
        arguments, adjuncts = n * posterior, n * (1 - posterior)
        usual = sums(slot, arguments, len(slots)) / uses.sum()
        own = sums(pair, arguments, len(pair_slot))
        return _Parameters(
            (own + VERB_PRIOR * usual[pair_slot]) / (pair_uses + VERB_PRIOR),
            usual,
            (sums(slot, adjuncts, len(slots)) + 0.1) / uses.sum(),
            (cues(arguments), cues(adjuncts)),
            (anchored(arguments, n * start), anchored(adjuncts, n * (1 - start))),
        )

    def cues(weights: Floats) -> Floats:
        """P(cue | slot), smoothed towards its value over both roles."""
        pooled = sums(cue, n, len(cue_slot)) + 1e-9
        smoothed = (
            sums(cue, weights, len(cue_slot))
            + _CUE_PRIOR * pooled / sums(cue_slot, pooled)[cue_slot]
        )
        return smoothed / sums(cue_slot, smoothed)[cue_slot]

    def places(weights: Floats) -> Floats:
        table = sums(where, weights, 2 * _PLACES).reshape(2, _PLACES) + 0.1
        return np.ravel(table / table.sum(axis=1, keepdims=True))

    def anchored(weights: Floats, at_start: Floats) -> Floats:
        return (1 - _ANCHOR) * places(weights) + _ANCHOR * places(at_start)

    start = np.array([_START.get(p, _START_ELSEWHERE) for p in Place])[place] * eligible[triple]
    fit = em.fit(maximise(start), expect, maximise, _ITERATIONS)
    p = fit.parameters
    slot_odds, cue_odds = costs / p.background, p.cue[0] / p.cue[1]
    names = [lemmas[c.word[i]] if own_cue[i] else senses.types[senses.type[i]] for i in cue_example]
    return Roles(
        p.rate,
        p.usual_rate,
        slot_odds,
        cue_slot,
        names,
        cue_odds,
        (p.place[0] / p.place[1]).reshape(2, _PLACES),
        eligible * p.rate[c.verb_slot] * slot_odds[c.slot] * cue_odds[cue_of],
        fit.trace,
    )


def choose_arguments(clause: Ints, slot: Ints, odds: Floats, most: int) -> Flags:
    """Flag each clause's likely arguments: one to a slot, and the likeliest `most` in all."""
    likely = np.flatnonzero(odds > 1)
    likely = likely[np.lexsort((-odds[likely], clause[likely]))]
    likely = likely[np.sort(groups(clause[likely], slot[likely])[1])]
    rank = np.arange(len(likely)) - np.searchsorted(clause[likely], clause[likely])
    chosen = np.zeros(len(odds), bool)
    chosen[likely[rank < most]] = True
    return chosen
