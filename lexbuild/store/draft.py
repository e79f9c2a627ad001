"""A lexicon under construction, which replaces its target in one step or not at all."""

import hashlib
import os
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import filelock

from lexbuild.atomic import remove_leftovers, replacing
from lexbuild.errors import LexiconError
from lexbuild.store import edits
from lexbuild.store.connection import Store, require_sqlite
from lexbuild.store.opening import ENGLISH, open_store
from lexbuild.store.replacement import refuse_foreign
from lexbuild.store.schema import descriptions, schema
from lexbuild.tagging.cache import cache_home, unwritable

_FULL = 1 << 16
"""Free bytes, under which a disk is full."""


class Draft(Store):
    """An unnamed SQLite file, which the system removes however the process ends."""

    def __init__(self, name: str = "") -> None:
        require_sqlite()
        connection = sqlite3.connect(name, check_same_thread=False)
        super().__init__(connection, Path("the new lexicon"))
        self.edited: frozenset[str] = frozenset()
        """The tables with changes made by hand, which a later build must not take for its own."""
        connection.execute("PRAGMA journal_mode = OFF")

    def create(self) -> None:
        """Make the empty tables."""
        self.connection.executescript(schema())

    def merge(self, packed: bytes) -> None:
        """Add a `Part`'s rows, without their passing through Python."""
        self.connection.commit()
        self.execute("ATTACH ':memory:' AS part")
        self.connection.deserialize(packed, name="part")
        for table in descriptions():
            if not table.is_view:
                self.execute(f"INSERT INTO main.{table.name} SELECT * FROM part.{table.name}")
        self.connection.commit()
        self.execute("DETACH part")

    def save(self, new: Path) -> None:
        """Write a new file, with its pages packed."""
        self.connection.commit()
        self.execute("VACUUM INTO CAST(? AS TEXT)", os.fsencode(new))


class Part(Draft):
    """Some of a draft's rows, which a worker makes in memory. It is only for writing."""

    def __init__(self) -> None:
        super().__init__(":memory:")
        self.create()

    def packed(self) -> bytes:
        """This closes it."""
        with closing(self.connection):
            self.connection.commit()
            return self.connection.serialize()


@contextmanager
def drafting(target: Path, *, made_from: Path | None = None) -> Iterator[Draft]:
    """Lock `target`, and replace it with the draft if the block ends without an error.

    It will be no more readable than `made_from`. The block keeps any scratch files beside
    `target`, which is the folder that is named if they cannot be written.
    """
    target = _writable(target)
    with _locked(target), closing((draft := Draft()).connection):
        with _naming_the_folder(target, database_in=_sqlite_folder()):
            remove_leftovers(target)
            yield draft
            edits.record(draft, draft.edited)
            draft.connection.commit()
        with (
            _naming_the_folder(target, database_in=target.parent),
            replacing(target, made_from=made_from) as new,
        ):
            draft.save(new)


@contextmanager
def amending(target: Path) -> Iterator[Store]:
    """As `drafting`, for a small change to a copy of `target`.

    The block keeps the digests of a verb's rows in step, by `edits.changing`.
    """
    target = _writable(target)
    with _locked(target), closing(open_store(target)) as old:
        refuse_foreign(target)
        written = edits.transactions(target)
        with _naming_the_folder(target, database_in=target.parent):
            remove_leftovers(target)
            with replacing(target) as new, closing(Draft(str(new))) as store:
                store.execute("PRAGMA synchronous = OFF")
                old.connection.backup(store.connection)
                store.execute("PRAGMA trusted_schema = OFF")
                if not edits.is_recorded(target):
                    edits.record(store, edits.edited(target))
                with edits.changing_tables(store, ("options", "corrections")):
                    yield store
                store.connection.commit()
                old.close()
                refuse_foreign(target)
                if edits.transactions(target) != written:
                    raise LexiconError(f"Another program has just changed {target}. Try again.")


def _writable(target: Path) -> Path:
    if str(target) == ENGLISH:
        raise LexiconError("The built-in lexicon cannot be changed. Give --db a file of your own.")
    target = target.resolve()
    if not target.parent.is_dir():
        raise LexiconError(f"Cannot write {target}: its folder does not exist.")
    return target


@contextmanager
def _locked(target: Path) -> Iterator[None]:
    # The lock file outlives the lock, so it is kept out of the user's folder.
    folder = cache_home() / "locks"
    lock = filelock.FileLock(folder / hashlib.sha256(os.fsencode(target)).hexdigest()[:32])
    try:
        cache_home().mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(exist_ok=True)
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise LexiconError(
            f"Another lexbuild is writing {target}. Wait for it, or give another --db."
        ) from None
    except OSError as error:
        raise unwritable(error) from error
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _naming_the_folder(target: Path, database_in: Path) -> Iterator[None]:
    """A failed write does not say where it was going, and a build writes in three places."""
    try:
        yield
    except OSError as error:
        if error.filename and not Path(error.filename).is_relative_to(target.parent):
            raise LexiconError(
                f"{error.filename}: {error.strerror}. {target} is left as it was."
            ) from error
        folder = _full_or_first(target.parent, cache_home())
        raise _unwritten(target, folder, error.strerror or "the disk is full") from error
    except sqlite3.OperationalError as error:
        if not error.sqlite_errorname.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANT")):
            raise LexiconError(f"Cannot write {target}: {error}. It is left as it was.") from error
        raise _unwritten(target, _full_or_first(database_in, _sqlite_folder()), error) from error


def _full_or_first(*folders: Path) -> Path:
    """The first is the usual cause, though the file that filled it may be gone by now."""
    return next((f for f in folders if shutil.disk_usage(f).free < _FULL), folders[0])


def _unwritten(target: Path, folder: Path, cause: object) -> LexiconError:
    if folder == target.parent:
        place, fix = f"the lexicon's folder {folder}", "choose another"
    elif folder == cache_home():
        place, fix = f"the cache folder {folder}", "set LEXBUILD_CACHE to another"
    else:
        place, fix = f"SQLite's temporary folder {folder}", "set SQLITE_TMPDIR to another"
    return LexiconError(
        f"Cannot write in {place}: {cause}. Put that right, or {fix}. "
        f"{target.name} is left as it was."
    )


def _sqlite_folder() -> Path:
    """Where SQLite keeps unnamed files, by its documented order of preference."""
    if sys.platform == "win32":
        return Path(tempfile.gettempdir())
    named = os.environ.get("SQLITE_TMPDIR"), os.environ.get("TMPDIR")
    usable = (
        Path(folder)
        for folder in (*named, "/var/tmp", "/usr/tmp", "/tmp")
        if folder and Path(folder).is_dir() and os.access(folder, os.W_OK | os.X_OK)
    )
    return next(usable, Path())
