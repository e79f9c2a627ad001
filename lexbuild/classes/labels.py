"""Training tables: the user's own, and the built-in one with its verbs' feature counts."""

import gzip
import json
from collections.abc import Sequence
from importlib import resources
from pathlib import Path

import numpy as np

from lexbuild.classes.features import Feature
from lexbuild.classes.names import OTHER, UNCERTAIN
from lexbuild.classes.table import FeatureTable
from lexbuild.corpus.decoding import printable
from lexbuild.corpus.tables import read_table
from lexbuild.errors import InputError

MOST_CLASSES = 300


def read_labels(path: Path) -> dict[str, str]:
    """Each verb's class, from a table with the columns `verb` and `class`."""
    labels: dict[str, str] = {}
    spellings: dict[str, str] = {}
    for row in read_table(path, ["verb", "class"]):
        verb, name = row.cells[0].lower(), row.cells[1]
        # "Motion" and "motion" are one class, and "Other" is the built-in "other".
        name = spellings.setdefault(name.lower(), OTHER if name.lower() == OTHER else name)
        place = f"{printable(path)}, line {row.line}"
        if name.lower() == UNCERTAIN:
            raise InputError(f"{place}: {UNCERTAIN!r} is the answer for no class. Delete the row.")
        if labels.setdefault(verb, name) != name:
            raise InputError(f"{place}: {verb!r} is already {labels[verb]!r}. Give it one class.")
    if not 2 <= len(spellings) <= MOST_CLASSES:
        raise InputError(
            f"{printable(path)} must have from 2 to {MOST_CLASSES} classes, "
            f"and has {len(spellings):,}."
        )
    return labels


def built_in_labels() -> dict[str, str]:
    text = resources.files(__package__).joinpath("labels.tsv").read_text(encoding="utf-8")
    return {verb: name for verb, name, _ in (line.split("\t") for line in text.splitlines()[1:])}


def reference_counts(features: Sequence[Feature]) -> FeatureTable:
    """The features and the kin of the built-in table's verbs, in lexbuild's reference corpus."""
    packed = resources.files(__package__).joinpath("counts.tsv.gz").read_bytes()
    header, *lines = gzip.decompress(packed).decode().splitlines()
    names = header.split("\t")
    columns = [names.index(feature.name) for feature in features]
    return FeatureTable(
        tuple(line.partition("\t")[0] for line in lines),
        tuple(features),
        np.loadtxt(lines, delimiter="\t", usecols=columns),
        {cells[0]: json.loads(cells[-1]) for cells in (line.split("\t") for line in lines)},
    )
