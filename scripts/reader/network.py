"""The reader: MiniLM, with a head for each thing that it says of a sentence."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel

from lexbuild_neural.pieces import SHAPES, Cutter
from scripts.reader.examples import ROLES, Example
from scripts.reader.layers import WIDTH, Block, SyntaxHeads
from scripts.reader.targets import UNKNOWN, LabelSet, padded, summed_loss, syntax_losses
from scripts.reader.teaching import VECTOR_SIZE
from scripts.reader.type_teacher import TYPES

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_MIDDLE = 4
"""Types and senses are read from this layer too, since the top one is mostly syntax."""


class Encoder(nn.Module):
    def __init__(self, pretrained: Any) -> None:
        super().__init__()
        tables = pretrained.embeddings
        self.pieces, self.places = tables.word_embeddings, tables.position_embeddings
        self.pieces.requires_grad_(False)
        self.shapes = nn.Embedding.from_pretrained(
            tables.token_type_embeddings.weight.data[0].repeat(SHAPES, 1), freeze=False
        )
        self.norm = tables.LayerNorm
        self.blocks = nn.ModuleList(map(_block, pretrained.encoder.layer))

    def forward(self, ids: Tensor, shapes: Tensor, mask: Tensor | None) -> tuple[Tensor, Tensor]:
        """Each piece's vector in the middle layer and in the top one."""
        places = self.places(torch.arange(ids.shape[1]))
        states = middle = self.norm(self.pieces(ids) + self.shapes(shapes) + places)
        for number, block in enumerate(self.blocks, 1):
            states = block(states, mask)
            if number == _MIDDLE:
                middle = states
        return middle, states


def _block(layer: Any) -> Block:
    block, attention = Block(), layer.attention.self
    for name in ("weight", "bias"):
        parts = (getattr(part, name) for part in (attention.query, attention.key, attention.value))
        getattr(block.queries_keys_values, name).data = torch.cat([part.data for part in parts])
    block.attended, block.first_norm = (
        layer.attention.output.dense,
        layer.attention.output.LayerNorm,
    )
    block.widen, block.narrow = layer.intermediate.dense, layer.output.dense
    block.second_norm = layer.output.LayerNorm
    return block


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
