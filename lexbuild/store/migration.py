"""Bring a lexicon of an older format to the present one, a format at a time.

The user's tables, views and columns are kept, as `your_NAME` if a later format has that name. If
they added a column to a table that format 2 changed, or refer to one from a view or a key, the old
table is kept as `old_NAME`. From format 1, each file becomes one document, and slots and
collocations get new ids. All other rows keep theirs, so the user's own tables still refer to them.
"""

import sqlite3
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from sqlite_utils import Database

from lexbuild.store import format_1
from lexbuild.store.connection import FORMAT, Store, damaged
from lexbuild.store.draft import Draft
from lexbuild.store.schema import schema


@dataclass(frozen=True)
class _Step:
    """What a format added to the one before it. `schema.sql` has the definitions."""

    tables: tuple[str, ...]
    """Views too."""
    columns: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    before: Callable[[Store], None] | None = None
    after: Callable[[Store], None] | None = None


_STEPS = {
    2: _Step(
        (
            *("slot_rates", "noise", "trait_rates", "verb_slots", "verb_aliases", "host_rates"),
            *("senses", "sense_verbs", "sense_clues", "sense_classes", "word_slots"),
            *("documents", "metadata", "user_metadata", "verb_expressions", "verb_senses"),
        ),
        before=format_1.set_aside,
        after=format_1.fill,
    ),
    3: _Step(
        (
            *("digests", "repeats", "clause_vectors"),
            *("corrections", "verdicts", "sense_rules", "chosen_examples"),
        ),
        {
            "senses": ("mean", "key", "name", "definition", "edited"),
            "structures": ("reading", "phrase", "usually", "definition", "edited"),
        },
    ),
}


def migrate(old: Store) -> Draft:
    """A copy, in the present format."""
    draft = Draft()
    draft.execute("PRAGMA trusted_schema = OFF")
    try:
        old.connection.backup(draft.connection)
        _upgrade(draft)
    except sqlite3.DatabaseError as error:
        draft.close()
        if error.sqlite_errorname == "SQLITE_FULL":
            raise OSError(28, "No room to migrate it; set SQLITE_TMPDIR", str(old.path)) from error
        raise damaged(old.path, error) from error
    return draft


def _upgrade(store: Store) -> None:
    """In place."""
    present = Database(memory=True, execute_plugins=False)
    present.executescript(schema())
    steps = [_STEPS[to] for to in range(store.value("PRAGMA user_version") + 1, FORMAT + 1)]
    _drop_broken_views(store)
    for step in steps:
        _make_way(store, step)
    for step in steps:
        if step.before:
            step.before(store)
        _complete(store, present)
        if step.after:
            step.after(store)
    present.close()
    store.execute(f"PRAGMA user_version = {FORMAT}")
    store.connection.commit()


def _drop_broken_views(store: Store) -> None:
    """SQLite would refuse to rename anything."""
    for view in store.db.views:
        try:
            next(view.rows_where(limit=0), None)
        except sqlite3.OperationalError:
            view.drop()


def _make_way(store: Store, step: _Step) -> None:
    """Put `your_` before each of the user's names that is now lexbuild's."""
    for table in store.db.tables:
        for column in table.columns_dict:
            if column.lower() in step.columns.get(table.name, ()):
                store.execute(f"ALTER TABLE {table.name} RENAME {column} TO your_{column}")
    for name in store.db.table_names():
        if name.lower() in step.tables:
            store.db.rename_table(name, f"your_{name}")
    for view in store.db.views:
        if view.name.lower() in step.tables:
            store.execute(view.schema.replace(view.name, f"your_{view.name}", 1))
            view.drop()


def _complete(store: Store, present: Database) -> None:
    """Add the tables and columns that are missing, and define lexbuild's views anew."""
    for view in store.db.views:
        if view.name in present.view_names():
            view.drop()
    existing = store.db.table_names()
    query = "SELECT tbl_name, sql FROM sqlite_schema WHERE sql NOT NULL AND type != 'view'"
    for name, sql in present.execute(query).fetchall():
        if name not in existing:
            store.execute(sql)
    for table in present.tables:
        own = store.db.table(table.name)
        for column in table.columns:
            if column.name not in own.columns_dict:
                own.add_column(column.name, column.type)
    for view in present.views:
        store.execute(view.schema)
