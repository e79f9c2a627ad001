"""Print docs/cli.md from the commands' own help: python -m scripts.cli_reference > docs/cli.md"""

from collections.abc import Iterator
from enum import StrEnum
from inspect import cleandoc
from typing import Any

from typer.main import get_command

from lexbuild.cli import app

INTRODUCTION = """\
# Commands

Results go to stdout; progress and messages go to stderr. `python -m lexbuild` is the same as
`lexbuild`. The exit status is 0 for success, 1 for findings or an unknown verb, 2 for any error,
and 141 for a broken pipe. `NO_COLOR` turns colour off, and `LEXBUILD_CACHE` moves the
[tagging cache](taggers.md#large-corpora).

These options mean the same wherever they are listed below.

| Option | Meaning |
|---|---|
"""
SHARED = ("--db", "--json", "--lines", "--field", "--encoding", "--tagger-model", "--where")


def row(parameter: Any) -> str:
    name = parameter.opts[0]
    choices = "\\|".join(type(parameter.default)) if isinstance(parameter.default, StrEnum) else ""
    if not name.startswith("-"):
        name = (parameter.metavar or name.upper()).replace("|", "\\|")
    elif not parameter.is_flag:
        name = f"{', '.join(parameter.opts)} {parameter.metavar or choices or 'VALUE'}"
    elif parameter.default is True:
        name = f"{name}, {parameter.secondary_opts[0]}"
    default = getattr(parameter.default, "value", parameter.default)
    usual = "" if default in (None, False, "", (), []) else f" Default: `{default}`."
    return f"| `{name}` | {parameter.help or ''}{usual} |\n"


def commands(group: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{name} ")
        else:
            yield f"{path}{name}", command


def reference() -> str:
    shared: dict[str, str] = {}
    sections = []
    for name, command in commands(get_command(app)):
        summary, *examples = cleandoc(command.help.replace("\b", "")).split("Example: ")
        summary, example = summary.strip(), "".join(examples)
        params = sorted(command.params, key=lambda p: p.opts[0].startswith("-"))
        own = "".join(row(p) for p in params if p.opts[0] not in SHARED)
        common = {p.opts[0]: row(p) for p in command.params if p.opts[0] in SHARED}
        shared |= common
        parts = [f"## {name}\n", f"{summary}\n"]
        parts += [f"```sh\n{example}\n```\n"] if example else []
        parts += [f"| Option | Meaning |\n|---|---|\n{own}"] if own else []
        parts += [f"Also: {', '.join(f'`{option}`' for option in common)}.\n"] if common else []
        sections.append("\n".join(parts))
    return "\n".join([INTRODUCTION + "".join(shared.values()), *sections])


if __name__ == "__main__":
    print(reference(), end="")
