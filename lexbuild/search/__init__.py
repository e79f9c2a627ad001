"""Start from a construction: which verbs it attracts, and its sentences."""

from lexbuild.search.query import CELLS, Query
from lexbuild.search.ranking import Attraction, attractions, illustrated, rank
from lexbuild.search.syntax import QueryError, Term, split_verb, terms

__all__ = [
    "CELLS",
    "Attraction",
    "Query",
    "QueryError",
    "Term",
    "attractions",
    "illustrated",
    "rank",
    "split_verb",
    "terms",
]
