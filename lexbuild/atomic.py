"""Replace a file in one step or not at all, and never let more people read it than should."""

import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zlib import crc32


@contextmanager
def replacing(target: Path, *, made_from: Path | None = None) -> Iterator[Path]:
    """The path of a new file, which becomes `target` if the block ends without an error.

    It keeps the owner and mode of the file that it replaces, but for any access that `made_from`
    denies. Until then it lies in a folder that only its owner can enter.
    """
    target = target.resolve()
    with tempfile.TemporaryDirectory(prefix=_prefix(target), dir=target.parent) as folder:
        new = Path(folder, "new")
        yield new
        with new.open("r+b") as file:
            os.fsync(file.fileno())
        if target.exists():
            _inherit(new, target.stat())
        if made_from:
            _restrict(new, made_from.stat())
        new.replace(target)


def remove_leftovers(target: Path) -> None:
    """Remove what killed writes of `target` have left. None may be under way."""
    for folder in target.parent.glob(f"{_prefix(target)}*"):
        shutil.rmtree(folder, ignore_errors=True)


def _prefix(target: Path) -> str:
    # The name itself may be too long to add to.
    return f".lexbuild-{crc32(os.fsencode(target.name)):08x}-"


def _inherit(new: Path, old: os.stat_result) -> None:
    if sys.platform != "win32":
        # A member may give a file to a group, but only root may give it to another user.
        with suppress(OSError):
            os.chown(new, -1, old.st_gid)
            os.chown(new, old.st_uid, -1)
    new.chmod(stat.S_IMODE(old.st_mode))
    _restrict(new, old)


def _restrict(new: Path, model: os.stat_result) -> None:
    own, allowed = new.stat(), model.st_mode
    if own.st_gid != model.st_gid:
        # Anyone may or may not be in the model's group, so gets only what both kinds get.
        common = allowed & (allowed >> 3) & stat.S_IRWXO
        allowed = common << 3 | common
    new.chmod(stat.S_IMODE(own.st_mode) & (allowed | stat.S_IRWXU))
