"""Correlate the lexicon's plausibility with people's ratings."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from scipy.stats import spearmanr

from lexbuild.corpus.tables import number, read_table
from lexbuild.errors import InputError
from lexbuild.library import Lexicon


@dataclass(frozen=True)
class Correlation:
    pairs: int
    spearman: float


def evaluate_ratings(lexicon: Lexicon, path: Path) -> dict[str, Correlation]:
    """For each slot of a table with the columns verb, slot, noun and rating."""
    by_slot: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for row in read_table(path, ["verb", "slot", "noun", "rating"]):
        verb, slot, noun = (cell.lower() for cell in row.cells[:3])
        by_slot[slot].append((number(path, row, 3), lexicon.plausibility(verb, slot, noun)))
    found = {}
    for slot, pairs in by_slot.items():
        human, model = zip(*pairs, strict=True)
        if len(set(human)) < 2 or len(set(model)) < 2:
            raise InputError(f"{path}: the rows for {slot} do not vary, so nothing can correlate.")
        found[slot] = Correlation(len(pairs), float(spearmanr(human, model).statistic))
    if not found:
        raise InputError(f"{path} has no ratings.")
    return found
