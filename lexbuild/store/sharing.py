"""Copy a lexicon's model into a draft, without its evidence or its builder's folders."""

from pathlib import Path, PureWindowsPath

from lexbuild.store.connection import Store
from lexbuild.store.draft import Draft


def is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def copy_model(store: Store, draft: Draft) -> None:
    """Only what the schema defines is read, so nothing that a user added comes along."""
    draft.create()
    evidence = evidence_tables(draft)
    fresh = Store(draft.connection, store.path)
    for table in fresh.column("SELECT name FROM sqlite_schema WHERE type = 'table'"):
        if table not in evidence:
            keys = fresh.rows('SELECT "from", "table" FROM pragma_foreign_key_list(?)', table)
            links = {column for column, parent in keys if parent in evidence}
            names = fresh.column("SELECT name FROM pragma_table_info(?)", table)
            columns = [name for name in names if name not in links]
            rows = store.stream(f"SELECT {', '.join(columns)} FROM {table}")
            draft.insert_rows(table, columns, rows)
    # A Windows path may be split by either kind of slash.
    draft.connection.create_function("last_part", 1, lambda path: PureWindowsPath(path).name)
    draft.index()
    # The path "-" is one that cannot be read again, so `induce` will not replace the copy unasked.
    # VACUUM packs the pages, and leaves behind the bytes of what the updates replaced.
    draft.connection.executescript(
        """
        UPDATE build SET has_evidence = 0;
        UPDATE files SET name = last_part(name);
        UPDATE OR REPLACE options SET value = iif(name = 'path', '-', last_part(value));
        VACUUM;
        """
    )


def evidence_tables(draft: Draft) -> set[str]:
    """`sentences`, and every table whose rows cannot exist without one."""
    query = """
        WITH RECURSIVE evidence (name) AS (
            VALUES ('sentences')
            UNION
            SELECT child.name
            FROM evidence, sqlite_schema AS child, pragma_foreign_key_list(child.name) AS link
            JOIN pragma_table_info(child.name) AS field ON field.name = link."from"
            WHERE link."table" = evidence.name AND (field."notnull" OR field.pk)
        )
        SELECT name FROM evidence
    """
    return {name for (name,) in draft.connection.execute(query)}
