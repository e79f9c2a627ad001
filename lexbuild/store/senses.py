"""The senses of the verbs that have several."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from lexbuild.english import wordnet
from lexbuild.model.senses import Clue, SenseModel
from lexbuild.store.connection import Store
from lexbuild.store.verbs import Verb


class SenseRow(NamedTuple):
    clauses: int
    words: Sequence[str]
    example: int
    """The id of a clause."""
    similar: Sequence[tuple[str, float]]
    key: str | None
    name: str | None
    definition: str | None
    edited: bool | None


def write_model(store: Store, verb: Verb, model: SenseModel) -> None:
    """Once the summary has given the verb its senses."""
    update = (
        "UPDATE senses SET fitted = ?, mean = ?, key = ?, name = ? WHERE verb_id = ? AND sense = ?"
    )
    for sense, (size, mean, key) in enumerate(
        zip(model.sizes, model.means, model.keys, strict=True), 1
    ):
        # A person's sense may have no clause, and so no row yet.
        empty = "INSERT OR IGNORE INTO senses (verb_id, sense, count, fitted, words, example_id)"
        store.execute(f"{empty} VALUES (?, ?, 0, 0, '', 0)", verb.id, sense)
        store.execute(update, size, mean, key, key and wordnet.name(key), verb.id, sense)
        similar = enumerate(wordnet.substitutes(key) if key else (), 1)
        store.insert("sense_verbs", ((verb.id, sense, rank, *each) for rank, each in similar))
    store.insert("sense_rules", ((verb.id, *clue, sense + 1) for clue, sense in model.rules))
    store.insert(
        "sense_clues",
        (
            (verb.id, *clue, sense, count)
            for clue, counts in sorted(model.counts.items())
            for sense, count in enumerate(counts, 1)
            if count
        ),
    )


def write_own(
    store: Store, verb: Verb, sense: int, name: str | None, definition: str, edited: bool
) -> None:
    """What a person has said of a sense."""
    update = (
        "UPDATE senses SET name = ?, definition = ?, edited = ? WHERE verb_id = ? AND sense = ?"
    )
    store.execute(update, name, definition or None, edited, verb.id, sense)


def classes(store: Store, verb: Verb) -> dict[int, tuple[str, float]]:
    query = "SELECT sense, label, probability FROM sense_classes WHERE verb_id = ?"
    return {sense: (label, p) for sense, label, p in store.rows(query, verb.id)}


def read(store: Store, verb: Verb) -> dict[int, SenseRow]:
    query = """SELECT sense, own.count, own.words, own.example_id, whole.key, whole.name,
            whole.definition, whole.edited
        FROM senses AS own JOIN main.senses AS whole USING (verb_id, sense)
        WHERE verb_id = ? ORDER BY sense"""
    similar = """SELECT similar, similarity FROM sense_verbs WHERE verb_id = ? AND sense = ?
        ORDER BY rank"""
    return {
        sense: SenseRow(
            count,
            tuple(filter(None, words.split("\t"))),
            example,
            store.rows(similar, verb.id, sense),
            *others,
        )
        for sense, count, words, example, *others in store.rows(query, verb.id)
    }


def model(store: Store, verb: Verb) -> SenseModel:
    query = "SELECT fitted, coalesce(mean, x''), key FROM senses WHERE verb_id = ? ORDER BY sense"
    if not (senses := store.rows(query, verb.id)):
        return SenseModel()
    sizes, means, keys = zip(*senses, strict=True)
    counts: dict[Clue, list[int]] = defaultdict(lambda: [0] * len(sizes))
    query = "SELECT slot, filler, sense, count FROM sense_clues WHERE verb_id = ?"
    for slot, filler, sense, count in store.stream(query, verb.id):
        counts[Clue(slot, filler)][sense - 1] = count
    query = "SELECT slot, filler, sense FROM sense_rules WHERE verb_id = ?"
    rules = [(Clue(slot, filler), n - 1) for slot, filler, n in store.rows(query, verb.id)]
    return SenseModel(sizes, means, dict(counts), keys, rules)
