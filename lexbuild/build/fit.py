"""Fit the models to the sharded clauses, and write them and their evidence into a draft."""

from collections.abc import Mapping

import numpy as np

from lexbuild.arrays import Ints
from lexbuild.build.options import BuildOptions
from lexbuild.build.progress import Progress
from lexbuild.errors import InputError
from lexbuild.induction.flat import fit_flat
from lexbuild.induction.flat_items import FlatClause
from lexbuild.induction.shards import Shards
from lexbuild.induction.slots import fit_slots
from lexbuild.induction.structures import StructureCounter, flat_structures
from lexbuild.induction.types import TypeSystem
from lexbuild.store.draft import Draft
from lexbuild.store.write_evidence import Ids, write_clauses
from lexbuild.store.write_model import ModelWriter
from lexbuild.store.write_provenance import write_training


def fit_and_write(
    draft: Draft,
    shards: Shards,
    short: Mapping[int, FlatClause],
    verb_ids: Ints,
    types: TypeSystem,
    options: BuildOptions,
    progress: Progress,
) -> None:
    """`short` holds the clauses for the flat model, by their number in the corpus."""
    if options.model == "flat" and not short:
        raise InputError(
            f"No sentence with a verb has {options.max_words} words or fewer. "
            "Raise --max-words, or use --model slots."
        )
    progress.stage("Inducing structures")
    most, support = options.argument_limit, options.min_support
    # The slots model is always fitted: classes, sketches and `check` rest on its counts.
    model = fit_slots(shards, types, most, support)
    write_training(draft, "senses", model.senses.trace)
    write_training(draft, "roles", model.reader.roles.trace)
    write_training(draft, "fillers", model.fillers.trace)
    counter = StructureCounter(shards, model)
    writer = ModelWriter(draft, shards.vocabulary, model, verb_ids)
    if options.model == "flat":
        flat = fit_flat(list(short.values()), most, support)
        write_training(draft, "flat", flat.trace)
        writer.write_flat(flat)
        sentences = np.concatenate([shard.clauses["sentence"] for shard in shards])[list(short)]
        structures = flat_structures(flat, shards.vocabulary.verbs, sentences, support)
        events = dict(zip(short, flat.reading.tolist(), strict=True))
    else:
        structures, events = list(counter.structures(support)), None

    progress.stage("Writing")
    writer.write_words()
    writer.write_odds()
    collocations, patterns = writer.write_slots(), writer.write_patterns(counter)
    ids = Ids(collocations, patterns, writer.write_structures(structures, patterns), events)
    write_clauses(draft, shards, model, counter, ids)
    draft.index()
