"""Choose what a structure calls each argument: its word, its type or just THING.

    P(word | verb, slot) =   cost_word * own(word)
                           + cost_type * own(type) * P(word | type)
                           +             own(THING) * P(type | THING) * P(word | type)

The costs make the more particular account pay for itself, so "pay attention" stays a word, the
objects of "eat" are FOOD, and those of "find" are THING.
"""

from dataclasses import dataclass

import numpy as np

from lexbuild.arrays import Flags, Floats, Ints, groups, sums
from lexbuild.clauses.table import Clauses
from lexbuild.induction import em
from lexbuild.induction.collocations import Collocations
from lexbuild.induction.types import Types
from lexbuild.model.background import Background
from lexbuild.model.types import NEVER_THING, NOUN, THING

_WORD_COST = 0.4
_TYPE_COST = 0.6
# Only a word that stands out within its type is offered, or "eat bread" would shadow "eat FOOD".
_WORD_SHARE_OF_TYPE = 0.4
_WORD_SHARE_OF_SLOT = 0.03
_TYPE_SHARE_OF_SLOT = 0.05
# So is a word that seldom goes with any other verb, as in "give rise".
_BOUND = 0.25
_BOUND_SHARE_OF_SLOT = 0.005
_UNSEEN_VERBS = 30
# A type has words that the corpus lacks, so even its only word seen is not all of it.
_UNSEEN_USES = 1000
_ITERATIONS = 12


@dataclass(frozen=True)
class Fillers:
    """For each collocation."""

    lexical: Flags
    """Whether it is called by its word."""
    type: Ints
    """What it is called otherwise, as an index of the types."""


def fit_fillers(
    clauses: Clauses,
    c: Collocations,
    types: Types,
    arguments: Floats,
    background: Background,
    support: int,
) -> Fillers:
    """`arguments` counts each collocation's uses as an argument."""

    def of_kind(*kinds: str) -> Flags:
        return np.array([word.kind in kinds for word in clauses.words], bool)[c.word]

    def total(group: Ints, weights: Floats | Flags) -> Floats:
        return sums(group, weights)[group]

    slot_type, anywhere = groups(c.verb_slot, types.type)[0], clauses.word_counts[c.word]
    in_slot, in_type = total(c.verb_slot, arguments), total(slot_type, arguments)
    vague, fixed = types.among(THING), types.among(*NEVER_THING)

    may_be_typed = fixed | ~vague & (in_type >= np.maximum(support, _TYPE_SHARE_OF_SLOT * in_slot))
    leads = types.among(THING, NOUN) | (arguments >= _WORD_SHARE_OF_TYPE * in_type)
    leads &= arguments >= np.maximum(support, _WORD_SHARE_OF_SLOT * in_slot)
    bound = arguments >= _BOUND * (anywhere + _UNSEEN_VERBS)
    bound &= (arguments >= _BOUND_SHARE_OF_SLOT * in_slot) & (background.dependents > 80 * in_slot)
    may_be_word = of_kind("noun", "ADJECTIVE", "NOMINAL") & (leads | bound)

    shares = background.type_shares
    overall = np.array(list(shares.values()))[types.type]
    word_in_type = anywhere * types.certainty / (overall * background.dependents + _UNSEEN_USES)
    type_in_thing = overall / sum(p for name, p in shares.items() if name not in NEVER_THING)

    # Only where some word of a slot has a choice is there anything to learn.
    undecided = total(c.verb_slot, may_be_word | may_be_typed & ~fixed) > 0
    seen = np.flatnonzero(undecided & (arguments > 0))
    as_word = _WORD_COST * may_be_word
    as_type = _TYPE_COST * may_be_typed * word_in_type
    offers = np.stack([as_word, as_type, ~fixed * type_in_thing * word_in_type])[:, seen]
    owners = np.arange(len(seen)), groups(slot_type[seen])[0], groups(c.verb_slot[seen])[0]
    n, size = arguments[seen], in_slot[seen]

    def expect(own: Floats) -> em.Expectation:
        weight = own * offers
        either = weight.sum(axis=0)
        return em.Expectation(weight / either, float((n * np.log(either)).sum()))

    def maximise(posterior: Floats) -> Floats:
        return np.stack(list(map(total, owners, posterior * n / size)))

    fit = em.run(maximise((offers > 0) / (offers > 0).sum(axis=0)), expect, maximise, _ITERATIONS)
    lexical, wins = np.zeros((2, len(c)), bool)
    lexical[seen] = fit.posterior[0] > 0.5
    wins[seen] = fit.posterior[1] > fit.posterior[2]
    named = fixed | (total(slot_type, wins) > 0)
    return Fillers(lexical, np.where(named, types.type, types.names.index(THING)))
