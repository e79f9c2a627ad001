"""Find a stanza package on disk, without importing stanza, which would import torch."""

import hashlib
import json
import os
import re
import runpy
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Any

import platformdirs

from lexbuild.errors import TaggerError, TaggerNotReady

DEFAULT = "default"

# A package may also hold constituency and sentiment models, which are slow and of no use here.
_PROCESSORS = ("tokenize", "mwt", "pos", "lemma", "depparse", "ner")
_BLOCK = 1 << 16
_BLOCKS = 64


@dataclass(frozen=True)
class Package:
    """A set of models that work together, as a folder's `resources.json` lists it."""

    name: str
    folder: Path
    language: str
    models: Mapping[str, str]
    """The model for each processor."""
    files: tuple[Path, ...]

    def missing(self) -> list[Path]:
        return [path for path in self.files if not path.is_file()]

    def digest(self) -> str:
        """Hash each file's size and 4 MB spread across it, since a package nears a gigabyte."""
        digest = hashlib.sha256(" ".join(self.models).encode())
        for path in self.files:
            size = path.stat().st_size
            digest.update(size.to_bytes(8))
            with path.open("rb") as file:
                for offset in range(0, size, max(_BLOCK, size // _BLOCKS)):
                    file.seek(offset)
                    digest.update(file.read(_BLOCK))
        return digest.hexdigest()[:16]


def download_command(language: str, name: str | None) -> str:
    # Both words may come from a lexicon, so only plain ones are put into a command.
    language = language if _plain(language) else "en"
    package = f", package='{name}'" if name and name != DEFAULT and _plain(name) else ""
    return f"python -c \"import stanza; stanza.download('{language}'{package})\""


def installed_folder() -> Path:
    """Where `stanza.download` puts models."""
    if chosen := os.environ.get("STANZA_RESOURCES_DIR"):
        return Path(chosen).absolute()
    source = metadata.distribution("stanza").locate_file("stanza/_version.py")
    version = runpy.run_path(str(source))["__resources_version__"]
    return platformdirs.user_cache_path("stanza", "StanfordNLP", version) / "resources"


def find_package(wanted: str | None, language: str) -> tuple[str, Package]:
    """The package that is wanted, and the name by which a lexicon can ask for it again.

    Most folders call their package `default`, so one from a chosen folder is named with its digest:
    `default@0123456789abcdef`. Another model can then never stand in for it.
    """
    if wanted and Path(wanted).is_absolute():
        package = _in_folder(Path(wanted), language)
        return f"{package.name}@{package.digest()}", package
    name, _, digest = (wanted or "").partition("@")
    listed = _packages(installed_folder(), language)
    for package in listed:
        usable = name in ("", package.name) and not package.missing()
        if usable and (not digest or digest == package.digest()):
            return wanted or package.name, package
    if digest:
        raise TaggerError(
            f"The stanza model {wanted!r} came from a folder. Give that folder as --tagger-model."
        )
    names = [package.name for package in listed]
    if name and names and name not in names:
        raise TaggerError(
            f"stanza has no package {name!r} for {language!r}. Choose from: {', '.join(names)}."
        )
    raise TaggerNotReady(
        f"The stanza package {name or DEFAULT!r} for {language!r} is not installed",
        download_command(language, name),
    )


def _in_folder(folder: Path, language: str) -> Package:
    if not (folder / "resources.json").is_file():
        raise TaggerError(f"{folder} holds no stanza models: it lacks resources.json.")
    listed = _packages(folder, language)
    if not listed:
        raise TaggerError(f"{folder} has no stanza tagger for {language!r}. Check --language.")
    for package in listed:
        if not package.missing():
            return package
    raise TaggerError(f"The stanza package in {folder} lacks {listed[0].missing()[0]}.")


def _packages(folder: Path, language: str) -> list[Package]:
    """The language's packages that can tag, downloaded or not, with the defaults first."""
    index = folder / "resources.json"
    if not index.is_file():
        return []
    try:
        resources = json.loads(index.read_bytes())
        language = resources.get(language, {}).get("alias", language)
        entry = resources.get(language, {})
        packages = []
        for name, listed in entry.get("packages", {}).items():
            models = {step: listed[step] for step in _PROCESSORS if step in listed}
            if "tokenize" in models and "pos" in models:
                files = tuple(sorted({folder / language / file for file in _files(entry, models)}))
                packages.append(Package(name, folder, language, models, files))
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise TaggerError(f"{index} is damaged ({error}). Download the models again.") from error
    return sorted(packages, key=lambda p: (p.name != DEFAULT, p.name != "default_fast", p.name))


def _files(entry: Any, models: Mapping[str, str]) -> Iterator[str]:
    for processor, model in models.items():
        # A model that is not listed, such as the `identity` lemmatizer, is code and has no file.
        if model in entry.get(processor, {}):
            yield f"{processor}/{model}.pt"
            for needed in entry[processor][model].get("dependencies", ()):
                yield f"{needed['model']}/{needed['package']}.pt"


def _plain(word: str) -> bool:
    return re.fullmatch(r"[\w-]+", word, re.ASCII) is not None
