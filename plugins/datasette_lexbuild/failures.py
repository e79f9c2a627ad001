"""Answer a request that failed.

With Rich installed, as it is beside lexbuild, Datasette's handler prints the exception in hand with
all its local variables, even for a 404. For an unknown URL there is none, so the handler fails too.
"""

from functools import partial
from typing import Any

import rich
from datasette import Response
from datasette.utils import await_me_maybe

from datasette_lexbuild.database import OverTime
from datasette_lexbuild.downloads import CutShort
from datasette_lexbuild.editions import Unavailable

_OVER_TIME = (
    "The query met Datasette's time limit, and no part of its answer is given as the whole. "
    "Narrow it, or use `lexbuild export`."
)


def answers(datasette: Any, error: Exception, handlers: list[Any]) -> list[Any]:
    """What the hook `handle_exception` is to return, in the place of what it did."""
    if isinstance(error, CutShort):  # A part has been sent, so there can be no page.
        raise error
    if isinstance(error, OverTime):
        return [Response.text(_OVER_TIME, status=400)]
    if isinstance(error, Unavailable):
        return [unavailable(datasette)]
    return [partial(_quietly, handler, error) for handler in handlers]


def unavailable(datasette: Any) -> Response:
    from datasette_lexbuild.links import stylesheet
    from datasette_lexbuild.rendering import render

    html = render("unavailable", stylesheet=stylesheet(datasette, "lexicon.css"))
    return Response.html(html, status=503, headers={"cache-control": "no-store"})


async def _quietly(handler: Any, error: Exception) -> Any:
    # An error with a status is an answer, not a bug, so no time is spent on drawing its frames.
    _rich_traceback_omit = True
    try:
        if hasattr(error, "status"):
            raise Exception from None
        raise error
    except Exception:
        with rich.get_console().capture():
            return await await_me_maybe(handler)
