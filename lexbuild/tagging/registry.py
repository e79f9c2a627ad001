"""Find taggers by name. Only the one that is asked for is imported."""

import json
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from lexbuild.errors import TaggerError, TaggerNotReady
from lexbuild.tagging.cache import cache_home
from lexbuild.tagging.protocol import Tagger

_GROUP = "lexbuild.taggers"
READER = "neural"
"""The tagger that also completes English from any other source."""
_PREFERRED = (READER, "spacy", "stanza", "regex")


@dataclass(frozen=True)
class TaggerChoice:
    """Enough to make the same tagger again, in this process or another."""

    name: str
    model: str | None
    """An installed model's name, or the absolute path of a folder that the user chose."""
    language: str

    def load(self) -> Tagger:
        points = metadata.entry_points(group=_GROUP)
        if self.name not in points.names:
            raise TaggerError(
                f"There is no tagger {self.name!r}. The installed ones are "
                f"{', '.join(sorted(points.names))}."
            )
        try:
            kind: type[Tagger] = points[self.name].load()
        except ImportError as error:
            raise TaggerError(f"The tagger {self.name!r} cannot be imported: {error}") from error
        return kind(self.model, self.language)


@dataclass(frozen=True)
class TaggerStatus:
    name: str
    ready: bool
    model: str = ""
    reason: str = ""
    fix: str = ""


def status(name: str, language: str) -> TaggerStatus:
    try:
        return TaggerStatus(name, True, TaggerChoice(name, None, language).load().model)
    except TaggerNotReady as error:
        return TaggerStatus(name, False, reason=error.reason, fix=error.fix)
    except TaggerError as error:
        return TaggerStatus(name, False, reason=str(error))


def statuses(language: str = "en") -> list[TaggerStatus]:
    """Every registered tagger, those that `auto` prefers first."""
    names = metadata.entry_points(group=_GROUP).names
    return [status(name, language) for name in (*_PREFERRED, *sorted(names - set(_PREFERRED)))]


def chosen_by_user(name: str, model: str | None, language: str) -> TaggerChoice:
    """Resolve `auto`, and a model that may be a folder."""
    if model and (Path(model).is_dir() or Path(model).name != model):
        model = str(Path(model).resolve())
    if name != "auto":
        return TaggerChoice(name, model, language)
    problems = []
    for preferred in _PREFERRED:
        choice = TaggerChoice(preferred, model, language)
        try:
            choice.load()
        except TaggerError as error:
            problems.append(f"\n  {preferred}: {error}")
        else:
            return choice
    raise TaggerError(f"No tagger is ready for the language {language!r}:{''.join(problems)}")


def chosen_by_lexicon(name: str, model: str, language: str) -> TaggerChoice:
    """A lexicon is data, so its model is an installed one, or a folder the user once gave."""
    if not model or Path(model).name != model:
        raise TaggerError(f"The lexicon names no usable model ({model!r}). Give --tagger-model.")
    folder = _remembered().get(f"{name} {language} {model}")
    return TaggerChoice(name, folder if folder and Path(folder).is_dir() else model, language)


def named_by_lexicon(name: str, model: str, language: str) -> Tagger:
    choice = chosen_by_lexicon(name, model, language)
    try:
        tagger = choice.load()
        if tagger.model != model:
            raise TaggerError(f"{choice.model} now holds the model {tagger.model}.")
    except TaggerError as error:
        raise TaggerError(
            f"{error}\nThe lexicon was built with {name} ({model}). To read with something else, "
            "give --tagger-model or --tagger."
        ) from error
    return tagger


def remember(choice: TaggerChoice, model: str) -> None:
    """Note where the user keeps a model, so that later commands need no `--tagger-model`."""
    if choice.model and Path(choice.model).is_absolute():
        folders = _remembered() | {f"{choice.name} {choice.language} {model}": choice.model}
        cache_home().mkdir(mode=0o700, parents=True, exist_ok=True)
        (cache_home() / "models.json").write_text(json.dumps(folders), encoding="utf-8")


def _remembered() -> dict[str, str]:
    try:
        return dict(json.loads((cache_home() / "models.json").read_bytes()))
    except (FileNotFoundError, ValueError):
        return {}
