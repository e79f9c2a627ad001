"""Name a file as the tools that take patches and annotations must have it named."""

import os
from collections.abc import Sequence
from pathlib import Path


def repository_of(file: Path) -> Path | None:
    """The root of the working tree that holds it."""
    folders = file.resolve().parents
    return next((folder for folder in folders if (folder / ".git").exists()), None)


def from_root(file: Path) -> Path:
    """From the root of its repository, as code hosts know it. Any other is left as it was given."""
    root = repository_of(file)
    return file.resolve().relative_to(root) if root else file


def base_of(files: Sequence[Path]) -> Path:
    """Where a patch of these applies. It may name nothing outside that folder, nor pass a link."""
    real = [file.resolve() for file in files]
    for folder in (Path.cwd(), repository_of(real[0])):
        if folder and all(file.is_relative_to(folder) for file in real):
            return folder
    return Path(os.path.commonpath([file.parent for file in real]))
