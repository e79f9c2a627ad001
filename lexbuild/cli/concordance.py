"""The command that shows the sentences behind a count."""

from typing import Annotated

from typer import Option

from lexbuild.cli import options as shared
from lexbuild.cli.output import marked, plain, print_json, say, show
from lexbuild.cli.query import VerbWords
from lexbuild.errors import InputError
from lexbuild.lexicon import Entry, Lexicon, Selection


def concordance(
    verb: VerbWords,
    structure: Annotated[
        int | None, Option(min=1, max=10**9, metavar="RANK", help="Of this structure only.")
    ] = None,
    sense: Annotated[
        int | None,
        Option(min=1, max=10**9, metavar="N", help="In this sense only, with its own ranks."),
    ] = None,
    expression: Annotated[
        str | None, Option(metavar="WORDS", help='Of this expression only: "take part in".')
    ] = None,
    pattern: Annotated[
        str | None, Option(metavar="SLOTS", help='Of this pattern only: "subj obj obl:from".')
    ] = None,
    slot: Annotated[str | None, Option(metavar="NAME", help="With this slot only.")] = None,
    word: Annotated[str | None, Option(metavar="LEMMA", help="With this word in --slot.")] = None,
    top: shared.Top = 20,
    db: shared.Db = shared.DEFAULT_DB,
    json: shared.Json = False,
) -> None:
    """Show the sentences behind a verb, a sense, a structure, an expression, a pattern or a slot.

    Example: lexbuild concordance buy --slot obj --word house
    """
    choices = structure, expression, pattern, slot
    if sum(choice is not None for choice in choices) > 1 or (word and not slot):
        raise InputError(
            "Give one of --structure, --expression, --pattern and --slot; --word goes with --slot."
        )
    with Lexicon(db) as lexicon:
        if not lexicon.build.has_evidence:
            what = "the built-in lexicon" if lexicon.is_built_in else "a copy for sharing"
            raise InputError(f"{db} is {what}, which has no sentences.")
        entry = lexicon.entry(" ".join(verb))
        rank = None if expression is None else entry.rank_of(expression)
        selection = Selection(
            structure, rank, pattern, slot=slot, word=word and word.lower(), sense=sense
        )
        if not (hits := entry.concordance(selection).hits(top)):
            _refuse_absent(entry, selection)
            say("No sentence matches.")
    for example in (hit.example for hit in hits):
        if json:
            print_json(example)
        else:
            show(plain(f"{example.file}:{example.line}:{example.column}: ", "dim"), marked(example))


def _refuse_absent(entry: Entry, selection: Selection) -> None:
    last = entry.structure_count
    if selection.sense is not None:
        last = len(entry.sense(selection.sense, 0).structures)
    if selection.structure is not None and selection.structure > last:
        valid = f"Its ranks are 1 to {last}." if last else "It has none."
        raise InputError(f"{entry.lemma!r} has no structure {selection.structure}. {valid}")
    if selection.pattern is not None:
        entry.require("pattern", selection.pattern, [p.slots for p in entry.patterns])
    if selection.slot is not None:
        entry.require("slot", selection.slot, list(entry.fillers.counts()))
