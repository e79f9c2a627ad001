"""The command that writes tables, norms and a copy for sharing."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lexbuild.cli import options as shared
from lexbuild.cli.groups import grouped
from lexbuild.cli.output import counted, megabytes, print_exactly, print_json, say
from lexbuild.errors import InputError
from lexbuild.library import Lexicon


class Content(StrEnum):
    STRUCTURES = "structures"
    SENSES = "senses"
    EXPRESSIONS = "expressions"
    FILLERS = "fillers"
    CLASSES = "classes"
    NORMS = "norms"
    CLAUSES = "clauses"
    LEXICON = "lexicon"


class Format(StrEnum):
    """As `lexbuild.export.Format`, whose package is too slow to load for every command."""

    CSV = "csv"
    TSV = "tsv"
    JSONL = "jsonl"


@dataclass(frozen=True)
class Target:
    """Where the result goes, and in what form."""

    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Write this file, not standard output."),
    ] = None
    format: Annotated[
        Format | None,
        Option(case_sensitive=False, help="By default what the file's name shows, or csv."),
    ] = None
    bom: Annotated[bool, Option("--bom", help="Mark a CSV or TSV file as UTF-8, for Excel.")] = (
        False
    )
    replace: Annotated[
        bool, Option("--replace", help="Discard an existing file, unless it is a database.")
    ] = False
    json: Annotated[
        bool, Option("--json", help="Print JSON: the rows or, with -o, what was written.")
    ] = False


@dataclass(frozen=True)
class Rows:
    """Which rows are wanted."""

    verbs: Annotated[
        list[str] | None, Option(metavar="LIST", help="Only these verbs: buy,sell,give up")
    ] = None
    verbs_file: Annotated[
        Path | None, Option(metavar="FILE", help="Only these: one a line, or a column named verb.")
    ] = None
    sense: Annotated[
        int | None,
        Option(
            min=1, metavar="N", help="Of one verb's sense: structures, fillers, norms, clauses."
        ),
    ] = None
    query: shared.Query = ""


@grouped
def export(
    content: Annotated[Content, Argument(metavar="WHAT", help=f"One of {', '.join(Content)}.")],
    target: Target,
    rows: Rows,
    corpus: shared.Corpus,
) -> None:
    """Write a table, verb-bias norms, or a copy of the lexicon without its corpus's sentences.

    \b
    Example: lexbuild export structures -o structures.csv
    Example: lexbuild export norms --verbs believe,find,give
    Example: lexbuild export clauses --verbs give -o give.csv
    Example: lexbuild export lexicon -o shared.db
    """
    from lexbuild import export as library
    from lexbuild.export.verb_lists import read_verbs, split_verbs

    if rows.sense and content in (Content.SENSES, Content.EXPRESSIONS, Content.CLASSES):
        raise InputError("--sense goes with structures, fillers, norms and clauses.")
    if rows.query and content is not Content.CLAUSES:
        raise InputError("--query goes with clauses.")
    output, format, json = target.output, target.format, target.json
    output = None if output == Path("-") else output
    if content is Content.LEXICON:
        if output is None or format or target.bom or corpus.where or any(vars(rows).values()):
            raise InputError(
                "A copy for sharing is a whole lexicon, so it needs -o and takes no --format, "
                "--verbs, --sense, --where or --bom: lexbuild export lexicon -o shared.db"
            )
        with corpus.open() as lexicon:
            library.share(lexicon, output, replace=target.replace)
        size = output.stat().st_size
        _report(output, f"{megabytes(size)}, no sentences", {"bytes": size}, json)
        return

    if output is None and (target.bom or (json and format not in (None, Format.JSONL))):
        given = "--bom" if target.bom else f"--json and --format {format}"
        raise InputError(f"With {given}, give -o.")
    wanted = split_verbs(",".join(rows.verbs)) if rows.verbs else []
    wanted += read_verbs(rows.verbs_file) if rows.verbs_file else []
    tables: dict[Content, Callable[..., library.Table]] = {
        Content.STRUCTURES: library.structures_table,
        Content.SENSES: library.senses_table,
        Content.EXPRESSIONS: library.expressions_table,
        Content.FILLERS: library.fillers_table,
        Content.CLASSES: library.classes_table,
        Content.NORMS: library.norms_table,
        Content.CLAUSES: partial(library.clauses_table, query=rows.query),
    }
    chosen = library.Format(format) if format else None
    with corpus.open() as lexicon:
        table = tables[content](lexicon, wanted or None, *[rows.sense] if rows.sense else [])
        _explain(lexicon, content, wanted, rows.query)
        if output is None:
            print_exactly(
                library.lines(table, chosen or library.Format("jsonl" if json else "csv"))
            )
        else:
            written = library.save(table, output, chosen, replace=target.replace, bom=target.bom)
            _report(output, counted(written, "row"), {"rows": written}, json)


def _explain(lexicon: Lexicon, content: Content, wanted: list[str], query: str) -> None:
    from lexbuild.export.norms import lemma
    from lexbuild.search import Query

    for note in Query(lexicon, query).notes:
        say(note, "yellow")
    for typed in dict.fromkeys(wanted):
        read = lemma(lexicon, typed) if content is Content.NORMS else lexicon.verb(typed).lemma
        if others := [v.lemma for v in lexicon.matches(typed) if v.lemma != read]:
            say(f"Took {typed!r} for the verb {read}, not for a form of {others[0]}.", "yellow")
    if content is Content.NORMS and not lexicon.build.has_evidence:
        say("This lexicon has no documents, so its intervals cannot allow for them.", "yellow")
    if content is Content.NORMS and "verbs" in lexicon.options:
        say(
            "The lexicon was built with --verbs, which leaves out other verbs and phrasal verbs, "
            "so cells that depend on those are empty. For full norms, build it without --verbs.",
            "yellow",
        )


def _report(output: Path, summary: str, figures: dict[str, int], json: bool) -> None:
    if json:
        print_json({"file": str(output), **figures})
    else:
        say(f"Wrote {output} ({summary}).")
