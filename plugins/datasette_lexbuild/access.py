"""Ask Datasette what a visitor may see, and keep all evidence as private as the sentences."""

from contextvars import ContextVar
from typing import Any

from datasette.utils import actor_matches_allow

from datasette_lexbuild.database import LexiconDatabase, lexicons, named
from lexbuild.lexicon import SAVED_QUERIES

_EVIDENCE = ("metadata", "user_metadata", "structure_sentences", "verb_alternations")
_asking = ContextVar("asking", default=False)
"""Whether a rule is being made, which asks Datasette, and so this plugin, about the sentences."""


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


async def may_edit(database: LexiconDatabase, actor: Any, is_local: bool) -> bool:
    """The setting `edit` is one of Datasette's allow blocks. Only this machine needs no login."""
    allowed = (database.datasette.plugin_config("lexbuild", database.name) or {}).get("edit")
    if not (allowed and (actor or is_local) and actor_matches_allow(actor, allowed)):
        return False
    return await may_see(database, actor, "sentences")


async def hidden_queries(database: LexiconDatabase, actor: Any) -> list[str]:
    """The saved queries that would show what the actor may not see."""
    allowed = await may_see(database, actor, "verbs")
    evidence = allowed and await may_see(database, actor, "sentences")
    return [q.name for q in SAVED_QUERIES if not (evidence if q.shows_sentences else allowed)]


async def table_rule(datasette: Any, actor: Any, name: str, table: str) -> bool | None:
    """Before Datasette 1.0. None leaves the answer to others."""
    database = named(datasette, name)
    hidden = database and table in _EVIDENCE and not await may_see(database, actor, "sentences")
    return False if hidden else None


async def rules(datasette: Any, actor: Any, action: str) -> list[Any]:
    """From Datasette 1.0, which asks at once about all tables, or all saved queries."""
    from datasette.permissions import PermissionSQL

    if _asking.get():
        return []
    token, hidden = _asking.set(True), list[tuple[str, str]]()
    try:
        for database in lexicons(datasette):
            if action == "view-query":
                hidden += ((database.name, name) for name in await hidden_queries(database, actor))
            elif not await may_see(database, actor, "sentences"):
                hidden += ((database.name, table) for table in _EVIDENCE)
    finally:
        _asking.reset(token)
    return [
        PermissionSQL(
            f"SELECT :lexbuild_parent{n} AS parent, :lexbuild_child{n} AS child, 0 AS allow, "
            "'it shows what a private table holds' AS reason",
            {f"lexbuild_parent{n}": parent, f"lexbuild_child{n}": child},
        )
        for n, (parent, child) in enumerate(hidden)
    ]
