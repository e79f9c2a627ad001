"""The command that compares two verbs or two lexicons."""

from pathlib import Path
from typing import Annotated

from rich.text import Text
from typer import Argument, Option

from lexbuild.cli import options as shared
from lexbuild.cli.output import bar, counted, heading, plain, print_json, print_table, say, show
from lexbuild.cli.query import say_other_reading
from lexbuild.compare import (
    MIN_COUNT,
    Contrast,
    Difference,
    LexiconComparison,
    VerbComparison,
    compare_across,
    compare_lexicons,
    compare_verbs,
)
from lexbuild.errors import InputError
from lexbuild.lexicon import ENGLISH, Lexicon

_FIRST, _SECOND = "cyan", "magenta"
_PATTERNS = 10
_TYPES = 4


def compare(
    verbs: Annotated[
        list[str] | None,
        Argument(metavar="[VERB]...", help='Two verbs: buy sell, or "give up" quit.'),
    ] = None,
    other: Annotated[
        Path | None,
        Option("--with", metavar="FILE", help="A second lexicon, or :english:."),
    ] = None,
    top: Annotated[
        int | None,
        Option(min=1, max=10**9, metavar="N", help="Words in a list (6), or verbs ranked (20)."),
    ] = None,
    min_count: Annotated[
        int, Option(min=2, metavar="N", help="Uses that a ranked verb needs in each lexicon.")
    ] = MIN_COUNT,
    db: shared.Db = shared.DEFAULT_DB,
    json: shared.Json = False,
) -> None:
    """Compare two verbs, or find the verbs whose use differs most between two lexicons.

    \b
    Example: lexbuild compare buy sell
    Example: lexbuild compare --with other.db
    Example: lexbuild compare --with other.db give
    """
    verbs = verbs or []
    if other is None and len(verbs) != 2:
        raise InputError(
            'Give two verbs, with a phrasal verb in quotes: lexbuild compare "give up" quit. '
            "Or give a second lexicon: lexbuild compare --with other.db"
        )
    result: VerbComparison | LexiconComparison
    with Lexicon(db) as lexicon:
        if other is None:
            result = compare_verbs(lexicon, *verbs, words=top or 6)
            names = result.first.lemma, result.second.lemma
        else:
            verbs = [" ".join(verbs)] if verbs else []
            names = (db.name, other.name) if db.name != other.name else (str(db), str(other))
            with _second(other) as second:
                if verbs:
                    result = compare_across(lexicon, second, verbs[0], words=top or 6)
                else:
                    result = compare_lexicons(lexicon, second, top=top or 20, min_count=min_count)
        for typed in verbs:
            say_other_reading(lexicon, typed)
    for caveat in result.caveats:
        say(caveat, "yellow")
    if isinstance(result, LexiconComparison) and not result.compared:
        say(f"No verb has {min_count} uses in both lexicons. Lower --min-count.", "yellow")
    if json:
        print_json(result)
    elif isinstance(result, VerbComparison):
        _sketches(result, *names)
    elif result.compared:
        _ranking(result, *names, min_count)


def _second(path: Path) -> Lexicon:
    if str(path) != ENGLISH and not path.exists():
        raise InputError(f"There is no lexicon at {path}. Give --with the path of one.")
    return Lexicon(path)


def _ranking(result: LexiconComparison, first: str, second: str, min_count: int) -> None:
    show(
        plain(first, _FIRST),
        " against ",
        plain(second, _SECOND),
        f": {counted(result.compared, 'verb')} with {min_count} uses or more in each",
    )
    show()
    rows = [
        (
            plain(shift.verb, "bold"),
            f"{shift.distance:.2f}",
            _pair(f"{shift.first_count:,}", f"{shift.second_count:,}"),
            Text("\n").join(map(_difference, shift.differences)),
        )
        for shift in result.verbs
    ]
    print_table(["verb", ">distance", ">uses", "what differs"], rows)


def _sketches(result: VerbComparison, first: str, second: str) -> None:
    show(
        "" if first == result.first.lemma else plain(f"{result.first.lemma}: ", "bold"),
        plain(first, f"bold {_FIRST}"),
        f" ({counted(result.first.count, 'use')}) against ",
        plain(second, f"bold {_SECOND}"),
        f" ({counted(result.second.count, 'use')}), distance {result.distance:.2f}",
    )
    if result.differences:
        heading("What differs")
        for difference in result.differences:
            show(_difference(difference))
    if result.patterns:
        heading("Patterns")
        rows = [
            (p.name, *_share(p.first_share, _FIRST), *_share(p.second_share, _SECOND))
            for p in result.patterns[:_PATTERNS]
        ]
        print_table(["", ">", plain(first).plain, ">", plain(second).plain], rows)
    for slot in result.slots:
        lists = (
            (plain(first, _FIRST), slot.first_words),
            (plain("both"), slot.shared_words),
            (plain(second, _SECOND), slot.second_words),
        )
        types = [
            Text.assemble(
                plain(f"{t.name} "), _pair(f"{t.first_share:.0%}", f"{t.second_share:.0%}")
            )
            for t in slot.types[:_TYPES]
        ]
        lines = [(name, Text(", ").join(map(_word, words))) for name, words in lists if words]
        show()
        counts = _pair(f"{slot.first_count:,}", f"{slot.second_count:,}")
        show(plain(slot.slot, "bold underline"), "  ", counts)
        if len(types) > 1:
            lines.insert(0, (plain("types", "dim"), Text(", ").join(types)))
        if lines:
            print_table(["", ""], lines)


def _pair(first: str, second: str) -> Text:
    return Text.assemble((first, _FIRST), ("/", "dim"), (second, _SECOND))


def _share(share: float, style: str) -> tuple[str, Text]:
    return f"{share:.0%}", plain(bar(share).plain if share else "", style)


def _word(word: Contrast) -> Text:
    return Text.assemble(plain(word.name), (f" {word.first_count}/{word.second_count}", "dim"))


def _difference(d: Difference) -> Text:
    name = d.value if d.aspect == "frame" else f"{d.aspect} {d.value}"
    shares = _pair(f"{d.first_share:.0%}", f"{d.second_share:.0%}")
    words = f" ({', '.join(d.words)})" if d.words else ""
    return Text.assemble(plain(name), " ", shares, plain(words, "dim"))
