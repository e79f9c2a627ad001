"""Write a labelled clause table, and read one verb's part of it back."""

from itertools import chain
from json import dumps
from typing import Any, NamedTuple

import numpy as np

from lexbuild.arrays import Ints, Records, rows
from lexbuild.clauses.clause import Word
from lexbuild.model.frames import Use
from lexbuild.model.labelled import CLAUSE, DEPENDENT, NONE, Labelled, blank
from lexbuild.model.notation import Argument
from lexbuild.store import provenance, summaries
from lexbuild.store.connection import Store
from lexbuild.store.summaries import Ids
from lexbuild.store.verbs import Verb
from lexbuild.summary.figures import Summary
from lexbuild.summary.listing import Alternation, Listed, Listing


class Stored(NamedTuple):
    table: Labelled
    listing: Listing
    ids: Ids


def write(store: Store, summary: Summary, ids: Ids) -> None:
    table = summary.counts.table
    order = np.lexsort((table.clauses["awkwardness"], table.clauses["verb"]))
    clauses, dependents = table.clauses[order], table.dependents
    store.insert(
        "clauses",
        rows(
            ids.verbs[clauses["verb"]],
            *(clauses[name] for name in ("awkwardness", "id", "sentence", "start", "length")),
            summaries.use_ids(summary, ids)[summary.counts.use_row[order]],
            *_labels(summary, ids, clauses),
            clauses["document"],
        ),
    )
    store.insert(
        "dependents",
        rows(
            table.clauses["id"][dependents["clause"]],
            dependents["start"],
            ids.slots[dependents["slot"]],
            ids.words[dependents["word"]],
            dependents["length"],
            dependents["argument"].astype(int),
            np.array([ids.types[name] for name in table.types])[dependents["type"]],
        ),
    )


def write_vectors(store: Store, table: Labelled, ids: Ids) -> None:
    """Of the verbs to which the tagger gave any."""
    for verb, own in zip(ids.verbs.tolist(), table.clauses_of, strict=True):
        if (vectors := table.clauses["vector"][own].tobytes()).strip(b"\0"):
            store.insert("clause_vectors", [(verb, vectors)])


def read_vectors(store: Store, verb: Verb, table: Labelled) -> None:
    """Into a table that has all the verb's clauses."""
    if vectors := store.value("SELECT vectors FROM clause_vectors WHERE verb_id = ?", verb.id):
        column = table.clauses["vector"]
        column[...] = np.frombuffer(vectors, column.dtype).reshape(column.shape)


def write_labels(store: Store, summary: Summary, ids: Ids) -> None:
    """What the clauses show, where they are stored already."""
    clauses = summary.counts.table.clauses
    key = ids.verbs[clauses["verb"]], clauses["awkwardness"], clauses["id"]
    store.connection.executemany(
        """UPDATE clauses SET structure_id = ?, expression_id = ?, sense = ?, sense_structure = ?
        WHERE verb_id = ? AND awkwardness = ? AND id = ?""",
        rows(*_labels(summary, ids, clauses), *key),
    )


def _labels(summary: Summary, ids: Ids, clauses: Records) -> list[Any]:
    # `NONE` indexes the last item of these.
    structure_ids = np.array([*summaries.structure_ids(summary, ids).tolist(), None], object)
    ranks = np.array([*(each.rank for each in summary.listing.structures), None], object)
    senses = np.array([None, *range(1, clauses["sense"].max(initial=0) + 1)], object)
    return [
        structure_ids[clauses["structure"]],
        structure_ids[clauses["expression"]],
        senses[clauses["sense"]],
        ranks[clauses["sense_structure"]],
    ]


def read(store: Store, verb: Verb, first_id: int, share: float = 1) -> Stored:
    """The clauses that the store shows, and what the whole corpus's entry lists.

    The words' counts are taken at `share` of the whole corpus's.
    """
    listing, labels = _listing(store, verb)
    query = """SELECT id, sentence_id, start, length, awkwardness, document_id, coalesce(sense, 0),
            use_id, coalesce(structure_id, 0), coalesce(expression_id, 0),
            coalesce(sense_structure, 0)
        FROM clauses WHERE verb_id = ? ORDER BY id"""
    *columns, use, structure, expression, rank = _columns(store, query, verb, 11)
    clauses = blank(len(use), CLAUSE)
    names = "id", "sentence", "start", "length", "awkwardness", "document", "sense"
    for name, column in zip(names, columns, strict=True):
        clauses[name] = column
    clauses["structure"] = [labels.get(id, NONE) for id in structure.tolist()]
    clauses["expression"] = [labels.get(id, NONE) for id in expression.tolist()]
    by_rank = {(s.sense, s.rank): at for at, s in enumerate(listing.structures) if not s.expression}
    clauses["sense_structure"] = [by_rank.get(key, NONE) for key in rows(clauses["sense"], rank)]
    use_ids, clauses["use"] = np.unique(use, return_inverse=True)

    query = """SELECT clause_id, dependents.start, argument, slot_id, word_id, type_id
        FROM clauses CROSS JOIN dependents ON clause_id = clauses.id WHERE verb_id = ?"""
    found = _columns(store, query, verb, 6)
    clause, start, argument, slot, word, type = found[:, np.lexsort(found[1::-1])]
    dependents = blank(len(clause), DEPENDENT)
    dependents["clause"] = clauses["id"].searchsorted(clause)
    dependents["start"], dependents["argument"] = start, argument
    slot_ids, dependents["slot"] = np.unique(slot, return_inverse=True)
    word_ids, dependents["word"] = np.unique(word, return_inverse=True)
    type_ids, dependents["type"] = np.unique(type, return_inverse=True)

    uses = "main.uses CROSS JOIN main.patterns ON patterns.id = pattern_id"
    words = _named(store, "lemma, kind, count", "words", word_ids)
    types = dict(store.rows("SELECT id, name FROM types"))
    table = Labelled(
        clauses,
        dependents,
        provenance.language(store),
        [verb.lemma],
        list(map(Use._make, _named(store, ", ".join(Use._fields), uses, use_ids, "uses"))),
        [name for (name,) in _named(store, "name", "slots", slot_ids)],
        [Word(lemma, kind) for lemma, kind, _ in words],
        [types[id] for id in type_ids.tolist()],
        np.array([round(count * share) for *_, count in words], int),
        tagged_senses=[""],
        wordings=[""],
        moods=[""],
    )
    by_name = {name: id for id, name in types.items()}
    ids = Ids(np.array([verb.id]), slot_ids, word_ids, by_name, np.array([first_id]))
    return Stored(table, listing, ids)


def _columns(store: Store, query: str, verb: Verb, size: int) -> Ints:
    cells = chain.from_iterable(store.stream(query, verb.id))
    return np.fromiter(cells, np.int64).reshape(-1, size).T


def _named(store: Store, columns: str, source: str, ids: Ints, table: str = "") -> list[Any]:
    """The rows with these ids, which are in rising order."""
    key = f"{table or source}.id"
    query = f"SELECT {columns} FROM {source} WHERE {key} IN (SELECT value FROM json_each(?))"
    return store.rows(f"{query} ORDER BY {key}", dumps(ids.tolist()))


def _listing(store: Store, verb: Verb) -> tuple[Listing, dict[int, int]]:
    """With the label of each structure, by its id."""
    query = "SELECT slots FROM main.patterns WHERE verb_id = ? AND noise"
    listing, labels = Listing([set(store.column(query, verb.id))]), {}
    query = """SELECT s.id, rank, slots, sense, redundant, expression, reading, phrase, usually,
            definition, edited
        FROM main.structures AS s LEFT JOIN main.patterns ON patterns.id = pattern_id
        WHERE s.verb_id = ? ORDER BY s.id"""
    parts = """SELECT slot, filler FROM main.structure_arguments WHERE structure_id = ?
        ORDER BY position"""
    for id, rank, *others in store.rows(query, verb.id):
        arguments = tuple(map(Argument._make, store.rows(parts, id)))
        labels[id] = listing.add(Listed(0, rank, arguments, *others))
    query = "SELECT 0, name, first_slots, second_slots FROM main.alternations WHERE verb_id = ?"
    listing.alternations += map(Alternation._make, store.rows(query, verb.id))
    return listing, labels
