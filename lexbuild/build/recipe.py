"""Settle how a lexicon is to be built: as asked, or else as it was before, or else by default."""

import os
import shlex
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from lexbuild.build.classify import Training
from lexbuild.build.metadata import read_metadata
from lexbuild.build.options import ARGUMENT_LIMITS, DEFAULTS, BuildOptions
from lexbuild.build.user_types import read_types
from lexbuild.corpus.decoding import printable
from lexbuild.corpus.options import ReadOptions
from lexbuild.errors import InputError, TaggerError
from lexbuild.store import documents, provenance
from lexbuild.store.connection import Store
from lexbuild.store.documents import UserTable
from lexbuild.store.opening import open_store
from lexbuild.store.replacement import refuse_foreign
from lexbuild.tagging import registry

_OF_ONE_RUN = ("read", "jobs", "scheduler", "replace", "reset")
_SHAPING = [field.name for field in fields(BuildOptions) if field.name not in _OF_ONE_RUN]
_READING = [field.name for field in fields(ReadOptions)]
_TRAINING = [field.name for field in fields(Training)]
_BUILT_IN = ("neural", "regex")

_Values = dict[str, Any]


@dataclass(frozen=True)
class Recipe:
    """All that shapes a lexicon, besides its corpus."""

    options: BuildOptions
    types: Mapping[str, tuple[str, ...]]
    """The user's own, by word."""
    metadata: UserTable
    training: Training
    kept: tuple[str, ...]
    """What came from the old lexicon, as it would be typed."""


def recipe_for(target: Path, asked: BuildOptions, say: Callable[[str], None]) -> Recipe:
    given, reset, kept = _given(asked), _reset(asked), {}
    if refuse_foreign(target) and not asked.replace:
        with closing(open_store(target)) as store:
            old = _recorded(store)
            if folder := remembered_folder(store, target):
                old["edits"] = folder
        kept = {name: value for name, value in old.items() if name not in {*given, *reset}}
        _settle_tagger(kept, old, given)
    if "edits" in kept and not kept["edits"].is_dir():
        raise InputError(
            f"{target} has the corrections of {printable(kept['edits'])}, which is gone. Restore "
            "it, name its new place with --edits, or build without them by --reset edits."
        )
    shown = tuple(_typed(name, value) for name, value in kept.items())
    if shown:
        say(f"Keeping from {target}: {', '.join(shown)}. To drop one, give --reset and its name.")

    def among(names: list[str]) -> _Values:
        return {name: kept[name] for name in names if name in kept}

    types, metadata = kept.pop("types", {}), kept.pop("metadata", {})
    options = replace(asked, read=replace(asked.read, **among(_READING)), **among(_SHAPING))
    if options.types:
        types = read_types(options.types, options.language_code)
    if options.metadata:
        metadata = read_metadata(Path(options.metadata))
    return Recipe(options, types, metadata, Training(**among(_TRAINING)), shown)


def from_lexicon(path: str | Path, target: Path) -> str:
    """A path as seen from the lexicon's folder, which stays right when both are moved."""
    if str(path) == "-" or Path(path).is_fifo():
        return "-"
    path, beside = Path(path).resolve(), target.resolve().parent
    return printable(os.path.relpath(path, beside) if path.drive == beside.drive else path)


def remembered_folder(store: Store, target: Path) -> Path | None:
    """That of the lexicon's corrections."""
    recorded = provenance.options(store).get("edits")
    return Path(os.path.normpath(target.resolve().parent / recorded[0])) if recorded else None


def _given(asked: BuildOptions) -> _Values:
    values = {name: getattr(asked, name) for name in _SHAPING} | vars(asked.read)
    values["language"] = asked.language and asked.language_code
    return {name: value for name, value in values.items() if value}


def _reset(asked: BuildOptions) -> set[str]:
    names = asked.reset_names
    known = [*_SHAPING, *_READING, *_TRAINING, "sql"]
    if unknown := names.difference(known):
        choices = ", ".join(known).replace("_", "-")
        raise InputError(f"--reset knows no option {min(unknown)!r}. It knows {choices}.")
    return names


def _recorded(store: Store) -> _Values:
    """The lexicon's options, but for those that are the defaults anyway."""
    build, rows = provenance.build(store), provenance.options(store)
    text = {name: values[0] for name, values in rows.items()}
    usual = vars(BuildOptions()) | vars(ReadOptions()) | vars(Training()) | DEFAULTS
    usual |= {"max_arguments": ARGUMENT_LIMITS.get(build.model), "types": {}, "metadata": {}}
    found: _Values = {
        "tagger": build.tagger or text.get("tagger"),
        "tagger_model": build.tagger_model or None,
        "model": build.model,
        "language": text.get("language", build.language),
        "verbs": tuple(rows.get("verbs", ())),
        "types": provenance.user_types(store),
        "metadata": documents.table(store),
    }
    for name in ("min_support", "max_arguments", "max_words"):
        found[name] = int(text[name]) if text.get(name, "").isdecimal() else None
    for name in _READING:
        found[name] = name in text if isinstance(usual[name], bool) else text.get(name)
    if build.tagger in _BUILT_IN:
        # It has no other models. If `auto` chose it, that may choose better now.
        found |= {"tagger_model": None} | ({"tagger": None} if text.get("tagger") == "auto" else {})
    if "language" not in text and build.language == BuildOptions().language_code:
        del found["language"]
    found |= vars(Training.saved(store))
    return {name: value for name, value in found.items() if value not in (None, usual[name])}


def _settle_tagger(kept: _Values, old: _Values, given: _Values) -> None:
    """A model belongs to one tagger and one language."""
    if "tagger_model" in given and kept.get("tagger") in _BUILT_IN:
        del kept["tagger"]
    new, language = kept | given, old.get("language", "en")
    if (new.get("tagger"), new.get("language", "en")) != (old.get("tagger"), language):
        kept.pop("tagger_model", None)
    if name := kept.get("tagger_model"):
        model = registry.chosen_by_lexicon(old["tagger"], name, language).model
        if model == name and Path(name).is_dir():
            raise TaggerError(
                f"The lexicon's model is {name}, and so is a folder here, which a lexicon may not "
                "choose. To use that folder, give it with --tagger-model."
            )
        kept["tagger_model"] = model


def _typed(name: str, value: Any) -> str:
    option = f"--{name.replace('_', '-')}"
    if name in ("types", "metadata"):
        return f"{option} (as last read)"
    if name == "labels":
        return f"{option} (as last read from {value.name})"
    if value is True:
        return option
    return f"{option} {shlex.quote(','.join(value) if name == 'verbs' else str(value))}"
