"""Pages for browsing a lexicon in Datasette.

Every Datasette in the environment loads this module, so it holds only the hooks. They import the
rest when they are called, and leave alone any database that is not a lexicon.
"""

# Datasette has no type annotations.
# mypy: allow-untyped-decorators

from collections.abc import Awaitable, Callable, Generator
from typing import Any

from datasette import hookimpl


@hookimpl
def startup(datasette: Any) -> Awaitable[None]:
    from datasette_lexbuild import tables

    return tables.furnish(datasette)


@hookimpl(hookwrapper=True)
def handle_exception(datasette: Any, exception: Exception) -> Generator[None, Any, None]:
    from datasette_lexbuild.failures import answers

    outcome = yield
    outcome.force_result(answers(datasette, exception, outcome.get_result()))


@hookimpl
def asgi_wrapper(datasette: Any) -> Callable[[Any], Any]:
    from datasette_lexbuild.middleware import Middleware

    return lambda app: Middleware(app, datasette)


@hookimpl(trylast=True)
def register_routes(datasette: Any) -> list[tuple[str, Any]]:
    from datasette_lexbuild.routes import routes

    return routes(datasette)


@hookimpl(optionalhook=True)  # Before Datasette 1.0.
def get_metadata(datasette: Any, key: str | None) -> dict[str, Any]:
    from datasette_lexbuild import tables

    # Pages ask by this key. Permission checks and the public /-/metadata get nothing from here.
    return tables.metadata(datasette) if key == "databases" else {}


@hookimpl(optionalhook=True)  # Before Datasette 1.0.
def canned_queries(datasette: Any, database: str, actor: Any) -> Awaitable[dict[str, Any]]:
    from datasette_lexbuild import tables

    return tables.saved_queries(datasette, database, actor)


@hookimpl(optionalhook=True)  # Before Datasette 1.0.
def permission_allowed(datasette: Any, actor: Any, action: str, resource: Any) -> Any:
    from datasette_lexbuild.access import table_rule

    return table_rule(datasette, actor, *resource) if action == "view-table" and resource else None


@hookimpl(optionalhook=True)  # From Datasette 1.0.
def permission_resources_sql(datasette: Any, actor: Any, action: str) -> Awaitable[Any] | None:
    from datasette_lexbuild.access import rules

    return rules(datasette, actor, action) if action in ("view-table", "view-query") else None


@hookimpl
def render_cell(datasette: Any, database: str, table: str | None, column: str, value: Any) -> Any:
    from datasette_lexbuild import tables

    return tables.cell(datasette, database, table, column, value)


@hookimpl
def extra_css_urls(datasette: Any, database: str | None) -> list[str]:
    from datasette_lexbuild import tables

    return tables.stylesheets(datasette, database)


@hookimpl
def menu_links(datasette: Any, actor: Any) -> Awaitable[list[dict[str, str]]]:
    from datasette_lexbuild import tables

    return tables.menu(datasette, actor)
