"""The command that writes tables, norms, a dictionary and a copy for sharing."""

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
    DICTIONARY = "dictionary"
    LEXICON = "lexicon"


class Format(StrEnum):
    """As `Format` and `DictionaryFormat` of `lexbuild.export`, which is slow to load."""

    CSV = "csv"
    TSV = "tsv"
    JSONL = "jsonl"
    DMLEX = "dmlex"
    TEI = "tei"
    HTML = "html"


_OF_DICTIONARY = Format.DMLEX, Format.TEI, Format.HTML


@dataclass(frozen=True)
class Target:
    """Where the result goes, and in what form."""

    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Write this file, not standard output."),
    ] = None
    format: Annotated[
        Format | None,
        Option(
            case_sensitive=False,
            metavar="NAME",
            help="csv, tsv or jsonl; for a dictionary, dmlex, tei or html. "
            "By default what the file's name shows, or else the first.",
        ),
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


@dataclass(frozen=True)
class Publishing:
    """What only a dictionary has."""

    title: Annotated[str | None, Option(metavar="TEXT", help="The dictionary's title.")] = None
    definitions: Annotated[
        bool, Option("--definitions", help="Define its senses, from a WordNet that you install.")
    ] = False


@grouped
def export(
    content: Annotated[Content, Argument(metavar="WHAT", help=f"One of {', '.join(Content)}.")],
    target: Target,
    rows: Rows,
    publishing: Publishing,
    corpus: shared.Corpus,
) -> None:
    """Write a table, verb-bias norms, a dictionary, or a copy of the lexicon without sentences.

    \b
    Example: lexbuild export structures -o structures.csv
    Example: lexbuild export norms --verbs believe,find,give
    Example: lexbuild export clauses --verbs give -o give.csv
    Example: lexbuild export dictionary --verbs buy,sell -o verbs.html
    Example: lexbuild export lexicon -o shared.db
    """
    from lexbuild import export as library

    whole = Content.SENSES, Content.EXPRESSIONS, Content.CLASSES, Content.DICTIONARY
    if rows.sense and content in whole:
        raise InputError("--sense goes with structures, fillers, norms and clauses.")
    if rows.query and content is not Content.CLAUSES:
        raise InputError("--query goes with clauses.")
    output, format, json = target.output, target.format, target.json
    output = None if output == Path("-") else output
    if content is Content.DICTIONARY:
        _publish(target, output, _wanted(rows), publishing, corpus)
        return
    if format in _OF_DICTIONARY or publishing != Publishing():
        raise InputError(
            "--title, --definitions and --format dmlex, tei or html go with dictionary."
        )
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
    wanted = _wanted(rows)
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


def _wanted(rows: Rows) -> list[str]:
    from lexbuild.export.verb_lists import read_verbs, split_verbs

    wanted = split_verbs(",".join(rows.verbs)) if rows.verbs else []
    return wanted + (read_verbs(rows.verbs_file) if rows.verbs_file else [])


def _publish(
    target: Target,
    output: Path | None,
    wanted: list[str],
    publishing: Publishing,
    corpus: shared.Corpus,
) -> None:
    from lexbuild import export as library

    format = target.format
    if target.bom or format not in (None, *_OF_DICTIONARY):
        raise InputError("A dictionary's --format is dmlex, tei or html, and it takes no --bom.")
    if output is None and target.json and format not in (None, Format.DMLEX):
        raise InputError(f"With --json and --format {format}, give -o.")
    with corpus.open() as lexicon:
        dictionary = library.compile_dictionary(
            lexicon, wanted or None, definitions=publishing.definitions, title=publishing.title
        )
        _explain(lexicon, Content.DICTIONARY, wanted, "")
    if output is None:
        print_exactly([library.dictionary_text(dictionary, format or Format.DMLEX)])
    else:
        library.save_dictionary(dictionary, output, format, replace=target.replace)
        verbs = len(dictionary.articles)
        _report(output, counted(verbs, "verb"), {"verbs": verbs}, target.json)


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
