"""How a lexicon was made."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass, fields, replace

from lexbuild.store.connection import Store
from lexbuild.store.edits import DIGEST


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
    dependents: int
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
    query = "SELECT name, value FROM options WHERE name != ? ORDER BY name, value"
    for name, value in store.rows(query, DIGEST):
        found.setdefault(name, []).append(value)
    return found


def files(store: Store) -> list[InputFile]:
    query = "SELECT name, sha256, bytes, words FROM files ORDER BY id"
    return [InputFile(*row) for row in store.rows(query)]


def user_types(store: Store) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for lemma, name in store.rows("SELECT word, type FROM user_types ORDER BY word, type"):
        found[lemma] = (*found.get(lemma, ()), name)
    return found


def write(
    store: Store,
    build: Build,
    options: Iterable[tuple[str, str]],
    files: Iterable[InputFile],
    types: Mapping[str, Sequence[str]],
) -> None:
    store.insert("build", [(1, *astuple(build))])
    store.insert("options", sorted(set(options)))
    store.insert("files", ((number, *astuple(file)) for number, file in enumerate(files, 1)))
    store.insert("user_types", ((word, name) for word, names in types.items() for name in names))


def write_training(store: Store, stage: str, objective: Sequence[float], converged: bool) -> None:
    store.insert("training", [(stage, len(objective) - 1, converged, objective[-1])])


def set_option(store: Store, name: str, value: str | None) -> None:
    store.execute("DELETE FROM options WHERE name = ?", name)
    store.insert("options", [] if value is None else [(name, value)])
