"""Each verb's patterns, the kinds of clause that show them, and its ranked structures."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from lexbuild.model.frames import Use
from lexbuild.model.notation import Argument, RankedStructure, write_structure
from lexbuild.store.connection import Store
from lexbuild.store.verbs import Verb


class PatternRow(NamedTuple):
    slots: str
    clauses: int
    noise: bool


class StructureRow(NamedTuple):
    rank: int
    structure: str
    probability: float
    support: int
    redundant: bool
    passive: float
    expression: str | None
    arguments: tuple[tuple[str, str, tuple[str, ...]], ...]
    """The slot, the filler and the typical words of each."""


def write(
    store: Store,
    verb: Verb,
    first_id: int,
    uses: Mapping[Use, int],
    noise: Container[str],
    structures: Sequence[RankedStructure],
    expressions: Sequence[RankedStructure],
    of_senses: Sequence[Sequence[RankedStructure]],
) -> None:
    """`noise` has the misparsed patterns. Rows are numbered from `first_id`.

    A clause may be in each of the three lists, so those are numbered from three times that.
    """
    counts = Counter[str]()
    for use, count in uses.items():
        counts[use.slots] += 0 if use.gapped else count
    ids = {slots: number for number, slots in enumerate(counts, first_id)}
    store.insert("patterns", ((ids[p], verb.id, p, n, p in noise) for p, n in counts.items()))
    store.insert(
        "uses",
        (
            (number, ids[use.slots], *use[1:], count)
            for number, (use, count) in enumerate(uses.items(), first_id)
        ),
    )
    lists = [(None, structures), (None, expressions), *enumerate(of_senses, 1)]
    every = ((sense, rank, s) for sense, some in lists for rank, s in enumerate(some, 1))
    for number, (sense, rank, s) in enumerate(every, 3 * first_id):
        head = (
            number,
            verb.id,
            rank,
            write_structure(verb.lemma, s.arguments),
            ids.get(s.pattern or ""),
        )
        figures = s.probability, s.support, s.redundant, round(s.passive, 3), s.expression
        store.insert("structures", [(*head, *figures, sense)])
        parts = enumerate(zip(s.arguments, map("\t".join, s.words), strict=True), 1)
        store.insert("structure_arguments", [(number, n, *a, words) for n, (a, words) in parts])


def patterns(store: Store, verb: Verb) -> list[PatternRow]:
    """Commonest first."""
    query = """SELECT slots, count, noise FROM patterns WHERE verb_id = ? AND count
        ORDER BY count DESC, slots"""
    return list(map(PatternRow._make, store.stream(query, verb.id)))


def uses(store: Store, verb: Verb) -> Counter[Use]:
    query = f"""SELECT uses.count, {", ".join(Use._fields)}
        FROM patterns CROSS JOIN uses ON pattern_id = patterns.id WHERE verb_id = ?"""
    return Counter({Use._make(row[1:]): row[0] for row in store.stream(query, verb.id)})


def ranked(
    store: Store,
    verb: Verb,
    limit: int | None,
    redundant: bool = False,
    expressions: bool = False,
    sense: int | None = None,
) -> list[StructureRow]:
    query = f"""SELECT id, {", ".join(StructureRow._fields[:-1])} FROM structures
        WHERE verb_id = ? AND redundant <= ? AND (expression NOT NULL) = ? AND sense IS ?
        ORDER BY redundant, iif(expression IS NULL, -round(probability, 12), 0), rank"""
    parts = """SELECT slot, filler, words FROM structure_arguments WHERE structure_id = ?
        ORDER BY position"""
    found = []
    for number, *row in store.page(query, verb.id, redundant, expressions, sense, limit=limit):
        own = (
            (s, f, tuple(filter(None, words.split("\t"))))
            for s, f, words in store.rows(parts, number)
        )
        found.append(StructureRow._make([*row, tuple(own)]))
    return found


def by_pattern(store: Store, verb: Verb) -> dict[str, list[list[Argument]]]:
    """Likeliest first."""
    query = """SELECT slots, position, slot, filler FROM structures
        CROSS JOIN patterns ON patterns.id = pattern_id
        CROSS JOIN structure_arguments ON structure_id = structures.id
        WHERE structures.verb_id = ? AND sense IS NULL ORDER BY rank, position"""
    found: dict[str, list[list[Argument]]] = {}
    for pattern, position, *argument in store.stream(query, verb.id):
        if position == 1:
            found.setdefault(pattern, []).append([])
        found[pattern][-1].append(Argument(*argument))
    return found


def has_complement(store: Store, sort: str) -> bool:
    return bool(store.value("SELECT 1 FROM uses WHERE complement = ? LIMIT 1", sort))


def total(store: Store, verb: Verb | None = None) -> int:
    """The structures of a verb, or of all."""
    query = "SELECT count(*) FROM structures WHERE expression IS NULL AND sense IS NULL"
    return int(store.value(f"{query} AND verb_id = ?", verb.id) if verb else store.value(query))
