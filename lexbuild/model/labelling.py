"""Give each dependent its type and its role, and each clause its pattern.

The build calls `label` with the parameters that it has just fitted, and `analyze` and `check` with
those that a lexicon has stored.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from lexbuild.arrays import Flags, Floats, Ints, Numbering, Records, flags, groups, positions, rows
from lexbuild.clauses.clause import Construction, Place, Surface
from lexbuild.clauses.table import Clauses
from lexbuild.model import roles
from lexbuild.model.background import Background
from lexbuild.model.collocations import Collocations
from lexbuild.model.frames import Use
from lexbuild.model.labelled import CLAUSE, DEPENDENT, Labelled, blank
from lexbuild.model.notation import write_pattern
from lexbuild.model.type_mixture import VerbMixture
from lexbuild.model.verb import VerbModel


@dataclass(frozen=True)
class Parameters:
    """What the verbs' own models say of a table of clauses."""

    types: Sequence[str]
    type: Ints
    """For each dependent, the type that its word has in its slot."""
    rates: Floats
    """For each dependent, its verb's `Rates` of arguments in its slot."""
    impersonal: Sequence[frozenset[Construction]]
    """For each verb, the constructions in which it has no subject."""


def stored_parameters(
    clauses: Clauses, models: Sequence[VerbModel], background: Background
) -> Parameters:
    """A word that is new to its slot gets the type that the slot's weights make likeliest."""
    # Each of the tagger's types counts apart, so that no sentence affects another.
    c = Collocations.of(clauses.table, clauses.table.dependents["tagged_type"])
    mixture, slots = VerbMixture(clauses, c, background), clauses.slots
    weights = [
        models[verb].slot(slots[slot]).types.get(mixture.names[type], 0)
        for verb, slot, type in rows(mixture.cell_verb, mixture.cell_slot, mixture.cell_type)
    ]
    likeliest = mixture.choose(mixture.given(np.array(weights)).posterior).type
    names = Numbering[str]({name: number for number, name in enumerate(mixture.names)})
    type = names.of(
        models[verb].type_in(slots[slot], clauses.words[word]) or mixture.names[own]
        for verb, slot, word, own in rows(c.verb, c.slot, c.word, likeliest)
    )
    rates = [models[verb].slot(slots[slot]).rates for verb, slot in rows(c.verb, c.slot)]
    return Parameters(
        names.listed,
        type[c.of_dependent],
        np.array(rates).reshape(-1, 2)[c.of_dependent],
        [model.frames.impersonal for model in models],
    )


def with_usual_cases(clauses: Clauses, counts: Sequence[Mapping[str, int]]) -> Clauses:
    """ "Darauf" and "auf 5" show no case. They fill the slot that their verb mostly has with *auf*.

    `counts` has each verb's fillers by slot. The table is changed in place.
    """
    slots = Numbering[str]({slot: number for number, slot in enumerate(clauses.slots)})
    table, usual = clauses.table, []
    for own in counts:
        cased = sorted((count, slot) for slot, count in own.items() if "+" in slot)
        usual.append({slot.partition("+")[0]: slot for _, slot in cased})
    pair, first = groups(table.verb, table.dependents["slot"])
    moved = slots.of(
        usual[verb].get(clauses.slots[slot], clauses.slots[slot])
        for verb, slot in rows(table.verb[first], table.dependents["slot"][first])
    )
    table.dependents["slot"] = moved[pair]
    return replace(clauses, slots=slots.listed)


def label(clauses: Clauses, background: Background, parameters: Parameters) -> Labelled:
    table = clauses.table
    clause, place = table.dependents["clause"], table.dependents["place"]
    odds = weigh(clauses, background, parameters)
    odds[place == Place.CORE] = np.inf
    argument = _likeliest(table.dependents, odds, background.most_arguments)

    # In "ele saiu e choveu", the reader has lent the second verb a subject.
    personal = _personal(clauses, parameters.impersonal)
    lent = flags("subj".__eq__, clauses.slots)[table.dependents["slot"]] & ~personal[clause]
    uses, use = _uses(clauses, table.dependents[argument & ~lent], personal)

    own = np.arange(len(place))
    first_conjunct = np.maximum.accumulate(np.where(place == Place.CONJUNCT, 0, own))
    dependents = blank(len(place), DEPENDENT)
    dependents[list(table.dependents.dtype.names or ())] = table.dependents
    dependents["candidate"] = positions(clause)
    dependents["type"] = parameters.type
    dependents["argument"] = argument[first_conjunct]
    dependents["certainty"] = 1 - 1 / (1 + odds[first_conjunct])
    of_noun = ((place == Place.DISPUTED) & ~argument)[first_conjunct]

    labelled = blank(len(use), CLAUSE)
    labelled[list(table.clauses.dtype.names or ())] = table.clauses
    labelled["use"] = use
    return Labelled(
        labelled,
        dependents[~of_noun & ~lent],
        background.system.language,
        clauses.verbs,
        uses,
        clauses.slots,
        clauses.words,
        parameters.types,
        clauses.word_counts,
        clauses.senses,
        clauses.forms,
        clauses.wordings,
        clauses.moods,
        clauses.idioms,
        dependents[of_noun],
    )


def weigh(clauses: Clauses, background: Background, parameters: Parameters) -> Floats:
    """The odds that each optional dependent is an argument."""
    odds = roles.corpus_odds(clauses, parameters.types, parameters.type, background)
    bare = clauses.bare[clauses.table.dependents["clause"]]
    odds *= parameters.rates[np.arange(len(odds)), bare]
    return odds * roles.tagger_odds(clauses)


def _likeliest(dependents: Records, odds: Floats, most: int) -> Flags:
    """Those likelier than not to be arguments, but only one to a slot and `most` to a clause."""
    clause, likely = dependents["clause"], np.flatnonzero(odds > 1)
    ranked = likely[np.lexsort((-odds[likely], clause[likely]))]
    first_in_slot = groups(clause[ranked], dependents["slot"][ranked])[1]
    ranked = ranked[np.sort(first_in_slot)]
    chosen = np.zeros(len(odds), bool)
    chosen[ranked[positions(clause[ranked]) < most]] = True
    return chosen


def _personal(clauses: Clauses, impersonal: Sequence[frozenset[Construction]]) -> Flags:
    """Whether each clause has a place for a subject."""
    verb, surface = clauses.table.clauses["verb"], clauses.table.clauses["surface"]
    kind, first = groups(verb, surface)
    found = [
        clauses.surfaces[own].construction not in impersonal[number]
        for number, own in rows(verb[first], surface[first])
    ]
    return np.asarray(np.array(found, bool)[kind])


def _uses(clauses: Clauses, arguments: Records, personal: Flags) -> tuple[list[Use], Ints]:
    """The distinct ones, sorted, and that of each clause."""
    arguments = arguments[np.lexsort((arguments["slot"], arguments["clause"]))]
    position, surface = positions(arguments["clause"]), clauses.table.clauses["surface"]
    # A row for each clause, with the numbers of its slots from 1, and then zeros.
    slots = np.zeros((len(surface), position.max(initial=0) + 1), np.int32)
    slots[arguments["clause"], position] = arguments["slot"] + 1
    kind, first = groups(surface, personal.astype(int))
    for column in slots.T:
        kind, first = groups(kind, column)
    found = [
        _use(tuple(clauses.slots[n - 1] for n in numbers if n), clauses.surfaces[own], has_place)
        for numbers, own, has_place in rows(slots[first], surface[first], personal[first])
    ]
    numbering = Numbering[Use]({use: number for number, use in enumerate(sorted(set(found)))})
    return numbering.listed, numbering.of(found)[kind]


@lru_cache(maxsize=1 << 14)
def _use(slots: tuple[str, ...], surface: Surface, personal: bool) -> Use:
    return Use(write_pattern(slots, personal), *surface)
