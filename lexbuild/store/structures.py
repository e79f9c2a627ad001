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
    arguments: tuple[Argument, ...]


def write(
    store: Store,
    verb: Verb,
    first_id: int,
    uses: Mapping[Use, int],
    noise: Container[str],
    structures: Sequence[RankedStructure],
) -> None:
    """Each table's rows are numbered from `first_id`. `noise` has the misparsed patterns."""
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
    for rank, (arguments, pattern, *figures) in enumerate(structures, 1):
        number, text = first_id + rank - 1, write_structure(verb.lemma, arguments)
        store.insert(
            "structures", [(number, verb.id, rank, text, ids.get(pattern or ""), *figures)]
        )
        store.insert("structure_arguments", ((number, n, *a) for n, a in enumerate(arguments, 1)))


def patterns(store: Store, verb: Verb) -> list[PatternRow]:
    """Commonest first."""
    query = """SELECT slots, count, noise FROM patterns WHERE verb_id = ? AND count
        ORDER BY count DESC, slots"""
    return list(map(PatternRow._make, store.stream(query, verb.id)))


def uses(store: Store, verb: Verb) -> Counter[Use]:
    return Counter({use: count for use, (_, count) in numbered_uses(store, verb).items()})


def numbered_uses(store: Store, verb: Verb) -> dict[Use, tuple[int, int]]:
    """The id and the count of each."""
    query = f"""SELECT uses.id, uses.count, {", ".join(Use._fields)}
        FROM patterns CROSS JOIN uses ON pattern_id = patterns.id WHERE verb_id = ?"""
    return {Use._make(row[2:]): row[:2] for row in store.stream(query, verb.id)}


def ranked(store: Store, verb: Verb, limit: int | None, redundant: bool) -> list[StructureRow]:
    query = """SELECT id, rank, structure, probability, support, redundant FROM structures
        WHERE verb_id = ? AND redundant <= ? ORDER BY rank"""
    parts = "SELECT slot, filler FROM structure_arguments WHERE structure_id = ? ORDER BY position"
    return [
        StructureRow._make([*row, tuple(map(Argument._make, store.rows(parts, number)))])
        for number, *row in store.page(query, verb.id, redundant, limit=limit)
    ]


def total(store: Store, verb: Verb | None = None) -> int:
    """Of a verb, or of all."""
    if verb is None:
        return int(store.value("SELECT count(*) FROM structures"))
    return int(store.value("SELECT count(*) FROM structures WHERE verb_id = ?", verb.id))
