"""The entries and their spellings."""

from collections.abc import Iterable
from dataclasses import dataclass

from lexbuild.store import provenance
from lexbuild.store.connection import Store

_VERBS = "SELECT id, lemma, count FROM verbs"


@dataclass(frozen=True)
class Verb:
    id: int
    lemma: str
    count: int


def write_aliases(store: Store, aliases: Iterable[tuple[str, int]]) -> None:
    store.insert("verb_aliases", aliases)


def entry(store: Store, lemma: str) -> Verb | None:
    """The entry with exactly this lemma, or this alias."""
    query = f"{_VERBS} WHERE lemma = ?1 OR id = (SELECT verb_id FROM verb_aliases WHERE alias = ?1)"
    return next((Verb(*row) for row in store.rows(query, lemma)), None)


def spelt(store: Store, form: str, suffix: str) -> list[Verb]:
    """The entries that have this form, with this particle or none: the lemma's own first."""
    query = f"""{_VERBS} WHERE lemma = ?1 || ?2
            OR lemma = base || ?2 AND id IN (SELECT verb_id FROM verb_forms WHERE form = ?1)
        ORDER BY doubtful, lemma != ?1 || ?2, count DESC"""
    return [Verb(*row) for row in store.rows(query, form, suffix)]


def commonest(store: Store, limit: int | None = None, offset: int = 0) -> list[Verb]:
    query = f"{_VERBS} WHERE count AND NOT doubtful ORDER BY count DESC, lemma"
    return [Verb(*row) for row in store.page(query, limit=limit, offset=offset)]


def total(store: Store) -> int:
    return int(store.value("SELECT count(*) FROM verbs WHERE count AND NOT doubtful"))


def family(store: Store, lemma: str, doubtful: bool) -> list[Verb]:
    """The entry with this lemma, if there is one, and those that add a particle to it."""
    query = f"""{_VERBS} WHERE (lemma = ?1 OR base = ?1) AND doubtful <= ?2
        ORDER BY count DESC, lemma"""
    return [Verb(*row) for row in store.rows(query, lemma, doubtful)]


def bases(store: Store) -> list[str]:
    """The verbs without their particles, commonest first."""
    query = "SELECT base FROM verbs WHERE count GROUP BY base HAVING NOT min(doubtful)"
    return store.column(f"{query} ORDER BY sum(count) DESC, base")


def forms(store: Store, verb: Verb) -> list[str]:
    # The forms are indexed by spelling, so this reads them all; they are few.
    query = "SELECT form FROM verb_forms WHERE verb_id = ? ORDER BY count DESC, form"
    return store.column(query, verb.id)


def is_doubtful(store: Store, verb: Verb) -> bool:
    return bool(store.value("SELECT doubtful FROM verbs WHERE id = ?", verb.id))


def count_of_form(store: Store, verb: Verb, form: str) -> int:
    query = "SELECT count FROM verb_forms WHERE form = ? AND verb_id = ?"
    return store.value(query, form, verb.id) or 0


def with_form(store: Store, form: str) -> list[Verb]:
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


def commonest_forms(store: Store, limit: int) -> list[tuple[str, str]]:
    """Spellings, an English one with its particle, and their lemmas: "gave up" and "give up"."""
    query = """SELECT form || iif(?, substr(lemma, length(base) + 1), ''), lemma
        FROM verb_forms JOIN verbs ON verbs.id = verb_id WHERE verbs.count AND NOT doubtful
        ORDER BY verb_forms.count DESC, form, lemma"""
    return store.page(query, provenance.language(store).fixed_order, limit=limit)
