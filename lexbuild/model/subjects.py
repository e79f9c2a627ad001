"""Tell a verb that has no subject from one whose subject is dropped.

One clause cannot: "há pão" and "compra pão" look alike. But *haver* hardly ever looks otherwise.
"""

from collections import Counter
from collections.abc import Iterable

from lexbuild.clauses.clause import Construction
from lexbuild.model.estimates import smoothed

# Even a language that drops freely shows a subject, or another person, in most tensed clauses.
_USUAL, _PRIOR_CLAUSES, _NEARLY_ALL = 0.3, 2, 0.75

_LACKING = (Construction.IMPERSONAL, Construction.SUBJECTLESS)
_PERSONAL = (Construction.FINITE, Construction.IMPERATIVE)
_BY_EXPLETIVE = frozenset({Construction.IMPERSONAL})
_BY_VERB = frozenset(Construction).difference(_PERSONAL)


def impersonal(clauses: Iterable[tuple[str, int]]) -> frozenset[Construction]:
    """The constructions in which a verb has no subject, from the counts of its clauses in each."""
    counts = Counter[str]()
    for construction, count in clauses:
        counts[construction] += count
    lacking, personal = (sum(counts[c] for c in some) for some in (_LACKING, _PERSONAL))
    share = smoothed(lacking, lacking + personal, _USUAL, _PRIOR_CLAUSES)
    return _BY_VERB if share >= _NEARLY_ALL else _BY_EXPLETIVE
