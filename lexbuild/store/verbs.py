"""Find a lexicon's entries."""

from dataclasses import dataclass
from difflib import get_close_matches

from lexbuild.corpus.passage import clean
from lexbuild.english.lemmas import lemma_of
from lexbuild.errors import UnknownVerb
from lexbuild.store import provenance
from lexbuild.store.connection import Store

_COLUMNS = "verbs.id, lemma, verbs.count"
_SUGGESTED_FROM = 5000


@dataclass(frozen=True)
class Verb:
    id: int
    lemma: str
    count: int


class LeftOut(UnknownVerb):
    """The lexicon was built for other verbs."""

    def __str__(self) -> str:
        cause = "It was built with --verbs, which left this one out: add it there and build again."
        return f"{super().__str__()} {cause}"


def entry(store: Store, lemma: str) -> Verb | None:
    """The entry with exactly this lemma."""
    rows = store.rows(f"SELECT {_COLUMNS} FROM verbs WHERE lemma = ?", lemma)
    return Verb(*rows[0]) if rows else None


def matches(store: Store, typed: str) -> list[Verb]:
    """The entries that a spelling could mean, best first: "found" gives *found*, then *find*."""
    typed = clean(typed.encode(errors="replace").decode()).lower()
    form, _, particle = typed.partition(" ")
    suffix = f" {particle}" if particle else ""
    rows = store.rows(
        f"""
        SELECT {_COLUMNS} FROM verbs
        WHERE lemma = ?1 OR lemma = base || ?3 AND id IN (
            SELECT verb_id FROM verb_forms WHERE form = ?2
        )
        ORDER BY doubtful, lemma != ?1, count DESC
        """,
        typed,
        form,
        suffix,
    )
    if not rows and form and (unseen := entry(store, lemma_of(form, "VERB") + suffix)):
        return [unseen]
    return [Verb(*row) for row in rows]


def find(store: Store, typed: str) -> Verb:
    """The entry for any inflection, or `UnknownVerb` with suggestions."""
    if found := matches(store, typed):
        return found[0]
    lemmas = [verb.lemma for verb in commonest(store, _SUGGESTED_FROM)]
    chosen = {_base(verb) for verb in provenance.options(store).get("verbs", [])}
    error = LeftOut if chosen and _base(typed) not in chosen else UnknownVerb
    raise error(typed, tuple(get_close_matches(typed.lower()[:40], lemmas, 5, 0.65)))


def _base(typed: str) -> str:
    return lemma_of(typed.strip().lower().partition(" ")[0], "VERB") if typed.strip() else ""


def commonest(store: Store, limit: int | None = None, offset: int = 0) -> list[Verb]:
    query = f"SELECT {_COLUMNS} FROM verbs WHERE NOT doubtful ORDER BY count DESC, lemma"
    rows = store.rows(f"{query} LIMIT ? OFFSET ?", -1 if limit is None else limit, offset)
    return [Verb(*row) for row in rows]


def total(store: Store) -> int:
    return int(store.value("SELECT count(*) FROM verbs WHERE NOT doubtful"))


def phrasal(store: Store, verb: Verb) -> list[Verb]:
    """The other entries with the same base: for *give*, *give up* and *give in*."""
    query = f"""
        SELECT {_COLUMNS} FROM verbs WHERE base = ? AND id != ? AND NOT doubtful
        ORDER BY count DESC, lemma
    """
    return [Verb(*row) for row in store.rows(query, verb.lemma.split()[0], verb.id)]


def bases(store: Store) -> list[str]:
    """The verbs without their particles, commonest first."""
    query = "SELECT base FROM verbs GROUP BY base HAVING NOT min(doubtful)"
    return store.column(f"{query} ORDER BY sum(count) DESC, base")


def family(store: Store, lemma: str) -> list[Verb]:
    """The entry with this lemma, if there is one, and those that add a particle to it."""
    query = f"SELECT {_COLUMNS} FROM verbs WHERE lemma = ?1 OR base = ?1"
    return [Verb(*row) for row in store.rows(query, lemma)]
