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


def answers(error: Exception, handlers: list[Any]) -> list[Any]:
    """What the hook `handle_exception` is to return, in the place of what it did."""
    if isinstance(error, OverTime):
        return [Response.text(str(error), status=400)]
    return [partial(_quietly, handler, error) for handler in handlers]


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
