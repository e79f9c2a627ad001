"""Rank the verbs of a construction by collostructional strength (Stefanowitsch and Gries 2003)."""

from dataclasses import dataclass, replace

from lexbuild.errors import InputError
from lexbuild.intervals import log_likelihood
from lexbuild.lexicon import Example
from lexbuild.search.query import Query


@dataclass(frozen=True)
class Attraction:
    verb: str
    count: int
    """Its clauses that show the construction."""
    share: float
    """Of all its clauses."""
    association: float
    """G² against all other verbs, below 0 if the construction is rarer with this one."""
    example: Example | None
    """None in a lexicon without sentences."""


def rank(query: Query, top: int | None = 20) -> list[Attraction]:
    """The most attracted first."""
    return [illustrated(query, found) for found in attractions(query)[:top]]


def illustrated(query: Query, found: Attraction) -> Attraction:
    return replace(found, example=query.counted([query.lexicon.verb(found.verb)]).best())


def attractions(query: Query) -> list[Attraction]:
    """As `rank`, for all verbs and with no examples."""
    if not query.text.strip():
        raise InputError('Give a construction, such as: lexbuild search "iobj obj"')
    lexicon, counts = query.lexicon, query.of_all_verbs().by_verb()
    verbs = lexicon.verbs()
    clauses = sum(verb.count for verb in verbs)
    found = {verb: counts[verb.id] for verb in verbs if verb.id in counts}
    total, strengths = sum(found.values()), {}
    for verb in filter(query.admits, found):
        count = found[verb]
        strength = log_likelihood(count, verb.count, total - count, clauses - verb.count)
        strengths[verb] = strength if count * clauses >= total * verb.count else -strength
    return [
        Attraction(
            verb.lemma, found[verb], round(found[verb] / verb.count, 5), strengths[verb], None
        )
        for verb in sorted(strengths, key=lambda verb: -strengths[verb])
    ]
