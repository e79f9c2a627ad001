"""The command that checks text against a lexicon."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from lexbuild.check.gate import TooLittleJudged, Wording, passes
from lexbuild.check.report import THRESHOLD, Code, Counts
from lexbuild.cli import options as shared
from lexbuild.cli.findings import print_report, show_finding, summary
from lexbuild.cli.groups import grouped
from lexbuild.cli.output import say
from lexbuild.errors import InputError


def _share(value: float | None) -> float | None:
    # A range on the option would let "nan" through, and every comparison with it is false.
    if value is not None and not 0 <= value <= 1:
        raise InputError(f"{value:g} is not a share from 0 to 1. For 3%, write 0.03.")
    return value


Paths = Annotated[
    list[str], Argument(metavar="PATH...", help="Files or folders, or - for standard input.")
]
Threshold = Annotated[
    float, Option(metavar="P", help="The confidence that a finding needs, from 0.5 to 1.")
]
Ignore = Annotated[
    list[str] | None, Option(metavar="CODE", help=f"Skip these tests: {', '.join(Code)}.")
]
IgnoreVerb = Annotated[list[str] | None, Option(metavar="VERB", help="Leave these verbs unjudged.")]
MaxRate = Annotated[
    float,
    Option(metavar="SHARE", callback=_share, help="Pass with this share of sentences flagged."),
]
MinCoverage = Annotated[
    float | None,
    Option(metavar="SHARE", callback=_share, help="The share of sentences that must be judged."),
]


@dataclass(frozen=True)
class Strictness:
    threshold: Threshold = THRESHOLD
    ignore: Ignore = None
    ignore_verb: IgnoreVerb = None
    max_rate: MaxRate = 0.0
    min_coverage: MinCoverage = None


@grouped
def check(
    paths: Paths,
    reading: shared.Reading,
    strictness: Strictness,
    analysing: shared.Analysing,
    json: shared.Json = False,
) -> None:
    """Find verbs that are used in ways the lexicon's corpus never uses them.

    Exits with 0 for a pass, 1 for findings, and 2 for an error or too little judged.

    Example: echo "She arrived the parcel." | lexbuild check -
    """
    from lexbuild.corpus.files import EMPTY, find_sources
    from lexbuild.corpus.pretagged import in_file
    from lexbuild.corpus.readers import Notices, read_passages

    options = reading.options()
    found = find_sources(paths, options, distinct=False)
    for skipped in found.skipped:
        if skipped.reason != EMPTY:
            say(f"Skipped {skipped.name}: {skipped.reason}.", "dim")
    blank = [skipped.name for skipped in found.skipped if skipped.reason == EMPTY]
    named = {None, *map(Path, paths)}
    total, codes, empty = Counts(), Counter[Code](), []
    with analysing.open() as lexicon:
        wording, notices = Wording(lexicon.build.language), Notices(say)
        for source in found.sources:
            has_text, before = False, total
            with in_file(source.name):
                for report in lexicon.check_all(
                    read_passages(source, options, lexicon.build.language, notices),
                    threshold=strictness.threshold,
                    ignore=strictness.ignore or (),
                    ignore_verbs=strictness.ignore_verb or (),
                ):
                    total += report.counts
                    wording.add(report.text)
                    has_text |= bool(report.text.strip())
                    codes.update(finding.code for finding in report.findings)
                    if json:
                        print_report(source.name, report)
                    else:
                        for finding in report.findings:
                            show_finding(source.name, finding)
            # One generator that wrote nothing must not hide behind the others.
            if not has_text and source.path in named:
                empty.append(source.name if source.path else "standard input")
            elif not has_text and total == before:
                blank.append(source.name)
    for name in sorted(blank):
        say(f"{name} is empty, and counts as a sentence that was not judged.", "yellow")
    total += Counts(sentences=len(blank))
    if total.sentences:
        say(summary(total, codes))
    if empty:
        raise TooLittleJudged(f"There is no text to check in {', '.join(empty)}.")
    if not passes(total, wording, strictness.max_rate, strictness.min_coverage):
        raise Exit(1)
    if codes:
        say(f"Passed: up to {strictness.max_rate:.1%} may be flagged.")
