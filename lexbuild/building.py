"""Build a lexicon."""

import tempfile
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from importlib.metadata import version
from itertools import chain, islice
from pathlib import Path

from lexbuild.build import batch
from lexbuild.build.collect import Collector, Totals
from lexbuild.build.fitting import fit_and_write
from lexbuild.build.jobs import Planner
from lexbuild.build.metadata import Metadata
from lexbuild.build.models import new_model
from lexbuild.build.options import BuildOptions
from lexbuild.build.partitions import Partitions
from lexbuild.build.progress import Progress
from lexbuild.build.recipe import from_lexicon, recipe_for
from lexbuild.build.workers import start_workers, usable_cores
from lexbuild.corpus.decoding import printable
from lexbuild.corpus.files import Found, Skipped, find_sources
from lexbuild.corpus.left_out import Cause
from lexbuild.corpus.pretagged import refuse_if_mostly_rejected
from lexbuild.corrections.applying import Applied, correct
from lexbuild.corrections.files import read_folder
from lexbuild.errors import InputError, LexiconError
from lexbuild.languages import language_of
from lexbuild.store import documents, provenance, structures, verbs
from lexbuild.store.draft import drafting
from lexbuild.store.provenance import Build, InputFile
from lexbuild.store.replacement import edits, losses, refuse_foreign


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
    kept: tuple[str, ...]
    """The options that came from the lexicon that this one replaced."""
    left_out: dict[str, int]
    """The words of its files that it did not count, by cause, with the greatest first."""
    corrections: Applied | None
    """None if it has no folder of them."""


def induce(
    paths: Sequence[str | Path],
    db: str | Path = "lexicon.db",
    options: BuildOptions | None = None,
    progress: Progress | None = None,
) -> BuildReport:
    """Build a lexicon from files and folders.

    An old one at `db` supplies the options that are not given, and stays whole if anything fails.
    """
    options, progress, target = options or BuildOptions(), progress or Progress(), Path(db)
    recorded = [from_lexicon(path, target) for path in paths]
    with drafting(target) as draft, tempfile.TemporaryFile(dir=target.resolve().parent) as scratch:
        recipe = recipe_for(target, options, progress.say)
        options, found = recipe.options, _find(paths, recipe.options)
        _guard(target, recorded, options)
        files = read_folder(Path(options.edits)) if options.edits else None
        draft.create()
        model = new_model(options)
        partitions = Partitions(scratch, language_of(model.language), options.verbs)
        planner = Planner(found.sources, recipe, model, progress.say)
        metadata = Metadata([source.name for source in found.sources], recipe.metadata)
        collector = Collector(found.sources, draft, partitions, metadata)
        progress.stage("Reading")
        with closing(planner.jobs()) as jobs:
            # Starting workers takes longer than a job or two do.
            first = list(islice(jobs, 3))
            count = options.jobs or (usable_cores() if len(first) == 3 else 1)
            with start_workers(count, options.scheduler) as workers:
                _read(workers.map(batch.run, chain(first, jobs)), planner, collector, progress)
                partitions.flush()
                metadata.report(collector.totals.documents, progress.say)
                if recipe.types:
                    used = sum(word.lemma in recipe.types for word in partitions.vocabulary.words)
                    progress.say(f"Your types apply to {used:,} of the corpus's words.")
                fit_and_write(draft, partitions, model, collector.notes, recipe, workers, progress)
        collector.sightings.write()
        build = _describe(planner, collector.totals, int(partitions.word_counts.sum()))
        inputs = (
            InputFile(source.name, source.sha256, source.size, words)
            for source, words in zip(found.sources, collector.file_words.tolist(), strict=True)
        )
        named = [*(("path", path) for path in recorded), *options.recorded()]
        named += [("edits", from_lexicon(options.edits, target))] if options.edits else []
        provenance.write(draft, build, named, inputs, recipe.types)
        documents.write_table(draft, recipe.metadata)
        applied = None if files is None else correct(draft, files, progress.say)
        report = BuildReport(
            printable(target),
            build.tagger,
            build.tagger_model,
            build.model,
            len(found.sources),
            found.skipped,
            collector.totals,
            verbs.total(draft),
            tuple(verb for verb in options.verbs if not verbs.entry(draft, verb)),
            structures.total(draft),
            recipe.kept,
            _left_out(planner),
            applied,
        )
        # The user may have added to the old lexicon while this one was being built.
        _guard(target, recorded, options)
    return report


def _find(paths: Sequence[str | Path], options: BuildOptions) -> Found:
    found = find_sources(paths, options.read)
    if not found.sources:
        reasons = "".join(f"\n  {skip.name}: {skip.reason}" for skip in found.skipped[:10])
        raise InputError(
            f"There is no text to read in {', '.join(map(printable, paths))}.{reasons}"
        )
    return found


def _read(
    batches: Iterable[batch.Batch], planner: Planner, collector: Collector, progress: Progress
) -> None:
    totals = collector.totals
    for done in batches:
        receipt = planner.receipts.popleft()
        planner.language_test.add(
            done.stretches, [planner.sources[n].name for n in receipt.sources]
        )
        if done.tagged:
            planner.cache.put(receipt.cache_key, done.tagged)
        with_repeats = totals.words + int(done.sentences["words"].sum())
        collector.add(done, receipt)
        planner.left_out.update(done.left_out)
        planner.left_out[Cause.REPEATED] += with_repeats - totals.words
        progress.read(totals.words, receipt.sources[-1], len(planner.sources))
    planner.language_test.finish()
    refuse_if_mostly_rejected(totals.rejected, totals.sentences + totals.repeated, totals.problems)
    if not totals.clauses:
        cause = "has no verb" if totals.sentences else "is empty"
        lost = (f"Left out {words:,} words in {why}." for why, words in _left_out(planner).items())
        raise InputError("\n  ".join([f"The corpus {cause}.", *totals.problems, *lost]))


def _left_out(planner: Planner) -> dict[str, int]:
    return {cause.value: words for cause, words in planner.left_out.most_common() if words}


def _describe(planner: Planner, totals: Totals, dependents: int) -> Build:
    choice = planner.choice
    return Build(
        version=version("lexbuild"),
        language=planner.options.language_code,
        model=planner.options.value("model"),
        tagger=choice.name if choice else "",
        tagger_model=planner.tagger.model if choice else "",
        tagger_fingerprint=planner.tagger.fingerprint if choice else "",
        words=totals.words,
        sentences=totals.sentences,
        clauses=totals.clauses,
        dependents=dependents,
        repeated=totals.repeated,
        rejected=totals.rejected,
        has_evidence=True,
    )


def _guard(target: Path, paths: Sequence[str], options: BuildOptions) -> None:
    if not refuse_foreign(target) or options.replace:
        return
    if lost := losses(target, paths, options.verbs):
        raise LexiconError(
            f"{target} {'; it '.join(lost)}. Give --replace to discard it with its options, types "
            "and metadata, or another --db."
        )
    if "sql" not in options.reset_names and (lost := edits(target)):
        raise LexiconError(
            f"{target} {'; it '.join(lost)}. Give --reset sql to discard only what you changed, "
            "--replace to discard its options, types and metadata too, or another --db."
        )
