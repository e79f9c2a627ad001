"""What `schema.sql` says: the tables, views and columns, and their comments."""

import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from importlib import resources

_STATEMENT = re.compile(
    r"^CREATE (TABLE|VIEW) (\w+) (?:\(|AS)\n((?: *--.*\n)+)((?:.*\n)*?)(?=^CREATE|\Z)", re.MULTILINE
)
_COLUMN = re.compile(r"^    (\w+) [A-Z].*?  -- (.+)$", re.MULTILINE)
_SELECTED = re.compile(r"(?:(\w+)\.)?(\w+)(?: AS (\w+))?(?=,|\s+FROM)")
_SOURCE = re.compile(r"(?:FROM|JOIN) (\w+)")


@dataclass(frozen=True)
class Description:
    """Of a table or a view."""

    name: str
    is_view: bool
    text: str
    columns: dict[str, str]
    """Those that have a comment. A view's column takes that of the column that it shows."""


def schema() -> str:
    return resources.files(__package__).joinpath("schema.sql").read_text(encoding="utf-8")


@cache
def columns() -> dict[str, tuple[str, ...]]:
    """Of each table and view."""
    query = "SELECT name FROM pragma_table_info(?)"
    with closing(sqlite3.connect(":memory:")) as empty:
        empty.executescript(schema())
        return {d.name: sum(empty.execute(query, [d.name]), ()) for d in descriptions()}


@cache
def descriptions() -> tuple[Description, ...]:
    found: dict[str, Description] = {}
    for kind, name, comment, body in _STATEMENT.findall(schema()):
        text = " ".join(line.strip().removeprefix("-- ") for line in comment.splitlines())
        columns = dict(_COLUMN.findall(body)) if kind == "TABLE" else _shown(body, found)
        found[name] = Description(name, kind == "VIEW", text, columns)
    return tuple(found.values())


def _shown(query: str, tables: dict[str, Description]) -> dict[str, str]:
    sources = [tables[name] for name in _SOURCE.findall(query) if name in tables]
    return {
        alias or column: source.columns[column]
        for table, column, alias in _SELECTED.findall(query)
        for source in sources
        if column in source.columns and table in ("", source.name)
    }
