"""Ask Datasette what a visitor may see."""

from typing import Any

from datasette_lexbuild.database import LexiconDatabase, lexicons
from lexbuild.lexicon import SAVED_QUERIES


def is_1_0(datasette: Any) -> bool:
    """Datasette 1.0 has other ways to check permissions, describe tables and save queries."""
    return hasattr(datasette, "allowed")


async def may_see(database: LexiconDatabase, actor: Any, table: str) -> bool:
    """Whether Datasette would show the actor this table on its own pages."""
    datasette, name = database.datasette, database.name
    if is_1_0(datasette):
        from datasette.resources import TableResource

        resource = TableResource(name, table)
        return bool(await datasette.allowed(action="view-table", resource=resource, actor=actor))
    permissions = [("view-table", (name, table)), ("view-database", name), "view-instance"]
    visible, _ = await datasette.check_visibility(actor, permissions=permissions)
    return bool(visible)


async def hidden_queries(database: LexiconDatabase, actor: Any) -> list[str]:
    """The saved queries that would show what the actor may not see."""
    allowed = await may_see(database, actor, "verbs")
    evidence = allowed and await may_see(database, actor, "sentences")
    return [q.name for q in SAVED_QUERIES if not (evidence if q.shows_sentences else allowed)]


async def query_rules(datasette: Any, actor: Any) -> list[Any]:
    """For Datasette 1.0, which stores the same queries for every visitor."""
    from datasette.permissions import PermissionSQL

    hidden = [(db, name) for db in lexicons(datasette) for name in await hidden_queries(db, actor)]
    return [
        PermissionSQL(
            f"SELECT :lexbuild_db{n} AS parent, :lexbuild_query{n} AS child, 0 AS allow, "
            "'its tables are private' AS reason",
            {f"lexbuild_db{n}": database.name, f"lexbuild_query{n}": name},
        )
        for n, (database, name) in enumerate(hidden)
    ]
