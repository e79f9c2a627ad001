"""Rate each of a verb's clauses as an example of its own structure."""

from collections import defaultdict
from math import log2

from lexbuild.induction.usage import Usage
from lexbuild.model.types import UNTYPED
from lexbuild.model.verb import Filling

# A word that is rare in its slot or unsure of its type, or a part whose role is in doubt, costs as
# much as so many words of extra length.
_ODD = 8
_SURE_OF_TYPE = 0.7
_SURE_OF_ROLE = 0.85


def awkwardness(usage: Usage) -> list[int]:
    """The sentence's own, and more for each part that is not typical or not certain."""
    oddity, costs = _oddities(usage), []
    for reading in usage.readings:
        cost = reading.awkwardness
        for role in reading.roles:
            if role.argument:
                cost += oddity.get(role.filling, _ODD)
                cost += _ODD // 2 * (role.certainty < _SURE_OF_ROLE)
            elif role.filling.slot != "advmod":
                cost += _ODD if role.certainty > 1 - _SURE_OF_ROLE else _ODD // 2
        costs.append(cost)
    return costs


def _oddities(usage: Usage) -> dict[Filling, int]:
    """By how many doublings each word is less typical than the best of its type in its slot."""
    types_of = usage.model.background.types_of
    scores = {
        filling: usage.typicality(filling, count)
        for filling, count in usage.plain_spread.items()
        if count > 1
        and filling.type != UNTYPED
        and dict(types_of(filling.word)).get(filling.type, 0) >= _SURE_OF_TYPE
    }
    best: dict[tuple[str, str], float] = defaultdict(float)
    for filling, score in scores.items():
        if filling.word.kind != "pronoun":
            best[filling.slot, filling.type] = max(best[filling.slot, filling.type], score)
    return {f: int(log2(max(best[f.slot, f.type] / score, 1))) for f, score in scores.items()}
