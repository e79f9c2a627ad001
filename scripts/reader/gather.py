"""The first stage: choose the training text, and cut it into shards."""

import random
from pathlib import Path

from scripts.reader import texts, treebank, wordnet
from scripts.reader.examples import Example, save

WORDS = {
    "fiction-*": 450_000,
    "wikipedia-*": 400_000,
    "magazine-*": 350_000,
    "nonfiction-*": 60_000,
    "biomed-*": 160_000,
}
"""How much to take from the corpus files with each kind of name."""
MANUAL_WORDS = 220_000
_SHARD = 2000


def gather(work: Path, ewt: Path, corpus: Path, manuals: Path, seed: int) -> None:
    chance = random.Random(seed)
    _write(work, "ewt", treebank.read(ewt))
    annotated = [*texts.from_semcor(wordnet.semcor()), *texts.from_wordnet(wordnet.load())]
    chance.shuffle(annotated)
    _write(work, "senses", annotated)
    plain = texts.from_corpus(sorted(manuals.iterdir()), MANUAL_WORDS, chance)
    for pattern, words in WORDS.items():
        plain += texts.from_corpus(sorted(corpus.rglob(pattern)), words, chance)
    chance.shuffle(plain)
    _write(work, "plain", plain)


def _write(work: Path, name: str, examples: list[Example]) -> None:
    for number, start in enumerate(range(0, len(examples), _SHARD)):
        save(examples[start : start + _SHARD], work / "texts" / f"{name}-{number:03}.pickle")
    print(name, len(examples), "examples,", sum(len(e.forms) for e in examples), "tokens")
