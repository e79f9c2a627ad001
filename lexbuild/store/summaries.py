"""Write a summary's rows, and the parameters that go with them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from lexbuild.arrays import Ints, flags, groups, positions, rows, sums
from lexbuild.model.notation import write_structure
from lexbuild.model.structures import general
from lexbuild.model.types import ADVERB
from lexbuild.model.verb import SlotModel
from lexbuild.store.connection import Store
from lexbuild.summary.figures import Summary

_LISTS = 3
"""A clause may show a structure of its verb, one of its sense, and an expression."""


@dataclass(frozen=True)
class Ids:
    """What the numbers of a labelled table are in a lexicon."""

    verbs: Ints
    slots: Ints
    words: Ints
    types: Mapping[str, int]
    first: Ints
    """A verb's rows of any table are numbered from this, which leaves an id for each clause."""

    def numbered(self, verb: Ints, to_a_clause: int = 1) -> Ints:
        """The ids of some rows, given the verb of each."""
        order, found = np.argsort(verb, kind="stable"), self.first[verb] * to_a_clause
        found[order] += positions(verb[order])
        return np.asarray(found)


def use_ids(summary: Summary, ids: Ids) -> Ints:
    return ids.numbered(summary.counts.uses["verb"])


def structure_ids(summary: Summary, ids: Ids) -> Ints:
    return ids.numbered(np.array([each.verb for each in summary.listing.structures], int), _LISTS)


def write(store: Store, summary: Summary, ids: Ids) -> None:
    """What no clause shows is left out."""
    verbs = ids.verbs.tolist()
    write_listed(store, summary, ids, _write_patterns(store, summary, ids))
    _write_fillers(store, summary, ids)
    alternations = summary.listing.alternations
    numbers = ids.numbered(np.array([each.verb for each in alternations], int)).tolist()
    for id, each, (first, second) in zip(numbers, alternations, summary.variants, strict=True):
        if first.example and second.example:
            variants = each.first, first.clauses, each.second, second.clauses
            store.insert("alternations", [(id, verbs[each.verb], each.name, *variants)])
            store.insert("example_pairs", [(id, first.example, second.example)])


def _write_patterns(store: Store, summary: Summary, ids: Ids) -> dict[tuple[int, str], int]:
    """With their uses. Returns the id of each, by its verb and its slots."""
    counts, verbs = summary.counts, ids.verbs.tolist()
    pattern_ids: dict[tuple[int, str], int] = {}
    sizes, uses = Counter[tuple[int, str]](), []
    columns = use_ids(summary, ids), counts.uses["verb"], counts.uses["use"], counts.uses["count"]
    for id, verb, number, count in rows(*columns):
        use = counts.table.uses[number]
        uses.append((id, pattern_ids.setdefault((verb, use.slots), id), *use[1:], count))
        if not use.gapped:
            sizes[verb, use.slots] += count
    store.insert("uses", uses)
    store.insert(
        "patterns",
        (
            (id, verbs[verb], slots, sizes[verb, slots], slots in summary.listing.misparsed[verb])
            for (verb, slots), id in pattern_ids.items()
        ),
    )
    return pattern_ids


def write_listed(
    store: Store, summary: Summary, ids: Ids, patterns: Mapping[tuple[int, str], int]
) -> None:
    """The senses, structures and expressions. `patterns` has their ids, by verb and slots."""
    for s in summary.senses:
        figures = s.sense, s.clauses, s.clauses, "\t".join(s.words), s.example
        store.insert("senses", [(int(ids.verbs[s.verb]), *figures, *[None] * 5)])
    structures, arguments = [], []
    for id, found in zip(structure_ids(summary, ids).tolist(), summary.structures, strict=True):
        listed = found.listed
        if found.support or listed.edited:
            structures.append(
                (
                    id,
                    int(ids.verbs[listed.verb]),
                    listed.rank,
                    write_structure(summary.counts.table.verbs[listed.verb], listed.arguments),
                    patterns.get((listed.verb, listed.pattern or "")),
                    found.probability,
                    found.support,
                    listed.redundant,
                    round(found.passive, 3),
                    listed.expression,
                    listed.sense,
                    listed.reading,
                    listed.phrase,
                    listed.usually,
                    listed.definition,
                    listed.edited,
                )
            )
            for at, argument in enumerate(listed.arguments):
                arguments.append((id, at + 1, *argument, "\t".join(found.words[at])))
    store.insert("structures", sorted(structures))
    store.insert("structure_arguments", sorted(arguments))


def _write_fillers(store: Store, summary: Summary, ids: Ids) -> None:
    counts, table = summary.counts, summary.counts.table
    named: list[set[tuple[str, str]]] = [set() for _ in table.verbs]
    for listed in summary.listing.structures:
        if not listed.sense or listed.expression:
            named[listed.verb].update(listed.arguments)

    types, fillers = counts.types, []
    for verb, slot, type in rows(types["verb"], types["slot"], types["type"]):
        name = table.types[type]
        fillers.append(
            ids.types[name if (table.slots[slot], name) in named[verb] else general(name)]
        )
    type_ids = np.array([ids.types[name] for name in table.types])
    store.insert(
        "slot_types",
        rows(
            ids.verbs[types["verb"]],
            ids.slots[types["slot"]],
            type_ids[types["type"]],
            np.array(fillers),
            np.zeros(len(types)),
            *(types[name] for name in ("arguments", "adjuncts", "transitive", "intransitive")),
        ),
    )

    words = counts.words
    lexical = flags(ADVERB.__eq__, table.types)[words["type"]]
    common = np.flatnonzero(words["arguments"])
    keys = rows(words["verb"][common], words["slot"][common], words["word"][common])
    is_named = [(table.slots[s], table.words[w].lemma) in named[verb] for verb, s, w in keys]
    lexical[common] |= np.array(is_named, bool)
    store.insert(
        "collocations",
        rows(
            ids.verbs[words["verb"]],
            ids.slots[words["slot"]],
            ids.words[words["word"]],
            type_ids[words["type"]],
            lexical.astype(int),
            words["arguments"],
            words["adjuncts"],
            (100 * counts.log_dice).round().astype(int),
        ),
    )


def write_slot_models(
    store: Store, summary: Summary, ids: Ids, models: Sequence[Mapping[str, SlotModel]]
) -> None:
    """Those of each verb, after `write`. A type that only lost to a noun gets a row too."""
    table, types = summary.counts.table, summary.counts.types
    pair, first = groups(types["verb"], types["slot"])
    totals = (sums(pair, types[name]).astype(int) for name in ("arguments", "adjuncts"))
    counted = {
        (verb, table.slots[slot]): own
        for verb, slot, *own in rows(types["verb"][first], types["slot"][first], *totals)
    }
    verb_ids, slot_ids = ids.verbs.tolist(), dict(zip(table.slots, ids.slots.tolist(), strict=True))
    every = [(verb, *each) for verb, own in enumerate(models) for each in own.items()]
    store.insert(
        "verb_slots",
        (
            (verb_ids[verb], slot_ids[slot], *counted.get((verb, slot), (0, 0)), *model.rates)
            for verb, slot, model in every
        ),
    )
    store.connection.executemany(
        """INSERT INTO slot_types VALUES (?, ?, ?, ?, ?, 0, 0, 0, 0)
        ON CONFLICT DO UPDATE SET weight = excluded.weight""",
        (
            (verb_ids[verb], slot_ids[slot], ids.types[type], ids.types[general(type)], weight)
            for verb, slot, model in every
            for type, weight in model.types.items()
        ),
    )
