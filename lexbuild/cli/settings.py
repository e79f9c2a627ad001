"""A project's settings for `check` and `drift`, from `[tool.lexbuild]` in its `pyproject.toml`."""

import tomllib
from pathlib import Path
from typing import Any

from lexbuild.errors import InputError
from lexbuild.lexicon import ENGLISH

# No setting names a tagger's model, since loading one can run its code.
_KINDS: dict[str, tuple[Any, str]] = {
    **dict.fromkeys(
        ["threshold", "max-rate", "min-coverage", "false-discoveries"], (int | float, "a number")
    ),
    **dict.fromkeys(["ignore", "ignore-verb", "allow"], (list | str, "a list of strings")),
    **dict.fromkeys(["confirm", "fallback", "lenient"], (bool, "true or false")),
    **dict.fromkeys(["db", "baseline", "confirm-model", "output-format"], (str, "a string")),
}


def settings(folder: Path) -> dict[str, object]:
    """By parameter, from the nearest file that has the table, in this folder or above."""
    for path in (each / "pyproject.toml" for each in (folder, *folder.parents)):
        try:
            text = path.read_text("utf-8-sig") if path.is_file() else ""
            table = (
                tomllib.loads(text).get("tool", {}).get("lexbuild") if "lexbuild" in text else None
            )
        except ValueError as error:
            raise InputError(f"{path} is not valid TOML: {error}.") from None
        if isinstance(table, dict):
            return {key.replace("-", "_"): _value(path, key, value) for key, value in table.items()}
    return {}


def _value(path: Path, key: str, value: Any) -> object:
    name = key.replace("_", "-")
    if name not in _KINDS:
        raise InputError(f"{path}: lexbuild has no setting {key!r}. It has: {', '.join(_KINDS)}.")
    kind, described = _KINDS[name]
    if not isinstance(value, kind):
        raise InputError(f"{path}: the setting {key!r} must be {described}.")
    if kind == list | str:
        return [value] if isinstance(value, str) else value
    is_path = name in ("db", "baseline") or (
        name == "confirm-model" and (path.parent / value).is_dir()
    )
    return path.parent / value if is_path and value != ENGLISH else value
