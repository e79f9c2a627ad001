"""A lexicon under construction, which replaces its target in one step or not at all."""

import hashlib
import os
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from importlib import resources
from itertools import chain, islice
from pathlib import Path
from typing import Any

import filelock

from lexbuild.atomic import remove_leftovers, replacing
from lexbuild.errors import LexiconError
from lexbuild.store.connection import require_sqlite
from lexbuild.tagging.cache import cache_home, unwritable

_ROWS_AT_ONCE = 50
_ROWS_IN_MEMORY = 20_000
_FULL = 1 << 16
"""Free bytes, under which a disk is full."""
_SCRATCH = """
    CREATE TEMP TABLE seen (digest INTEGER PRIMARY KEY);
    PRAGMA journal_mode = OFF;
    PRAGMA main.cache_size = -65536;
    PRAGMA temp.cache_size = -65536;
    PRAGMA threads = 2;
"""


def schema() -> str:
    return resources.files(__package__).joinpath("schema.sql").read_text(encoding="utf-8")


class Draft:
    """An unnamed SQLite file, which the system removes however the process ends."""

    def __init__(self) -> None:
        require_sqlite()
        self.connection = sqlite3.connect("")
        self.edited = False
        """Whether it holds changes made by hand, which a later build must not take for its own."""
        self._indexes: list[str] = []

    def create(self) -> None:
        """Make empty tables. Indexes wait for `index`, since building them afterwards is faster."""
        self.connection.executescript(schema())
        self.connection.executescript(_SCRATCH)
        named = "SELECT name, sql FROM sqlite_schema WHERE type = 'index' AND sql IS NOT NULL"
        for name, sql in self.connection.execute(named).fetchall():
            self._indexes.append(sql)
            self.connection.execute(f"DROP INDEX {name}")

    def index(self) -> None:
        while self._indexes:
            self.connection.execute(self._indexes.pop(0))

    def insert(self, table: str, **columns: Any) -> None:
        """Add rows, given as one list or NumPy array for each column."""
        # As Python objects, a large table's values would take ten times the memory.
        for start in range(0, max(map(len, columns.values())), _ROWS_IN_MEMORY):
            parts = (column[start : start + _ROWS_IN_MEMORY] for column in columns.values())
            lists = [part.tolist() if hasattr(part, "tolist") else part for part in parts]
            self.insert_rows(table, list(columns), zip(*lists, strict=True))

    def insert_rows(
        self, table: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]
    ) -> None:
        # Many rows to a statement run twice as fast as one.
        head = f"INSERT INTO {table} ({', '.join(columns)}) VALUES "
        row, waiting = f"({', '.join('?' * len(columns))})", iter(rows)
        while values := list(chain.from_iterable(islice(waiting, _ROWS_AT_ONCE))):
            self.connection.execute(head + ", ".join([row] * (len(values) // len(columns))), values)

    def first_sightings(self, digests: Iterable[int]) -> set[int]:
        """Those digests that no earlier call was given. They are kept on disk, not in memory."""
        values = f"[{','.join(map(str, digests))}]"
        query = "INSERT OR IGNORE INTO seen SELECT value FROM json_each(?) RETURNING digest"
        return {digest for (digest,) in self.connection.execute(query, [values])}


@contextmanager
def drafting(target: Path, *, made_from: Path | None = None) -> Iterator[Draft]:
    """Lock `target`, and replace it with the draft if the block ends without an error.

    It will be no more readable than `made_from`. The block keeps any scratch files beside
    `target`, which is the folder that is named if they cannot be written.
    """
    target = target.resolve()
    if not target.parent.is_dir():
        raise LexiconError(f"Cannot write {target}: its folder does not exist.")
    with _locked(target), closing((draft := Draft()).connection):
        with _naming_the_folder(target, database_in=_sqlite_folder()):
            remove_leftovers(target)
            yield draft
            draft.index()
            draft.connection.commit()
        with (
            _naming_the_folder(target, database_in=target.parent),
            replacing(target, made_from=made_from) as new,
        ):
            _copy(draft, new)


def changes(path: Path) -> int:
    """How often the file has been written to since lexbuild made it.

    SQLite counts transactions in the header, and a draft is copied to a new file in just one.
    """
    with path.open("rb") as file:
        return int.from_bytes(file.read(28)[24:]) - 1


def _copy(draft: Draft, new: Path) -> None:
    with closing(sqlite3.connect(new)) as connection:
        connection.execute("PRAGMA journal_mode = OFF")
        draft.connection.backup(connection)
        if draft.edited:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            connection.execute(f"PRAGMA user_version = {version}")  # A second transaction.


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
