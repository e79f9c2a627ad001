"""The command that looks up a verb."""

from typing import Annotated

from typer import Argument, Option

from lexbuild.cli import options as shared
from lexbuild.cli.entry import print_details, print_entry
from lexbuild.cli.groups import grouped
from lexbuild.cli.output import counted, print_json, say
from lexbuild.lexicon import EntryTree, Match
from lexbuild.library import Lexicon

VerbWords = Annotated[
    list[str], Argument(metavar="VERB", help="In any inflection: buy, Bought, gave up.")
]


@grouped
def query(
    verb: VerbWords,
    corpus: shared.Corpus,
    top: shared.Top = 10,
    details: Annotated[
        bool, Option("--details", help="Add patterns, logDice, the class's reasons and more.")
    ] = False,
    redundant: Annotated[
        bool, Option("--redundant", help="After the rest, list marginal structures.")
    ] = False,
    examples: Annotated[
        int | None,
        Option(
            metavar="N", min=0, help="Sentences for each structure; by default 1, or 3 in JSON."
        ),
    ] = None,
    dispersion: Annotated[
        bool, Option("--dispersion", help="Add how evenly each is spread over the documents.")
    ] = False,
    definitions: Annotated[
        bool, Option("--definitions", help="Define the senses, from a WordNet that you install.")
    ] = False,
    json: shared.Json = False,
) -> None:
    """Show a verb's entry: its senses, structures, expressions, phrasal verbs and class.

    Example: lexbuild query buy --top 10
    """
    with corpus.open() as lexicon:
        matches = lexicon.look_up(typed := " ".join(verb))
        if json:  # A program names lemmas, however rare.
            exact = [Match(v, v.count) for v in lexicon.matches(typed) if v.lemma == typed.lower()]
            matches = exact + [match for match in matches if match not in exact]
        match = matches[0]
        examples = (3 if json else 1) if examples is None else examples
        entry, whole = lexicon[match.verb.lemma], not (match.slot or match.expression)
        if whole:
            tree = entry.tree(top, examples, redundant, definitions)
        else:
            tree = EntryTree(
                entry, [], entry.showing(match.slot, match.expression, top, examples), []
            )
        _explain(typed, matches)
        if whole and not tree.structures and not lexicon.where:
            needed = counted(int(lexicon.options["min_support"][0]), "sentence")
            say(f"No structure of {entry.lemma} has {needed}. More text would help.", "yellow")
        if json:
            print_json(tree.as_dict())
        else:
            print_entry(tree, dispersion)
            if details:
                print_details(tree)


def _explain(typed: str, matches: list[Match]) -> None:
    match = matches[0]
    if part := match.slot or match.expression:
        say(f"This is {match.verb.lemma}, only with {part!r}.", "dim")
    for other in [each for each in matches if each.verb != match.verb][:1]:
        lemma = other.verb.lemma
        if lemma == typed.lower():
            uses = counted(other.count, "use")
            say(f'{lemma} is also a verb, with {uses}: lexbuild query "to {lemma}"', "dim")
        elif part := other.slot or other.expression:
            say(f"{typed!r} is also {lemma} with {part!r}.", "dim")
        else:
            say(f"{typed!r} is also a form of {lemma}.", "dim")


def say_other_reading(lexicon: Lexicon, typed: str) -> None:
    """Whoever typed "found" may have meant *find*."""
    for other in [v for v in lexicon.matches(typed)[1:] if not lexicon[v.lemma].doubtful][:1]:
        say(f"{typed!r} is also a form of {other.lemma}.", "dim")
