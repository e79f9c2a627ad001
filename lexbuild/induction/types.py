"""Let the corpus choose each word's type in each slot.

    P(word | verb, slot) = sum over types t of  P(t | verb, slot) * P(word | t)

"Table" may be furniture or data. The slot's other words, most of which have one type, decide. Where
the tagger has given a word types in context, they are most of its prior: over the whole corpus at
first, and then in each slot of each verb.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexbuild.arrays import Floats, Ints, Numbering, best, groups, ranges, sums
from lexbuild.clauses.clause import Word
from lexbuild.clauses.table import Clauses
from lexbuild.english.nouns import Shares
from lexbuild.induction import em
from lexbuild.induction.collocations import Collocations
from lexbuild.model.background import TYPE_PRIOR, Background, lift
from lexbuild.model.estimates import smoothed
from lexbuild.model.types import ANIMATE, UNTYPED, TypeSystem

# A word's prior weighs three times all its uses. Unanchored, types drift from their names.
_WORD_PRIOR = 3.0
# A word used once has only its own slot's opinion to go by, and that is heard anyway.
_LEARNT_FROM = 3
# The log odds against a word's being animate, in all and for each slot, that overrule WordNet.
_REFUTED, _REFUTED_EACH = 6.0, 0.4
_ITERATIONS = 6


@dataclass(frozen=True)
class Types:
    names: Sequence[str]
    type: Ints
    """The likeliest type of each collocation."""
    weight: Floats
    """That type's weight in the collocation's slot."""

    def among(self, *names: str) -> np.ndarray:
        """Whether each collocation is of one of these types."""
        return np.array([name in names for name in self.names], bool)[self.type]


@dataclass(frozen=True)
class SharedTypes:
    words: dict[Word, Shares]
    slots: dict[int, dict[str, float]]
    """The weight of each type, by the slot's number."""
    trace: em.Trace


class _Mixture:
    """A hypothesis for each type that each collocation's word could have."""

    def __init__(
        self, c: Collocations, shares: Sequence[Shares], row: Ints, names: Sequence[str]
    ) -> None:
        """`row` says which of the `shares` each collocation has."""
        self.c, self.names = c, names
        sizes = np.array([len(senses) for senses in shares], np.int64)
        number = Numbering[str]({name: n for n, name in enumerate(names)})
        self.sense_word = np.repeat(np.arange(len(sizes)), sizes)
        self.sense_type = number.of(name for senses in shares for name, _ in senses)
        self.prior = np.array([share for senses in shares for _, share in senses])
        self.weight = np.sqrt(c.count)
        self.sense, self.observation = ranges((np.cumsum(sizes) - sizes)[row], sizes[row])
        self.type = self.sense_type[self.sense]
        self.cell, first = groups(c.verb_slot[self.observation], self.type)
        """A cell is a type in a slot of a verb."""
        self.cell_type, self.cell_slot = self.type[first], c.slot[self.observation[first]]
        self._size = sums(c.verb_slot, self.weight)[c.verb_slot[self.observation[first]]]

    def counts(self, group: Ints, posterior: Floats, size: int = 0) -> Floats:
        return sums(group, posterior * self.weight[self.observation], size)

    def in_slot(self, weights: Floats, usual: Floats) -> Floats:
        """P(type | verb, slot) for each cell, given its weight and P(type | slot)."""
        return np.asarray(smoothed(weights, self._size, usual, TYPE_PRIOR))

    def expect(self, in_slot: Floats, lifts: Floats) -> em.Expectation:
        """`lifts` has P(word | type) / P(word) for each sense."""
        return em.normalise(in_slot[self.cell] * lifts[self.sense], self.observation, self.weight)

    def choose(self, posterior: Floats) -> Types:
        chosen = best(self.observation, posterior)
        weights = self.counts(self.cell, posterior)[self.cell[chosen]]
        return Types(self.names, self.type[chosen], weights)


def _votes(clauses: Clauses, group: Ints) -> dict[int, dict[str, int]]:
    """How often the tagger gave each type to the dependents in each group."""
    type = clauses.table.dependents["type"]
    typed = np.array(list(map(bool, clauses.types)), bool)[type]
    group, type = group[typed], type[typed]
    cell, first = groups(group, type)
    found: dict[int, dict[str, int]] = defaultdict(dict)
    columns = group[first].tolist(), type[first].tolist(), np.bincount(cell).tolist()
    for number, own, count in zip(*columns, strict=True):
        found[number][clauses.types[own]] = count
    return dict(found)


def fit_shared_types(
    clauses: Clauses, c: Collocations, system: TypeSystem
) -> tuple[SharedTypes, Types]:
    """Learn P(type | word) and P(type | slot), together with each verb's own types."""
    words, votes = clauses.words, _votes(clauses, clauses.table.dependents["word"])
    priors = [
        system.with_votes(word, system.candidates(word), votes.get(number, {}))
        for number, word in enumerate(words)
    ]
    m = _Mixture(c, priors, c.word, system.names)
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
    for number in _refuted(m, fit.posterior, in_word).tolist() if system.language == "en" else ():
        word = words[number]
        if word.kind == "noun" and word.lemma not in system.own:
            learnt[word] = ((UNTYPED, 1.0),)
    slots: dict[int, dict[str, float]] = {}
    weights = sums(usual, m.counts(m.cell, fit.posterior)).round(2)
    for slot, type, weight in zip(m.cell_slot[first], m.cell_type[first], weights, strict=True):
        slots.setdefault(int(slot), {})[m.names[type]] = float(weight)
    return SharedTypes(learnt, slots, fit.trace), m.choose(fit.posterior)


def _refuted(m: _Mixture, posterior: Floats, in_word: Floats) -> Ints:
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
    names, slots = list(background.type_shares), clauses.slots
    priors, of_collocation = list(map(background.types_of, clauses.words)), c.word.copy()
    for number, votes in _votes(clauses, c.of_dependent).items():
        word = c.word[number]
        of_collocation[number] = len(priors)
        priors.append(background.system.with_votes(clauses.words[word], priors[word], votes))
    m = _Mixture(c, priors, of_collocation, names)
    lifts = m.prior * np.array(list(background.lifts.values()))[m.sense_type]
    used, row = np.unique(m.cell_slot, return_inverse=True)
    shares = [list(background.type_shares_in(slots[slot]).values()) for slot in used.tolist()]
    usual = np.array(shares).reshape(-1, len(names))[row, m.cell_type]

    def maximise(posterior: Floats) -> Floats:
        return m.in_slot(m.counts(m.cell, posterior), usual)

    fit = em.run(maximise(m.prior[m.sense]), lambda p: m.expect(p, lifts), maximise, _ITERATIONS)
    return m.choose(fit.posterior)
