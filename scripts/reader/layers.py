"""The layers that the reader and its teacher of syntax share."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

WIDTH = 384
_ATTENTION_HEADS = 12
_STEPS = (1, 2, 3, 4, 5, 6, 8, 11, 15, 21, 30)
"""Distances between words are told apart at these steps."""
_DISTANCES = 2 * len(_STEPS) + 1


class Block(nn.Module):
    """One layer of BERT."""

    def __init__(self, inner: int = 4 * WIDTH, dropout: float = 0.0, width: int = WIDTH) -> None:
        super().__init__()
        self._scale = (width / _ATTENTION_HEADS) ** -0.5
        self.queries_keys_values = nn.Linear(width, 3 * width)
        self.attended = nn.Linear(width, width)
        self.first_norm = nn.LayerNorm(width, eps=1e-12)
        self.widen, self.narrow = nn.Linear(width, inner), nn.Linear(inner, width)
        self.second_norm = nn.LayerNorm(width, eps=1e-12)
        self.dropout = nn.Dropout(dropout)

    def forward(self, states: Tensor, mask: Tensor | None) -> Tensor:
        parts = self.queries_keys_values(states).unflatten(-1, (3 * _ATTENTION_HEADS, -1))
        queries, keys, values = parts.transpose(1, 2).split(_ATTENTION_HEADS, 1)
        scores = queries @ keys.transpose(2, 3) * self._scale
        if mask is not None:
            scores = scores.masked_fill(~mask[:, None, None], -1e4)
        attended = (scores.softmax(-1) @ values).transpose(1, 2).flatten(2)
        states = self.first_norm(states + self.dropout(self.attended(attended)))
        inner = functional.gelu(self.widen(states))
        return self.second_norm(states + self.dropout(self.narrow(inner)))


def distances(offsets: Tensor) -> Tensor:
    """A number below `_DISTANCES` for each signed distance."""
    farthest = _STEPS[-1]
    steps = [sum(abs(d) >= step for step in _STEPS) for d in range(farthest + 1)]
    table = [len(_STEPS) - n for n in reversed(steps[1:])] + [len(_STEPS) + n for n in steps]
    return torch.tensor(table)[offsets.clamp(-farthest, farthest) + farthest]


class PairScorer(nn.Module):
    """Biaffine scores for each word with each other, and a score for how far apart they are."""

    def __init__(self, kinds: int, size: int) -> None:
        super().__init__()
        self._kinds, self._size = kinds, size
        self.first = nn.Sequential(nn.Linear(WIDTH, 256), nn.GELU())
        self.second = nn.Sequential(nn.Linear(WIDTH, 256), nn.GELU(), nn.Linear(256, kinds * size))
        self.query = nn.Linear(256, kinds * size)
        self.by_distance = nn.Linear(256, kinds * _DISTANCES)

    def forward(self, words: Tensor, apart: Tensor) -> Tensor:
        """The axes are sentence, kind, first word and second word."""
        first = self.first(words)
        queries, keys, by_distance = (
            part.unflatten(-1, (self._kinds, -1)).transpose(1, 2)
            for part in (self.query(first), self.second(words), self.by_distance(first))
        )
        scores = queries @ keys.transpose(2, 3) * self._size**-0.5
        return scores + by_distance.gather(3, apart.expand_as(scores))


class Syntax(NamedTuple):
    """Logits. A word that heads itself is a root."""

    tags: Tensor
    arcs: Tensor
    """For each word, of each word's being its head."""
    roles: Tensor
    """By role, verb and word. The first role, none, is left out, since its logit is always 0."""

    def roles_of(self, sentences: Any, verbs: Any) -> Tensor:
        """For some verbs, the logit of each word's having each role."""
        return functional.pad(self.roles[sentences, :, verbs].transpose(-1, -2), (1, 0))


class SyntaxHeads(nn.Module):
    """From words' vectors to their tags, heads, relations and roles."""

    def __init__(self, tags: int, relations: int, roles: int) -> None:
        super().__init__()
        self.tags = nn.Linear(WIDTH, tags)
        self.arcs = PairScorer(1, 192)
        self.roles = PairScorer(roles - 1, 96)
        self.as_dependent, self.as_head = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.distance = nn.Embedding(_DISTANCES, WIDTH)
        nn.init.normal_(self.distance.weight, std=0.1)
        self.relation = nn.Linear(WIDTH, relations)

    def forward(self, words: Tensor, mask: Tensor | None) -> Syntax:
        places = torch.arange(words.shape[1])
        apart = distances(places[None] - places[:, None])
        arcs = self.arcs(words, apart)[:, 0].float()
        if mask is not None:
            arcs = arcs.masked_fill(~mask[:, None], -1e4)
        return Syntax(self.tags(words).float(), arcs, self.roles(words, apart).float())

    def relations(self, words: Tensor, heads: Tensor) -> Tensor:
        """Logits of each word's relation to the head that is given."""
        above = self.as_head(words).gather(1, heads[..., None].expand_as(words))
        distance = self.distance(distances(heads - torch.arange(words.shape[1])))
        return self.relation(functional.gelu(self.as_dependent(words) + above + distance)).float()
