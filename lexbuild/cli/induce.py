"""The command that builds a lexicon."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from lexbuild.cli import corrections
from lexbuild.cli import options as shared
from lexbuild.cli.groups import grouped
from lexbuild.cli.output import counted, print_json, say, show

if TYPE_CHECKING:
    from lexbuild.building import BuildReport

_SKIPS_SHOWN = 20


class Model(StrEnum):
    SLOTS = "slots"
    FLAT = "flat"


@dataclass(frozen=True)
class Shaping:
    """What the lexicon is to be like. None is an option that was not given."""

    tagger: Annotated[
        str | None,
        Option(
            metavar="NAME", help="auto (the default), neural, spacy, stanza, regex or a plugin."
        ),
    ] = None
    tagger_model: shared.TaggerModel = None
    model: Annotated[
        Model | None,
        Option(metavar="NAME", help="slots (the default), or flat: Pardo and Nunes's model."),
    ] = None
    language: Annotated[
        str | None, Option(metavar="CODE", help="The corpus's language, if not English.")
    ] = None
    verbs: Annotated[
        str | None, Option(metavar="LIST", help="Write only these entries: buy,sell,give up")
    ] = None
    types: Annotated[
        Path | None, Option(metavar="FILE", help="Your own types: a table of word and type.")
    ] = None
    metadata: Annotated[
        Path | None,
        Option(metavar="FILE", help="A table of what is known of each file or document."),
    ] = None
    edits: Annotated[
        Path | None, Option(metavar="FOLDER", help="Your corrections: a TOML file for each verb.")
    ] = None
    min_support: Annotated[
        int | None,
        Option(min=1, metavar="N", help="Sentences that a listed structure needs; by default 3."),
    ] = None
    max_arguments: Annotated[
        int | None, Option(min=1, max=9, metavar="N", help="By default 4, or 3 in the flat model.")
    ] = None
    max_words: Annotated[
        int | None,
        Option(min=1, metavar="N", help="The flat model's longest sentence; by default 10."),
    ] = None

    def given(self) -> dict[str, Any]:
        verbs = None if self.verbs is None else tuple(self.verbs.split(","))
        values = vars(self) | {"model": self.model and self.model.value, "verbs": verbs}
        return {name: value for name, value in values.items() if value is not None}


@dataclass(frozen=True)
class Running:
    """Where this run works, and what it does with an old lexicon."""

    jobs: Annotated[
        int | None, Option(min=1, metavar="N", help="Worker processes; by default one a core.")
    ] = None
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Build on this Dask cluster.")
    ] = None
    reset: Annotated[
        list[str] | None,
        Option(metavar="LIST", help="Do not keep these of the old lexicon: lines,verbs,sql"),
    ] = None
    replace: Annotated[
        bool, Option("--replace", help="Discard an old lexicon, with its options and SQL edits.")
    ] = False

    def given(self) -> dict[str, Any]:
        return vars(self) | {
            "reset": tuple(n for some in self.reset or () for n in some.split(","))
        }


@grouped
def induce(
    paths: Annotated[
        list[str], Argument(metavar="PATH...", help="Files and folders, or - for standard input.")
    ],
    shaping: Shaping,
    reading: shared.Reading,
    running: Running,
    db: Annotated[Path, Option(metavar="FILE", help="The lexicon to write.")] = shared.DEFAULT_DB,
    json: shared.Json = False,
) -> None:
    """Build a lexicon from text. A rebuild keeps the old lexicon's options, unless given anew.

    Example: lexbuild induce corpus/
    """
    import lexbuild
    from lexbuild.cli.progress import build_progress

    options = lexbuild.BuildOptions(**shaping.given(), read=reading.options(), **running.given())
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
        f" with {counted(read.documents, 'document')}" if read.documents > report.files else "",
        f" ({read.cached_chunks} of {read.chunks} chunks from the cache)."
        if read.cached_chunks
        else ".",
    )
    skipped_counts = {"repeated sentence": read.repeated, "malformed sentence": read.rejected}
    skipped_counts["file"] = len(report.skipped)
    if parts := [counted(number, noun) for noun, number in skipped_counts.items() if number]:
        show(f"Skipped {', '.join(parts)}.")
    if report.left_out:
        show(f"Left out {counted(sum(report.left_out.values()), 'word')}:")
        width = len(f"{max(report.left_out.values()):,}")
        for cause, words in report.left_out.items():
            show(f"  {words:>{width},} in {cause}")
    show(
        f"Found {counted(read.clauses, 'clause')}, {counted(report.verbs, 'verb')} "
        f"and {counted(report.structures, 'structure')}."
    )
    if report.corrections:
        corrections.report(report.corrections)
    show(f"Wrote {report.lexicon}.")
