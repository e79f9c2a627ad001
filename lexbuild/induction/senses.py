"""Let the corpus choose each word's type in each slot.

    P(word | verb, slot) = sum over types t of  P(t | verb, slot) * P(word | t)

"Table" may be furniture or data. The slot's other words, most of which have one type, decide.
"""

from dataclasses import dataclass

import numpy as np

from lexbuild.arrays import Floats, Ints, Numbering, best, groups, ranges, sums
from lexbuild.clauses.table import Vocabulary
from lexbuild.induction import em
from lexbuild.induction.collocations import Collocations
from lexbuild.induction.types import THING, TypeSystem

SLOT_PRIOR = 5.0
"""How many fillers' worth of a slot's usual types each verb starts with."""

# A word's prior weighs three times all its uses. Unanchored, types drift from their names.
_WORD_PRIOR = 3.0
# Without this, a small corpus would give "door" to any rare type that it could have to itself.
_UNSEEN = 200.0
_ITERATIONS = 12


@dataclass(frozen=True)
class Senses:
    types: list[str]
    type: Ints
    """The likeliest type of each collocation."""
    certainty: Floats
    """How usual that type is for its word."""
    word: Ints
    word_type: Ints
    word_share: Floats
    """These three list P(type | word) over the whole corpus."""
    trace: em.Trace


@dataclass(frozen=True)
class _Parameters:
    type_in_slot: Floats
    word_in_type: Floats


def fit_senses(collocations: Collocations, vocabulary: Vocabulary, system: TypeSystem) -> Senses:
    types = Numbering[str]({THING: 0})
    candidates = [system.candidates(*word) for word in vocabulary.words]
    sizes = np.array([len(shares) for shares in candidates], np.int64)
    sense_word = np.repeat(np.arange(len(sizes)), sizes)
    sense_type = types.of(name for shares in candidates for name, _ in shares)
    prior = np.array([share for shares in candidates for _, share in shares])
    # Counting each use would let "shake his head" alone decide what "head" and "shake" mean.
    weight = np.sqrt(collocations.count)
    uses = sums(collocations.word, weight, len(sizes))
    # The floor covers words that were met only in boilerplate.
    prior_count = _WORD_PRIOR * prior * np.maximum(uses, 1e-6)[sense_word]

    # One hypothesis for each type that each collocation's word could have.
    first_sense = np.cumsum(sizes) - sizes
    sense, observation = ranges(first_sense[collocations.word], sizes[collocations.word])
    cell, example = groups(collocations.verb_slot[observation], sense_type[sense])
    cell_slot = collocations.verb_slot[observation[example]]
    usual, _ = groups(collocations.slot[observation[example]], sense_type[sense[example]])
    slot_size = sums(collocations.verb_slot, weight)[cell_slot]
    size_overall = sums(collocations.slot, weight)[collocations.slot[observation[example]]]

    def expect(p: _Parameters) -> em.Expectation:
        return em.normalise(p.type_in_slot[cell] * p.word_in_type[sense], observation, weight)

    def maximise(posterior: Floats) -> _Parameters:
        in_slot = sums(cell, posterior * weight[observation])
        background = sums(usual, in_slot)[usual] / size_overall
        in_type = sums(sense, posterior * weight[observation], len(prior)) + prior_count
        return _Parameters(
            (in_slot + SLOT_PRIOR * background) / (slot_size + SLOT_PRIOR),
            in_type / (sums(sense_type, in_type)[sense_type] + _UNSEEN),
        )

    fit = em.fit(maximise(prior[sense]), expect, maximise, _ITERATIONS, tolerance=1e-4)
    count = sums(sense, fit.posterior * weight[observation], len(prior)) + prior_count
    chosen = sense[best(observation, fit.posterior)]
    share = count / sums(sense_word, count)[sense_word]
    return Senses(
        list(types), sense_type[chosen], share[chosen], sense_word, sense_type, share, fit.trace
    )
