"""Send a long download in pieces, stop if it is cancelled, and never pass a part for the whole."""

import asyncio
import re
import sqlite3
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from itertools import islice
from typing import Any, TypeVar

from datasette import Response

from datasette_lexbuild.editions import Edition
from lexbuild import Lexicon

_T = TypeVar("_T")

_PAGED = re.compile(r"(.*) limit (\d+) offset (\d+)\s*", re.DOTALL)
_LINES_AT_ONCE = 500


class CutShort(Exception):
    """Breaks the connection, so that a part of a download is not taken for all of it."""


class Download:
    """It has a thread and a connection of its own, so that it holds up no page."""

    def __init__(self, edition: Edition) -> None:
        self.edition, self._thread = edition, ThreadPoolExecutor(1)
        self._opened: list[sqlite3.Connection] = []
        self._paging: _Paging | None = None
        self.has_failed = False
        """Whether its last job did. Datasette hides that behind the end of a CSV."""

    async def run(self, job: Callable[[], _T]) -> _T:
        self.has_failed = True
        try:
            found = await asyncio.get_running_loop().run_in_executor(self._thread, job)
        finally:
            self.edition.require_intact()
        self.has_failed = False
        return found

    def lexicon(self, where: tuple[str, ...]) -> Lexicon:
        lexicon = self.edition.another_lexicon(where)
        self._opened.append(lexicon.connection)
        return lexicon

    def connection(self) -> sqlite3.Connection:
        if not self._opened:
            self._opened.append(self.edition.another_connection())
        return self._opened[0]

    def page(self, sql: str, params: Any) -> tuple[list[Any], Any] | None:
        """The rows and the description of a query that has an offset, and else None.

        Datasette asks for each page of a view anew, which reads all the earlier pages again.
        """
        if not (paged := _PAGED.fullmatch(sql)):
            return None
        query, limit, offset = paged[1], int(paged[2]), int(paged[3])
        if not (self._paging and self._paging.has(query, params, offset)):
            cursor = self.connection().execute(f"{query} limit -1 offset {offset}", params)
            self._paging = _Paging(query, params, cursor, offset)
        return self._paging.rows(limit, offset), self._paging.cursor.description

    def close(self) -> None:
        for connection in self._opened:
            connection.interrupt()
            self._thread.submit(connection.close)
        self._thread.shutdown(wait=False)


class _Paging:
    def __init__(self, query: str, params: Any, cursor: sqlite3.Cursor, offset: int) -> None:
        self._asked, self.cursor, self._offset = (query, params), cursor, offset
        self._rows: list[Any] = []

    def has(self, query: str, params: Any, offset: int) -> bool:
        return (query, params) == self._asked and 0 <= offset - self._offset <= len(self._rows)

    def rows(self, limit: int, offset: int) -> list[Any]:
        """A page overlaps the next by a row, by which Datasette learns that there is one."""
        self._rows, self._offset = self._rows[offset - self._offset :], offset
        self._rows += islice(self.cursor, max(limit - len(self._rows), 0))
        return self._rows[:limit]


current: ContextVar[Download | None] = ContextVar("download", default=None)


async def serve(
    edition: Edition, send_it: Callable[[], Awaitable[None]], receive: Callable[[], Awaitable[Any]]
) -> None:
    """Run `send_it` as a download, until it ends or the visitor leaves."""

    async def until_gone() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    download = Download(edition)
    token = current.set(download)
    tasks = asyncio.ensure_future(send_it()), asyncio.ensure_future(until_gone())
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        current.reset(token)
        for task in tasks:
            task.cancel()
        download.close()


class Stream(Response):  # type: ignore[misc]
    """Its lines are made in the download's thread, as they are sent."""

    def __init__(self, lines: Iterator[str], content_type: str, headers: dict[str, str]) -> None:
        super().__init__("", headers=headers, content_type=content_type)
        self._lines = lines

    async def asgi_send(self, send: Callable[[Any], Awaitable[None]]) -> None:
        download = current.get()
        assert download, "Only a download can stream."
        pairs = (self.headers | {"content-type": self.content_type}).items()
        headers = [[name.encode(), value.encode()] for name, value in pairs]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        try:
            while text := await download.run(lambda: "".join(islice(self._lines, _LINES_AT_ONCE))):
                await send({"type": "http.response.body", "body": text.encode(), "more_body": True})
        except Exception as error:
            raise CutShort("The lexicon could not be read to the end of a download.") from error
        await send({"type": "http.response.body", "body": b""})
