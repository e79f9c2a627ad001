"""Read the table of a domain's own types."""

import re
from pathlib import Path

from lexbuild.corpus.passage import clean
from lexbuild.corpus.tables import read_table
from lexbuild.errors import InputError


def read_types(path: Path) -> dict[str, tuple[str, ...]]:
    """A word on several rows has several types, among which the corpus chooses."""
    types: dict[str, set[str]] = {}
    for row in read_table(path, ["word", "type"]):
        word, name = clean(row.cells[0]).lower(), re.sub(r"[\s-]+", "_", row.cells[1]).upper()
        if not word or not (name.isidentifier() and name.isupper()):
            raise InputError(
                f"{path}, line {row.line}: give a word, and a type made of letters, such as DRUG."
            )
        # A filler is known by its head, which in a compound such as "folic acid" is the last word.
        types.setdefault(word.split()[-1], set()).add(name)
    return {word: tuple(sorted(names)) for word, names in sorted(types.items())}
