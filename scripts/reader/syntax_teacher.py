"""The teacher of syntax, which restates what spaCy's transformer sees in the treebank's terms.

spaCy's trees follow other conventions than UD, and rules convert them only roughly. So a small
network learns from EWT to give UD's tags and trees, and PropBank's roles, from those converted
trees and the transformer's own vectors.
"""

import random
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from lexbuild.tokens import ROOT
from scripts.reader.examples import ROLES, Example
from scripts.reader.layers import WIDTH, Block, SyntaxHeads
from scripts.reader.parsing import LAYER_WIDTH, LAYERS, Parsed
from scripts.reader.targets import (
    LabelSet,
    batches,
    learning_rate,
    own_heads,
    padded,
    syntax_losses,
)

_EPOCHS = 7
_BATCH_WORDS = 700
_PEAK_RATE = 1.2e-3
_DROPOUT = 0.1
_INPUTS = (len(LAYERS) - 1) * LAYER_WIDTH
"""All layers but the lowest."""


class SyntaxTeacher(nn.Module):
    def __init__(self, examples: Sequence[Example], parses: Sequence[Parsed]) -> None:
        super().__init__()
        self.tags = LabelSet.of([example.tags for example in examples])
        self.relations = LabelSet.of([example.relations for example in examples])
        self._penn = LabelSet.of([parse.penn for parse in parses])
        self._converted = LabelSet.of([_relations(parse) for parse in parses])
        self.vectors = nn.Linear(_INPUTS, WIDTH)
        self.head_vectors = nn.Linear(WIDTH, WIDTH)
        self.penn = nn.Embedding(len(self._penn.names), WIDTH)
        self.converted = nn.Embedding(len(self._converted.names), WIDTH)
        for table in (self.penn, self.converted):
            nn.init.normal_(table.weight, std=0.2)
        self.trust = nn.Linear(WIDTH, 1)
        nn.init.constant_(self.trust.bias, 3.0)
        self.norm, self.dropout = nn.LayerNorm(WIDTH), nn.Dropout(2 * _DROPOUT)
        self.block = Block(2 * WIDTH, _DROPOUT)
        self.heads = SyntaxHeads(len(self.tags.names), len(self.relations.names), len(ROLES))

    def forward(self, parses: Sequence[Parsed]) -> tuple[Tensor, Tensor, Tensor]:
        """The words' vectors, which words are no padding, and scores for spaCy's own arcs."""
        above = padded([own_heads([token.head for token in p.tokens]) for p in parses], -1)
        mask, above = above >= 0, above.clamp(min=0)
        vectors = nn.utils.rnn.pad_sequence([p.vectors[:, -_INPUTS:] for p in parses], True)
        words = self.vectors(vectors) + self.penn(self._penn.numbers([p.penn for p in parses], 0))
        words = words + self.converted(self._converted.numbers(list(map(_relations, parses)), 0))
        words = self.dropout(words)
        words = words + self.head_vectors(words).gather(1, above[..., None].expand_as(words))
        words = self.dropout(self.block(self.norm(words), mask))
        hints = nn.functional.one_hot(above, above.shape[1]) * self.trust(words).float()
        return words, mask, hints

    def learn(self, examples: Sequence[Example], parses: Sequence[Parsed], seed: int) -> None:
        chance = random.Random(seed)
        optimiser = torch.optim.AdamW(
            self.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True
        )
        steps: list[list[int]] = []
        for _ in range(_EPOCHS):
            epoch = list(
                batches([len(e.forms) + 3 * chance.random() for e in examples], _BATCH_WORDS)
            )
            steps += chance.sample(epoch, len(epoch))
        self.train()
        for number, batch in enumerate(steps):
            optimiser.param_groups[0]["lr"] = _PEAK_RATE * learning_rate(number / len(steps))
            with torch.autocast("cpu", torch.bfloat16):
                words, _, hints = self([parses[at] for at in batch])
                own, labels = [examples[at] for at in batch], (self.tags, self.relations)
                losses = syntax_losses(self.heads, words, own, labels, hints)
            optimiser.zero_grad()
            (torch.stack(list(losses.values())).sum() / _BATCH_WORDS).backward()
            nn.utils.clip_grad_norm_(self.parameters(), 1.0)
            optimiser.step()
        self.eval()

    @torch.inference_mode()
    def label(self, examples: Sequence[Example], parses: Sequence[Parsed]) -> None:
        """Give the examples their tags, trees and roles."""
        for batch in batches([len(example.forms) for example in examples], _BATCH_WORDS):
            with torch.autocast("cpu", torch.bfloat16):
                words, mask, hints = self([parses[at] for at in batch])
                syntax = self.heads(words, mask)
                above = (syntax.arcs + hints).argmax(-1)
                relations = self.heads.relations(words, above).argmax(-1).tolist()
            tags, heads = syntax.tags.argmax(-1).tolist(), above.tolist()
            for row, at in enumerate(batch):
                example, size = examples[at], len(examples[at].forms)
                example.tags = [self.tags.names[tag] for tag in tags[row][:size]]
                example.heads = [ROOT if h == n else h for n, h in enumerate(heads[row][:size])]
                example.relations = [self.relations.names[r] for r in relations[row][:size]]
                example.opens = parses[at].opens
                example.roles = {
                    verb: syntax.roles_of(row, verb)[:size].softmax(-1).numpy()
                    for verb, tag in enumerate(example.tags)
                    if tag.startswith("VERB")
                }


def _relations(parse: Parsed) -> list[str]:
    return [token.relation for token in parse.tokens]
