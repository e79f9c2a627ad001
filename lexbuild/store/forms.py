"""How often the corpus spells its verbs each way."""

from lexbuild.store.connection import Store
from lexbuild.store.verbs import Verb


def count(store: Store, verb: Verb, form: str) -> int:
    query = "SELECT count FROM verb_forms WHERE form = ? AND verb_id = ?"
    return store.value(query, form, verb.id) or 0


def entries(store: Store, form: str) -> list[Verb]:
    """All that are so spelt, whatever other words they have. The commonest come first."""
    query = """SELECT id, lemma, verbs.count FROM verb_forms JOIN verbs ON id = verb_id
        WHERE form = ? ORDER BY verb_forms.count DESC, lemma"""
    return [Verb(*row) for row in store.rows(query, form)]


def relatives(store: Store, verb: Verb) -> list[Verb]:
    """Those that share a spelling, where one lemma holds the other: *rufen* and *anrufen*."""
    query = """SELECT id, lemma, count FROM verbs WHERE id IN (
            SELECT verb_id FROM verb_forms
            WHERE form IN (SELECT form FROM verb_forms WHERE verb_id = ?1)
        ) AND (instr(lemma, ?2) OR instr(?2, lemma)) AND NOT doubtful
        ORDER BY count DESC, lemma"""
    return [Verb(*row) for row in store.rows(query, verb.id, verb.lemma)]


def commonest(store: Store, limit: int) -> list[tuple[str, str]]:
    """Spellings, an English one with its particle, and their lemmas: "gave up" and "give up"."""
    query = """SELECT form || iif(language = 'en', substr(lemma, length(base) + 1), ''), lemma
        FROM verb_forms JOIN verbs ON verbs.id = verb_id, build WHERE verbs.count AND NOT doubtful
        ORDER BY verb_forms.count DESC, form, lemma"""
    return store.page(query, limit=limit)
