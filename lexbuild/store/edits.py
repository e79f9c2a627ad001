"""Tell whether a lexicon still holds what lexbuild wrote, whatever has become of its bytes.

A write records a digest of each table and view. So `VACUUM`, an index or a backup is no edit, and
hides none. A table that corrections change has the XOR of a digest for each verb, so that they need
not read it all.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from functools import lru_cache, reduce
from hashlib import blake2b
from itertools import islice
from operator import xor
from pathlib import Path

from msgspec import msgpack

from lexbuild.store.connection import Store, connect
from lexbuild.store.corrections import OF_A_VERB
from lexbuild.store.schema import Description, columns, descriptions
from lexbuild.store.verbs import Verb

_ROWS_AT_ONCE = 1000


def record(store: Store, edited: Collection[str] = ()) -> None:
    """The tables that are `edited` get no digest, so they go on counting as edited."""
    store.execute("DELETE FROM digests")
    own = (each for each in _digested() if each.name not in edited)
    store.insert("digests", [(each.name, _digest(store, each)) for each in own])


def changing(store: Store, verbs: Collection[Verb]) -> AbstractContextManager[None]:
    """What the block does to these verbs' rows is no edit. An edit elsewhere stays one."""
    ids = [verb.id for verb in verbs]
    return _in_step(store, lambda: {name: _of_verbs(store, name, ids) for name in OF_A_VERB})


def changing_tables(store: Store, names: Collection[str]) -> AbstractContextManager[None]:
    """The same, for small tables."""
    own = [each for each in _digested() if each.name in names]
    return _in_step(store, lambda: {d.name: int(_digest(store, d) or "0", 16) for d in own})


@contextmanager
def _in_step(store: Store, digests: Callable[[], dict[str, int]]) -> Iterator[None]:
    before = digests()
    yield
    recorded = dict(store.rows("SELECT name, digest FROM digests"))
    for name, after in digests().items():
        if recorded.get(name):
            digest = f"{int(recorded[name], 16) ^ before[name] ^ after:016x}"
            store.execute("UPDATE digests SET digest = ? WHERE name = ?", digest, name)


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
    name = described.name
    if described.is_view:
        digest = _of_rows(store.stream("SELECT sql FROM main.sqlite_schema WHERE name = ?", name))
    elif not set(store.column("SELECT name FROM pragma_table_info(?)", name)) >= {*columns()[name]}:
        return ""
    elif name in OF_A_VERB:
        owner = "structures" if name == "structure_arguments" else name
        digest = _of_verbs(store, name, store.column(f"SELECT DISTINCT verb_id FROM main.{owner}"))
    else:
        digest = _of_rows(store.stream(_in_order(store, name, "TRUE")))
    return f"{digest:016x}"


def _of_verbs(store: Store, name: str, ids: Collection[int]) -> int:
    query = _in_order(store, name, OF_A_VERB[name])
    return reduce(xor, (_of_rows(store.stream(query, id)) for id in ids), 0)


def _in_order(store: Store, name: str, condition: str) -> str:
    keys = store.column("SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", name)
    key = ", ".join(f'"{column}"' for column in keys) or store.columns(name)
    return f"SELECT {store.columns(name)} FROM main.{name} WHERE {condition} ORDER BY {key}"


def _of_rows(rows: Iterator[object]) -> int:
    """0 if there are none."""
    digest, found = blake2b(digest_size=8), 0
    while batch := list(islice(rows, _ROWS_AT_ONCE)):
        digest.update(msgpack.encode(batch))
        found = int.from_bytes(digest.digest())
    return found
