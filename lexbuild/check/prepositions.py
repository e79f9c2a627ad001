"""Score a clause's prepositions."""

from math import log

from lexbuild.check.context import Context
from lexbuild.model.estimates import smoothed
from lexbuild.model.types import TEMPORAL

_ARGUMENT_LIKE = 0.2
_PRIOR = 10
_WEIGHT = 0.3


def fit(context: Context) -> float:
    """How much likelier its prepositions are with this verb than with any, as a weighted log."""
    entry, total = context.entry, 0.0
    for role in context.roles:
        slot, usual = role.dependent.slot, min(entry.attachment.usual(role.dependent.slot), 0.5)
        if not (slot.startswith("obl:") and usual and context.is_close(role.dependent)):
            continue
        # "Despite" and "during" go with any verb, and so does a time.
        selected = context.model.background.slots[slot].arguments > _ARGUMENT_LIKE * usual
        if selected and role.type not in TEMPORAL:
            own = sum(n for name, n in entry.fillers.types(slot).items() if name not in TEMPORAL)
            total += log(smoothed(min(own, entry.count), entry.count, usual, _PRIOR) / usual)
    return _WEIGHT * total
