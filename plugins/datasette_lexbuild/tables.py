"""Furnish Datasette's own pages of a lexicon: descriptions, labels, links and saved queries."""

from functools import cache
from inspect import cleandoc
from typing import Any

from markupsafe import Markup, escape

from datasette_lexbuild.access import hidden_queries, is_1_0, may_see
from datasette_lexbuild.database import LexiconDatabase, adopt_lexicons, lexicons, named
from datasette_lexbuild.links import Links, stylesheet
from lexbuild.lexicon import SAVED_QUERIES, descriptions

_VERB_COLUMNS = {"verb", "similar"}


async def furnish(datasette: Any) -> None:
    """Adopt any new lexicon. Datasette 1.0 is then told what earlier ones ask for through hooks."""
    for database in await adopt_lexicons(datasette):
        if is_1_0(datasette):
            await _describe(datasette, database)
            for name, query in _queries().items():
                if not await datasette.get_query(database.name, name):
                    await datasette.add_query(database.name, name, is_trusted=True, **query)


async def _describe(datasette: Any, database: LexiconDatabase) -> None:
    """Where the user has not."""
    name, described = database.name, {"description", "description_html"}
    if described.isdisjoint(await datasette.get_database_metadata(name)):
        await datasette.set_database_metadata(
            name, "description_html", _introduction(_links(database))
        )
    for table in descriptions():
        if described.isdisjoint(await datasette.get_resource_metadata(name, table.name)):
            await datasette.set_resource_metadata(name, table.name, "description", table.text)
        for column, text in table.columns.items():
            if described.isdisjoint(await datasette.get_column_metadata(name, table.name, column)):
                await datasette.set_column_metadata(name, table.name, column, "description", text)


def metadata(datasette: Any) -> dict[str, Any]:
    """Made anew for each call, since Datasette merges the user's metadata into it."""
    found = {database.name: _described(database) for database in lexicons(datasette)}
    return {"databases": found} if found else {}


def _described(database: LexiconDatabase) -> dict[str, Any]:
    tables: dict[str, dict[str, Any]] = {
        table.name: {"description": table.text, "columns": dict(table.columns)}
        for table in descriptions()
    }
    return {"description_html": _introduction(_links(database)), "tables": tables}


@cache
def _introduction(links: Links) -> str:
    view = Markup('<li><a href="{}">{}</a>: {}</li>')
    views = (view.format(links.table(d.name), d.name, d.text) for d in descriptions() if d.is_view)
    return Markup(
        '<p>A lexbuild verb lexicon. <a href="{}"><strong>Browse its verbs</strong></a>, or start '
        'from a readable view:</p><ul class="bullets">{}</ul>'
    ).format(links.page("lexicon"), Markup().join(views))


async def saved_queries(datasette: Any, name: str, actor: Any) -> dict[str, Any]:
    if not (database := named(datasette, name)):
        return {}
    hidden = await hidden_queries(database, actor)
    return {name: query for name, query in _queries().items() if name not in hidden}


def _queries() -> dict[str, dict[str, str]]:
    return {
        query.name: {
            "title": query.title,
            "description": query.description,
            "sql": cleandoc(query.sql),
        }
        for query in SAVED_QUERIES
    }


def cell(datasette: Any, name: str, table: str | None, column: str, value: Any) -> Markup | None:
    if not (isinstance(value, str) and value and (database := named(datasette, name))):
        return None
    if column in _VERB_COLUMNS or (table, column) == ("verbs", "lemma"):
        link, links = Markup('<a href="{}">{}</a>'), _links(database)
        lemmas = value.split(", ") if column == "similar" else [value]
        return Markup(", ").join(link.format(links.verb(lemma), lemma) for lemma in lemmas)
    # Datasette would make a link of a corpus's word or sentence that looks like an address.
    return escape(value) if value.lstrip().startswith("http") else None


def stylesheets(datasette: Any, name: str | None) -> list[str]:
    return [stylesheet(datasette, "tables.css")] if named(datasette, name) else []


async def menu(datasette: Any, actor: Any) -> list[dict[str, str]]:
    return [
        {"href": _links(database).page("lexicon"), "label": f"Browse the verbs of {database.name}"}
        for database in lexicons(datasette)
        if await may_see(database, actor, "verbs")
    ]


def _links(database: LexiconDatabase) -> Links:
    return Links(database.datasette.urls.database(database.name))
