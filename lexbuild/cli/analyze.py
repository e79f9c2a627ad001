"""The command that shows how a lexicon reads a text."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument

from lexbuild.cli import options as shared
from lexbuild.cli.directions import as_sentence
from lexbuild.cli.groups import grouped
from lexbuild.cli.output import plain, print_json, say, show

if TYPE_CHECKING:
    from lexbuild.lexicon.analysis import Analysis


@grouped
def analyze(
    path: Annotated[
        str, Argument(metavar="PATH", help="A file or folder, or - for standard input.")
    ],
    reading: shared.Reading,
    analysing: shared.Analysing,
    json: shared.Json = False,
) -> None:
    """Show how the lexicon reads each clause of a text.

    Example: echo "John bought a car on Monday." | lexbuild analyze -
    """
    from lexbuild.corpus.files import find_sources
    from lexbuild.corpus.pretagged import in_file
    from lexbuild.corpus.readers import Notices, read_passages

    options = reading.options()
    found = find_sources([path], options, distinct=False)
    for skipped in found.skipped:
        say(f"Skipped {skipped.name}: {skipped.reason}.", "dim")
    with analysing.open() as lexicon:
        notices = Notices(say)
        for source in found.sources:
            passages = read_passages(source, options, lexicon.build.language, notices)
            with in_file(source.name):
                for analysis in lexicon.analyze_all(passages):
                    if json:
                        print_json({"file": source.name, **analysis.as_dict()})
                    else:
                        _show(source.name, analysis)


def _show(file: str, analysis: "Analysis") -> None:
    previous = None
    for clause in analysis.clauses:
        if clause.sentence is not previous:
            previous = clause.sentence
            place = f"{file}:{analysis.position(previous, 0).line}: "
            show(plain(place, "dim"), as_sentence(plain(previous.text)))
        arguments = " ".join(f"{part.slot}={part.word}" for part in clause.arguments)
        adjuncts = " ".join(f"{part.slot}={part.word}" for part in clause.adjuncts)
        show(
            plain(f"    {clause.structure}", "bold"),
            plain(f"  sense {clause.sense}" if clause.sense else ""),
            plain(f" ({clause.sense_name})" if clause.sense_name else ""),
            plain(f"  {arguments}" if arguments else "", "cyan"),
            plain(f"  (adjuncts: {adjuncts})" if adjuncts else "", "dim"),
        )
