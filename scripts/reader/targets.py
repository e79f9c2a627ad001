"""Labels as tensors, and the loss of the syntax that the teacher and the reader both learn."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lexbuild.tokens import ROOT
from scripts.reader.examples import Example
from scripts.reader.layers import SyntaxHeads

UNKNOWN = -100
"""The label that torch's cross-entropy passes over."""
_LEAST_USES = 8


@dataclass(frozen=True)
class LabelSet:
    names: list[str]

    @classmethod
    def of(cls, rows: Sequence[Sequence[str]]) -> "LabelSet":
        """The labels that are common enough to learn."""
        counts = Counter(label for row in rows for label in row)
        return cls(sorted(label for label, count in counts.items() if count >= _LEAST_USES))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.names)}

    def numbers(self, rows: Sequence[Sequence[str]], unknown: int = UNKNOWN) -> Tensor:
        return padded([[self._numbers.get(name, unknown) for name in row] for row in rows], unknown)


def batches(lengths: Sequence[float], most: int) -> Iterator[list[int]]:
    """Indices of items of like length, which are at `most` so long together when padded."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > most:
            yield batch
            batch = []
        batch.append(index)
    yield batch


def padded(rows: Sequence[Any], value: int = 0) -> Tensor:
    table = np.full((len(rows), max(map(len, rows))), value, np.int64)
    for number, row in enumerate(rows):
        table[number, : len(row)] = row
    return torch.from_numpy(table)


def own_heads(heads: Sequence[int]) -> list[int]:
    """With each root as its own head."""
    return [at if head == ROOT else head for at, head in enumerate(heads)]


def summed_loss(logits: Tensor, labels: Tensor) -> Tensor:
    return functional.cross_entropy(logits.flatten(0, 1).float(), labels.flatten(), reduction="sum")


def syntax_losses(
    heads: SyntaxHeads,
    words: Tensor,
    examples: Sequence[Example],
    labels: tuple[LabelSet, LabelSet],
    hints: Tensor | float = 0.0,
) -> dict[str, Tensor]:
    """Each is summed over the words. `labels` are tags and relations; `hints` add to the arcs."""
    tags, relations = labels
    above = padded([own_heads(example.heads) for example in examples], UNKNOWN)
    mask = above != UNKNOWN
    syntax = heads(words, mask)
    losses = {
        "tags": summed_loss(syntax.tags, tags.numbers([e.tags for e in examples])),
        "arcs": summed_loss(syntax.arcs + hints, above),
        "relations": summed_loss(
            heads.relations(words, above.clamp(min=0)),
            relations.numbers([e.relations for e in examples]),
        ),
    }
    if verbs := [(row, verb) for row, example in enumerate(examples) for verb in example.roles]:
        found = syntax.roles_of(*torch.tensor(verbs).T).log_softmax(-1)
        wanted = np.zeros(found.shape, np.float32)
        for own, (row, verb) in zip(wanted, verbs, strict=True):
            own[: len(examples[row].forms)] = examples[row].roles[verb]
        losses["roles"] = -(torch.from_numpy(wanted) * found).sum()
    return losses


def learning_rate(progress: float, warm_up: float = 0.04) -> float:
    """As a share of its peak: it rises quickly, and then falls in a line to nothing."""
    return min(progress / warm_up, (1 - progress) / (1 - warm_up))
