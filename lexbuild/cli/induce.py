"""The command that builds a lexicon."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from lexbuild.cli import options as shared
from lexbuild.cli.output import counted, print_json, say, show

if TYPE_CHECKING:
    from lexbuild.build.induce import BuildReport

_SKIPS_SHOWN = 20


class Model(StrEnum):
    SLOTS = "slots"
    FLAT = "flat"


def induce(
    paths: Annotated[
        list[str], Argument(metavar="PATH...", help="Files and folders, or - for standard input.")
    ],
    db: shared.Db = shared.DEFAULT_DB,
    tagger: Annotated[
        str, Option(metavar="NAME", help="auto, spacy, stanza, regex or a plugin's name.")
    ] = "auto",
    tagger_model: shared.TaggerModel = None,
    model: Annotated[Model, Option(help="flat is Pardo and Nunes's model.")] = Model.SLOTS,
    language: Annotated[
        str | None, Option(metavar="CODE", help="The corpus's language, if not English.")
    ] = None,
    verbs: Annotated[
        str | None, Option(metavar="LIST", help="Write only these entries: buy,sell,give up")
    ] = None,
    types: Annotated[
        Path | None, Option(metavar="FILE", help="Your own types: a table of word and type.")
    ] = None,
    min_support: Annotated[
        int, Option(min=1, metavar="N", help="Sentences that a listed structure needs.")
    ] = 3,
    max_arguments: Annotated[
        int | None, Option(min=1, max=9, metavar="N", help="By default 4, or 3 in the flat model.")
    ] = None,
    max_words: Annotated[
        int, Option(min=1, metavar="N", help="The longest sentence that the flat model reads.")
    ] = 10,
    lines: shared.Lines = False,
    field: shared.Field = None,
    encoding: shared.Encoding = None,
    format: shared.Format = None,
    jobs: Annotated[
        int | None, Option(min=1, metavar="N", help="Worker processes; by default one a core.")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Tag on this Dask cluster.")
    ] = None,
    replace: Annotated[
        bool, Option("--replace", help="Discard an old lexicon even if something would be lost.")
    ] = False,
    json: shared.Json = False,
) -> None:
    """Build a lexicon from text.

    Example: lexbuild induce corpus/
    """
    import lexbuild
    from lexbuild.cli.progress import build_progress

    options = lexbuild.BuildOptions(
        tagger=tagger,
        tagger_model=tagger_model,
        model=model.value,
        language=language,
        verbs=() if verbs is None else tuple(verbs.split(",")),
        types=types,
        min_support=min_support,
        max_arguments=max_arguments,
        max_words=max_words,
        read=lexbuild.ReadOptions(lines, field, encoding, format),
        jobs=jobs,
        scheduler=scheduler,
        replace=replace,
    )
    with build_progress() as progress:
        report = lexbuild.induce(paths, db, options, progress)
    if json:
        print_json(report)
    else:
        _summarise(report)


def _summarise(report: "BuildReport") -> None:
    read = report.read
    for skipped in report.skipped[:_SKIPS_SHOWN]:
        say(f"Skipped {skipped.name}: {skipped.reason}.", "dim")
    if (more := len(report.skipped) - _SKIPS_SHOWN) > 0:
        say(f"Skipped {more:,} more, which --json lists.", "dim")
    for problem in read.problems:
        say(f"Left out {problem}", "yellow")
    if report.missing_verbs:
        say(f"The corpus never uses: {', '.join(report.missing_verbs)}.", "yellow")
    show(
        f"Read {counted(read.words, 'word')} in {counted(read.sentences, 'sentence')} "
        f"from {counted(report.files, 'file')}",
        f" ({read.cached_chunks} of {read.chunks} chunks from the cache)."
        if read.cached_chunks
        else ".",
    )
    left_out = {"repeated sentence": read.repeated, "malformed sentence": read.rejected}
    left_out["file"] = len(report.skipped)
    if parts := [counted(number, noun) for noun, number in left_out.items() if number]:
        show(f"Skipped {', '.join(parts)}.")
    show(
        f"Found {counted(read.clauses, 'clause')}, {counted(report.verbs, 'verb')} "
        f"and {counted(report.structures, 'structure')}."
    )
    show(f"Wrote {report.lexicon}.")
