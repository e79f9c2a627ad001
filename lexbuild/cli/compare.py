"""The command that compares two verbs, two lexicons or the parts of a corpus."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lexbuild.cli import options as shared
from lexbuild.cli.comparisons import print_breakdown, print_keywords, print_ranking, print_sketches
from lexbuild.cli.groups import grouped
from lexbuild.cli.output import print_json, say
from lexbuild.cli.query import say_other_reading
from lexbuild.compare import (
    MIN_COUNT,
    MIN_KEYWORD_COUNT,
    Breakdown,
    LexiconComparison,
    VerbComparison,
    compare_across,
    compare_by,
    compare_keywords,
    compare_lexicons,
    compare_verbs,
)
from lexbuild.errors import InputError
from lexbuild.lexicon import ENGLISH
from lexbuild.library import Lexicon


@dataclass(frozen=True)
class Against:
    """What a verb is set against, if not another verb."""

    other: Annotated[
        Path | None, Option("--with", metavar="FILE", help="A second lexicon, or :english:.")
    ] = None
    keywords: Annotated[
        bool, Option("--keywords", help="Rank the verbs that are far commoner than in --with.")
    ] = False
    min_count: Annotated[
        int | None,
        Option(
            min=2,
            metavar="N",
            help=f"Uses that a ranked verb needs in each lexicon ({MIN_COUNT}), "
            f"or a keyword in this one ({MIN_KEYWORD_COUNT}).",
        ),
    ] = None
    by: Annotated[
        str | None, Option(metavar="KEY", help="Divide the corpus by this metadata: genre, year.")
    ] = None
    step: Annotated[
        int | None, Option(min=1, metavar="N", help="With --by, take numbers in ranges this wide.")
    ] = None
    query: Annotated[
        list[str] | None,
        Option(metavar="QUERY", help="With --by, count this construction. Repeat it for several."),
    ] = None


@grouped
def compare(
    against: Against,
    corpus: shared.Corpus,
    verbs: Annotated[
        list[str] | None,
        Argument(metavar="[VERB]...", help='Two verbs: buy sell, or "give up" quit.'),
    ] = None,
    top: Annotated[
        int | None,
        Option(
            min=1,
            max=10**9,
            metavar="N",
            help="Words or structures (6), verbs ranked (20) or keywords (40).",
        ),
    ] = None,
    json: shared.Json = False,
) -> None:
    """Compare two verbs, a verb in the parts of a corpus, or the verbs of two lexicons.

    \b
    Example: lexbuild compare buy sell
    Example: lexbuild compare give --by file
    Example: lexbuild compare --with other.db
    Example: lexbuild compare --with other.db give
    Example: lexbuild compare --with :english: --keywords
    """
    verbs, other = verbs or [], against.other
    _refuse_mixed(verbs, against)
    if other and against.keywords:
        _keywords(corpus, other, top or 40, against.min_count or MIN_KEYWORD_COUNT, json)
        return
    least = against.min_count or MIN_COUNT
    if verbs and (other or against.by):
        verbs = [" ".join(verbs)]
    result: VerbComparison | LexiconComparison | Breakdown
    with corpus.open() as lexicon:
        if against.by:
            queries, step = against.query or (), against.step
            result = compare_by(
                lexicon,
                verbs[0] if verbs else None,
                against.by,
                queries=queries,
                step=step,
                top=top or 6,
            )
        elif other is None:
            result = compare_verbs(lexicon, *verbs, words=top or 6)
            names = result.first.lemma, result.second.lemma
        else:
            names = _names(lexicon, other)
            with _second(other) as second:
                if verbs:
                    result = compare_across(lexicon, second, verbs[0], words=top or 6)
                else:
                    result = compare_lexicons(lexicon, second, top=top or 20, min_count=least)
        for typed in verbs:
            say_other_reading(lexicon, typed)
    for caveat in result.caveats:
        say(caveat, "yellow")
    if isinstance(result, LexiconComparison) and not result.compared:
        say(f"No verb has {least} uses in both lexicons. Lower --min-count.", "yellow")
    if json:
        print_json(result)
    elif isinstance(result, Breakdown):
        print_breakdown(result)
    elif isinstance(result, VerbComparison):
        print_sketches(result, *names)
    elif result.compared:
        print_ranking(result, *names, least)


def _keywords(corpus: shared.Corpus, other: Path, top: int, least: int, json: bool) -> None:
    with corpus.open() as lexicon, _second(other) as second:
        result = compare_keywords(lexicon, second, top=top, min_count=least)
        names = _names(lexicon, other)
    for caveat in result.caveats:
        say(caveat, "yellow")
    if not result.verbs:
        say(f"No verb with {least} uses or more is clearly commoner than in {other}.", "yellow")
    elif json:
        for keyword in result.verbs:
            print_json(keyword)
    else:
        print_keywords(result, *names)


def _names(lexicon: Lexicon, other: Path) -> tuple[str, str]:
    db = lexicon.path
    first, second = (db.name, other.name) if db.name != other.name else (str(db), str(other))
    return " ".join([first, *map(str, lexicon.where)]), second


def _refuse_mixed(verbs: list[str], against: Against) -> None:
    if against.keywords and (verbs or against.by or not against.other):
        raise InputError(
            "--keywords takes --with, and no verb or --by: "
            "lexbuild compare --with :english: --keywords"
        )
    if against.by and (against.other or not (verbs or against.query)):
        raise InputError(
            "--by takes a verb or a --query, and no --with: lexbuild compare give --by genre"
        )
    if not against.by and (against.step or against.query):
        raise InputError("--step and --query go with --by.")
    if not (against.by or against.other or len(verbs) == 2):
        raise InputError(
            'Give two verbs, with a phrasal verb in quotes: lexbuild compare "give up" quit. '
            "Or give a second lexicon with --with, or a verb and --by."
        )


def _second(path: Path) -> Lexicon:
    if str(path) != ENGLISH and not path.exists():
        raise InputError(f"There is no lexicon at {path}. Give --with the path of one.")
    return Lexicon(path)
