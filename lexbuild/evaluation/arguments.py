"""Measure argument identification against PropBank, as Universal Propositions 1.0 writes it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from lexbuild.corpus import conllu
from lexbuild.corpus.annotation import MalformedSentence
from lexbuild.corpus.files import Source, find_sources
from lexbuild.corpus.pretagged import in_file
from lexbuild.errors import InputError
from lexbuild.evaluation.proportions import Scores
from lexbuild.lexicon.analysis import Analysis
from lexbuild.library import Lexicon

# Parsers disagree on which word heads a name, an amount or a copular clause.
_SAME_PHRASE = {"aux", "compound", "cop", "fixed", "flat", "goeswith", "nummod"}
_DEEP_SLOT = {"nsubj": "subj", "nsubj:pass": "obj", "obj": "obj"}
_TEXT = re.compile(r"^# text = (.*)$", re.MULTILINE)
_NUMBERED = re.compile(r"ARG\d")
_SENSE = 10


@dataclass(frozen=True)
class ArgumentScores:
    sentences: int
    all: Scores
    oblique: Scores
    subj_obj_named_rightly: float


@dataclass(frozen=True)
class _Word:
    upos: str
    head: int
    relation: str


@dataclass(frozen=True)
class _Gold:
    text: str
    words: list[_Word]
    word_at: dict[int, int]
    """The word that covers each character."""
    arguments: dict[int, frozenset[int]]
    """The heads of each verb's numbered arguments."""


def evaluate_arguments(lexicon: Lexicon, path: Path) -> ArgumentScores:
    """Read each sentence's raw text. An adjunct that is called an argument is an error."""
    gold = [sentence for source in find_sources([path]).sources for sentence in _read(source)]
    if not any(sentence.arguments for sentence in gold):
        raise InputError(f"{path} has no sentence with a `# text` line and PropBank's columns.")
    every, oblique = Counter[str](), Counter[str]()
    named: list[bool] = []
    for sentence, analysis in zip(gold, lexicon.analyze_all(s.text for s in gold), strict=True):
        is_oblique = {i for i, word in enumerate(sentence.words) if word.relation == "obl"}
        for heads in sentence.arguments.values():
            every["gold"] += len(heads)
            oblique["gold"] += len(heads & is_oblique)
        for verb, slot, head, right in _answers(sentence, analysis):
            every.update(predicted=1, right=right)
            if head in is_oblique or (not right and slot.startswith("obl")):
                oblique.update(predicted=1, right=right)
            word = sentence.words[head]
            if right and word.head == verb and word.relation in _DEEP_SLOT:
                named.append(slot == _DEEP_SLOT[word.relation])
    scores = (Scores.of(c["right"], c["predicted"], c["gold"]) for c in (every, oblique))
    return ArgumentScores(len(gold), next(scores), next(scores), fmean(named or [0]))


def _answers(gold: _Gold, analysis: Analysis) -> Iterator[tuple[int, str, int, bool]]:
    """Each argument found: its verb, slot and head (-1 for no word), and whether it is right."""
    unclaimed = {verb: set(heads) for verb, heads in gold.arguments.items()}
    for clause in analysis.clauses:
        verb = gold.word_at.get(clause.start, -1)
        if verb >= 0 and gold.words[verb].upos == "AUX":
            continue
        heads = unclaimed.get(verb, set())
        for argument in clause.arguments:
            head = gold.word_at.get(argument.start, -1)
            for _ in gold.words:
                word = gold.words[head]
                if head < 0 or head in heads or word.relation.split(":")[0] not in _SAME_PHRASE:
                    break
                head = word.head
            yield verb, argument.slot, head, head in heads
            heads.discard(head)


def _read(source: Source) -> Iterator[_Gold]:
    with source.open() as file, in_file(source.name):
        for block in conllu.conllu_passages(file):
            rows = [cells for _, cells in conllu.rows(block) if cells[0].isdigit()]
            if (text := _TEXT.search(block.raw)) and all(len(row) > _SENSE for row in rows):
                try:
                    yield _sentence(text[1], rows)
                except (IndexError, ValueError):
                    raise MalformedSentence(
                        f"line {block.line}: a head or an argument is missing."
                    ) from None


def _sentence(text: str, rows: list[list[str]]) -> _Gold:
    word_at: dict[int, int] = {}
    end = 0
    for index, row in enumerate(rows):
        if (start := text.find(row[1], end)) >= 0:
            end = start + len(row[1])
            word_at |= dict.fromkeys(range(start, end), index)
    predicates = [index for index, row in enumerate(rows) if row[_SENSE] not in ("_", "")]
    arguments = {
        verb: frozenset(i for i, row in enumerate(rows) if _NUMBERED.fullmatch(row[column]))
        for column, verb in enumerate(predicates, _SENSE + 1)
        if rows[verb][3] == "VERB"
    }
    words = [_Word(row[3], range(-1, len(rows))[int(row[6])], row[7]) for row in rows]
    return _Gold(text, words, word_at, arguments)
