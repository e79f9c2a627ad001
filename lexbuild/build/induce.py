"""Build a lexicon."""

import os
import tempfile
from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from importlib import metadata
from itertools import chain, islice
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from lexbuild.build.classify import add_classes
from lexbuild.build.collect import Collector, Totals
from lexbuild.build.entries import write_entries
from lexbuild.build.jobs import Planner
from lexbuild.build.options import BuildOptions
from lexbuild.build.user_types import read_types
from lexbuild.build.workers import cluster_workers, local_workers, usable_cores
from lexbuild.corpus.decoding import printable
from lexbuild.corpus.files import Skipped, Source, find_sources
from lexbuild.errors import InputError, LexiconError
from lexbuild.induction.flat import fit_flat
from lexbuild.induction.shards import Shards
from lexbuild.induction.slots import fit_slots
from lexbuild.induction.structures import StructureCounter, flat_structures
from lexbuild.induction.types import TypeSystem
from lexbuild.store.draft import Draft, drafting
from lexbuild.store.replacement import losses, refuse_foreign
from lexbuild.store.write_evidence import Ids, write_clauses
from lexbuild.store.write_model import ModelWriter


class Progress:
    """Subclass this to follow a build."""

    def say(self, message: str) -> None:
        """Something that the user should know, such as which tagger `auto` chose."""

    def stage(self, name: str) -> None:
        """A stage has begun."""

    def read(self, words: int, files: int, of_files: int) -> None:
        """So much has been read."""


@dataclass(frozen=True)
class BuildReport:
    """What a build read, skipped and found."""

    lexicon: str
    tagger: str
    tagger_model: str
    model: str
    files: int
    skipped: tuple[Skipped, ...]
    read: Totals
    verbs: int
    missing_verbs: tuple[str, ...]
    structures: int


def induce(
    paths: Sequence[str | Path],
    db: str | Path = "lexicon.db",
    options: BuildOptions | None = None,
    progress: Progress | None = None,
) -> BuildReport:
    """Build a lexicon from files and folders. If anything fails, an old one at `db` stays whole."""
    options, progress, target = options or BuildOptions(), progress or Progress(), Path(db)
    types = TypeSystem(options.language_code, read_types(options.types) if options.types else {})
    found = find_sources(paths)
    if not found.sources:
        reasons = "".join(f"\n  {skip.name}: {skip.reason}" for skip in found.skipped[:10])
        raise InputError(
            f"There is no text to read in {', '.join(map(printable, paths))}.{reasons}"
        )
    recorded = [_from_lexicon(path, target) for path in paths]
    with drafting(target) as draft, tempfile.TemporaryFile(dir=target.resolve().parent) as scratch:
        _guard(target, recorded, options)
        draft.create()
        build = _Build(draft, Shards(scratch), found.sources, options, progress)
        build.read()
        with threadpool_limits(1):
            missing, structures = build.fit_and_write(types)
        tagger, tagger_model = build.record(recorded, types)
        progress.stage("Classifying")
        add_classes(draft)
        verbs = draft.database["verbs"].count_where("NOT doubtful")
        # The user may have added to the old lexicon while this one was being built.
        _guard(target, recorded, options)
    return BuildReport(
        printable(target),
        tagger,
        tagger_model,
        options.model,
        len(found.sources),
        found.skipped,
        build.collector.totals,
        verbs,
        missing,
        structures,
    )


def _from_lexicon(path: str | Path, target: Path) -> str:
    """A path as seen from the lexicon's folder, which stays right when both are moved."""
    if str(path) == "-":
        return "-"
    path, beside = Path(path).resolve(), target.resolve().parent
    return printable(os.path.relpath(path, beside) if path.drive == beside.drive else path)


def _guard(target: Path, paths: Sequence[str], options: BuildOptions) -> None:
    guarded = refuse_foreign(target) and not options.replace
    if guarded and (lost := losses(target, paths, options.verbs)):
        raise LexiconError(
            f"{target} {'; it '.join(lost)}. Give --replace to discard it, or another --db."
        )


class _Build:
    def __init__(
        self,
        draft: Draft,
        shards: Shards,
        sources: Sequence[Source],
        options: BuildOptions,
        progress: Progress,
    ) -> None:
        self.draft, self.shards, self.sources = draft, shards, sources
        self.options, self.progress = options, progress
        self.planner = Planner(sources, options, progress.say)
        self.collector = Collector(sources, draft, shards, options.verbs)

    def read(self) -> None:
        self.progress.stage("Reading")
        planner, totals = self.planner, self.collector.totals
        with closing(planner.jobs()) as jobs:
            # Starting workers takes longer than a single job does.
            first = list(islice(jobs, 2))
            count = self.options.jobs or (usable_cores() if len(first) > 1 else 1)
            address = self.options.scheduler
            with cluster_workers(address) if address else local_workers(count) as workers:
                for batch in workers.batches(chain(first, jobs)):
                    receipt = planner.receipts.popleft()
                    if batch.tagged:
                        planner.cache.put(receipt.cache_key, batch.tagged)
                    self.collector.add(batch, receipt)
                    self.progress.read(totals.words, receipt.sources[-1], len(self.sources))
        if not totals.clauses:
            cause = "has no verb" if totals.sentences else "is empty"
            raise InputError("\n  ".join([f"The corpus {cause}.", *totals.problems]))

    def fit_and_write(self, types: TypeSystem) -> tuple[tuple[str, ...], int]:
        """Returns the verbs that were asked for in vain, and the number of structures."""
        draft, shards, options = self.draft, self.shards, self.options
        entries = write_entries(draft, shards, options)
        self.progress.stage("Inducing structures")
        # The slots model is always fitted: classes, sketches and `check` rest on its counts.
        limit = (
            options.argument_limit if options.model == "slots" else BuildOptions().argument_limit
        )
        model = fit_slots(shards, types, limit, options.min_support)
        counter = StructureCounter(shards, model)
        writer = ModelWriter(draft, shards.vocabulary, model, entries.ids)
        traces = {
            "senses": model.senses.trace,
            "roles": model.reader.roles.trace,
            "fillers": model.fillers.trace,
        }
        events = None
        if options.model == "flat":
            short = self.collector.flat
            if not short:
                raise InputError(
                    f"No sentence with a verb has {options.max_words} words or fewer. "
                    "Raise --max-words, or use --model slots."
                )
            flat = fit_flat(list(short.values()), options.argument_limit, options.min_support)
            sentences = np.concatenate([shard.clauses["sentence"] for shard in shards])[list(short)]
            structures = flat_structures(
                flat, shards.vocabulary.verbs, sentences, options.min_support
            )
            events = dict(zip(short, flat.reading.tolist(), strict=True))
            traces["flat"] = flat.trace
            writer.write_flat(flat)
        else:
            structures = list(counter.structures(options.min_support))

        self.progress.stage("Writing")
        writer.write_words()
        writer.write_odds()
        patterns = writer.write_patterns(counter)
        ids = Ids(
            writer.write_slots(), patterns, writer.write_structures(structures, patterns), events
        )
        write_clauses(draft, shards, model, counter, ids)
        draft.insert_rows(
            "training",
            ["stage", "iterations", "converged", "objective"],
            [
                (name, len(t.objective) - 1, t.converged, t.objective[-1])
                for name, t in traces.items()
            ],
        )
        draft.index()
        return entries.missing, len(ids.structures)

    def record(self, paths: Sequence[str], types: TypeSystem) -> tuple[str, str]:
        """Write the provenance. Returns the names of the tagger and its model."""
        options, totals, choice = self.options, self.collector.totals, self.planner.choice
        tagger = self.planner.tagger if choice else None
        self.draft.database.table("build").insert(
            {
                "id": 1,
                "version": metadata.version("lexbuild"),
                "language": options.language_code,
                "model": options.model,
                "tagger": choice.name if choice else "",
                "tagger_model": tagger.model if tagger else "",
                "tagger_fingerprint": tagger.fingerprint if tagger else "",
                "words": totals.words,
                "sentences": totals.sentences,
                "clauses": totals.clauses,
                "repeated": totals.repeated,
                "rejected": totals.rejected,
                "has_evidence": True,
            }
        )
        rows = {("path", path) for path in paths} | {("verbs", verb) for verb in options.verbs}
        rows |= {(name, str(value)) for name, value in asdict(options.read).items() if value}
        rows |= {("min_support", str(options.min_support))}
        rows |= {("max_arguments", str(options.argument_limit))}
        rows |= {("max_words", str(options.max_words))} if options.model == "flat" else set()
        self.draft.insert_rows("options", ["name", "value"], sorted(rows))
        self.draft.insert_rows(
            "user_types",
            ["word", "type"],
            [(word, name) for word, names in types.own.items() for name in names],
        )
        self.draft.insert(
            "files",
            id=range(1, len(self.sources) + 1),
            name=[source.name for source in self.sources],
            sha256=[source.sha256 for source in self.sources],
            bytes=[source.size for source in self.sources],
            words=self.collector.file_words,
        )
        return (choice.name, tagger.model) if choice and tagger else ("", "")
