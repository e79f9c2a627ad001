"""The entries and their spellings."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from lexbuild.store.connection import Store

_VERBS = "SELECT id, lemma, count FROM verbs"


@dataclass(frozen=True)
class Verb:
    id: int
    lemma: str
    count: int


def write(store: Store, verb: Verb, base: str, doubtful: bool, forms: Mapping[str, int]) -> None:
    store.insert("verbs", [(verb.id, verb.lemma, base, verb.count, doubtful)])
    store.insert("verb_forms", ((form, verb.id, count) for form, count in forms.items()))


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
