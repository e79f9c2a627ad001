"""Write each clause into a draft, and count the clauses by their surface facts."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from lexbuild.arrays import Ints, Numbering, groups, sums
from lexbuild.clauses.table import Surface
from lexbuild.induction.shards import Shards
from lexbuild.induction.slots import SlotsModel
from lexbuild.induction.structures import StructureCounter
from lexbuild.store.draft import Draft

# What spoils an example: a word that is rare in its slot or unsure of its type, or a spare oblique.
_ODDITY = 4


@dataclass(frozen=True)
class Ids:
    """The rows that the model's numbers became; 0 where none was written."""

    collocations: Ints
    patterns: Ints
    structures: Mapping[int, int]
    flat_events: Mapping[int, int] | None
    """For the flat model, the structure key of each clause that it read, by clause number."""


def write_clauses(
    draft: Draft, shards: Shards, model: SlotsModel, counter: StructureCounter, ids: Ids
) -> None:
    uses = Numbering[tuple[int, int]]()
    use_counts = np.zeros(0, np.int64)
    untypical = (model.counts.arguments < 3) | (model.senses.certainty < 0.7)
    first = 0
    for shard in shards:
        reading, clauses = model.reader.read(shard), shard.clauses
        keys = counter.keys(shard, reading)
        pattern = ids.patterns[keys.pattern]
        kept = np.flatnonzero(pattern)
        numbers = (first + kept).tolist()

        surface = clauses["surface"][kept]
        group, example = groups(pattern[kept], surface)
        use = uses.of(zip(pattern[kept][example].tolist(), surface[example].tolist(), strict=True))
        use_counts = np.pad(use_counts, (0, len(uses) - len(use_counts)))
        use_counts[use] += np.bincount(group)
        no_adverb = shard.dependents["slot"] != shards.vocabulary.slots.get("advmod", -1)
        odd = np.where(reading.argument, untypical[reading.collocation], no_adverb)
        oddities = sums(shard.dependents["clause"], odd, len(clauses))
        flat = ids.flat_events
        shown = (
            keys.structure[kept].tolist() if flat is None else [flat.get(n, -1) for n in numbers]
        )
        draft.insert(
            "clauses",
            id=first + kept + 1,
            sentence_id=clauses["sentence"][kept],
            start=clauses["start"][kept],
            length=clauses["length"][kept],
            use_id=use[group] + 1,
            structure_id=list(map(ids.structures.get, shown)),
            awkwardness=(clauses["awkwardness"] + _ODDITY * oddities.astype(np.int64))[kept],
        )

        collocation = ids.collocations[reading.collocation]
        listed = np.flatnonzero((reading.argument | reading.adjunct) & (collocation > 0))
        clause, start = shard.dependents["clause"], shard.dependents["start"]
        # The words of a multiword token share a start, and may be alike.
        listed = listed[groups(clause[listed], start[listed], collocation[listed])[1]]
        draft.insert(
            "dependents",
            clause_id=clause[listed].astype(np.int64) + first + 1,
            collocation_id=collocation[listed],
            start=start[listed],
            length=shard.dependents["length"][listed],
            argument=reading.argument[listed].astype(np.int8),
        )
        first += len(clauses)

    surfaces = list(shards.vocabulary.surfaces)
    draft.insert_rows(
        "uses",
        ["id", "pattern_id", *Surface._fields, "count"],
        (
            (number + 1, pattern_id, *surfaces[surface_id], int(use_counts[number]))
            for (pattern_id, surface_id), number in uses.items()
        ),
    )
