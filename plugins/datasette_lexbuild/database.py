"""Answer each request from one edition of a lexicon, even while the file is being replaced.

Datasette opens a connection for each thread when it first needs one, so after a rebuild some
threads would read the old file and some the new. An edition opens all of its connections at once,
and a request keeps the edition that it first met.
"""

import asyncio
import sqlite3
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from queue import LifoQueue
from threading import Lock
from typing import Any, Generic, TypeVar
from weakref import WeakSet, finalize

from datasette.database import Database, QueryInterrupted
from datasette.plugins import pm
from datasette.utils import tilde_decode

from lexbuild import Lexicon
from lexbuild.errors import LexiconError
from lexbuild.lexicon import claims_to_be_lexicon

_T = TypeVar("_T")
_Handle = TypeVar("_Handle", sqlite3.Connection, Lexicon)

_pinned: ContextVar[dict["LexiconDatabase", "Edition"]] = ContextVar("pinned")
uncut: ContextVar[bool] = ContextVar("uncut", default=False)
"""Whether this request wants every row of its query, not only the first thousand."""
_examined: WeakSet[Any] = WeakSet()


class OverTime(Exception):
    """A query that was to give all its rows met the time limit."""


class Pool(Generic[_Handle]):
    """Open handles, each lent to one thread at a time, and closed when the pool is dropped."""

    def __init__(self, size: int, open_one: Callable[[], _Handle]) -> None:
        self._free: LifoQueue[_Handle] = LifoQueue()
        for _ in range(size):
            handle = open_one()
            finalize(self, handle.close)
            self._free.put(handle)

    async def run(self, executor: Executor, job: Callable[[_Handle], _T]) -> _T:
        def borrow() -> _T:
            handle = self._free.get()
            try:
                return job(handle)
            finally:
                self._free.put(handle)

        return await asyncio.get_running_loop().run_in_executor(executor, borrow)


class Edition:
    """One version of the file. It stays readable after another has taken its name."""

    def __init__(self, datasette: Any, name: str, path: Path) -> None:
        def for_datasette() -> sqlite3.Connection:
            connection = Lexicon(path).connection
            connection.row_factory = sqlite3.Row
            connection.text_factory = lambda text: text.decode(errors="replace")
            if kilobytes := datasette.setting("cache_size_kb"):
                connection.execute(f"PRAGMA cache_size = -{kilobytes}")
            pm.hook.prepare_connection(conn=connection, database=name, datasette=datasette)
            return connection

        threads = _threads(datasette)
        config = datasette.plugin_config("lexbuild", database=name) or {}
        tagger, model = config.get("tagger"), config.get("tagger_model")
        while True:
            self.stamp = _stamp(path)
            self.connections = Pool(threads, for_datasette)
            self.readers = Pool(threads, lambda: Lexicon(path))
            # One, so that the tagger is loaded once.
            self.checker = Pool(1, lambda: Lexicon(path, tagger=tagger, tagger_model=model))
            if self.stamp == _stamp(path):
                break


def _threads(datasette: Any) -> int:
    return max(int(datasette.setting("num_sql_threads")), 1)


def _stamp(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


class LexiconDatabase(Database):  # type: ignore[misc]
    """What Datasette knows a lexicon as."""

    def __init__(self, datasette: Any, name: str, path: str) -> None:
        # Always mutable, or Datasette would remember sizes and counts from before a rebuild.
        super().__init__(datasette, path, is_mutable=True)
        self.datasette, self._file = datasette, Path(path)
        self._reopening = Lock()
        self._edition = Edition(datasette, name, self._file)
        self._reading = ThreadPoolExecutor(_threads(datasette))
        # A long check must not take the threads that draw the other pages.
        self._checking = ThreadPoolExecutor(1)

    async def execute_fn(self, fn: Callable[[sqlite3.Connection], _T]) -> _T:
        return await (await self._pinned_edition()).connections.run(self._reading, fn)

    async def execute_write_fn(
        self, fn: Callable[[sqlite3.Connection], _T], block: bool = True
    ) -> _T:
        """Read-only, whoever asks: a lexicon changes only by being built again."""
        return await self.execute_fn(fn)

    async def execute(
        self, sql: str, params: Any = None, truncate: bool = False, *more: Any, **named: Any
    ) -> Any:
        if not (truncate and uncut.get()):
            return await super().execute(sql, params, truncate, *more, **named)
        try:
            return await super().execute(sql, params, False, *more, **named)
        except QueryInterrupted:
            raise OverTime(
                "The query met Datasette's time limit, and no part of its answer is given as the "
                "whole. Narrow it, or use `lexbuild export`."
            ) from None

    async def read(self, job: Callable[[Lexicon], _T]) -> _T:
        return await (await self._pinned_edition()).readers.run(self._reading, job)

    async def check(self, job: Callable[[Lexicon], _T]) -> _T:
        """As `read`, for a job that needs the tagger."""
        return await (await self._pinned_edition()).checker.run(self._checking, job)

    async def _pinned_edition(self) -> Edition:
        pinned = _pinned.get({})
        if self not in pinned:
            # While the file is missing or half copied, the last whole edition goes on answering.
            with suppress(OSError, LexiconError):
                if _stamp(self._file) != self._edition.stamp:
                    await asyncio.to_thread(self._reopen)
            pinned.setdefault(self, self._edition)
        return pinned[self]

    def _reopen(self) -> None:
        with self._reopening:
            if _stamp(self._file) != self._edition.stamp:
                self._edition = Edition(self.datasette, self.name, self._file)


@contextmanager
def one_edition() -> Iterator[None]:
    """Within this, every query of a lexicon goes to the same edition."""
    pinned: dict[LexiconDatabase, Edition] = {}
    token = _pinned.set(pinned)
    try:
        yield
    finally:
        _pinned.reset(token)
        # Callbacks keep copies of the context, which would keep an old file open.
        pinned.clear()


async def adopt_lexicons(datasette: Any) -> None:
    """Put a `LexiconDatabase` in the place of each new database that is a lexicon."""
    for name, plain in list(datasette.databases.items()):
        if type(plain) is Database and plain.path and plain not in _examined:
            adopted = await asyncio.to_thread(_adopted, datasette, name, plain.path)
            _examined.add(plain)
            if adopted and datasette.databases.get(name) is plain:
                _exchange(datasette, name, adopted)


def _exchange(datasette: Any, name: str, new: Database) -> None:
    """Datasette can only add at the end, and the first database is its default, so all move."""
    for each, database in list(datasette.databases.items()):
        route = _route(datasette, each)
        datasette.remove_database(each)
        datasette.add_database(new if each == name else database, each, route)


def _route(datasette: Any, name: str) -> str:
    return str(tilde_decode(datasette.urls.database(name).rpartition("/")[2]))


def _adopted(datasette: Any, name: str, path: str) -> LexiconDatabase | None:
    try:
        return LexiconDatabase(datasette, name, path) if claims_to_be_lexicon(Path(path)) else None
    except LexiconError as error:
        print(f"lexbuild: {error}", file=sys.stderr)
    except OSError:
        pass  # Datasette reports a file that it cannot read.
    return None


def lexicons(datasette: Any) -> list[LexiconDatabase]:
    return [found for found in datasette.databases.values() if isinstance(found, LexiconDatabase)]


def named(datasette: Any, name: str | None) -> LexiconDatabase | None:
    found = datasette.databases.get(name)
    return found if isinstance(found, LexiconDatabase) else None


def routed(datasette: Any, segment: str) -> LexiconDatabase | None:
    """The lexicon that the first segment of a path means."""
    route = tilde_decode(segment)
    return next((db for db in lexicons(datasette) if _route(datasette, db.name) == route), None)
