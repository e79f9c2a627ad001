"""What Datasette knows a lexicon as. A request keeps the edition that it first met."""

import asyncio
import sqlite3
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing, contextmanager
from contextvars import ContextVar
from functools import cached_property
from pathlib import Path
from threading import Lock
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakSet

from datasette.database import Database, QueryInterrupted, Results
from datasette.utils import tilde_decode

from datasette_lexbuild import downloads
from datasette_lexbuild.editions import Edition, Stamp, Unavailable, threads
from lexbuild import Lexicon
from lexbuild.errors import LexiconError
from lexbuild.lexicon import claims_to_be_lexicon

if TYPE_CHECKING:
    from lexbuild.corrections.editor import Editor

_T = TypeVar("_T")

# What stands for a row where a foreign key points at it. Datasette finds `name` by itself.
# A sentence has none, since Datasette shows labels even from a table that is private.
_LABELS = {
    "verbs": "lemma",
    "words": "lemma",
    "patterns": "slots",
    "structures": "structure",
    "classifications": "label",
}
_STEPS_BETWEEN_LOOKS = 1000

_pinned: ContextVar[dict["LexiconDatabase", Edition | None]] = ContextVar("pinned")
uncut: ContextVar[bool] = ContextVar("uncut", default=False)
"""Whether this request wants every row of its query, not only the first thousand."""
_examined: WeakSet[Any] = WeakSet()


class OverTime(Exception):
    """A query that was to give all its rows met the time limit."""


class LexiconDatabase(Database):  # type: ignore[misc]
    def __init__(self, datasette: Any, name: str, route: str, path: str) -> None:
        # Always mutable, or Datasette would remember sizes and counts from before a rebuild.
        super().__init__(datasette, path, is_mutable=True)
        self.datasette, self.name, self.route, self._file = datasette, name, route, Path(path)
        self._reopening = Lock()
        self._edition = Edition(datasette, name, self._file)
        self._reading = ThreadPoolExecutor(threads(datasette))
        # A long check must not take the threads that draw the other pages.
        self._checking = ThreadPoolExecutor(1)
        self._editing = ThreadPoolExecutor(1)

    @cached_property
    def editor(self) -> "Editor":
        from lexbuild.corrections.editor import Editor

        return Editor(self._file)

    @property
    def size(self) -> int:
        return self._edition.stamp.size

    def connect(self, write: bool = False) -> sqlite3.Connection:
        """Read-only, whoever asks: a lexicon changes only by being replaced."""
        return Lexicon(self._file).connection

    async def label_column_for_table(self, table: str) -> str | None:
        return await super().label_column_for_table(table) or _LABELS.get(table)

    async def execute_fn(self, fn: Callable[[sqlite3.Connection], _T]) -> _T:
        if edition := await self.edition():
            return await _run(self._reading, lambda: edition.connections.run(fn))
        # Datasette asks every database for its schema, and the pages of the others must not fail.
        with closing(sqlite3.connect(":memory:")) as empty:
            empty.row_factory = sqlite3.Row
            return fn(empty)

    async def execute(
        self,
        sql: str,
        params: Any = None,
        truncate: bool = False,
        custom_time_limit: int | None = None,
        page_size: int | None = None,
        log_sql_errors: bool = True,
    ) -> Any:
        """As Datasette's own, which from 1.0 would not come to `execute_fn`."""
        setting, whole = self.datasette.setting, truncate and uncut.get()
        limit = min(filter(None, [setting("sql_time_limit_ms"), custom_time_limit]), default=0)
        most = setting("max_returned_rows") if truncate and not whole else 0
        # A table's page asks for one row more than it shows, to learn whether there is another.
        most += most == (page_size or setting("default_page_size"))

        download = await self._download()

        def query(connection: sqlite3.Connection) -> Any:
            end = monotonic() + limit / 1000
            connection.set_progress_handler(lambda: monotonic() > end, _STEPS_BETWEEN_LOOKS)
            try:
                if download and (page := download.page(sql, params or {})):
                    return Results(page[0], False, page[1])
                with closing(connection.execute(sql, params or {})) as cursor:
                    rows = cursor.fetchmany(most + 1) if most else cursor.fetchall()
                    shown = rows[: most or None]
                    return Results(shown, len(shown) < len(rows), cursor.description)
            except sqlite3.OperationalError as error:
                if error.args != ("interrupted",):
                    raise
                raise OverTime() if whole else QueryInterrupted(error, sql, params) from None
            finally:
                connection.set_progress_handler(None, 0)

        if download:
            return await download.run(lambda: query(download.connection()))
        return await self.execute_fn(query)

    async def read(self, job: Callable[[Lexicon], _T], where: tuple[str, ...] = ()) -> _T:
        if download := await self._download():
            return await download.run(lambda: job(download.lexicon(where)))
        edition = await self._whole_edition()
        found = await _run(
            self._reading, lambda: (edition.subcorpus(where) if where else edition.readers).run(job)
        )
        edition.require_intact()
        return found

    async def edit(self, job: Callable[[Lexicon], _T]) -> _T:
        """As `read`, for a job that corrects the lexicon. They are done one at a time."""
        edition = await self._whole_edition()
        return await _run(self._editing, lambda: edition.readers.run(job))

    async def _download(self) -> downloads.Download | None:
        found = downloads.current.get()
        return found if found and found.edition is await self.edition() else None

    async def check(self, job: Callable[[Lexicon], _T]) -> _T:
        """As `read`, for a job that needs the tagger."""
        edition = await self._whole_edition()
        return await _run(self._checking, lambda: edition.checker.run(job))

    async def edition(self) -> Edition | None:
        """None while the file is being written over, which spoils the edition that was open."""
        pinned = _pinned.get({})
        if self not in pinned:
            pinned.setdefault(self, await self._latest())
        return pinned[self]

    async def _whole_edition(self) -> Edition:
        if edition := await self.edition():
            return edition
        raise Unavailable

    async def _latest(self) -> Edition | None:
        stamp = None
        try:
            if (stamp := Stamp.of(self._file)) != self._edition.stamp:
                await asyncio.to_thread(self._reopen)
        except (OSError, LexiconError):
            if stamp and stamp.inode == self._edition.stamp.inode:
                return None
        return self._edition

    def _reopen(self) -> None:
        with self._reopening:
            if Stamp.of(self._file) != self._edition.stamp:
                self._edition = Edition(self.datasette, self.name, self._file)


async def _run(executor: Executor, job: Callable[[], _T]) -> _T:
    return await asyncio.get_running_loop().run_in_executor(executor, job)


@contextmanager
def one_edition() -> Iterator[None]:
    """Within this, every query of a lexicon goes to the same edition."""
    pinned: dict[LexiconDatabase, Edition | None] = {}
    token = _pinned.set(pinned)
    try:
        yield
    finally:
        _pinned.reset(token)
        # Callbacks keep copies of the context, which would keep an old file open.
        pinned.clear()


async def adopt_lexicons(datasette: Any) -> list[LexiconDatabase]:
    """Put a `LexiconDatabase` in the place of each new database that is a lexicon."""
    found = []
    for name, plain in list(datasette.databases.items()):
        if type(plain) is Database and plain.path and plain not in _examined:
            adopted = await asyncio.to_thread(_adopted, datasette, plain)
            _examined.add(plain)
            if adopted and datasette.databases.get(name) is plain:
                # `add_database` would put it last, and the first database is the default.
                datasette.databases[name] = adopted
                plain.close()
                found.append(adopted)
    return found


def _adopted(datasette: Any, plain: Any) -> LexiconDatabase | None:
    try:
        if claims_to_be_lexicon(Path(plain.path)):
            return LexiconDatabase(datasette, plain.name, plain.route, plain.path)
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
