"""Count the two variants of an alternation, and choose a pair of clauses that shows it."""

from typing import NamedTuple

import numpy as np

from lexbuild.arrays import Ints, flags, highest, rows
from lexbuild.model.labelled import NONE, Labelled
from lexbuild.model.notation import slots_of
from lexbuild.model.types import ANIMATE
from lexbuild.summary.listing import Alternation


class _Roles(NamedTuple):
    pivots: tuple[str, str]
    """In each variant, the slot of the participant that moves or is dropped."""
    animate: tuple[str, ...] = ()
    """The slots whose fillers are animate in a true instance."""


_ROLES = {
    "causative": _Roles(("obj", "subj")),
    "dative": _Roles(("obj", "obj"), ("obl:to", "iobj")),
    "benefactive": _Roles(("obj", "obj"), ("obl:for", "iobj")),
    "unspecified-object": _Roles(("obj", ""), ("subj",)),
    "conative": _Roles(("obj", "obl:at")),
    "locative": _Roles(("obj", "obl:with")),
}

# Costs, in the units of a clause's awkwardness: about one for each needless word.
_UNLIKE = 30
_NO_NOUN = 15
_INANIMATE = 60
_MISSING = 40
_EXTRA = 20


class Variant(NamedTuple):
    clauses: int
    example: int | None
    """The id of a clause."""


def count_variants(table: Labelled, alternation: Alternation) -> tuple[Variant, Variant]:
    """The examples are plain clauses, if possible about the same noun."""
    roles = _ROLES[alternation.name]
    sizes, choices = [], []
    for slots, pivot in zip((alternation.first, alternation.second), roles.pivots, strict=True):
        clauses = _showing(table, alternation.verb, slots)
        sizes.append(len(clauses))
        choices.append(_cheapest(table, clauses, slots, pivot, roles.animate))
    first, second = choices
    if not (first and second):
        return Variant(sizes[0], None), Variant(sizes[1], None)
    pairs = [(0, first[noun], second[noun]) for noun in first.keys() & second.keys() - {NONE}]
    pairs.append((_UNLIKE, min(first.values()), min(second.values())))
    _, one, other = min((cost + a[0] + b[0], a[1], b[1]) for cost, a, b in pairs)
    return Variant(sizes[0], one), Variant(sizes[1], other)


def _showing(table: Labelled, verb: int, slots: str) -> Ints:
    own = table.clauses_of[verb]
    uses = table.clauses["use"][own]
    fitting = [use for use in np.unique(uses).tolist() if table.uses[use].shows(slots)]
    return np.asarray(own.start + np.flatnonzero(np.isin(uses, fitting)))


def _cheapest(
    table: Labelled, clauses: Ints, slots: str, pivot: str, animate: tuple[str, ...]
) -> dict[int, tuple[int, int]]:
    """The cost and the id of the best clause, for each noun in the pivot and for none."""
    taken, clause = table.dependents_in(clauses)
    chosen = table.in_structure[taken]
    arguments, clause, wanted = table.dependents[taken[chosen]], clause[chosen], slots_of(slots)
    slot = arguments["slot"]
    is_noun = table.is_noun[arguments["word"]] & flags(pivot.__eq__, table.slots)[slot]
    noun = np.full(len(clauses), NONE)
    noun[clause[is_noun]] = arguments["word"][is_noun]
    is_wanted = flags(wanted.__contains__, table.slots)[slot]
    inanimate = flags(animate.__contains__, table.slots)[slot]
    inanimate &= ~flags(ANIMATE.__contains__, table.types)[arguments["type"]]

    def in_clause(marked: Ints) -> Ints:
        return np.bincount(marked, minlength=len(clauses))

    costs = table.clauses["awkwardness"][clauses] + np.where(noun == NONE, _NO_NOUN, 0)
    costs += _MISSING * (len(wanted) - in_clause(clause[is_wanted]))
    costs += _EXTRA * in_clause(clause[~is_wanted]) + _INANIMATE * in_clause(clause[inanimate])
    cheapest = highest(noun, -costs, 1)
    ids = table.clauses["id"][clauses[cheapest]]
    return {word: (cost, id) for word, cost, id in rows(noun[cheapest], costs[cheapest], ids)}
