"""The reader: MiniLM, with a head for each thing that it says of a sentence."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel

from lexbuild_neural.pieces import Cutter
from scripts.reader.encoder import ENCODER, Encoder
from scripts.reader.examples import ROLES, Example
from scripts.reader.layers import WIDTH, SyntaxHeads
from scripts.reader.targets import UNKNOWN, LabelSet, padded, summed_loss, syntax_losses
from scripts.reader.teaching import VECTOR_SIZE
from scripts.reader.type_teacher import TYPES


class Reader(nn.Module):
    def __init__(self, tags: LabelSet, relations: LabelSet, entities: LabelSet) -> None:
        super().__init__()
        self.labels, self.entity_labels = (tags, relations), entities
        self.encoder = Encoder(AutoModel.from_pretrained(ENCODER))
        self.first_piece = nn.Parameter(torch.full((WIDTH,), 0.5))
        self.norm = nn.LayerNorm(WIDTH)
        self.syntax = SyntaxHeads(len(tags.names), len(relations.names), len(ROLES))
        self.entities, self.opens = nn.Linear(WIDTH, len(entities.names)), nn.Linear(WIDTH, 2)
        self.types, self.vectors = _two_layers(256, len(TYPES)), _two_layers(768, VECTOR_SIZE)

    def forward(
        self, ids: Tensor, shapes: Tensor, firsts: Tensor, lasts: Tensor, mask: Tensor | None
    ) -> tuple[Tensor, Tensor]:
        """Each word's vector for syntax, and its vector for meaning."""

        def of_words(states: Tensor) -> Tensor:
            first, last = (
                states.gather(1, at[..., None].expand(-1, -1, WIDTH)) for at in (firsts, lasts)
            )
            return last + self.first_piece * (first - last)

        middle, top = map(of_words, self.encoder(ids, shapes, mask))
        top = self.norm(top)
        return top, torch.cat([middle, top], -1)

    def losses(self, examples: Sequence[Example], cutter: Cutter) -> dict[str, Tensor]:
        """Each is summed over the words that it applies to."""
        cut = [cutter.cut(example.forms, example.joined) for example in examples]
        ids, shapes, firsts, lasts = map(padded, zip(*cut, strict=True))
        words, meanings = self(ids, shapes, firsts, lasts, ids != 0)
        losses = syntax_losses(self.syntax, words, examples, self.labels)
        entities = self.entity_labels.numbers([example.entities for example in examples])
        losses["entities"] = summed_loss(self.entities(words), entities)
        opens = [[at in e.opens for at in range(len(e.forms))] for e in examples]
        losses["opens"] = summed_loss(self.opens(words), padded(opens, UNKNOWN))
        if nouns := _chosen(meanings, [example.types for example in examples]):
            losses["types"] = -(nouns[1] * self.types(nouns[0]).float().log_softmax(-1)).sum()
        if verbs := _chosen(meanings, [example.vectors for example in examples]):
            losses["vectors"] = (self.vectors(verbs[0]).float() - verbs[1]).square().mean(1).sum()
        return losses


def _two_layers(hidden: int, size: int) -> nn.Module:
    return nn.Sequential(nn.Linear(2 * WIDTH, hidden), nn.GELU(), nn.Linear(hidden, size))


def _chosen(words: Tensor, wanted: Sequence[dict[int, Any]]) -> tuple[Tensor, Tensor] | None:
    """The vectors of the words that have a target, and those targets."""
    if not (places := [(row, at) for row, own in enumerate(wanted) for at in own]):
        return None
    targets = np.array([wanted[row][at] for row, at in places], np.float32)
    return words[tuple(torch.tensor(places).T)], torch.from_numpy(targets)
