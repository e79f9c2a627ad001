"""Measure what a tagger costs: does a treebank's raw text give the patterns that its trees give?"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from lexbuild.corpus import conllu
from lexbuild.corpus.decoding import open_text
from lexbuild.corpus.files import find_sources
from lexbuild.corpus.passage import Passage
from lexbuild.errors import InputError
from lexbuild.lexicon.analysis import Analysis
from lexbuild.library import Lexicon

_TEXT = re.compile(r"^# text = (.*)$", re.MULTILINE)


@dataclass(frozen=True)
class ParseScores:
    """Shares of all the trees' clauses, so a verb that the tagger misses counts against each."""

    clauses: int
    found: float
    same_pattern: float
    same_entry_and_pattern: float


class _Read(NamedTuple):
    entry: str
    pattern: str


def evaluate_parses(lexicon: Lexicon, path: Path) -> ParseScores:
    """Read each sentence of a UD treebank twice: from its tree, and from its raw text."""
    blocks = [(block, text[1]) for block in _blocks(path) if (text := _TEXT.search(block.raw))]
    trees = list(lexicon.analyze_all(block for block, _ in blocks))
    texts = lexicon.analyze_all(text for _, text in blocks)
    counts = Counter[str]()
    for tree, raw in zip(trees, texts, strict=True):
        answers = _clauses(raw)
        for place, gold in _clauses(tree).items():
            answer = answers.get(place)
            same = answer is not None and answer.pattern == gold.pattern
            counts.update(clauses=1, found=answer is not None, pattern=same, both=answer == gold)
    if not (total := counts["clauses"]):
        raise InputError(f"{path} has no sentence with a `# text` line, a tree and a verb.")
    return ParseScores(total, *(counts[name] / total for name in ("found", "pattern", "both")))


def _blocks(path: Path) -> Iterator[Passage]:
    for source in find_sources([path]).sources:
        with open_text(source.path) as file:
            yield from conllu.conllu_passages(file)


def _clauses(analysis: Analysis) -> dict[int, _Read]:
    """By the letters before the verb, since a tree's text may be spaced and quoted otherwise."""
    found = {}
    for clause in analysis.clauses:
        place = sum(map(str.isalnum, analysis.text[: clause.start]))
        found[place] = _Read(clause.verb, clause.pattern)
    return found
