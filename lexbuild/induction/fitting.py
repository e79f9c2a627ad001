"""The two steps of fitting the slots model."""

from collections.abc import Callable, Iterator

import numpy as np

from lexbuild.arrays import groups, sums
from lexbuild.clauses.clause import Complement, Place, Surface, Word
from lexbuild.clauses.table import Clauses
from lexbuild.induction.adjuncts import Roles, fit_roles, fit_shared_roles
from lexbuild.induction.collocations import Collocations
from lexbuild.induction.em import Trace
from lexbuild.induction.noise import fit_noise
from lexbuild.induction.types import Types, fit_shared_types, fit_types
from lexbuild.model.background import Background, SlotBackground, rate_smoothing
from lexbuild.model.frames import Frame
from lexbuild.model.noise import Noise
from lexbuild.model.types import TypeSystem
from lexbuild.model.verb import SlotModel, VerbModel


def fit_background(
    sample: Clauses, system: TypeSystem, dependents: int, most_arguments: int
) -> tuple[Background, dict[str, Trace]]:
    """From a sample of all verbs' clauses, of a corpus with so many `dependents`."""
    table, c = sample.table, Collocations.of(sample.table)
    shared_types, types = fit_shared_types(sample, c, system)
    shared, roles = fit_shared_roles(sample, c, types, rate_smoothing(system))
    adjunct = ~roles.argument & (table.dependents["place"] != Place.DISPUTED)
    arguments, adjuncts = (
        (sums(table.dependents["slot"], flags, len(sample.slots)) / len(table.clauses)).tolist()
        for flags in (roles.argument, adjunct)
    )
    slots = {
        sample.slots[slot]: SlotBackground(
            weights,
            tuple(shared.argument_rates[slot].tolist()),
            tuple(shared.adjunct_rates[slot].tolist()),
            shared.cues.get(slot, {}),
            shared.hosts.get(slot, {}),
            arguments[slot],
            adjuncts[slot],
        )
        for slot, weights in shared_types.slots.items()
    }
    noise = _fit_noise(sample, roles)
    background = Background(
        system, shared_types.words, slots, shared.places, noise, dependents, most_arguments
    )
    return background, {"types": shared_types.trace, "adjuncts": shared.trace}


def _fit_noise(sample: Clauses, roles: Roles) -> dict[str, Noise]:
    clauses, dependents = sample.table.clauses, sample.table.dependents
    optional = (dependents["place"] != Place.CORE) & (dependents["place"] != Place.CONJUNCT)
    oblique = sums(dependents["clause"], roles.argument & optional, len(clauses)) > 0
    whole = ~np.array([surface.gapped for surface in sample.surfaces])[clauses["surface"]]
    verb, frame = clauses["verb"][whole], (2 * clauses["surface"] + oblique)[whole]
    row, first = groups(verb, frame)
    frames = [_frame(surface, more) for surface in sample.surfaces for more in (False, True)]
    return fit_noise(verb[first], frame[first], np.bincount(row) * 1.0, frames)


def _frame(surface: Surface, oblique: bool) -> Frame:
    """As near to a clause's frame as any trait needs."""
    slots = ["obj", "iobj"][: surface.objects] + ["obl"] * oblique
    slots += ["xcomp"] * (surface.complement != Complement.NONE)
    return Frame.of(slots, surface.passive, surface.complement, surface.construction, surface.plain)


def fit_verbs(clauses: Clauses, background: Background) -> Iterator[VerbModel]:
    """A model for each of `clauses.verbs`, from its own clauses and the background alone.

    They are fitted side by side only because NumPy is slow on the few clauses that most verbs have.
    """
    c = Collocations.of(clauses.table)
    types = fit_types(clauses, c, background)
    roles = fit_roles(clauses, c, types, background)
    weights: list[dict[str, float]] = [{} for _ in c.pairs]
    first = groups(c.verb_slot, types.type)[1]
    columns = c.verb_slot, types.type, types.weight.round(2)
    for pair, type, weight in zip(*(x[first].tolist() for x in columns), strict=True):
        weights[pair][types.names[type]] = weight

    slots: list[dict[str, SlotModel]] = [{} for _ in clauses.verbs]
    rows = c.verb[c.pairs].tolist(), c.slot[c.pairs].tolist(), roles.rates.tolist()
    for pair, (verb, slot, rates) in enumerate(zip(*rows, strict=True)):
        slots[verb][clauses.slots[slot]] = SlotModel(tuple(rates), weights[pair])
    ends = c.verb.searchsorted(np.arange(len(slots) + 1))
    for verb, count in enumerate(np.bincount(clauses.table.clauses["verb"]).tolist()):
        settled = _settled_types(clauses, c, types, slice(*ends[verb : verb + 2]))
        yield VerbModel(background, slots[verb], count, settled_type=settled)


def _settled_types(
    clauses: Clauses, c: Collocations, types: Types, rows: slice
) -> Callable[[str, Word], str | None]:
    """The types that EM chose for one verb's collocations."""
    columns = (column[rows].tolist() for column in (c.slot, c.word, types.type))
    found = {
        (clauses.slots[slot], clauses.words[word]): types.names[type]
        for slot, word, type in zip(*columns, strict=True)
    }
    return lambda slot, word: found.get((slot, word))
