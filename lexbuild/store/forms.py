"""How often the corpus spells its verbs each way."""

from lexbuild.store.connection import Store
from lexbuild.store.verbs import Verb


def count(store: Store, verb: Verb, form: str) -> int:
    query = "SELECT count FROM verb_forms WHERE form = ? AND verb_id = ?"
    return store.value(query, form, verb.id) or 0


def commonest(store: Store, limit: int) -> list[tuple[str, str]]:
    """Spellings, each with its particle, and their lemmas: "gave up" and "give up"."""
    query = """SELECT form || substr(lemma, length(base) + 1), lemma
        FROM verb_forms JOIN verbs ON verbs.id = verb_id WHERE verbs.count AND NOT doubtful
        ORDER BY verb_forms.count DESC, form, lemma"""
    return store.page(query, limit=limit)
