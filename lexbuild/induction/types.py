"""Fit the mixture of types: over the whole corpus at first, and then for each verb."""

from dataclasses import dataclass

import numpy as np

from lexbuild.arrays import Floats, Ints, groups, sums
from lexbuild.clauses.clause import Word
from lexbuild.clauses.table import Clauses
from lexbuild.language import Shares
from lexbuild.model import em
from lexbuild.model.background import TYPE_PRIOR, Background, lift
from lexbuild.model.collocations import Collocations
from lexbuild.model.estimates import smoothed
from lexbuild.model.type_mixture import Mixture, Types, VerbMixture, votes
from lexbuild.model.types import ANIMATE, UNTYPED, TypeSystem

# A word's prior weighs three times all its uses. Unanchored, types drift from their names.
_WORD_PRIOR = 3.0
# A word used once has only its own slot's opinion to go by, and that is heard anyway.
_LEARNT_FROM = 3
# The log odds against a word's being animate, in all and for each slot, that overrule WordNet.
_REFUTED, _REFUTED_EACH = 6.0, 0.4
_ITERATIONS = 6


@dataclass(frozen=True)
class SharedTypes:
    words: dict[Word, Shares]
    slots: dict[int, dict[str, float]]
    """The weight of each type, by the slot's number."""
    trace: em.Trace


def fit_shared_types(
    clauses: Clauses, c: Collocations, system: TypeSystem
) -> tuple[SharedTypes, Types]:
    """Learn P(type | word) and P(type | slot), together with each verb's own types."""
    words, seen = clauses.words, votes(clauses, clauses.table.dependents["word"])
    priors = [
        system.with_votes(word, system.candidates(word), seen.get(number, {}))
        for number, word in enumerate(words)
    ]
    m = Mixture(c, priors, c.word, system.names)
    uses = sums(c.word, m.weight, len(words))[m.sense_word]
    usual, first = groups(m.cell_slot, m.cell_type)
    slot_size = sums(c.slot, m.weight)[m.cell_slot]

    def expect(parameters: tuple[Floats, Floats]) -> em.Expectation:
        in_slot, in_word = parameters
        overall = sums(m.sense_type, in_word * uses)
        return m.expect(in_slot, in_word * lift(overall, overall.sum())[m.sense_type])

    def maximise(posterior: Floats) -> tuple[Floats, Floats]:
        weights, own = m.counts(m.cell, posterior), m.counts(m.sense, posterior, len(m.prior))
        in_slot = m.in_slot(weights, sums(usual, weights)[usual] / slot_size)
        return in_slot, smoothed(own, uses, m.prior, _WORD_PRIOR * uses)

    fit = em.fit(maximise(m.prior[m.sense]), expect, maximise, 2 * _ITERATIONS, tolerance=2e-3)
    in_word = fit.parameters[1]
    shares = iter(in_word.round(3).tolist())
    common = (sums(c.word, c.count, len(words)) >= _LEARNT_FROM).tolist()
    learnt = {}
    for word, prior, is_common in zip(words, priors, common, strict=True):
        senses = [(name, next(shares)) for name, _ in prior]
        if is_common and len(senses) > 1:
            learnt[word] = tuple(senses)
    if system.language.has_dictionary:
        for number in _refuted(m, fit.posterior, in_word).tolist():
            word = words[number]
            if word.kind == "noun" and word.lemma not in system.own:
                learnt[word] = ((UNTYPED, 1.0),)
    slots: dict[int, dict[str, float]] = {}
    weights = sums(usual, m.counts(m.cell, fit.posterior)).round(2)
    for slot, type, weight in zip(m.cell_slot[first], m.cell_type[first], weights, strict=True):
        slots.setdefault(int(slot), {})[m.names[type]] = float(weight)
    return SharedTypes(learnt, slots, fit.trace), m.choose(fit.posterior)


def _refuted(m: Mixture, posterior: Floats, in_word: Floats) -> Ints:
    """The words that WordNet calls animate but that stand where things do: a gene's *promoter*."""
    c, is_animate = m.c, np.array([name in ANIMATE for name in m.names])
    own = m.counts(m.observation, posterior * is_animate[m.type], len(c))
    overall = smoothed(own.sum(), m.weight.sum(), 0.5, 1)
    # Each word is judged by its slots' other words.
    animate, size = (sums(c.verb_slot, x)[c.verb_slot] - x for x in (own, m.weight))
    share = smoothed(animate, size, overall, TYPE_PRIOR)
    against = sums(c.word, np.log((1 - share) / (1 - overall) * overall / share))
    believed = sums(m.sense_word, in_word * is_animate[m.sense_type]) > 0.5
    return np.flatnonzero(
        believed & (against > np.maximum(_REFUTED, _REFUTED_EACH * np.bincount(c.word)))
    )


def fit_types(clauses: Clauses, c: Collocations, background: Background) -> Types:
    """Learn each verb's own types."""
    m = VerbMixture(clauses, c, background)

    def maximise(posterior: Floats) -> Floats:
        return m.counts(m.cell, posterior)

    return m.choose(em.run(maximise(m.prior[m.sense]), m.given, maximise, _ITERATIONS).posterior)
