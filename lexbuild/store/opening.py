"""Open a lexicon of any released format, as one of the present format.

An older file is left as it is. What is read is a migrated copy, kept in the cache for next time.
"""

import hashlib
import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from xopen import xopen

from lexbuild.errors import LexiconError
from lexbuild.store.connection import FORMAT, Store, claims_to_be_lexicon, connect, require_sqlite

ENGLISH = ":english:"
ENGLISH_FILE = Path(__file__).parent.parent / "english" / "lexicon.db.zst"
"""The built-in lexicon, which `scripts/build_english.py` makes."""

_COPIES_KEPT = 8
_NAME = re.compile(r"[0-9a-f]{64}\.db")


def open_store(path: Path) -> Store:
    if str(path) == ENGLISH:
        store = _open_english()
        store.execute("PRAGMA query_only = ON")
        return store
    store = Store(connect(path), path)
    if store.value("PRAGMA user_version") == FORMAT:
        return store
    with closing(store):
        copy = _copy_of(path)
        with suppress(LexiconError):
            return Store(connect(copy), path)
        return _migrated(store, copy)


def copies() -> Iterator[Path]:
    """The migrated copies in the cache."""
    for path in _folder().glob("*.db"):
        with suppress(OSError):
            if _NAME.fullmatch(path.name) and not path.is_symlink() and claims_to_be_lexicon(path):
                yield path


def _folder() -> Path:
    from lexbuild.tagging.cache import cache_home

    return cache_home() / "migrated"


def _copy_of(path: Path) -> Path:
    """Its name changes whenever the file or this format does."""
    from lexbuild.store.schema import schema

    files = [file for file in (path, path.with_name(f"{path.name}-wal")) if file.exists()]
    stamps = [
        (s.st_dev, s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in map(os.stat, files)
    ]
    return _folder() / f"{hashlib.sha256(f'{stamps} {schema()}'.encode()).hexdigest()}.db"


def _migrated(old: Store, copy: Path) -> Store:
    from lexbuild.atomic import replacing
    from lexbuild.store.migration import migrate

    draft = migrate(old)
    # Without room in the cache the lexicon opens all the same, only slowly each time.
    with suppress(OSError, sqlite3.OperationalError):
        if _copy_of(old.path) == copy:
            for folder in (copy.parent.parent, copy.parent):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            for stale in sorted(copies(), key=os.path.getmtime)[: 1 - _COPIES_KEPT]:
                stale.unlink()
            with replacing(copy, made_from=old.path) as new:
                draft.save(new)
    draft.execute("PRAGMA query_only = ON")
    return Store(draft.connection, old.path)


def _open_english() -> Store:
    """It is unpacked into memory, so that it needs no folder to write in."""
    require_sqlite()
    connection = sqlite3.connect(":memory:", check_same_thread=False)
    with xopen(ENGLISH_FILE, "rb", threads=0) as file:
        connection.deserialize(file.read())
    return Store(connection, Path(ENGLISH))
