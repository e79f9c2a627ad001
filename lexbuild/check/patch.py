"""Write a file's fixes as a patch."""

import os
import re
from collections.abc import Iterator, Sequence
from difflib import unified_diff
from itertools import accumulate
from pathlib import Path

from lexbuild.check.report import Report
from lexbuild.corpus.files import Source
from lexbuild.errors import InputError

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def patch(source: Source, reports: Sequence[Report], base: Path) -> Iterator[str]:
    """Its lines, to be applied in `base`. The file keeps its line ends, and is left as it is."""
    fixes = [(r, f.fix) for r in reports for f in r.findings if f.fix]
    if not fixes:
        return
    refusal = InputError(
        f"--diff patches files of text or Markdown in UTF-8, and {source.name} is not one. "
        "Each finding of --json has its fix."
    )
    try:
        if source.member or not (source.path and source.sha256):
            raise refusal
        old = source.path.read_bytes().decode()
    except UnicodeDecodeError:
        raise refusal from None
    starts = [0, *accumulate(map(len, _LINE.findall(old)))]
    starts[0] = int(old.startswith("\ufeff"))
    edits = []
    for report, fix in fixes:
        passage = report.passage
        if not passage.is_in_place:
            raise refusal
        places = map(passage.raw_position, (fix.start, fix.end))
        start, end = (starts[place.line - 1] + place.column - 1 for place in places)
        if old[start:end].split() != (passage.source or passage.raw)[fix.start : fix.end].split():
            raise refusal
        edits.append((start, end, fix.text))
    new, limit = old, len(old)
    for start, end, text in sorted(edits, reverse=True):
        if end <= limit:
            new, limit = new[:start] + text + new[end:], start
    name = _quoted(source.path.resolve().relative_to(base))
    for line in unified_diff(_lines(old), _lines(new), name, name):
        yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"


def _quoted(path: Path) -> str:
    """As Git writes a name: with any byte that could be misread in octal, between quotes."""
    name = path.as_posix()
    if re.fullmatch(r"[\w./+,@=-]+", name):
        return name
    escaped = re.sub(rb'[^ -~]|["\\]', lambda byte: b"\\%03o" % byte[0][0], os.fsencode(name))
    return f'"{escaped.decode()}"'


def _lines(text: str) -> list[str]:
    """As `patch` counts them."""
    return re.findall(r"[^\n]*\n|[^\n]+", text)
