"""The pretrained layers that the reader and the proofreader start from."""

from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoTokenizer

from lexbuild_neural.pieces import SHAPES
from scripts.reader.layers import Block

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
        self.blocks = nn.ModuleList(map(as_block, pretrained.encoder.layer))

    def forward(self, ids: Tensor, shapes: Tensor, mask: Tensor | None) -> tuple[Tensor, Tensor]:
        """Each piece's vector in the middle layer and in the top one."""
        places = self.places(torch.arange(ids.shape[1]))
        states = middle = self.norm(self.pieces(ids) + self.shapes(shapes) + places)
        for number, block in enumerate(self.blocks, 1):
            states = block(states, mask)
            if number == _MIDDLE:
                middle = states
        return middle, states


def as_block(layer: Any) -> Block:
    """A pretrained layer of BERT or RoBERTa, in a form that can be quantised and exported."""
    attention = layer.attention.self
    block = Block(width=attention.query.in_features)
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


def tokenizer() -> Tokenizer:
    found: Tokenizer = AutoTokenizer.from_pretrained(ENCODER).backend_tokenizer
    found.no_padding()
    found.no_truncation()
    return found
