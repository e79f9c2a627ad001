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
from datasette.utils import tilde_decode
from datasette.utils.asgi import BadRequest

from lexbuild import Lexicon
from lexbuild.errors import LexiconError
from lexbuild.store.connection import claims_to_be_lexicon, connect

_T = TypeVar("_T")
_Handle = TypeVar("_Handle", sqlite3.Connection, Lexicon)

_pinned: ContextVar[dict["LexiconDatabase", "Edition"]] = ContextVar("pinned")
uncut: ContextVar[bool] = ContextVar("uncut", default=False)
"""Whether this request wants every row of its query, not only the first thousand."""
_examined: WeakSet[Any] = WeakSet()


class Pool(Generic[_Handle]):
    """Open handles, each lent to one thread at a time, and closed when the pool is dropped."""

    def __init__(self, size: int, open_one: Callable[[], _Handle]) -> None:
        self._free: LifoQueue[_Handle] = LifoQueue()
        for _ in range(size):
            handle = open_one()
            finalize(self, handle.close)
            self._free.put(handle)

    async def run(self, executor: Executor | None, job: Callable[[_Handle], _T]) -> _T:
        def borrow() -> _T:
            handle = self._free.get()
            try:
                return job(handle)
            finally:
                self._free.put(handle)

        return await asyncio.get_running_loop().run_in_executor(executor, borrow)


class Edition:
    """One version of the file. It stays readable after another has taken its name."""

    def __init__(self, database: "LexiconDatabase") -> None:
        path, datasette = Path(database.path), database.ds

        def for_datasette() -> sqlite3.Connection:
            connection = connect(path)
            datasette._prepare_connection(connection, database.name)
            return connection

        threads = max(datasette.setting("num_sql_threads"), 1)
        config = datasette.plugin_config("lexbuild", database=database.name) or {}
        tagger, model = config.get("tagger"), config.get("tagger_model")
        while True:
            self.stamp = _stamp(path)
            self.connections = Pool(threads, for_datasette)
            self.readers = Pool(threads, lambda: Lexicon(path))
            # One, so that the tagger is loaded once.
            self.checker = Pool(1, lambda: Lexicon(path, tagger=tagger, tagger_model=model))
            if self.stamp == _stamp(path):
                break


def _stamp(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


class LexiconDatabase(Database):  # type: ignore[misc]
    """What Datasette knows a lexicon as."""

    def __init__(self, plain: Database) -> None:
        super().__init__(plain.ds, plain.path, plain.is_mutable)
        self.name, self.route = plain.name, plain.route
        self._reopening = Lock()
        self._edition = Edition(self)
        # A long check must not take the threads that draw the other pages.
        self._checking = ThreadPoolExecutor(1)

    def connect(self, write: bool = False) -> sqlite3.Connection:
        """Read-only, whoever asks: a lexicon changes only by being built again."""
        return connect(Path(self.path))

    async def execute_fn(self, fn: Callable[[sqlite3.Connection], _T]) -> _T:
        return await (await self._pinned_edition()).connections.run(self.ds.executor, fn)

    async def execute(
        self, sql: str, params: Any = None, truncate: bool = False, *more: Any, **named: Any
    ) -> Any:
        if not (truncate and uncut.get()):
            return await super().execute(sql, params, truncate, *more, **named)
        try:
            return await super().execute(sql, params, False, *more, **named)
        except QueryInterrupted:
            raise BadRequest(
                "The query met Datasette's time limit, and no part of its answer is given as the "
                "whole. Narrow it, or use `lexbuild export`."
            ) from None

    async def read(self, job: Callable[[Lexicon], _T]) -> _T:
        return await (await self._pinned_edition()).readers.run(self.ds.executor, job)

    async def check(self, job: Callable[[Lexicon], _T]) -> _T:
        """As `read`, for a job that needs the tagger."""
        return await (await self._pinned_edition()).checker.run(self._checking, job)

    async def _pinned_edition(self) -> Edition:
        pinned = _pinned.get({})
        if self not in pinned:
            # While the file is missing or half copied, the last whole edition goes on answering.
            with suppress(OSError, LexiconError):
                if _stamp(Path(self.path)) != self._edition.stamp:
                    await asyncio.to_thread(self._reopen)
            pinned.setdefault(self, self._edition)
        return pinned[self]

    def _reopen(self) -> None:
        with self._reopening:
            if _stamp(Path(self.path)) != self._edition.stamp:
                self._edition = Edition(self)
                # What Datasette remembers of a file that was given as immutable.
                self.cached_hash = self.cached_size = self._cached_table_counts = None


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
            adopted = await asyncio.to_thread(_adopted, plain)
            _examined.add(plain)
            if adopted and datasette.databases.get(name) is plain:
                # Datasette never changes this mapping in place, since requests iterate over it.
                datasette.databases = datasette.databases | {name: adopted}


def _adopted(plain: Database) -> LexiconDatabase | None:
    try:
        return LexiconDatabase(plain) if claims_to_be_lexicon(Path(plain.path)) else None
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
    return next((db for db in lexicons(datasette) if db.route == tilde_decode(segment)), None)
