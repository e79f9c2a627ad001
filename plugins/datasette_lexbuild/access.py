"""Ask Datasette what a visitor may see."""

from typing import Any

from datasette_lexbuild.database import LexiconDatabase


async def may_see(database: LexiconDatabase, actor: Any, table: str) -> bool:
    """Whether Datasette would show the actor this table on its own pages."""
    visible, _ = await database.datasette.check_visibility(
        actor,
        permissions=[
            ("view-table", (database.name, table)),
            ("view-database", database.name),
            "view-instance",
        ],
    )
    return bool(visible)
