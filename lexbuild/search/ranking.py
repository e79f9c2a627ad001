"""Rank the verbs of a construction by collostructional strength (Stefanowitsch and Gries 2003)."""

from collections import Counter
from dataclasses import dataclass, replace

from lexbuild.errors import InputError
from lexbuild.intervals import log_likelihood
from lexbuild.lexicon import Example, Verb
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
    own = query.lexicon.clauses(query.selection, [query.lexicon.verb(found.verb)])
    return replace(found, example=own.best())


def attractions(query: Query) -> list[Attraction]:
    """As `rank`, for all verbs and with no examples."""
    if not query.text.strip():
        raise InputError('Give a construction, such as: lexbuild search "iobj obj"')
    lexicon, verbs = query.lexicon, query.verbs()
    counts = Counter(lexicon.clauses(query.selection, {*query.rivals(), *verbs}).by_verb())
    clauses = sum(verb.count for verb in {*query.listed, *verbs})
    total = counts.total()

    def attraction(verb: Verb) -> Attraction:
        count = counts[verb.id]
        strength = log_likelihood(count, verb.count, total - count, clauses - verb.count)
        signed = strength if count * clauses >= total * verb.count else -strength
        return Attraction(verb.lemma, count, round(count / verb.count, 5), signed, None)

    found = (attraction(verb) for verb in verbs if counts[verb.id])
    return sorted(found, key=lambda each: -each.association)
