"""Start from a construction: which verbs it attracts, and its sentences."""

from lexbuild.search.query import CELLS, Query
from lexbuild.search.ranking import Attraction, rank
from lexbuild.search.syntax import QueryError, split_verb

__all__ = ["CELLS", "Attraction", "Query", "QueryError", "rank", "split_verb"]
