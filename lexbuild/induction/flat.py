"""Fit the flat model, to all verbs at once, since they share their extra words."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexbuild.arrays import Floats, Numbering, best, sums
from lexbuild.model import em
from lexbuild.model.flat import LEAST_PROBABILITY, FlatClause, FlatParameters, readings

_ITERATIONS = 50
_TINY = 1e-300


class Event(NamedTuple):
    verb: str
    fillers: tuple[str, ...]


class Length(NamedTuple):
    verb: str
    extra_words: int


@dataclass(frozen=True)
class Parameters:
    event: Floats
    phi: Floats
    ew: Floats


def fit_flat(
    clauses: Sequence[FlatClause], most: int = 3, support: int = 3
) -> tuple[FlatParameters, em.Trace]:
    """Train from a uniform start, over the structures that `support` sentences could have.

    Without that floor, a structure seen once explains its own sentence best, and EM memorises.
    """
    events, lengths, symbols = Numbering[Event](), Numbering[Length](), Numbering[str]()
    clause_ids, event_ids, length_ids, used, words = (array("i") for _ in range(5))
    used_ends, word_ends = array("q", [0]), array("q", [0])
    for number, (clause, allowed) in enumerate(_supported(clauses, most, support)):
        own = [symbols[item.symbol] for item in clause.items]
        words.extend(own)
        word_ends.append(len(words))
        for chosen, fillers in readings(clause.items, most):
            if not chosen or fillers in allowed:
                clause_ids.append(number)
                event_ids.append(events[Event(clause.verb, fillers)])
                length_ids.append(lengths[Length(clause.verb, len(own) - len(chosen))])
                used.extend([own[index] for index in chosen])
                used_ends.append(len(used))

    sentence, event, length = (np.array(ids) for ids in (clause_ids, event_ids, length_ids))
    verb = Numbering[str]().of(key.verb for key in lengths)
    # A hypothesis's extra words are its sentence's words, less its arguments.
    in_sentence, in_structure = (
        sparse.csr_array((np.ones(len(ids)), ids, ends), (len(ends) - 1, len(symbols)))
        for ids, ends in ((words, word_ends), (used, used_ends))
    )

    def expect(p: Parameters) -> em.Expectation:
        log_ew = np.log(np.maximum(p.ew, _TINY))
        log_weight = np.log(np.maximum(p.event[event] * p.phi[length], _TINY))
        log_weight += (in_sentence @ log_ew)[sentence] - in_structure @ log_ew
        scale = log_weight[best(sentence, log_weight)]
        scaled = em.normalise(np.exp(log_weight - scale[sentence]), sentence, np.ones(len(clauses)))
        return em.Expectation(scaled.posterior, scaled.objective + float(scale.sum()))

    def maximise(posterior: Floats) -> Parameters:
        extras = np.maximum(in_sentence.sum(axis=0) - in_structure.T @ posterior, 0)
        return estimate(sums(event, posterior), sums(length, posterior), extras)

    def estimate(events: Floats, lengths: Floats, extras: Floats) -> Parameters:
        phi = lengths / sums(verb, lengths)[verb]
        return Parameters(events / events.sum(), phi, extras / max(extras.sum(), _TINY))

    uniform = estimate(np.ones(len(events)), np.ones(len(lengths)), np.ones(len(symbols)))
    fit = em.fit(uniform, expect, maximise, _ITERATIONS)
    p, owner = fit.parameters, Numbering[str]().of(key.verb for key in events)
    by_verb: dict[str, dict[tuple[str, ...], float]] = {key.verb: {} for key in events}
    # The floor is on the share of the verb, so that a rare verb keeps its events.
    for key, share in zip(events, (p.event / sums(owner, p.event)[owner]).tolist(), strict=True):
        if share >= LEAST_PROBABILITY:
            by_verb[key.verb][key.fillers] = share
    phi: dict[str, dict[int, float]] = {name: {} for name in by_verb}
    for (name, extra_words), share in zip(lengths, p.phi.tolist(), strict=True):
        phi[name][extra_words] = share
    ew = dict(zip(symbols, p.ew.tolist(), strict=True))
    return FlatParameters(by_verb, phi, ew), fit.trace


def _supported(
    clauses: Sequence[FlatClause], most: int, support: int
) -> Iterator[tuple[FlatClause, set[tuple[str, ...]]]]:
    """Each clause, with the fillers that enough clauses of its verb could have."""
    by_verb: dict[str, list[FlatClause]] = {}
    for clause in clauses:
        by_verb.setdefault(clause.verb, []).append(clause)
    allowed = {}
    for verb, uses in by_verb.items():
        seen: Counter[tuple[str, ...]] = Counter()
        for clause in uses:
            seen.update({fillers for _, fillers in readings(clause.items, most)})
        allowed[verb] = {fillers for fillers, count in seen.items() if count >= support}
    return ((clause, allowed[clause.verb]) for clause in clauses)
