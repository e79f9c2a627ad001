"""Choose a pair of corpus clauses that shows an alternation."""

from lexbuild.classes.alternations import Alternation, Variant
from lexbuild.induction.types import ANIMATE
from lexbuild.store import instances
from lexbuild.store.connection import Store
from lexbuild.store.instances import Instance

_CANDIDATES = 100
# Costs, in the units of a clause's awkwardness: about one for each needless word.
_UNLIKE = 15
_NO_NOUN = 15
_INANIMATE = 60
_MISSING = 40
_EXTRA = 20


def choose_pair(store: Store, alternation: Alternation) -> tuple[int, int] | None:
    """The ids of two plain clauses, if possible about the same noun."""
    first, second = (
        _cheapest(store, alternation.verb_id, variant)
        for variant in (alternation.first, alternation.second)
    )
    if not (first and second):
        return None
    pairs = [(0, first[noun], second[noun]) for noun in first.keys() & second.keys() - {None}]
    pairs.append((_UNLIKE, min(first.values()), min(second.values())))
    _, one, other = min((cost + a[0] + b[0], a[1], b[1]) for cost, a, b in pairs)
    return one, other


def _cheapest(store: Store, verb_id: int, variant: Variant) -> dict[int | None, tuple[int, int]]:
    """The cost and id of the best clause, for each noun in the variant's pivot."""
    best: dict[int | None, tuple[int, int]] = {}
    for clause in instances.active(store, verb_id, variant.slots, _CANDIDATES):
        pivot = clause.arguments.get(variant.pivot)
        noun = pivot.word_id if pivot and pivot.noun else None
        found = _cost(clause, variant) + _NO_NOUN * (noun is None), clause.id
        best[noun] = min(best.get(noun, found), found)
    return best


def _cost(clause: Instance, variant: Variant) -> int:
    slots, animate = set(variant.slots.split()), clause.arguments.get(variant.animate)
    return (
        clause.awkwardness
        + _MISSING * len(slots - clause.arguments.keys())
        + _EXTRA * len(clause.arguments.keys() - slots)
        + _INANIMATE * bool(animate and animate.type not in ANIMATE)
    )
