"""Tell a verb that has no subject from one whose subject is dropped.

One clause cannot: "há pão" and "compra pão" look alike. But *haver* hardly ever looks otherwise.
"""

from collections.abc import Iterable

from lexbuild.clauses.clause import Construction, Surface
from lexbuild.model.estimates import smoothed
from lexbuild.model.frames import Use

# Even a language that drops freely shows a subject, or another person, in most tensed clauses.
_USUAL, _PRIOR_CLAUSES, _NEARLY_ALL = 0.3, 2, 0.75

_PERSONAL = (Construction.FINITE, Construction.IMPERATIVE)
_BY_EXPLETIVE = frozenset({Construction.IMPERSONAL})
_BY_VERB = frozenset(Construction).difference(_PERSONAL)


def impersonal(clauses: Iterable[tuple[Surface | Use, int]]) -> frozenset[Construction]:
    """The constructions in which a verb has no subject, from the count of each kind of clause."""
    lacking = personal = 0
    for kind, count in clauses:
        personal += count * (kind.construction in _PERSONAL)
        lacking += count * (kind.construction == Construction.SUBJECTLESS and not kind.has_subject)
    share = smoothed(lacking, lacking + personal, _USUAL, _PRIOR_CLAUSES)
    return _BY_VERB if share >= _NEARLY_ALL else _BY_EXPLETIVE
