"""Turn a request into a page: check permissions, then read and render off the event loop."""

from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import Any
from urllib.parse import parse_qsl, unquote

from datasette import Forbidden, NotFound, Response
from datasette.utils import tilde_decode

from datasette_lexbuild.access import may_see
from datasette_lexbuild.database import routed
from datasette_lexbuild.links import Links, stylesheet
from datasette_lexbuild.middleware import TOO_LONG
from lexbuild import Lexicon

_HEADERS = {
    # No page needs a script or another host, so a slip in escaping could run or fetch nothing.
    "content-security-policy": (
        "default-src 'none'; style-src 'self' 'unsafe-inline'; img-src 'self'; "
        "form-action 'self'; base-uri 'none'"
    ),
    "cache-control": "no-cache",
    "referrer-policy": "no-referrer",
}


def _view(module: str, function: str) -> Callable[[Any, Any], Awaitable[Any]]:
    async def view(datasette: Any, request: Any) -> Any:
        database = routed(datasette, request.url_vars["database"])
        if database is None:
            raise NotFound("No lexicon has this name")
        if not await may_see(database, request.actor, "verbs"):
            raise Forbidden("You do not have permission to view this lexicon")
        may_read = await may_see(database, request.actor, "sentences")
        checks = function == "check"
        posted = checks and request.method == "POST"
        form = (await request.post_body()).decode(errors="replace") if posted else ""

        def respond(lexicon: Lexicon) -> Any:
            from datasette_lexbuild.rendering import Visit, answer

            visit = Visit(
                lexicon,
                name=database.name,
                links=Links(datasette.urls.database(database.name)),
                stylesheet=stylesheet(datasette, "lexicon.css"),
                evidence=may_read and lexicon.build.has_evidence,
                verb=tilde_decode(unquote(request.url_vars.get("verb", ""))),
                query={key: request.args[key].strip() for key in request.args},
                form=dict(parse_qsl(form)),
                too_long=TOO_LONG in request.scope,
                token=request.scope["csrftoken"]() if checks else "",
            )
            page = getattr(import_module(f"datasette_lexbuild.pages.{module}"), function)
            return answer(page, visit)

        response: Response = await (database.check if posted else database.read)(respond)
        response.headers.update(_HEADERS)
        return response

    return view


_PREFIX = r"/(?P<database>[^/.]+)/-/"
ROUTES = [
    (_PREFIX + "lexicon$", _view("home", "home")),
    (_PREFIX + "search$", _view("home", "search")),
    (_PREFIX + "verbs$", _view("lists", "verb_list")),
    (_PREFIX + "verb/(?P<verb>.+?)/?$", _view("verb", "verb")),
    (_PREFIX + "concordance/(?P<verb>.+?)/?$", _view("concordance", "concordance")),
    (_PREFIX + "classes$", _view("classes", "plot")),
    (_PREFIX + "compare$", _view("compare", "compare")),
    (_PREFIX + "check$", _view("check", "check")),
]
