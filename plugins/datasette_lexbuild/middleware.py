"""What must happen around Datasette's own handling of a request."""

import re
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import parse_qs

from datasette_lexbuild.database import adopt_lexicons, one_edition, routed

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Message, Receive, Send], Awaitable[None]]

MOST_CHARACTERS = 20_000
"""Of a text to check."""
TOO_LONG = "lexbuild.too_long"
"""A key of the scope, set for a request whose body was left unread."""

# A character is at most four bytes, and a form writes each as %XX.
_MOST_BYTES = 12 * MOST_CHARACTERS + 1000
_PATH = re.compile(r"/([^/.]+)(.*)")
# Counting these views' millions of rows would meet the time limit, and fail the whole page.
_LONG_VIEW = re.compile(r"/(verb_fillers|verb_features|structure_sentences)(\.json)?")
_OF_ONE_VERB = re.compile(rb"(^|&)verb(__exact)?=")


class Middleware:
    def __init__(self, app: App, datasette: Any) -> None:
        self._app, self._datasette = app, datasette

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        await adopt_lexicons(self._datasette)
        rest = self._within_lexicon(scope)
        with one_edition():
            if rest.endswith(".csv"):
                from datasette_lexbuild.spreadsheets import send_csv

                return await send_csv(self._app, self._datasette, scope, receive, send)
            if rest == "/-/check" and scope["method"] == "POST":
                scope, receive = await _limited(scope, receive)
            elif _LONG_VIEW.fullmatch(rest) and not _OF_ONE_VERB.search(scope["query_string"]):
                scope = with_switches(scope, "_nocount", "_nosuggest")
            return await self._app(scope, receive, send)

    def _within_lexicon(self, scope: Message) -> str:
        """The path after the lexicon's name, read as Datasette's router reads it."""
        raw = scope.get("raw_path")
        path = (raw.decode("latin-1") if raw else scope["path"]).partition("?")[0]
        if path.startswith(base := self._datasette.setting("base_url")):
            path = "/" + path.removeprefix(base)
        found = _PATH.fullmatch(path)
        return found[2] if found and routed(self._datasette, found[1]) else ""


def with_switches(scope: Message, *names: str) -> Message:
    """The request, with those of Datasette's switches turned on that it does not set itself."""
    query = scope["query_string"].decode("latin-1")
    added = [f"{name}=1" for name in names if name not in parse_qs(query)]
    return scope | {"query_string": "&".join([query, *added]).lstrip("&").encode("latin-1")}


async def _limited(scope: Message, receive: Receive) -> tuple[Message, Receive]:
    """Datasette's CSRF check reads a body of any size, so the limit has to come before it."""
    body, more = b"", True
    while more:
        message = await receive()
        body += message.get("body", b"")
        more = message.get("more_body", False)
        if len(body) > _MOST_BYTES:
            return scope | {"method": "GET", TOO_LONG: True}, receive

    async def again() -> Message:
        return {"type": "http.request", "body": body}

    return scope, again
