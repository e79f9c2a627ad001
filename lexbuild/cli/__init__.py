"""The command line: thin Typer commands over the library.

A command imports what is slow to load inside its function, so that the others start quickly.
"""

import io
import os
import sys
import traceback
from pathlib import Path
from typing import Annotated

import typer

from lexbuild.cli import (
    analyze,
    check,
    classify,
    compare,
    concordance,
    corrections,
    drift,
    evaluate,
    export,
    induce,
    info,
    query,
    search,
    serve,
)
from lexbuild.cli.output import say
from lexbuild.cli.settings import settings
from lexbuild.errors import InputError, LexbuildError, UnknownVerb

_BROKEN_PIPE = 141
"""What a shell reports for a program that SIGPIPE ends."""

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for command in (
    induce.induce,
    query.query,
    search.search,
    concordance.concordance,
    analyze.analyze,
    check.check,
    drift.drift,
    corrections.edit,
    corrections.apply,
    corrections.review,
    classify.classify,
    compare.compare,
    export.export,
    serve.serve,
    info.info,
    info.taggers,
    info.clear_cache,
):
    app.command()(command)
app.add_typer(evaluate.app, name="evaluate")


def _version(wanted: bool) -> None:
    if wanted:
        from importlib import metadata

        print(f"lexbuild {metadata.version('lexbuild')}")
        raise typer.Exit


@app.callback()
def _lexbuild(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Turn raw text into a verb lexicon, query it, and check text against it."""
    if context.invoked_subcommand in ("check", "drift"):  # Each takes the settings that it has.
        context.default_map = {context.invoked_subcommand: settings(Path.cwd())}


def main() -> None:
    """Exit with 0, 1 for findings or an unknown verb, 2 for an error, 141 for a broken pipe."""
    try:
        _run()
    except (BrokenPipeError, SystemExit) as ending:
        # Typer and Rich each catch a broken pipe and exit with 1, which would mean findings.
        if not any(isinstance(cause, BrokenPipeError) for cause in (ending, ending.__context__)):
            raise
        # Python flushes both streams once more as it exits, and would complain.
        for descriptor in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
        sys.exit(_BROKEN_PIPE)


def _run() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if sys.stdout is None:
            raise InputError("Standard output is closed. To discard it, send it to /dev/null.")
        try:
            app(prog_name="lexbuild")
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        raise
    except LexbuildError as error:
        say(str(error), "red")
        sys.exit(1 if isinstance(error, UnknownVerb) else 2)
    except OSError as error:
        say(f"{error.filename or 'lexbuild'}: {error.strerror or error}.", "red")
        sys.exit(2)
    except Exception:
        # Python's own status for a bug is 1, which a pipeline would take for findings.
        traceback.print_exc()
        sys.exit(2)
