"""The command that starts from a construction."""

from typing import Annotated

from typer import Argument

from lexbuild.cli import options as shared
from lexbuild.cli.groups import grouped
from lexbuild.cli.output import marked, plain, print_json, print_table, say


@grouped
def search(
    query: Annotated[
        list[str],
        Argument(metavar="QUERY", help='Such as "obj obl:into=GERUND" or "ccomp not obj".'),
    ],
    corpus: shared.Corpus,
    top: shared.Top = 20,
    json: shared.Json = False,
) -> None:
    """List the verbs of a construction, the most strongly attracted first.

    A term is a slot, SLOT=word, SLOT=TYPE, not SLOT, voice=passive or class=NAME.

    Example: lexbuild search "iobj obj voice=active"
    """
    from lexbuild.search import Query, rank

    with corpus.open() as lexicon:
        asked = Query(lexicon, " ".join(query))
        found = rank(asked, top)
        if "verbs" in lexicon.options:
            say("The lexicon was built with --verbs, so only those are compared.", "yellow")
    for note in asked.notes:
        say(note, "yellow")
    if not found:
        say("No clause matches.")
    elif json:
        for attraction in found:
            print_json(attraction)
    else:
        rows = [
            (
                plain(a.verb, "bold"),
                *(f"{a.count:,}", f"{a.share:.1%}", f"{a.association:,.1f}"),
                marked(a.example) if a.example else "",
            )
            for a in found
        ]
        example = "example" if found[0].example else ""
        print_table(["verb", ">count", ">share", ">strength", example], rows)
