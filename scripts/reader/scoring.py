"""Measure the model that ships: python -m scripts.reader.scoring WORK TREEBANK..."""

import sys
from pathlib import Path

import numpy as np

from lexbuild.tokens import Sentence, Token
from lexbuild_neural import NeuralTagger
from scripts.reader import treebank
from scripts.reader.examples import Example, load
from scripts.reader.teaching import HELD_OUT
from scripts.reader.type_teacher import TYPES, types_of_senses


def _read(examples: list[Example]) -> list[Sentence]:
    """From their own tokens."""
    sentences = [
        [Token(form, start, "", "") for form, start in zip(e.forms, e.starts, strict=True)]
        for e in examples
    ]
    NeuralTagger(None, "en").complete(sentences)
    return sentences


def score_trees(path: Path) -> None:
    """Relations are compared without their subtypes, and punctuation counts."""
    gold, tags, arcs, sureness, whole = treebank.read(path), [], [], [], []
    for example, sentence in zip(gold, _read(gold), strict=True):
        wanted = [
            (h, r.partition(":")[0]) for h, r in zip(example.heads, example.relations, strict=True)
        ]
        found = [(token.head, token.relation.partition(":")[0]) for token in sentence]
        right = [t.upos == tag.split()[0] for t, tag in zip(sentence, example.tags, strict=True)]
        tags += right
        arcs += [ours == theirs for ours, theirs in zip(found, wanted, strict=True)]
        wrong = {
            head
            for ours, theirs in zip(found, wanted, strict=True)
            for head, relation in (ours, theirs)
            if ours != theirs and relation != "punct"
        }
        for at, token in enumerate(sentence):
            if token.upos == "VERB" and token.hints:
                sureness.append(token.hints.confidence)
                whole.append(right[at] and at not in wrong)
    print(f"{path.name}: UPOS {np.mean(tags):.3f}, LAS {np.mean(arcs):.3f}")
    band = np.digitize(sureness, [0.5, 0.9])
    for number, name in enumerate(("under 0.5", "0.5 to 0.9", "from 0.9")):
        own = np.array(whole)[band == number]
        print(f"  confidence {name}: {len(own) / len(whole):.2f} of verbs, {own.mean():.2f} right")


def score_meanings(work: Path) -> None:
    """On sentences of SemCor and WordNet that nothing was trained on."""
    examples, type_of = load(work / "texts" / HELD_OUT), types_of_senses()
    types, senses = [], []
    for example, sentence in zip(examples, _read(examples), strict=True):
        for at, key in example.senses.items():
            hints = sentence[at].hints
            if key in type_of:
                types.append(bool(hints and hints.type == TYPES[type_of[key]]))
            elif "%2" in key and not key.startswith("be%"):
                senses.append(bool(hints and hints.sense == key))
    print(f"Types right: {np.mean(types):.3f} of {len(types)} nouns")
    print(f"Senses right: {np.mean(senses):.3f} of {len(senses)} verbs")


if __name__ == "__main__":
    score_meanings(Path(sys.argv[1]))
    for name in sys.argv[2:]:
        score_trees(Path(name))
