"""Read the two dictionaries from which the English tables are derived."""

import csv
import gzip
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

_UPOS = {"noun": "NOUN", "verb": "VERB", "adj": "ADJ", "adv": "ADV"}


@dataclass(frozen=True)
class Paradigm:
    """A word and its inflections. A verb's columns are past, participle, -ing and -s."""

    upos: str
    lemma: str
    columns: list[list[str]]


def lemminflect() -> Iterator[Paradigm]:
    """The paradigms that LemmInflect ships, read without importing it (and with it, spaCy)."""
    table = metadata.distribution("lemminflect").locate_file("lemminflect/resources/infl_lu.csv.gz")
    with gzip.open(str(table), "rt", encoding="utf-8") as file:
        for lemma, category, *cells in csv.reader(file):
            if _is_plain(lemma):
                columns = [[form for form in cell.split("/") if _is_plain(form)] for cell in cells]
                yield Paradigm(_UPOS[category], lemma, columns)


def wordnet(folder: Path) -> Iterator[Paradigm]:
    """WordNet's one-word lemmas, each with one column of irregular forms."""
    for category, upos in _UPOS.items():
        irregular: dict[str, list[str]] = {}
        for line in (folder / f"{category}.exc").read_text(encoding="utf-8").splitlines():
            form, *lemmas = line.split()
            for lemma in lemmas if _is_plain(form) else ():
                irregular.setdefault(lemma, []).append(form)
        # The data files keep letter case, which tells "Paris" from a common noun.
        lines = (folder / f"data.{category}").read_text(encoding="utf-8").splitlines()
        synsets = (line.split() for line in lines if not line.startswith(" "))
        words = {w.partition("(")[0] for s in synsets for w in s[4 : 4 + 2 * int(s[3], 16) : 2]}
        for word in sorted(filter(_is_plain, words)):
            yield Paradigm(upos, word, [irregular.get(word, [])])


def _is_plain(word: str) -> bool:
    return len(word) > 1 and word.isascii() and word.islower() and word.replace("-", "").isalpha()
