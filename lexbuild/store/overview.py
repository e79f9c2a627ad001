"""Read the figures that introduce a lexicon or one of its verbs."""

from dataclasses import dataclass

from lexbuild.store.connection import Store
from lexbuild.store.verbs import Verb


@dataclass(frozen=True)
class Headword:
    forms: tuple[str, ...]
    """Its spellings in the corpus, commonest first, without its particle."""
    doubtful: bool
    structures: int
    """How many it has."""


def headword(store: Store, verb: Verb) -> Headword:
    # The forms are indexed by spelling, so this reads them all; they are few.
    forms = "SELECT form FROM verb_forms WHERE verb_id = ? ORDER BY count DESC, form"
    return Headword(
        tuple(store.column(forms, verb.id)),
        bool(store.value("SELECT doubtful FROM verbs WHERE id = ?", verb.id)),
        store.value("SELECT count(*) FROM structures WHERE verb_id = ?", verb.id),
    )


def structure_count(store: Store) -> int:
    return int(store.value("SELECT count(*) FROM structures"))


def class_names(store: Store) -> list[str]:
    """The classes of the training table, in alphabetical order."""
    return store.column("SELECT DISTINCT class FROM class_means ORDER BY class")


def features_in_use(store: Store, least_verbs: int) -> list[str]:
    """The names of the features that are above 0 for at least so many verbs."""
    query = """SELECT name FROM features WHERE id IN (
        SELECT feature_id FROM feature_counts GROUP BY feature_id HAVING count(*) >= ?
    )"""
    return store.column(query, least_verbs)
