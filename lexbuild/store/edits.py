"""Tell whether a lexicon still holds what lexbuild wrote, whatever has become of its bytes.

A write records a digest of each table and view. So `VACUUM`, an index or a backup is no edit, and
hides none.
"""

from collections.abc import Collection
from contextlib import closing
from functools import lru_cache
from hashlib import blake2b
from itertools import islice
from pathlib import Path

from msgspec import msgpack

from lexbuild.store.connection import Store, connect
from lexbuild.store.schema import Description, columns, descriptions

_ROWS_AT_ONCE = 1000


def record(store: Store, edited: Collection[str] = ()) -> None:
    """The tables that are `edited` get no digest, so they go on counting as edited."""
    store.execute("DELETE FROM digests")
    own = (each for each in _digested() if each.name not in edited)
    store.insert("digests", [(each.name, _digest(store, each)) for each in own])


def _digested() -> list[Description]:
    return [each for each in descriptions() if each.name != "digests"]


def edited(path: Path) -> frozenset[str]:
    """The tables and views that are not known to be as lexbuild wrote them."""
    file = path.stat()
    return _edited(path, (file.st_ino, file.st_size, file.st_ctime_ns, transactions(path)))


# A build asks before and after, and need not read an untouched file twice.
@lru_cache(maxsize=1)
def _edited(path: Path, _stamp: tuple[int, ...]) -> frozenset[str]:
    with closing(Store(connect(path), path)) as store:
        if not _has_digests(store):
            return frozenset(() if _is_as_saved(store) else columns())
        recorded = dict(store.rows("SELECT name, digest FROM digests"))
        return frozenset(d.name for d in _digested() if recorded.get(d.name) != _digest(store, d))


def is_recorded(path: Path) -> bool:
    with closing(Store(connect(path), path)) as store:
        return _has_digests(store)


def _has_digests(store: Store) -> bool:
    """Lexicons of formats 1 and 2 have none."""
    return bool(store.value("PRAGMA user_version") > 2 and store.db.table("digests").exists())


def transactions(path: Path) -> int:
    """SQLite counts them in the file's header."""
    with path.open("rb") as file:
        return int.from_bytes(file.read(28)[24:])


def _is_as_saved(store: Store) -> bool:
    """A draft is saved in one transaction. So is a backup, but it starts a schema's count anew."""
    return transactions(store.path) == 1 and bool(store.value("PRAGMA schema_version") > 1)


def _digest(store: Store, described: Description) -> str:
    """Empty if a table lacks any of its columns."""
    name, digest = described.name, blake2b(digest_size=8)
    if described.is_view:
        query = f"SELECT sql FROM main.sqlite_schema WHERE name = '{name}'"
    else:
        own = dict(store.rows("SELECT name, pk FROM pragma_table_info(?) ORDER BY pk", name))
        if not own.keys() >= set(columns()[name]):
            return ""
        key = ", ".join(f'"{column}"' for column in own if own[column]) or store.columns(name)
        query = f"SELECT {store.columns(name)} FROM main.{name} ORDER BY {key}"
    rows = store.stream(query)
    while batch := list(islice(rows, _ROWS_AT_ONCE)):
        digest.update(msgpack.encode(batch))
    return digest.hexdigest()
