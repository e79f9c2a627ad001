"""Keep one version of a lexicon readable, even while the file is being replaced.

Datasette opens a connection for each thread when it first needs one, so after a rebuild some
threads would read the old file and some the new. An edition opens all of its connections at once.
"""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from queue import LifoQueue
from typing import Any, Generic, NamedTuple, TypeVar
from weakref import finalize

from datasette.plugins import pm

from lexbuild import Lexicon
from lexbuild.errors import LexiconError
from lexbuild.lexicon import SAVED_FUNCTIONS

_T = TypeVar("_T")
_Handle = TypeVar("_Handle", sqlite3.Connection, Lexicon)

_SUBCORPORA_KEPT = 6


class Unavailable(Exception):
    """The file is missing or incomplete, and no earlier version can answer."""


class Stamp(NamedTuple):
    inode: int
    size: int
    time: int

    @classmethod
    def of(cls, path: Path) -> "Stamp":
        status = path.stat()
        return cls(status.st_ino, status.st_size, status.st_mtime_ns)


class Pool(Generic[_Handle]):
    """Open handles, each lent to one thread at a time, and closed when the pool is dropped."""

    def __init__(self, size: int, open_one: Callable[[], _Handle]) -> None:
        self._free: LifoQueue[_Handle] = LifoQueue()
        for _ in range(size):
            handle = open_one()
            finalize(self, handle.close)
            self._free.put(handle)

    def run(self, job: Callable[[_Handle], _T]) -> _T:
        handle = self._free.get()
        try:
            return job(handle)
        finally:
            self._free.put(handle)


class Edition:
    """One version of the file. It stays readable after another has taken its name."""

    def __init__(self, datasette: Any, name: str, path: Path) -> None:
        config = datasette.plugin_config("lexbuild", database=name) or {}
        tagger, model = config.get("tagger"), config.get("tagger_model")
        size, self._path = threads(datasette), path
        self._connect = partial(_for_datasette, datasette, name, path)
        while True:
            self.stamp = Stamp.of(path)
            self.connections = Pool(size, self._connect)
            self.readers = Pool(size, lambda: Lexicon(path))
            # One, so that the tagger is loaded once.
            self.checker = Pool(1, lambda: Lexicon(path, tagger=tagger, tagger_model=model))
            if self.stamp == Stamp.of(path):
                break
        self.subcorpus = lru_cache(_SUBCORPORA_KEPT)(partial(_subcorpus, path, self.stamp))

    def another_connection(self) -> sqlite3.Connection:
        return _of_edition(self._path, self.stamp, self._connect)

    def another_lexicon(self, where: tuple[str, ...]) -> Lexicon:
        return _of_edition(self._path, self.stamp, lambda: Lexicon(self._path, where=where))

    def require_intact(self) -> None:
        """What was read from a file that has since been written over in place may be anything."""
        with suppress(OSError):
            stamp = Stamp.of(self._path)
            if stamp.inode == self.stamp.inode and stamp != self.stamp:
                raise Unavailable


def threads(datasette: Any) -> int:
    return max(int(datasette.setting("num_sql_threads")), 1)


def _for_datasette(datasette: Any, name: str, path: Path) -> sqlite3.Connection:
    connection = Lexicon(path).connection
    connection.row_factory = sqlite3.Row
    connection.text_factory = lambda text: text.decode(errors="replace")
    if kilobytes := datasette.setting("cache_size_kb"):
        connection.execute(f"PRAGMA cache_size = -{kilobytes}")
    for function, compute in SAVED_FUNCTIONS.items():
        connection.create_function(function, 1, compute, deterministic=True)
    pm.hook.prepare_connection(conn=connection, database=name, datasette=datasette)
    return connection


def _subcorpus(path: Path, stamp: Stamp, where: tuple[str, ...]) -> Pool[Lexicon]:
    return Pool(1, lambda: _of_edition(path, stamp, lambda: Lexicon(path, where=where)))


def _of_edition(path: Path, stamp: Stamp, open_one: Callable[[], _Handle]) -> _Handle:
    """A further handle, which only the edition's own file can give."""
    with suppress(OSError, LexiconError):
        opened = open_one()
        if Stamp.of(path) == stamp:
            return opened
        opened.close()
    raise Unavailable
