"""Write into a draft how it was made."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, astuple

from lexbuild.corpus.files import Source
from lexbuild.induction.em import Trace
from lexbuild.store.draft import Draft
from lexbuild.store.provenance import Build


def write_provenance(draft: Draft, build: Build, options: Iterable[tuple[str, str]]) -> None:
    draft.insert_rows("build", ["id", *asdict(build)], [(1, *astuple(build))])
    draft.insert_rows("options", ["name", "value"], sorted(set(options)))


def write_inputs(
    draft: Draft,
    sources: Sequence[Source],
    words: Sequence[int],
    types: Mapping[str, Sequence[str]],
) -> None:
    """The files, with the words read from each, and the user's types."""
    draft.insert(
        "files",
        id=range(1, len(sources) + 1),
        name=[source.name for source in sources],
        sha256=[source.sha256 for source in sources],
        bytes=[source.size for source in sources],
        words=words,
    )
    pairs = ((word, name) for word, names in types.items() for name in names)
    draft.insert_rows("user_types", ["word", "type"], pairs)


def write_training(draft: Draft, stage: str, trace: Trace) -> None:
    row = stage, len(trace.objective) - 1, trace.converged, trace.objective[-1]
    draft.insert_rows("training", ["stage", "iterations", "converged", "objective"], [row])
