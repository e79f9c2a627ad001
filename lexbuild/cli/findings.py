"""Print a check's findings in one of several formats, and sum them up."""

import json
import re
import shlex
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from rich.cells import cell_len, chop_cells
from rich.text import Text
from typer import Option

from lexbuild.check.report import Code, Counts, Finding, Report
from lexbuild.cli.directions import as_sentence, has_right_to_left
from lexbuild.cli.options import Json
from lexbuild.cli.output import counted, marked, plain, print_exactly, print_json, say, show
from lexbuild.corpus.passage import ERASED
from lexbuild.errors import InputError

if TYPE_CHECKING:
    from lexbuild.corpus.files import Source

_BEFORE, _AFTER = 45, 30
_SPACE = re.compile(r"\s+")


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    SARIF = "sarif"
    GITHUB = "github"
    DIFF = "diff"


@dataclass(frozen=True)
class Output:
    output_format: Annotated[Format, Option(case_sensitive=False, help="How to print.")] = (
        Format.TEXT
    )
    json: Json = False
    diff: Annotated[bool, Option("--diff", help="Print the fixes as a patch.")] = False

    def printer(self) -> "Printer":
        if self.json and self.diff:
            raise InputError("Give --json or --diff, not both.")
        return Printer(
            Format.JSON if self.json else Format.DIFF if self.diff else self.output_format
        )


class Printer:
    """Prints each report as it comes, unless the format is of all findings together."""

    def __init__(self, format: Format) -> None:
        self._format = format
        self._kept: dict[Source, list[Report]] = defaultdict(list)

    def add(self, source: "Source", report: Report) -> None:
        from lexbuild.check.annotations import github

        if self._format is Format.JSON:
            _print_report(source.name, report)
        elif self._format is Format.TEXT:
            for finding in report.findings:
                _show_finding(source.name, finding)
        elif self._format is Format.GITHUB:
            for finding in report.findings:
                print(github(source, finding))
        elif report.findings:
            self._kept[source].append(report)

    def finish(self) -> None:
        from lexbuild.check.annotations import sarif

        kept = self._kept.items()
        if self._format is Format.SARIF:
            print_json(sarif((source, report) for source, some in kept for report in some))
        elif self._format is Format.DIFF:
            self._print_patch()

    def _print_patch(self) -> None:
        from lexbuild.check.patch import patch
        from lexbuild.check.paths import base_of

        mended = {
            source: reports
            for source, reports in self._kept.items()
            if any(finding.fix for report in reports for finding in report.findings)
        }
        base = base_of([source.path for source in mended if source.path] or [Path("-")])
        print_exactly([line for each in mended.items() for line in patch(*each, base)])
        if base != Path.cwd():
            say(f"Apply the patch in {base}: git -C {shlex.quote(str(base))} apply -p0", "yellow")


def _print_report(file: str, report: Report) -> None:
    """One line of JSON, written a clause at a time, since a text may have a million."""
    head = {"file": file, **replace(report, clauses=()).as_dict()}
    del head["clauses"]
    print(json.dumps(head).removesuffix("}"), end=', "clauses": [')
    for index, clause in enumerate(report.clauses):
        print(", " if index else "", json.dumps(clause.as_dict()), sep="", end="")
    print("]}")


def _show_finding(file: str, finding: Finding) -> None:
    show(
        plain(f"{file}:{finding.line}:{finding.column}: ", "bold"),
        plain(finding.code, "bold red"),
        f" {finding.message}",
    )
    start, end = finding.start - finding.sentence_start, finding.end - finding.sentence_start
    before, after = _around(finding.sentence, start, end)
    for line in pointed(before, _one_line(finding.word), after):
        show("    ", line)
    if fix := finding.fix:
        start, end = fix.start - finding.sentence_start, fix.end - finding.sentence_start
        before, after = _around(finding.sentence, start, end)
        show(plain("    fix:     ", "dim"), _sentence(before, plain(fix.text, "bold green"), after))
    show(plain(f"    {finding.source + ':':<9}", "dim"), finding.evidence)
    if finding.instead:
        show(plain("    instead: ", "dim"), finding.instead)
    if example := finding.example:
        source = plain(f"  ({example.file}:{example.line})", "dim")
        show(plain("    example: ", "dim"), marked(example), source)
    show()


def pointed(before: str, word: str, after: str) -> list[Text]:
    """Carets go under the word. Terminals differ on where right-to-left words stand."""
    if has_right_to_left(before + word):
        return [_sentence(before, plain(f"[{word}]", "bold red"), after)]
    indent, marked = plain(before).cell_len, plain(word, "bold red")
    carets = plain(" " * indent) + plain("^" * max(marked.cell_len, 1), "red")
    return [Text.assemble(plain(before), marked, plain(after)), carets]


def _sentence(before: str, word: Text, after: str) -> Text:
    return as_sentence(Text.assemble(plain(before), word, plain(after)))


def _around(sentence: str, start: int, end: int) -> tuple[str, str]:
    """The words on either side, on one line that is short enough for the mark to stay below."""
    before, after = _one_line(sentence[: max(start, 0)]), _one_line(sentence[end:])
    if cell_len(before) > _BEFORE:
        before = f"... {_start_of(before[::-1], _BEFORE)[::-1]}"
    if cell_len(after) > _AFTER:
        after = f"{_start_of(after, _AFTER)} ..."
    return before, after


def _start_of(text: str, cells: int) -> str:
    """In whole words, if spaces show where they end."""
    fitting = chop_cells(text[: 4 * cells], cells)[0]
    return fitting.rpartition(" ")[0] if " " in fitting else fitting


def _one_line(text: str) -> str:
    return _SPACE.sub(" ", text.replace(ERASED, ""))


def summary(counts: Counts, codes: Counter[Code]) -> str:
    judged = (
        f"Judged {counts.judged_clauses:,} of {counted(counts.clauses, 'clause')}, in "
        f"{counts.judged_sentences:,} of {counted(counts.sentences, 'sentence')} "
        f"({counts.coverage:.1%})."
    )
    if not codes:
        return f"{judged} No findings."
    kinds = ", ".join(f"{count:,} {code}" for code, count in codes.most_common())
    flagged = f"Flagged {counts.flagged_sentences:,} of those ({counts.rate:.1%})"
    return f"{judged}\n{flagged}: {kinds}."
