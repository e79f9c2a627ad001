"""The command that checks text against a lexicon."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from lexbuild.check.gate import TooLittleJudged, Wording, require_enough
from lexbuild.check.report import CONFIRM_MODEL, THRESHOLD, CheckOptions, Code, Counts
from lexbuild.cli import options as shared
from lexbuild.cli.findings import Output, summary
from lexbuild.cli.groups import grouped
from lexbuild.cli.output import counted, say
from lexbuild.errors import InputError

if TYPE_CHECKING:
    from lexbuild.check.silence import Baseline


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
class Rules:
    """What is a finding."""

    threshold: Threshold = THRESHOLD
    ignore: Ignore = None
    ignore_verb: IgnoreVerb = None
    allow: Annotated[
        list[str] | None, Option(metavar="PHRASE", help="Find no fault within this phrase.")
    ] = None
    confirm: Annotated[
        bool, Option(help="Have a language model confirm each fix too. It is downloaded once.")
    ] = False
    confirm_model: Annotated[
        str, Option(metavar="NAME_OR_DIR", help="That model, on the Hugging Face hub or here.")
    ] = CONFIRM_MODEL
    fallback: Annotated[
        bool, Option(help="Ask the built-in lexicon where yours has too little evidence.")
    ] = True

    def options(self) -> CheckOptions:
        return CheckOptions(
            threshold=self.threshold,
            ignore=self.ignore or (),
            ignore_verbs=self.ignore_verb or (),
            allow=self.allow or (),
            confirm=self.confirm and self.confirm_model,
            fallback=self.fallback,
        )


@dataclass(frozen=True)
class Strictness:
    """What fails."""

    max_rate: MaxRate = 0.0
    min_coverage: MinCoverage = None
    lenient: Annotated[
        bool, Option("--lenient", help="Pass even if little or nothing could be judged.")
    ] = False


@dataclass(frozen=True)
class Known:
    """What has been reviewed."""

    baseline: Annotated[
        Path | None, Option(metavar="FILE", help="Leave out what this file lists.")
    ] = None
    write_baseline: Annotated[
        bool, Option("--write-baseline", help="List in that file what is found now, and pass.")
    ] = False

    def open(self) -> "Baseline | None":
        from lexbuild.check.silence import Baseline

        if self.baseline is None and self.write_baseline:
            raise InputError("--write-baseline needs a file: give --baseline FILE too.")
        return Baseline(self.baseline, self.write_baseline) if self.baseline else None


@grouped
def check(
    paths: Paths,
    reading: shared.Reading,
    rules: Rules,
    strictness: Strictness,
    known: Known,
    analysing: shared.Analysing,
    output: Output,
) -> None:
    """Find verbs that are used in ways the lexicon's corpus never uses them.

    Exits with 0 for a pass, 1 for findings, and 2 for an error or too little judged. Settings come
    from [tool.lexbuild] in pyproject.toml.

    Example: echo "She arrived the parcel." | lexbuild check -
    """
    from lexbuild.corpus.files import EMPTY, find_sources
    from lexbuild.corpus.pretagged import in_file
    from lexbuild.corpus.readers import Notices, read_passages

    options, printer, baseline = reading.options(), output.printer(), known.open()
    found = find_sources(paths, options, distinct=False, with_readmes=True)
    if baseline and known.write_baseline:
        baseline.forget((source.path for source in found.sources), map(Path, paths))
    for skipped in found.skipped:
        if skipped.reason != EMPTY:
            say(f"Skipped {skipped.name}: {skipped.reason}.", "dim")
    blank = [skipped.name for skipped in found.skipped if skipped.reason == EMPTY]
    named = {None, *map(Path, paths)}
    total, codes, empty = Counts(), Counter[Code](), []
    with analysing.open() as lexicon:
        wording, notices = Wording(lexicon.language), Notices(say)
        for source in found.sources:
            has_text, before, chosen = False, total, rules.options()
            if baseline:
                is_known = baseline.add if known.write_baseline else baseline.take
                chosen["known"] = partial(is_known, source.path)
            passages = read_passages(source, options, lexicon.build.language, notices)
            with in_file(source.name):
                for report in lexicon.check_all(passages, **chosen):
                    total += report.counts
                    wording.add(report.text)
                    has_text |= bool(report.text.strip())
                    codes.update(finding.code for finding in report.findings)
                    printer.add(source, report)
            # One generator that wrote nothing must not hide behind the others.
            if not has_text and source.path in named:
                empty.append(source.name if source.path else "standard input")
            elif not has_text and total == before:
                blank.append(source.name)
    printer.finish()
    if baseline and known.write_baseline:
        baseline.write()
        say(f"Wrote {known.baseline}, with {counted(baseline.findings, 'finding')}.")
        return
    for name in sorted(blank):
        say(f"{name} is empty, and counts as a sentence that was not judged.", "yellow")
    total += Counts(sentences=len(blank))
    if total.sentences:
        say(summary(total, codes))
    if empty and not strictness.lenient:
        raise TooLittleJudged(f"There is no text to check in {', '.join(empty)}.")
    if not strictness.lenient:
        require_enough(total, wording, strictness.min_coverage)
    if total.rate > strictness.max_rate:
        raise Exit(1)
    if codes:
        say(f"Passed: up to {strictness.max_rate:.1%} may be flagged.")
