"""The third stage: train the teachers, and let them label the text."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch

from lexbuild.english.lemmas import lemma_of
from scripts.reader import projection
from scripts.reader.examples import Example, Floats, load, save
from scripts.reader.parsing import SENSE_WIDTH, Parsed
from scripts.reader.syntax_teacher import SyntaxTeacher
from scripts.reader.type_teacher import TypeTeacher, types_of_senses

VECTOR_SIZE = 48
HELD_OUT = "senses-000.pickle"
"""Nothing is trained on this shard."""


def teach(work: Path, seed: int) -> None:
    """Each teacher and each labelled shard is kept, so a second run does only what is missing."""
    torch.manual_seed(seed)
    syntax = _syntax_teacher(work, seed)
    types, axes = _teachers_of_meaning(work)
    for shard in sorted((work / "parsed").glob("*.pickle")):
        if not (target := work / "labelled" / shard.name).exists():
            examples, parses = load(work / "texts" / shard.name), load(shard)
            if not examples[0].tags:
                syntax.label(examples, parses)
            types.label(examples, parses)
            for example, parse in zip(examples, parses, strict=True):
                example.entities = [token.entity for token in parse.tokens]
                verbs = [at for at, tag in enumerate(example.tags) if tag.startswith("VERB")]
                vectors = parse.vectors[verbs, :SENSE_WIDTH].float().numpy() @ axes
                example.vectors = dict(zip(verbs, vectors, strict=True))
            save(examples, target)


def _parsed(work: Path, name: str) -> Iterator[tuple[Example, Parsed]]:
    for shard in sorted((work / "parsed").glob(f"{name}-*.pickle")):
        if shard.name != HELD_OUT:
            yield from zip(load(work / "texts" / shard.name), load(shard), strict=True)


def _syntax_teacher(work: Path, seed: int) -> SyntaxTeacher:
    if not (path := work / "syntax-teacher.pt").exists():
        examples, parses = zip(*_parsed(work, "ewt"), strict=True)
        teacher = SyntaxTeacher(examples, parses)
        teacher.learn(examples, parses, seed)
        torch.save(teacher, path)
    stored: SyntaxTeacher = torch.load(path, weights_only=False)
    return stored


def _teachers_of_meaning(work: Path) -> tuple[TypeTeacher, Floats]:
    """The teacher of types, and the axes on which a verb's senses lie apart."""
    if not (path := work / "meaning-teachers.pt").exists():
        type_of = types_of_senses()
        nouns, types, verbs, senses = [], [], [], []
        for example, parse in _parsed(work, "senses"):
            for at, key in example.senses.items():
                if key in type_of:
                    nouns.append(parse.vectors[at, :SENSE_WIDTH].clone())
                    types.append(type_of[key])
                elif "%2" in key and not key.startswith("be%"):
                    verbs.append(parse.vectors[at, :SENSE_WIDTH].clone())
                    senses.append(key)
        teacher = TypeTeacher()
        teacher.learn(torch.stack(nouns), torch.tensor(types))
        lemmas = [key.partition("%")[0].partition("_")[0] for key in senses]
        axes = projection.fit(torch.stack(verbs).float().numpy(), lemmas, senses, VECTOR_SIZE)
        torch.save((teacher, axes), path)
    stored: tuple[TypeTeacher, Floats] = torch.load(path, weights_only=False)
    return stored


def verb_lemma(example: Example, at: int) -> str:
    upos, feats, lemma = example.tags[at].split(" ")
    return lemma or lemma_of(example.forms[at], upos, feats)


def centre_vectors(examples: list[Example]) -> None:
    """Take each verb's mean out of its vectors, which leaves what tells its uses apart.

    A use whose sense is known then moves halfway to that sense's mean.
    """
    by_verb, by_sense = defaultdict(list), defaultdict(list)
    for example in examples:
        for at, vector in example.vectors.items():
            by_verb[verb_lemma(example, at)].append(vector)
            if at in example.senses:
                by_sense[example.senses[at]].append(vector)
    overall = np.mean([vector for own in by_verb.values() for vector in own], 0)
    for own in by_verb.values():
        mean = np.mean([*own, overall], 0)
        for vector in own:
            vector -= mean
    for own in by_sense.values():
        mean = np.mean(own, 0)
        for vector in own:
            vector += (mean - vector) / 2
