"""The two steps of fitting the slots model."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lexbuild.arrays import Floats, groups, rows, sums
from lexbuild.clauses.clause import Surface
from lexbuild.clauses.table import Clauses
from lexbuild.induction.adjuncts import fit_roles, fit_shared_roles
from lexbuild.induction.noise import fit_noise
from lexbuild.induction.types import fit_shared_types, fit_types
from lexbuild.model.background import Background, SlotBackground, rate_smoothing
from lexbuild.model.collocations import Collocations
from lexbuild.model.em import Trace
from lexbuild.model.frames import impersonal
from lexbuild.model.labelled import Labelled
from lexbuild.model.labelling import Parameters, label, with_usual_cases
from lexbuild.model.type_mixture import Types
from lexbuild.model.types import TypeSystem
from lexbuild.model.verb import SlotModel


class Fitted(NamedTuple):
    table: Labelled
    slots: list[dict[str, SlotModel]]
    """Those of each verb."""


def fit_background(
    sample: Clauses, system: TypeSystem, dependents: int, most_arguments: int
) -> tuple[Background, dict[str, Trace]]:
    """From a sample of all verbs' clauses, of a corpus with so many `dependents`."""
    c = Collocations.of(sample.table)
    shared_types, types = fit_shared_types(sample, c, system)
    shared, rates = fit_shared_roles(sample, c, types, rate_smoothing(system))
    slots = {
        sample.slots[slot]: SlotBackground(
            weights,
            tuple(shared.argument_rates[slot].tolist()),
            tuple(shared.adjunct_rates[slot].tolist()),
            shared.cues.get(slot, {}),
            shared.hosts.get(slot, {}),
        )
        for slot, weights in shared_types.slots.items()
    }
    background = Background(
        system, shared_types.words, slots, shared.places, {}, dependents, most_arguments
    )
    table = label(sample, background, _parameters(sample, c, types, rates))
    traces = {"types": shared_types.trace, "adjuncts": shared.trace}
    return _with_counts(background, table), traces


def _with_counts(background: Background, sample: Labelled) -> Background:
    """With the parts that are counted in a labelled sample."""
    slot, argument = sample.dependents["slot"], sample.dependents["argument"]
    arguments = sums(slot, argument, len(sample.slots)) / len(sample.clauses)
    adjuncts = sums(slot, ~argument, len(sample.slots)) / len(sample.clauses)
    slots = {
        name: replace(background.slots[name], arguments=own, adjuncts=others)
        for name, (own, others) in zip(sample.slots, rows(arguments, adjuncts), strict=True)
        if name in background.slots
    }
    whole = sample.clauses[~sample.whose_use(lambda use: use.gapped)]
    row, first = groups(whole["verb"], whole["use"])
    frames = [use.frame for use in sample.uses]
    noise = fit_noise(whole["verb"][first], whole["use"][first], np.bincount(row) * 1.0, frames)
    return replace(background, slots=slots, noise=noise)


def fit_verbs(clauses: Clauses, background: Background) -> Fitted:
    """Each verb is fitted to its own clauses and the background alone.

    They are fitted side by side only because NumPy is slow on the few clauses that most verbs have.
    """
    if any("+" in slot for slot in clauses.slots):
        counts = [Counter[str]() for _ in clauses.verbs]
        for verb, slot in rows(clauses.table.verb, clauses.table.dependents["slot"]):
            counts[verb][clauses.slots[slot]] += 1
        clauses = with_usual_cases(clauses, counts)
    c = Collocations.of(clauses.table)
    types = fit_types(clauses, c, background)
    rates = fit_roles(clauses, c, types, background)

    weights: list[dict[str, float]] = [{} for _ in c.pairs]
    first = groups(c.verb_slot, types.type)[1]
    for pair, type, weight in rows(c.verb_slot[first], types.type[first], types.weight[first]):
        weights[pair][types.names[type]] = round(weight, 2)
    slots: list[dict[str, SlotModel]] = [{} for _ in clauses.verbs]
    for pair, (verb, slot, own) in enumerate(rows(c.verb[c.pairs], c.slot[c.pairs], rates)):
        slots[verb][clauses.slots[slot]] = SlotModel(tuple(own), weights[pair])
    return Fitted(label(clauses, background, _parameters(clauses, c, types, rates)), slots)


def _parameters(clauses: Clauses, c: Collocations, types: Types, rates: Floats) -> Parameters:
    verb, surface = clauses.table.clauses["verb"], clauses.table.clauses["surface"]
    kind, first = groups(verb, surface)
    kinds: list[list[tuple[Surface, int]]] = [[] for _ in clauses.verbs]
    for number, own, count in rows(verb[first], surface[first], np.bincount(kind)):
        kinds[number].append((clauses.surfaces[own], count))
    return Parameters(
        types.names,
        types.type[c.of_dependent],
        rates[c.verb_slot[c.of_dependent]],
        list(map(impersonal, kinds)),
    )
