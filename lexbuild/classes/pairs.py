"""Choose a pair of corpus clauses that shows an alternation."""

from collections.abc import Sequence

from lexbuild.classes.alternations import Alternation, Variant
from lexbuild.clauses.clause import Word
from lexbuild.induction.usage import Usage
from lexbuild.model.notation import slots_of
from lexbuild.model.types import ANIMATE

_CORE = {"obj", "iobj", "xcomp", "ccomp"}
# Costs, in the units of a clause's awkwardness: about one for each needless word.
_UNLIKE = 15
_NO_NOUN = 15
_INANIMATE = 60
_MISSING = 40
_EXTRA = 20


def choose_pair(
    usage: Usage, awkwardness: Sequence[int], alternation: Alternation
) -> tuple[int, int] | None:
    """The numbers of two plain clauses, if possible about the same noun."""
    first, second = (
        _cheapest(usage, awkwardness, variant)
        for variant in (alternation.first, alternation.second)
    )
    if not (first and second):
        return None
    pairs = [(0, first[noun], second[noun]) for noun in first.keys() & second.keys() - {None}]
    pairs.append((_UNLIKE, min(first.values()), min(second.values())))
    _, one, other = min((cost + a[0] + b[0], a[1], b[1]) for cost, a, b in pairs)
    return one, other


def _cheapest(
    usage: Usage, awkwardness: Sequence[int], variant: Variant
) -> dict[Word | None, tuple[int, int]]:
    """The cost and number of the best active clause, for each noun in the variant's pivot."""
    slots, best = set(slots_of(variant.slots)), dict[Word | None, tuple[int, int]]()
    fitting = {
        use
        for use in usage.uses
        if not (use.passive or use.gapped) and use.frame.slots & _CORE == slots & _CORE
    }
    for number, reading in enumerate(usage.readings):
        if reading.use not in fitting:
            continue
        # The variant's oblique may have been read as an adjunct.
        parts = {
            role.filling.slot: role.filling
            for role in reading.roles
            if not role.conjunct and (role.argument or role.filling.slot in slots)
        }
        if slots - parts.keys() <= {"subj"}:
            pivot, animate = parts.get(variant.pivot), parts.get(variant.animate)
            noun = pivot.word if pivot and pivot.word.is_noun else None
            cost = awkwardness[number] + _NO_NOUN * (noun is None)
            cost += _MISSING * len(slots - parts.keys()) + _EXTRA * len(parts.keys() - slots)
            cost += _INANIMATE * bool(animate and animate.type not in ANIMATE)
            best[noun] = min(best.get(noun, (cost, number)), (cost, number))
    return best
