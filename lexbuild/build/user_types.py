"""Read the table of a domain's own types."""

import re
from pathlib import Path

from lexbuild.corpus.tables import read_table
from lexbuild.errors import InputError
from lexbuild.languages import language_of


def read_types(path: Path, language: str) -> dict[str, tuple[str, ...]]:
    """By lemma. A word on several rows has several types, among which the corpus chooses."""
    types: dict[str, set[str]] = {}
    for row in read_table(path, ["word", "type"]):
        word, name = (
            " ".join(row.cells[0].lower().split()),
            re.sub(r"[\s-]+", "_", row.cells[1]).upper(),
        )
        if not (name.isidentifier() and name.isupper()):
            raise InputError(
                f"{path}, line {row.line}: write a type in letters that have capitals: DRUG."
            )
        # A name keeps its spelling as its lemma, so "Windows" must match as well as "window".
        before, space, last = word.rpartition(" ")
        singular = language_of(language).singular(last)
        for lemma in {word, before + space + singular}:
            types.setdefault(lemma, set()).add(name)
    if not types:
        raise InputError(f"{path} has no rows under its header.")
    return {word: tuple(sorted(names)) for word, names in sorted(types.items())}
