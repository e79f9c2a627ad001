"""The commands by which a person corrects entries."""

import os
import shlex
import subprocess
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import lexbuild
from lexbuild.cli import options as shared
from lexbuild.cli.output import counted, print_json, say, show
from lexbuild.errors import InputError

if TYPE_CHECKING:
    from lexbuild.corrections.applying import Applied

Db = Annotated[Path, Option("--db", metavar="FILE", help="The lexicon.")]
_FOLDER = "The folder of corrections; by default the last one, or edits/ beside the lexicon."


def edit(
    verb: Annotated[list[str], Argument(metavar="VERB", help="A verb, such as: give up")],
    edits: Annotated[Path | None, Option(metavar="FOLDER", help=_FOLDER)] = None,
    db: Db = shared.DEFAULT_DB,
    editor: Annotated[
        bool, Option(help="Open $VISUAL or $EDITOR. Without it, the file is only written.")
    ] = True,
) -> None:
    """Write a verb's entry as a file of corrections, open it in your editor, and apply it.

    Example: lexbuild edit buy --no-editor
    """
    path = lexbuild.draft(" ".join(verb), db, edits)
    if not editor:
        show(f"Edit {path}, and then run: lexbuild apply {shlex.quote(str(path.parent))}")
        return
    on_windows = os.name == "nt"
    named = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ("vi", "notepad")[on_windows]
    command = f'{named} "{path}"' if on_windows else f"{named} {shlex.quote(str(path.absolute()))}"
    if subprocess.run(command, shell=True, check=False).returncode:
        raise InputError(f"The editor {named!r} failed, so {path} is not applied. Set EDITOR.")
    report(lexbuild.apply(path.parent, db, say))


def apply(
    folder: Annotated[Path | None, Argument(metavar="FOLDER", help=_FOLDER)] = None,
    db: Db = shared.DEFAULT_DB,
    json: shared.Json = False,
) -> None:
    """Make the lexicon's corrections those of a folder. It needs no corpus.

    Example: lexbuild apply edits/
    """
    applied = lexbuild.apply(folder, db, say)
    if json:
        print_json(applied)
    else:
        report(applied)


def report(applied: "Applied") -> None:
    """What a correction failed to do is said at once. The rest waits for `review`."""
    for note in applied.notes:
        if note.kind == "unmatched":
            say(str(note), "yellow")
    for did, verbs in (("Corrected", applied.corrected), ("Restored", applied.restored)):
        if verbs:
            show(f"{did} {', '.join(verbs) if len(verbs) < 10 else counted(len(verbs), 'verb')}.")
    if not (applied.corrected or applied.restored):
        show("No correction has changed.")
    if applied.notes:
        show(f"For {counted(len(applied.notes), 'thing')} to look at, run: lexbuild review")


def review(
    done: Annotated[
        list[str] | None,
        Option(metavar="VERB", help="First accept this verb's entry, and mark it as done."),
    ] = None,
    db: Db = shared.DEFAULT_DB,
    json: shared.Json = False,
) -> None:
    """List what needs a look in the corrected entries, as after a rebuild.

    Example: lexbuild review --done buy
    """
    paths = [lexbuild.draft(verb, db, done=True) for each in done or () for verb in each.split(",")]
    if paths:
        lexbuild.apply(paths[0].parent, db, say)
    notes = lexbuild.review(db)
    for note in notes:
        if json:
            print_json(note)
        else:
            show(str(note))
    if not (notes or json):
        show("Nothing needs a look.")
