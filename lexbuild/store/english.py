"""The lexicon of English that comes with lexbuild. `scripts/build_english.py` makes it."""

import sqlite3
from pathlib import Path

from xopen import xopen

from lexbuild.store.connection import Store, require_sqlite

ENGLISH = ":english:"
ENGLISH_FILE = Path(__file__).parent.parent / "english" / "lexicon.db.zst"


def open_english() -> Store:
    """It is unpacked into memory, so that it needs no folder to write in."""
    require_sqlite()
    connection = sqlite3.connect(":memory:", check_same_thread=False)
    with xopen(ENGLISH_FILE, "rb", threads=0) as file:
        connection.deserialize(file.read())
    connection.execute("PRAGMA query_only = ON")
    return Store(connection, Path(ENGLISH))
