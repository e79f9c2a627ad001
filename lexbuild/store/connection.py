"""Open a lexicon for reading, or say why it is not one."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexbuild.errors import LexiconError
from lexbuild.store import schema

if TYPE_CHECKING:
    from sqlite_utils import Database

APPLICATION_ID = 0x6C657862
FORMAT = 3
_ROWS_AT_ONCE = 50
OLDEST_SQLITE = (3, 36)
"""The first that can always pass a database as bytes, as workers do."""
_SQLITE = b"SQLite format 3\0"


class Store:
    """An open lexicon. The other modules of this package are its queries."""

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self.connection = connection
        self.path = path

    @cached_property
    def db(self) -> "Database":
        """The same connection, through sqlite-utils. A query need not wait for that to load."""
        from sqlite_utils import Database

        return Database(self.connection, recursive_triggers=False, execute_plugins=False)

    def close(self) -> None:
        self.connection.close()

    def stream(self, sql: str, *parameters: object) -> Iterator[Any]:
        try:
            # `yield from` would close the cursor when abandoned, and fail if the store is shut.
            for row in self.connection.execute(sql, parameters):  # noqa: UP028
                yield row
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.DatabaseError as error:
            raise damaged(self.path, error) from error

    def rows(self, sql: str, *parameters: object) -> list[Any]:
        return list(self.stream(sql, *parameters))

    def column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.stream(sql, *parameters)]

    def value(self, sql: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
        return next(iter(self.column(sql, *parameters)), None)

    def page(self, sql: str, *parameters: object, limit: int | None, offset: int = 0) -> list[Any]:
        most = -1 if limit is None else limit
        return self.rows(f"{sql} LIMIT ? OFFSET ?", *parameters, most, offset)

    def execute(self, sql: str, *parameters: object) -> None:
        self.connection.execute(sql, parameters)

    def insert(self, table: str, rows: Iterable[Sequence[object]]) -> None:
        """Each row has a value for each column that the schema gives the table."""
        # Many rows to a statement run twice as fast as one.
        waiting = iter(rows)
        while len(batch := list(islice(waiting, _ROWS_AT_ONCE))) == _ROWS_AT_ONCE:
            self.connection.execute(_insertion(table, len(batch)), list(chain.from_iterable(batch)))
        self.connection.executemany(_insertion(table, 1), batch)

    @staticmethod
    def columns(table: str) -> str:
        """As a query would list them, without any that the user added."""
        return ", ".join(schema.columns()[table])


@cache
def _insertion(table: str, rows: int) -> str:
    row = f"({', '.join('?' * len(schema.columns()[table]))})"
    return f"INSERT INTO {table} ({Store.columns(table)}) VALUES {', '.join([row] * rows)}"


def require_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise LexiconError(
            f"lexbuild needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, and this Python "
            f"has SQLite {sqlite3.sqlite_version}. Upgrade SQLite, or use a newer build of Python."
        )


def is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE)) == _SQLITE


def claims_to_be_lexicon(path: Path) -> bool:
    """Whether the file's header is a lexicon's, whatever has become of the rest."""
    with path.open("rb") as file:
        header = file.read(72)
    return header.startswith(_SQLITE) and int.from_bytes(header[68:]) == APPLICATION_ID


def connect(path: Path) -> sqlite3.Connection:
    """A read-only connection, which keeps reading the same lexicon even if it is rebuilt."""
    require_sqlite()
    try:
        if not claims_to_be_lexicon(path):
            raise LexiconError(f"{path} is not a lexbuild lexicon.")
    except FileNotFoundError:
        raise LexiconError(
            f"There is no lexicon at {path}. Build one with `lexbuild induce PATH`, or give --db."
        ) from None
    except OSError as error:
        raise LexiconError(f"Cannot read {path}: {error.strerror}.") from error
    uri = f"{path.resolve().as_uri()}?mode=ro"
    connection = sqlite3.connect(uri, uri=True, check_same_thread=False)
    try:
        connection.execute("PRAGMA trusted_schema = OFF")
        _verify(connection, path)
    except BaseException:
        connection.close()
        raise
    return connection


def _verify(connection: sqlite3.Connection, path: Path) -> None:
    try:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise LexiconError(
                f"{path} has format {version}, and this lexbuild reads up to {FORMAT}. "
                "Upgrade lexbuild."
            )
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size, build"
        size = connection.execute(query).fetchone()
    except sqlite3.DatabaseError as error:
        raise damaged(path, error) from error
    in_wal = path.with_name(f"{path.name}-wal").exists()
    if size is None or (path.stat().st_size < size[0] and not in_wal):
        raise damaged(path, "it is incomplete")


def damaged(path: Path, cause: object) -> LexiconError:
    return LexiconError(
        f"{path} is damaged or truncated ({cause}). Copy it again, or rebuild it with --replace."
    )
