"""A lexicon under construction, which replaces its target in one step or not at all."""

import hashlib
import os
import shutil
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from importlib import resources
from itertools import chain, islice
from pathlib import Path
from typing import Any

import filelock
import sqlite_utils

from lexbuild.errors import LexiconError
from lexbuild.tagging.cache import cache_home

_ROWS_AT_ONCE = 50
_ROWS_IN_MEMORY = 20_000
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
        self.connection = sqlite3.connect("")
        self.database = sqlite_utils.Database(self.connection, execute_plugins=False)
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
def drafting(target: Path) -> Iterator[Draft]:
    """Lock `target`, and replace it with the draft if the block ends without an error."""
    target = target.resolve()
    if not target.parent.is_dir():
        raise LexiconError(f"Cannot write {target}: its folder does not exist.")
    try:
        with _locked(target), closing((draft := Draft()).connection):
            yield draft
            draft.index()
            draft.connection.commit()
            _publish(draft, target)
    except (OSError, sqlite3.OperationalError) as error:
        cause = getattr(error, "strerror", None) or error
        if other := getattr(error, "filename", None):
            cause = f"{cause} ({other})"
        raise LexiconError(f"Cannot write {target}: {cause}. It is left as it was.") from error


@contextmanager
def _locked(target: Path) -> Iterator[None]:
    # The lock file outlives the lock, so it is kept out of the user's folder.
    folder = cache_home() / "locks"
    try:
        cache_home().mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise LexiconError(
            f"Cannot use the cache folder {cache_home()}: {error.strerror}. "
            "Set LEXBUILD_CACHE to a folder that you can write to."
        ) from error
    lock = filelock.FileLock(folder / hashlib.sha256(os.fsencode(target)).hexdigest()[:32])
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise LexiconError(
            f"Another lexbuild is writing {target}. Wait for it, or give another --db."
        ) from None
    try:
        _remove_copies(target)
        yield
    finally:
        _remove_copies(target)
        lock.release()


def _remove_copies(target: Path) -> None:
    """Remove what a write that failed or was killed while publishing has left."""
    for path in target.parent.iterdir():
        if path.name.startswith(f".{target.name}.lexbuild-"):
            path.unlink(missing_ok=True)


def _publish(draft: Draft, target: Path) -> None:
    copy = target.with_name(f".{target.name}.lexbuild-{os.getpid()}")
    with closing(sqlite3.connect(copy)) as connection:
        if target.exists():
            shutil.copymode(target, copy)
        connection.execute("PRAGMA journal_mode = OFF")
        draft.connection.backup(connection)
    copy.replace(target)
