"""The corpus's documents, and their metadata."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from itertools import takewhile
from pathlib import PurePath
from typing import NamedTuple
from unicodedata import normalize

from lexbuild.store.connection import Store

Pairs = Sequence[tuple[str, str]]
"""Keys and their values."""
UserTable = Mapping[int, Pairs]
"""The rows of a --metadata table, by line. Each begins with the cell that names its documents."""


class DocumentRow(NamedTuple):
    id: int
    file: int
    line: int
    first_sentence: int
    words: int
    metadata: Pairs


def key_of(name: str) -> str:
    """A key as it is stored: "Speaker party" is speaker_party."""
    spelt = normalize("NFC", name.strip().encode(errors="replace").decode())
    return re.sub(r"[\s_-]+", "_", spelt).casefold()


def fits(name: str, pattern: str) -> bool:
    """`*` stands for any text, and no other sign is special."""
    return fnmatchcase(name, pattern.replace("[", "[[]").replace("?", "[?]"))


def from_names(names: Sequence[str]) -> list[Pairs]:
    """What each file's path says. Its folder is given from the one that holds all of them."""
    paths = list(map(PurePath, names))
    levels = zip(*(path.parent.parts for path in paths), strict=False)
    shared = len(list(takewhile(lambda level: len(set(level)) == 1, levels)))
    return [
        [
            ("file", path.name),
            ("folder", "/".join(path.parts[shared:-1]) or path.parent.name or "."),
        ]
        for path in paths
    ]


def write(store: Store, rows: Sequence[DocumentRow]) -> None:
    store.insert("documents", (row[:-1] for row in rows))
    store.insert("metadata", ((row.id, *pair) for row in rows for pair in row.metadata))


def lengthen(store: Store, document: int, words: int) -> None:
    store.execute("UPDATE documents SET words = words + ? WHERE id = ?", words, document)


def write_table(store: Store, rows: UserTable) -> None:
    cells = ((line, at, *pair) for line, row in rows.items() for at, pair in enumerate(row))
    store.insert("user_metadata", cells)


def table(store: Store) -> UserTable:
    found = defaultdict(list)
    for line, *pair in store.stream(
        "SELECT row, key, value FROM user_metadata ORDER BY row, position"
    ):
        found[line].append((pair[0], pair[1]))
    return dict(found)


def sizes(store: Store) -> dict[int, int]:
    """The words of each document that has any."""
    return dict(store.stream("SELECT id, words FROM documents WHERE words"))


def keys(store: Store) -> dict[str, int]:
    """How many values each has."""
    return dict(store.stream("SELECT key, count(DISTINCT value) FROM metadata GROUP BY key"))


def by_value(store: Store, key: str) -> dict[str, list[int]]:
    """The documents that have each value of a key."""
    found = defaultdict(list)
    for value, document in store.stream(
        "SELECT value, document_id FROM metadata WHERE key = ?", key
    ):
        found[value].append(document)
    return dict(found)


def metadata(store: Store, document: int) -> Pairs:
    return store.rows("SELECT key, value FROM metadata WHERE document_id = ?", document)
