"""The odds that an oblique or an adverb is an argument.

It comes from one of two Poisson processes. The verb's own makes arguments, and a background that
all verbs share makes adjuncts:

    argument:  cost * rate(verb, slot, bare) * P(cue | slot, argument) * P(place | argument)
    adjunct:  host(noun, slot) * rate(slot, bare) * P(cue | slot, adjunct) * P(place | adjunct)

After an object, the background includes the phrases that the object's own noun governs, so the verb
of "gained access to it" must outbid *access*.

Plain maximum likelihood would give everything to the verb, hence the cost. A clause is *bare* if it
has no object or complement: "believe in" is rare among all uses of its verb, but not among those.
A tagger's own odds that a dependent is an argument multiply the first line.
"""

from collections.abc import Callable, Sequence

import numpy as np

from lexbuild.arrays import Floats, Ints, flags, groups, rows
from lexbuild.clauses.clause import Place
from lexbuild.clauses.table import CHANCES, Clauses
from lexbuild.model.background import AFTER_HOST, Background, cost

SETTLED = (Place.CORE, Place.CONJUNCT)
"""The role of a dependent in these places follows from the tree."""

# Any verb has any phrase this often. Else a few uses of a rare preposition would be a pattern.
_CHANCE = 0.002

# However sure a tagger is, it is taken to be wrong this often, so the corpus can outweigh it.
_LEAST_DOUBT = 0.01


def tagger_odds(clauses: Clauses) -> Floats:
    """For each dependent. They are even where the tagger has no opinion."""
    chances = np.array([0.5 if chance is None else chance for chance in CHANCES])
    chances = chances.clip(_LEAST_DOUBT, 1 - _LEAST_DOUBT)
    return np.asarray((chances / (1 - chances))[clauses.table.dependents["tagged_argument"]])


def hosts(clauses: Clauses) -> Ints:
    """For each dependent, the object that competes with the verb for it, or -1."""
    dependents = clauses.table.dependents
    is_object = flags("obj".__eq__, clauses.slots)[dependents["slot"]]
    objects = np.flatnonzero(is_object & (dependents["place"] != Place.CONJUNCT))
    of_clause = np.full(len(clauses.table.clauses), -1)
    of_clause[dependents["clause"][objects]] = objects
    return np.where(np.isin(dependents["place"], AFTER_HOST), of_clause[dependents["clause"]], -1)


def argument_odds(
    cost: Floats, adjunct_rate: Floats, cue: Floats, place: Floats, host: Floats
) -> Floats:
    """The formula above, if the verb's rate were 1.

    `cue` and `place` are ratios of P(. | argument) to P(. | adjunct).
    """
    return np.asarray(cost / ((adjunct_rate + _CHANCE) * host) * cue * place)


def corpus_odds(
    clauses: Clauses, types: Sequence[str], type: Ints, background: Background
) -> Floats:
    """`argument_odds` for each dependent, given its `type`. They are 0 for a settled one."""
    dependents = clauses.table.dependents
    optional = np.flatnonzero(~np.isin(dependents["place"], SETTLED))
    slot, host = dependents["slot"][optional], hosts(clauses)[optional]

    def looked_up(factor: Callable[[str, str, str], float], slot: Ints, filler: Ints) -> Floats:
        word = dependents["word"][filler]
        number, first = groups(slot, word, type[filler])
        found = [
            factor(clauses.slots[s], clauses.words[w].lemma, types[t])
            for s, w, t in rows(slot[first], word[first], type[filler][first])
        ]
        return np.asarray(np.array(found)[number])

    rival = np.ones(len(optional))
    rival[host >= 0] = looked_up(background.host, slot[host >= 0], host[host >= 0])
    known = map(background.slots.get, clauses.slots)
    rates = np.array([each.adjunct_rates if each else (0, 0) for each in known]).reshape(-1, 2)
    places = np.array([[background.places.get((a, p), 0) for p in Place] for a in (False, True)])
    is_adverb = flags("advmod".__eq__, clauses.slots)[slot].astype(int)
    odds = np.zeros(len(dependents))
    odds[optional] = argument_odds(
        np.array(list(map(cost, clauses.slots)))[slot],
        rates[slot, clauses.bare[dependents["clause"][optional]]],
        looked_up(background.cue, slot, optional),
        places[is_adverb, dependents["place"][optional]],
        rival,
    )
    return odds
