"""The options that several commands share."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Context, Option

from lexbuild.cli.output import counted, say
from lexbuild.corpus.options import ReadOptions
from lexbuild.lexicon import ENGLISH
from lexbuild.library import Lexicon

DEFAULT_DB = Path("lexicon.db")


def _or_built_in(context: Context, db: Path) -> Path:
    source = context.get_parameter_source("db")
    if source and source.name == "DEFAULT" and not os.path.lexists(db):
        say(f"There is no {db} here, so this is the built-in lexicon of English.", "dim")
        return Path(ENGLISH)
    return db


Db = Annotated[
    Path,
    Option("--db", metavar="FILE", callback=_or_built_in, help="The lexicon, or :english:."),
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Top = Annotated[int, Option("--top", min=1, max=10**9, metavar="N", help="How many to show.")]
Query = Annotated[
    str, Option("--query", metavar="QUERY", show_default=False, help="Only this construction.")
]
Tagger = Annotated[
    str | None, Option("--tagger", metavar="NAME", help="Use this tagger, not the lexicon's own.")
]
TaggerModel = Annotated[
    str | None,
    Option("--tagger-model", metavar="NAME_OR_DIR", help="The tagger's model, or its folder."),
]
Lines = Annotated[bool, Option("--lines", help="Read each line as a text of its own.")]
Field = Annotated[
    str | None,
    Option(
        "--field",
        metavar="NAME",
        help="A record's field that holds the text, or a column's number.",
    ),
]
Encoding = Annotated[
    str | None,
    Option("--encoding", metavar="NAME", help="If it is not UTF-8, UTF-16 or Windows-1252."),
]
Format = Annotated[
    str | None,
    Option("--format", metavar="NAME", help="If name and content do not show it: see the manual."),
]


@dataclass(frozen=True)
class Reading:
    """How files are read."""

    lines: Lines = False
    field: Field = None
    encoding: Encoding = None
    format: Format = None

    def options(self) -> ReadOptions:
        return ReadOptions(**vars(self))


@dataclass(frozen=True)
class Corpus:
    """The lexicon that is read, and the part of its corpus that is counted."""

    where: Annotated[
        list[str] | None,
        Option(metavar="KEY=VALUE", help="Only these documents: genre=fiction, 'year>=1990'."),
    ] = None
    db: Db = DEFAULT_DB

    def open(self) -> Lexicon:
        lexicon = Lexicon(self.db, where=self.where or (), say=say)
        if lexicon.where:
            sizes = (len(lexicon.documents.sizes), "document"), (lexicon.documents.words, "word")
            said = ", ".join(counted(*size) for size in sizes)
            say(f"Where {', '.join(map(str, lexicon.where))}: {said}.", "dim")
        return lexicon


@dataclass(frozen=True)
class Analysing:
    """The lexicon that new text is read against, and the tagger that reads it."""

    tagger: Tagger = None
    tagger_model: TaggerModel = None
    db: Db = DEFAULT_DB

    def open(self) -> Lexicon:
        return Lexicon(self.db, tagger=self.tagger, tagger_model=self.tagger_model, say=say)
