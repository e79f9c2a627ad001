"""Turn a request into a page: check permissions, then read and render off the event loop."""

from collections.abc import Awaitable, Callable
from functools import partial
from importlib import import_module
from typing import Any
from urllib.parse import unquote

from datasette import Forbidden, NotFound
from datasette.utils import tilde_decode

from datasette_lexbuild.access import is_1_0, may_edit, may_see
from datasette_lexbuild.database import routed
from datasette_lexbuild.links import Links, stylesheet
from datasette_lexbuild.middleware import LOCAL, POSTED
from lexbuild import Lexicon
from lexbuild.errors import InputError

_HEADERS = {
    # No page needs a script or another host, so a slip in escaping could run or fetch nothing.
    "content-security-policy": (
        "default-src 'none'; style-src 'self' 'unsafe-inline'; img-src 'self'; "
        "form-action 'self'; base-uri 'none'"
    ),
    "referrer-policy": "no-referrer",
}
_VERB = "/(?P<verb>[^/].*?)"
_PAGES = [
    ("lexicon|", "", "home", "home"),
    ("search", "", "home", "search"),
    ("verbs|verb", "", "lists", "verb_list"),
    ("verb", _VERB, "verb", "verb"),
    ("concordance", f"(?:{_VERB})?", "concordance", "concordance"),
    ("distribution", f"(?:{_VERB})?", "distribution", "distribution"),
    ("constructions", "", "constructions", "constructions"),
    ("subcorpus", "", "subcorpus", "subcorpus"),
    ("classes", "", "classes", "plot"),
    ("compare", "", "compare", "compare"),
    ("check", "", "check", "check"),
    ("dictionary", "", "dictionary", "dictionary"),
    ("review", "", "review", "review"),
    ("edit", _VERB, "editing", "edit"),
]
# These read the whole corpus, and only hand the subcorpus on.
_OF_WHOLE_CORPUS = ("check", "subcorpus", "review")


def _view(module: str, function: str) -> Callable[[Any, Any], Awaitable[Any]]:
    async def view(datasette: Any, request: Any) -> Any:
        from datasette_lexbuild.rendering import Visit, answer, problem

        database = routed(datasette, request.url_vars["database"])
        if database is None:
            raise NotFound("No lexicon has this name")
        if not await may_see(database, request.actor, "verbs"):
            raise Forbidden("You do not have permission to view this lexicon")
        may_read = await may_see(database, request.actor, "sentences")
        may_choose = may_read and await may_see(database, request.actor, "metadata")
        where = tuple(dict.fromkeys(filter(None, map(str.strip, request.args.getlist("where")))))
        if where and not may_choose:
            raise Forbidden("You do not have permission to choose among the documents")
        config = datasette.plugin_config("lexbuild", database=database.name) or {}
        draw = getattr(import_module(f"datasette_lexbuild.pages.{module}"), function)
        posted, actor = request.scope.get(POSTED), request.actor
        is_editor = await may_edit(database, actor, request.scope.get(LOCAL, False))
        # No other site can read a page, so none can learn this.
        token = datasette.sign([database.name, (actor or {}).get("id")], "lexbuild-edit")

        def respond(draw: Any, where: tuple[str, ...], lexicon: Lexicon) -> Any:
            visit = Visit(
                lexicon,
                name=database.name,
                links=Links(datasette.urls.database(database.name), where),
                stylesheet=stylesheet(datasette, "lexicon.css"),
                built_in=bool(config.get("built_in")),
                may_read=may_read,
                may_choose=may_choose,
                page=request.url_vars["page"],
                verb=tilde_decode(unquote(request.url_vars.get("verb") or "")),
                query={key: request.args[key] for key in request.args if key != "where"},
                posted=posted,
                editor=database.editor if is_editor and lexicon.build.has_evidence else None,
                token=token,
            )
            return answer(draw, visit)

        job = partial(respond, draw, where)
        try:
            if module == "check" and (posted or "text" in request.args):
                response = await database.check(job)
            elif module == "editing":
                response = await database.edit(job)
            else:
                response = await database.read(job, () if module in _OF_WHOLE_CORPUS else where)
        except InputError as error:
            refusal = problem("No such subcorpus", str(error), 400)
            response = await database.read(partial(respond, lambda _: refusal, ()))
        # Back must show the answer to a posted text again, and not ask to send it anew.
        caching = "private, max-age=3600" if posted and module == "check" else "private, no-cache"
        response.headers.update(_HEADERS | {"cache-control": caching})
        if is_editor:  # In a frame, another site could have its buttons clicked unawares.
            response.headers["content-security-policy"] += "; frame-ancestors 'none'"
        return response

    return view


def routes(datasette: Any) -> list[tuple[str, Any]]:
    # Before 1.0, Datasette would take any other page for a row of the table "-".
    rest = [] if is_1_0(datasette) else [("[^/]+", "", "home", "missing")]
    return [
        (rf"/(?P<database>[^/.]+)/-/(?P<page>{page}){verb}/?$", _view(module, function))
        for page, verb, module, function in [*_PAGES, *rest]
    ]
