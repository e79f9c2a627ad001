"""Write a file in one step, and never over something that would be missed."""

import filecmp
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from lexbuild.atomic import replacing
from lexbuild.errors import InputError
from lexbuild.lexicon import is_database


def refuse_database(target: Path) -> None:
    """No option lets an export destroy a database, a folder or a device."""
    if target.exists() and not target.is_file():
        raise InputError(f"{target} is not a regular file. Give -o the name of one.")
    if not target.resolve().parent.is_dir():
        raise InputError(f"Cannot write {target}: its folder does not exist.")
    if is_database(target):
        raise InputError(
            f"{target} is a lexicon or another database, and an export never replaces one. "
            "Give -o another name."
        )
    owner = Path(re.sub("-(?:wal|shm|journal)$", "", str(target.resolve())))
    if is_database(owner):
        raise InputError(f"{target} is part of the database {owner.name}. Give -o another name.")


def refuse_loss(target: Path) -> None:
    if target.exists() and target.stat().st_size:
        raise InputError(f"{target} exists. Give --replace to discard it, or -o another name.")


@contextmanager
def writing(target: Path, *, replace: bool, made_from: Path | None) -> Iterator[TextIO]:
    """A file that becomes `target` if the block ends without an error.

    An earlier export may have been annotated since, so only an identical one goes unasked.
    """
    refuse_database(target)
    try:
        with replacing(target, made_from=made_from) as new:
            with new.open("x", encoding="utf-8", newline="") as file:
                yield file
            refuse_database(target)
            if not (replace or (target.exists() and filecmp.cmp(new, target, shallow=False))):
                refuse_loss(target)
    except OSError as error:
        raise InputError(f"Cannot write {target}: {error.strerror}. Nothing is changed.") from error
