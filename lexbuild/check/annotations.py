"""Findings as code hosts take them: SARIF 2.1.0, and GitHub's workflow commands."""

import os
import re
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.parse import quote

from lexbuild.check.paths import from_root
from lexbuild.check.report import Code, Finding, Report
from lexbuild.corpus.files import Source

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_RULES = {
    Code.UNATTESTED_PATTERN: (
        "A verb has an object or a complement that it does not take",
        "The corpus hardly ever has this verb with such a frame, as in 'She enjoys to swim'.",
    ),
    Code.MISSING_ARGUMENT: (
        "A verb or its preposition lacks an object",
        "The corpus nearly always fills this slot, which is empty, as in 'It rose by in May'.",
    ),
    Code.WRONG_PREPOSITION: (
        "A preposition does not suit its verb or its noun",
        "The corpus has another preposition here, or none, as in 'It depends of the weather'.",
    ),
    Code.IMPOSSIBLE_PASSIVE: (
        "A verb is passive that cannot be",
        "The corpus hardly ever has this verb in such a passive, as in 'It was happened'.",
    ),
    Code.WRONG_TYPE: (
        "A subject or an object is of a type that its verb shuns",
        "The corpus has nothing of this type in the slot, as in 'She ate the idea'.",
    ),
    Code.SWAPPED_SLOTS: (
        "A subject and an object have changed places",
        "Each would suit the other's slot far better, as in 'The plan approved the board'.",
    ),
    Code.LEAKED_PLACEHOLDER: (
        "A slot holds a placeholder in the place of a value",
        "A template or a program left its mark in the text, as in 'They will face {opponent}'.",
    ),
}
_HELP = (
    "Reword the clause as the finding's evidence suggests. If it is right, list it in a baseline, "
    "allow its phrase under [tool.lexbuild], or put <!-- lexbuild: ignore --> before its paragraph."
)


def github(source: Source, finding: Finding) -> str:
    def escaped(text: str, also: str = "") -> str:
        """GitHub decodes only line breaks, the percent sign and, in a property, `:` and `,`."""
        return re.sub(rf"[\x00-\x1f\x7f-\x9f%{also}]", lambda c: quote(c[0]), text)

    place = (
        f"file={escaped(_path(source).as_posix(), ':,')},line={finding.line},col={finding.column}"
    )
    return f"::error {place},title=lexbuild ({finding.code})::{escaped(_message(finding))}"


def sarif(reports: Iterable[tuple[Source, Report]]) -> dict[str, Any]:
    rules = [
        {
            "id": code,
            "shortDescription": {"text": short},
            "fullDescription": {"text": full},
            "help": {"text": f"{full} {_HELP}"},
        }
        for code, (short, full) in _RULES.items()
    ]
    tool = {"name": "lexbuild", "version": metadata.version("lexbuild"), "rules": rules}
    results = [_result(_path(source), r, found) for source, r in reports for found in r.findings]
    run = {"tool": {"driver": tool}, "columnKind": "unicodeCodePoints", "results": results}
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _path(source: Source) -> Path:
    return from_root(source.path) if source.path else Path(source.name)


def _result(path: Path, report: Report, finding: Finding) -> dict[str, Any]:
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
    artifact, passage = {"uri": uri}, report.passage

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
