"""Findings as code hosts take them: SARIF 2.1.0, and GitHub's workflow commands."""

from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.parse import quote

from lexbuild.check.report import Code, Finding, Report


def github(file: str, finding: Finding) -> str:
    def escaped(text: str, also: str = "") -> str:
        return "".join(quote(c) if c in f"%{also}" or not c.isprintable() else c for c in text)

    place = f"file={escaped(file, ':,')},line={finding.line},col={finding.column}"
    return f"::error {place},title=lexbuild ({finding.code})::{escaped(_message(finding))}"


def sarif(reports: Iterable[tuple[str, Report]]) -> dict[str, Any]:
    """Each report comes with its file's name."""
    rules = [{"id": code} for code in Code]
    tool = {"name": "lexbuild", "version": metadata.version("lexbuild"), "rules": rules}
    results = [_result(file, r, finding) for file, r in reports for finding in r.findings]
    run = {"tool": {"driver": tool}, "columnKind": "unicodeCodePoints", "results": results}
    return {"version": "2.1.0", "runs": [run]}


def _result(file: str, report: Report, finding: Finding) -> dict[str, Any]:
    path, passage = Path(file), report.passage
    artifact = {"uri": path.as_uri() if path.is_absolute() else quote(path.as_posix())}

    def region(start: int, end: int) -> dict[str, int]:
        first, last = map(passage.raw_position, (start, end))
        keys = "startLine", "startColumn", "endLine", "endColumn"
        return dict(zip(keys, (first.line, first.column, last.line, last.column), strict=True))

    exact = passage.is_in_place
    where = region(finding.start, finding.end) if exact else {"startLine": finding.line}
    result: dict[str, Any] = {
        "ruleId": finding.code,
        "level": "error",
        "message": {"text": _message(finding)},
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": where}}],
    }
    if exact and (fix := finding.fix):
        edit = {"deletedRegion": region(fix.start, fix.end), "insertedContent": {"text": fix.text}}
        result["fixes"] = [
            {"artifactChanges": [{"artifactLocation": artifact, "replacements": [edit]}]}
        ]
    return result


def _message(finding: Finding) -> str:
    return f"{finding.message} ({finding.source}: {finding.evidence})"
