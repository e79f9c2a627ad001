"""Print results to stdout and messages to stderr. Users' text never acts as markup or control."""

import io
import json
import re
import sys
from collections.abc import Iterable
from dataclasses import asdict, is_dataclass
from functools import cache
from typing import Any

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from lexbuild.cli.directions import as_sentence, isolated
from lexbuild.lexicon import Example

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MARK_STYLES = {"verb": "bold", "argument": "cyan", "adjunct": "dim cyan"}
# In a pipe, a line should be wrapped only if it is very long.
_PIPE_WIDTH = 160


@cache
def console(stderr: bool = False) -> Console:
    made = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not made.is_terminal and made.width == 80:
        made.width = _PIPE_WIDTH
    return made


def plain(text: object, style: str = "") -> Text:
    """Text with its control characters replaced, one for one."""
    return Text(_CONTROL.sub("\ufffd", str(text)), style)


def show(*parts: Text | str) -> None:
    """Print one line of results, leaving any wrapping to the terminal."""
    line = Text.assemble(*(plain(part) if isinstance(part, str) else part for part in parts))
    _print(console(), line)


def say(message: str, style: str = "") -> None:
    _print(console(stderr=True), plain(message, style))


def _print(to: Console, line: Text) -> None:
    """A pipe gets no characters that would hinder a search."""
    to.print(isolated(line) if to.is_terminal else line, soft_wrap=True)


def heading(title: str) -> None:
    show()
    show(plain(title, "bold underline"))


def print_json(value: object) -> None:
    """One line of ASCII JSON, which survives any terminal and any locale."""
    print(json.dumps(value, default=_jsonable))


def print_exactly(lines: Iterable[str]) -> None:
    if sys.stdout.isatty():
        lines = (plain(line).plain for line in lines)
    elif isinstance(sys.stdout, io.TextIOWrapper):
        # What is redirected has the same bytes as a file would, whatever the locale.
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    sys.stdout.writelines(lines)
    sys.stdout.flush()


def _jsonable(value: Any) -> Any:
    if is_dataclass(value) and not isinstance(value, type):
        return asdict(value)
    raise TypeError(f"{type(value).__name__} has no JSON form")


def print_table(columns: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    """A column whose name starts with ">" is aligned to the right."""
    made = [
        Column(name.lstrip(">"), justify="right" if name[:1] == ">" else "left", overflow="fold")
        for name in columns
    ]
    headed = any(column.header for column in made)
    table = Table(*made, box=None, pad_edge=False, header_style="dim", show_header=headed)
    for row in rows:
        table.add_row(*(cell if isinstance(cell, Text) else plain(cell) for cell in row))
    for line in console().render_lines(table, pad=False):
        text = Text.assemble(*((segment.text, segment.style or "") for segment in line))
        text.rstrip()
        show(text)


def bar(share: float, width: int = 12) -> Text:
    eighths = max(round(8 * width * share), 1)
    if console().options.ascii_only:
        return Text("#" * max(eighths // 8, 1))
    return Text("█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip(), "green")


def marked(example: Example) -> Text:
    text = plain(example.text)
    for mark in example.marks:
        text.stylize(_MARK_STYLES[mark.role], mark.start, mark.end)
    return as_sentence(text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"
