"""Read how a lexicon was made."""

from dataclasses import dataclass, fields, replace

from lexbuild.store.connection import Store


@dataclass(frozen=True)
class Build:
    """The row of the table `build`, whose columns the schema describes."""

    version: str
    language: str
    model: str
    tagger: str
    tagger_model: str
    tagger_fingerprint: str
    words: int
    sentences: int
    clauses: int
    repeated: int
    rejected: int
    has_evidence: bool


@dataclass(frozen=True)
class InputFile:
    name: str
    sha256: str
    bytes: int
    words: int


def build(store: Store) -> Build:
    row = store.rows(f"SELECT {', '.join(field.name for field in fields(Build))} FROM build")[0]
    return replace(Build(*row), has_evidence=bool(row[-1]))


def options(store: Store) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name, value in store.rows("SELECT name, value FROM options ORDER BY name, value"):
        found.setdefault(name, []).append(value)
    return found


def user_types(store: Store) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for word, name in store.rows("SELECT word, type FROM user_types ORDER BY word, type"):
        found[word] = (*found.get(word, ()), name)
    return found


def files(store: Store) -> list[InputFile]:
    query = "SELECT name, sha256, bytes, words FROM files ORDER BY id"
    return [InputFile(*row) for row in store.rows(query)]
