"""The command that judges a batch of texts as a whole."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from lexbuild.check.report import FALSE_DISCOVERIES
from lexbuild.cli import options as shared
from lexbuild.cli.check import Known, Paths
from lexbuild.cli.groups import grouped
from lexbuild.cli.output import counted, plain, print_json, say, show
from lexbuild.corpus.options import ReadOptions
from lexbuild.corpus.passage import Document, Passage

if TYPE_CHECKING:
    from lexbuild.check.drift import Difference, Drift

_TIMES_THE_BATCH = 3
"""With less trusted text than so many batches, a rare change cannot be told from chance."""


@grouped
def drift(
    paths: Paths,
    reading: shared.Reading,
    known: Known,
    analysing: shared.Analysing,
    false_discoveries: Annotated[
        float, Option(metavar="SHARE", help="The share of the lines that may be due to chance.")
    ] = FALSE_DISCOVERIES,
    json: shared.Json = False,
) -> None:
    """List what a batch does far more or less often than the lexicon's corpus.

    It compares verbs, patterns, prepositions, voice and the types in each slot. Exits with 0 if
    nothing differs, 1 if anything does, and 2 for an error or a batch with no verb.

    Example: lexbuild drift corpus/
    """
    from lexbuild.check.drift import find_drift

    baseline = known.open()
    with analysing.open() as lexicon:
        if lexicon.is_built_in:
            say(
                "Any text of one genre differs from the built-in lexicon. To catch a generator's "
                "faults, give --db a lexicon of its own trusted output.",
                "yellow",
            )
        texts = _texts(paths, reading.options(), lexicon.build.language)
        if baseline is None:
            found = find_drift(lexicon, texts, false_discoveries)
        else:
            accepted = baseline.accept if known.write_baseline else baseline.has_accepted
            found = find_drift(lexicon, texts, false_discoveries, accepted)
    if baseline and known.write_baseline:
        baseline.write()
        say(f"Wrote {known.baseline}, with {counted(baseline.differences, 'difference')}.")
        return
    if json:
        for difference in found.differences:
            print_json(difference)
    else:
        _show(found)
    _sum_up(found)
    if found.differences:
        raise Exit(1)


def _texts(paths: list[str], options: ReadOptions, language: str) -> Iterator[tuple[str, Passage]]:
    from lexbuild.corpus.files import find_sources
    from lexbuild.corpus.readers import Notices, read_passages

    found, notices = find_sources(paths, options, distinct=False), Notices(say)
    for skipped in found.skipped:
        say(f"Skipped {skipped.name}: {skipped.reason}.", "dim")
    for source in found.sources:
        for passage in read_passages(source, options, language, notices):
            own = replace(passage, document=Document(passage.line)) if options.lines else passage
            yield source.name, own


def _show(found: "Drift") -> None:
    """One change of wording often shows in several habits of a verb, so they stand together."""
    by_verb: dict[str, list[Difference]] = defaultdict(list)
    for difference in found.differences:
        by_verb[difference.verb].append(difference)
    for verb, differences in by_verb.items():
        show(plain(verb, "bold"))
        for each in differences:
            way, style = ("more", "bold red") if each.is_overused else ("less", "bold blue")
            what = f"{each.kind} {each.use}" if each.use else "the verb"
            counts = f": {counted(each.count, 'time')}, where {each.expected:,.1f} were expected"
            show("  ", plain(way, style), f"  {what}{counts}")
            place = f"{each.file}:{each.line}" if each.file else "trusted text"
            if each.example:
                show(plain(f"        {place}: ", "dim"), each.example)
        show()


def _sum_up(found: "Drift") -> None:
    outcome = counted(len(found.differences), "difference") if found.differences else "No drift"
    say(
        f"Compared {found.tested:,} habits of {counted(found.clauses, 'clause')}, in "
        f"{counted(found.words, 'word')}, with {found.trusted_words:,} trusted words. {outcome}."
    )
    if found.trusted_words < _TIMES_THE_BATCH * found.words:
        say("With several times as much trusted text, rarer changes would show.", "dim")
