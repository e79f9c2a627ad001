"""Stream the counts from which classes, alternations and similar verbs are computed."""

import json
from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from lexbuild.store.connection import Store

_BATCH = 100_000


class Entry(NamedTuple):
    id: int
    lemma: str
    uses: int
    doubtful: bool


class Use(NamedTuple):
    """A kind of clause, as in the table `uses`."""

    slots: str
    tag: str
    construction: str
    passive: bool
    progressive: bool
    complement: str
    gapped: bool
    has_subject: bool


class Filler(NamedTuple):
    """A word in one slot of one verb, as in the table `collocations`."""

    word_id: int
    type: str
    noun: bool
    """False for a pronoun, a name, an amount or a clause."""
    total: int
    transitive: int
    intransitive: int


Tally = Iterator[tuple[int, int, *tuple[str, ...]]]
"""Rows of a verb's id, a count, and then what is counted."""


def entries(store: Store) -> list[Entry]:
    query = "SELECT id, lemma, count, doubtful FROM verbs ORDER BY id"
    return list(map(Entry._make, store.stream(query)))


def uses(store: Store) -> Tally:
    """By the fields of `Use`."""
    return store.stream(
        f"""SELECT verb_id, uses.count, {", ".join(Use._fields)}
        FROM uses CROSS JOIN patterns ON patterns.id = pattern_id"""
    )


def slot_types(store: Store) -> Tally:
    """Dependents, by slot and type."""
    return store.stream(
        """SELECT verb_id, slot_types.arguments + slot_types.adjuncts, name, type
        FROM slots CROSS JOIN slot_types ON slot_id = slots.id"""
    )


def slot_words(store: Store, slot: str, words: Collection[str]) -> Tally:
    """The dependents in one slot that are among some words, by word."""
    query = """
        SELECT verb_id, collocations.arguments + collocations.adjuncts, lemma FROM slots
        CROSS JOIN collocations ON slot_id = slots.id CROSS JOIN words ON words.id = word_id
        WHERE name = ? AND +word_id IN (
            SELECT id FROM words WHERE lemma IN (SELECT value FROM json_each(?))
        )
    """
    return store.stream(query, slot, json.dumps(sorted(words)))


def subjects(store: Store, transitive: bool) -> Tally:
    """The subjects of transitive clauses or of intransitive ones, by type."""
    column = "transitive" if transitive else "intransitive"
    return store.stream(
        f"""SELECT verb_id, sum({column}), type
        FROM slots CROSS JOIN collocations ON slot_id = slots.id
        WHERE name = 'subj' AND {column} GROUP BY verb_id, type"""
    )


def overlaps(store: Store) -> Iterator[tuple[int, int, int]]:
    """Each verb's id, and how many of its subjects, and of its intransitive ones, match an object.

    These are intersections of multisets. Pronouns are left out, since "it" can be anything.
    """
    return store.stream(
        """
        SELECT subj.verb_id, sum(min(s.arguments, o.arguments)),
            sum(min(s.intransitive, o.arguments))
        FROM slots AS subj
        CROSS JOIN slots AS obj ON obj.verb_id = subj.verb_id AND obj.name = 'obj'
        CROSS JOIN collocations AS s ON s.slot_id = subj.id
        CROSS JOIN collocations AS o ON o.slot_id = obj.id AND o.word_id = s.word_id
        CROSS JOIN words ON words.id = s.word_id
        WHERE subj.name = 'subj' AND kind != 'pronoun' GROUP BY subj.verb_id
        """
    )


def word_counts(store: Store, kind: str) -> Counter[str]:
    """How often each word of a kind heads a dependent of any verb."""
    return Counter(dict(store.stream("SELECT lemma, count FROM words WHERE kind = ?", kind)))


def obliques(store: Store, top: int) -> list[str]:
    """The commonest oblique slots."""
    query = """SELECT slot FROM slot_background WHERE slot LIKE 'obl%'
        GROUP BY slot ORDER BY sum(arguments + adjuncts) DESC, slot LIMIT ?"""
    return store.column(query, top)


def fillers(store: Store, verb_id: int, slot: str) -> list[Filler]:
    query = """
        SELECT word_id, type, kind = 'noun', collocations.arguments + collocations.adjuncts,
            transitive, intransitive
        FROM slots CROSS JOIN collocations ON slot_id = slots.id
        CROSS JOIN words ON words.id = word_id
        WHERE verb_id = ? AND name = ?
    """
    return list(map(Filler._make, store.stream(query, verb_id, slot)))


def stored_features(store: Store) -> Tally:
    """The table `feature_counts`, by the feature's name."""
    return store.stream(
        "SELECT verb_id, count, name FROM feature_counts CROSS JOIN features ON id = feature_id"
    )


def slots(store: Store) -> Iterator[tuple[int, int, str]]:
    """Each slot's id, its verb's id and its name."""
    return store.stream("SELECT id, verb_id, name FROM slots")


def collocations(store: Store) -> Iterator[tuple[str, str, str]]:
    """Batches of slot ids, word ids and counts, as lists with commas: rows take thrice as long."""
    query = """SELECT group_concat(slot_id), group_concat(word_id),
        group_concat(arguments + adjuncts) FROM collocations WHERE id > ? AND id <= ?"""
    for start in range(0, store.value("SELECT max(id) FROM collocations") or 0, _BATCH):
        yield from (row for row in store.stream(query, start, start + _BATCH) if row[0])
