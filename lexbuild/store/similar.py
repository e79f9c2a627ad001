"""Read a verb's most similar verbs."""

from dataclasses import dataclass

from lexbuild.store.connection import Store
from lexbuild.store.verbs import Verb


@dataclass(frozen=True)
class SimilarVerb:
    verb: str
    similarity: float
    """A cosine, from 0 to 1."""


def similar_verbs(store: Store, verb: Verb, top: int = 10) -> list[SimilarVerb]:
    query = """SELECT lemma, similarity FROM similarities JOIN verbs ON verbs.id = similar_id
        WHERE verb_id = ? ORDER BY rank LIMIT ?"""
    return [SimilarVerb(*row) for row in store.rows(query, verb.id, top)]
