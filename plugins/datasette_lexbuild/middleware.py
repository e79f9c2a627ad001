"""What must happen around Datasette's own handling of a request."""

import re
from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, urlencode

from datasette_lexbuild import downloads
from datasette_lexbuild.database import LexiconDatabase, one_edition, routed
from datasette_lexbuild.failures import unavailable
from datasette_lexbuild.tables import furnish

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Message, Receive, Send], Awaitable[None]]

MOST_CHARACTERS = 20_000
"""Of a text to check."""
POSTED = "lexbuild.posted"
"""A key of the scope: the fields of a form that was posted."""
TOO_LONG = "lexbuild.too-long"
"""One of those fields, if the form was cut short."""
LOCAL = "lexbuild.local"
"""A key of the scope, which `lexbuild serve` sets if only this machine can reach it."""

# A character is at most four bytes, and a form writes each as %XX.
_MOST_BYTES = 12 * MOST_CHARACTERS + 1000
_PATH = re.compile(r"/([^/.]+)(.*)")
_FORM = re.compile(r"/-/(check/?|edit/.+)")
_DOWNLOAD = re.compile(r"/-/(dictionary|concordance)(/.*)?")
_LONG_VIEW = re.compile(r"/(verb_fillers|verb_features|structure_sentences)(\.json)?")


class Middleware:
    def __init__(self, app: App, datasette: Any) -> None:
        self._app, self._datasette = app, datasette

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        await furnish(self._datasette)
        database, rest = self._within_lexicon(scope)
        with one_edition():
            edition = await database.edition() if database else None
            if database and not edition:
                await unavailable(self._datasette).asgi_send(send)
                return None
            if edition and rest.endswith(".csv"):
                from datasette_lexbuild.spreadsheets import send_csv

                job = partial(send_csv, self._app, self._datasette, scope, receive, send)
                return await downloads.serve(edition, job, receive)
            if edition and _DOWNLOAD.fullmatch(rest) and "format" in dict(parameters(scope)):
                page = partial(self._app, scope, receive, send)
                return await downloads.serve(edition, page, receive)
            if _FORM.fullmatch(rest) and scope["method"] == "POST":
                # Datasette's guard against forged forms is passed by. A check only reads, and a
                # correction has a token of its own, which holds even where there are no cookies.
                scope = scope | {"method": "GET", POSTED: await _fields(receive)}
            elif _LONG_VIEW.fullmatch(rest):
                scope = _spared(scope)
            return await self._app(scope, receive, send)

    def _within_lexicon(self, scope: Message) -> tuple[LexiconDatabase | None, str]:
        """The lexicon, and the path after its name, read as Datasette's router reads it."""
        raw = scope.get("raw_path")
        path = (raw.decode("latin-1") if raw else scope["path"]).partition("?")[0]
        if path.startswith(base := self._datasette.setting("base_url")):
            path = "/" + path.removeprefix(base)
        if (found := _PATH.fullmatch(path)) and (database := routed(self._datasette, found[1])):
            return database, found[2]
        return None, ""


def parameters(scope: Message) -> list[tuple[str, str]]:
    return parse_qsl(scope["query_string"].decode("latin-1"), keep_blank_values=True)


def with_parameters(scope: Message, without: Collection[str] = (), **given: str) -> Message:
    kept = [pair for pair in parameters(scope) if pair[0] not in (*without, *given)]
    return scope | {"query_string": urlencode([*kept, *given.items()]).encode()}


def _spared(scope: Message) -> Message:
    """A long view is counted only when it is filtered.

    Suggesting facets counts it again, and fails the whole page if that meets the time limit.
    """
    filters = [value for name, value in parameters(scope) if name[:1] != "_" or name == "_where"]
    if any(filters):
        return with_parameters(scope, ["_nocount"], _nosuggest="1")
    return with_parameters(scope, _nocount="1", _nosuggest="1")


async def _fields(receive: Receive) -> dict[str, str]:
    """Of a longer body, only enough is read to show that it is too long."""
    body, more = b"", True
    while more and len(body) <= _MOST_BYTES:
        message = await receive()
        body += message.get("body", b"")
        more = message.get("more_body", False)
    fields = parse_qsl(body[: _MOST_BYTES + 1].decode(errors="replace"), keep_blank_values=True)
    return dict(fields) | ({TOO_LONG: ""} if len(body) > _MOST_BYTES else {})
