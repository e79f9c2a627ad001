"""Print a check's findings as a linter does or as JSON, and sum them up."""

import json
import re
from collections import Counter
from dataclasses import replace

from rich.cells import cell_len

from lexbuild.check.report import Code, Counts, Finding, Report
from lexbuild.cli.output import counted, marked, plain, show
from lexbuild.corpus.passage import ERASED

_BEFORE, _AFTER = 45, 30
_SPACE = re.compile(r"\s+")


def print_report(file: str, report: Report) -> None:
    """One line of JSON, written a clause at a time, since a text may have a million."""
    head = {"file": file, **replace(report, clauses=()).as_dict()}
    del head["clauses"]
    print(json.dumps(head).removesuffix("}"), end=', "clauses": [')
    for index, clause in enumerate(report.clauses):
        print(", " if index else "", json.dumps(clause.as_dict()), sep="", end="")
    print("]}")


def show_finding(file: str, finding: Finding) -> None:
    show(
        plain(f"{file}:{finding.line}:{finding.column}: ", "bold"),
        plain(finding.code, "bold red"),
        f" {finding.message}",
    )
    before, after = _around(finding)
    word = _one_line(finding.word)
    show("    ", before, plain(word, "bold red"), after)
    show("    ", " " * cell_len(before), plain("^" * cell_len(word), "red"))
    show(plain("    corpus:  ", "dim"), finding.evidence)
    if finding.instead:
        show(plain("    instead: ", "dim"), finding.instead)
    if example := finding.example:
        source = plain(f"  ({example.file}:{example.line})", "dim")
        show(plain("    example: ", "dim"), marked(example), source)
    show()


def _around(finding: Finding) -> tuple[str, str]:
    """The words on either side, on one line that is short enough for the mark to stay below."""
    start, end = finding.start - finding.sentence_start, finding.end - finding.sentence_start
    before = _one_line(finding.sentence[:start])
    after = _one_line(finding.sentence[end:])
    if len(before) > _BEFORE:
        before = f"... {before[-_BEFORE:].partition(' ')[2]}"
    if len(after) > _AFTER:
        after = f"{after[:_AFTER].rpartition(' ')[0]} ..."
    return before, after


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
