"""How a lexicon was made."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace

from lexbuild.language import Language
from lexbuild.languages import language_of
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


def language(store: Store) -> Language:
    return language_of(store.value("SELECT language FROM build"))


def options(store: Store) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name, value in store.rows("SELECT name, value FROM options ORDER BY name, value"):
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
    store.db.table("build").insert(asdict(build))
    store.insert("options", sorted(set(options)))
    store.db.table("files").insert_all(map(asdict, files))
    store.insert("user_types", ((word, name) for word, names in types.items() for name in names))


def write_training(store: Store, stage: str, objective: Sequence[float], converged: bool) -> None:
    store.insert("training", [(stage, len(objective) - 1, converged, objective[-1])])


def set_option(store: Store, name: str, value: str | None) -> None:
    options = store.db.table("options")
    options.delete_where("name = ?", [name])
    if value is not None:
        options.insert({"name": name, "value": value})
