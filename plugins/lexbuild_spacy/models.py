"""Find a spaCy model on disk, without importing spaCy or the model's package."""

import hashlib
import json
import re
import shlex
from dataclasses import dataclass
from importlib import metadata, util
from pathlib import Path

from lexbuild.errors import TaggerError, TaggerNotReady
from lexbuild.tokens import is_ud_relation
from lexbuild_spacy.labels import is_convertible


@dataclass(frozen=True)
class Model:
    name: str
    folder: Path
    digest: str
    labels: frozenset[str]
    """The parser's: ClearNLP's for English, TIGER's for German, and UD's for most others."""


def default_name(language: str) -> str:
    return f"{language}_core_{'web' if language in ('en', 'zh') else 'news'}_sm"


def find_model(wanted: str | None, language: str) -> Model:
    """The model in a folder, the installed one of that name, or one for the language."""
    if wanted and Path(wanted).is_absolute():
        return _describe(Path(wanted), language)
    installed = {point.name for point in metadata.entry_points(group="spacy_models")}
    choices = [wanted] if wanted else [default_name(language), *sorted(installed, key=_slowness)]
    for name in choices:
        if name in installed and (wanted or name.startswith(f"{language}_")):
            spec = util.find_spec(name)
            if spec and spec.origin:
                return _describe(Path(spec.origin).parent, language)
    # The name may come from a lexicon, so only a plain one is put into a command.
    name = choices[0] if choices[0].isidentifier() else default_name(language)
    raise TaggerNotReady(
        f"The spaCy model {choices[0]!r} is not installed", f"python -m spacy download {name}"
    )


def _slowness(name: str) -> tuple[int, str]:
    """The larger models find no more arguments, and the transformer is some fifty times slower."""
    return {"sm": 0, "md": 1, "lg": 2, "trf": 4}.get(name.rpartition("_")[2], 3), name


def _is_missing(requirement: str) -> bool:
    """Of such as "sudachipy>=0.5.2". One that names an address or a platform is left to spaCy."""
    if not (plain := re.fullmatch(r"(\w[\w.-]*)[\w.,<>=!~* ]*", requirement)):
        return False
    return not any(metadata.distributions(name=plain[1]))


def _describe(folder: Path, language: str) -> Model:
    # A model's package keeps the pipeline one folder down.
    configs = [*folder.glob("config.cfg"), *sorted(folder.glob("*/config.cfg"))]
    if not configs or not configs[0].with_name("meta.json").is_file():
        raise TaggerError(f"{folder} holds no spaCy model: it lacks config.cfg or meta.json.")
    folder = configs[0].parent
    meta = json.loads((folder / "meta.json").read_bytes())
    name = f"{meta['lang']}_{meta['name']}"
    if meta["lang"] != language:
        raise TaggerError(f"The model {name} is not for {language!r}. Give --language to match.")
    labels = frozenset(meta.get("labels", {}).get("parser", ()))
    if labels and not is_convertible(labels, language):
        foreign = sorted(label for label in labels - {"ROOT"} if not is_ud_relation(label))
        raise TaggerError(
            f"The spaCy model {name} gives relations that are not those of Universal Dependencies "
            f"({', '.join(foreign[:6])}...). Use --tagger stanza, or give CoNLL-U files."
        )
    if missing := [needed for needed in meta.get("requirements", ()) if _is_missing(needed)]:
        raise TaggerNotReady(
            f"The spaCy model {name} needs a package that is not installed",
            f"pip install {shlex.join(missing)}",
        )
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return Model(name, folder, digest.hexdigest()[:16], labels)
