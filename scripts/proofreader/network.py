"""The proofreader: DistilRoBERTa with fewer word pieces, and two heads on each word."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from lexbuild.tagging.slips import Slip
from lexbuild_neural.proofreader import cut
from scripts.proofreader.spoiling import PREPOSITIONS, Words
from scripts.reader.encoder import as_block
from scripts.reader.targets import UNKNOWN, padded, summed_loss

ENCODER = "distilbert/distilroberta-base"
SLIPS = (None, *Slip)
_PIECES = 12_000
"""The commonest are kept, with those that they are merged from. All 50,265 would take 39 MB."""
_FROZEN = 3
"""The lower layers stay as they are, which saves a third of the time."""
_PLACES = 200


def spaced(words: Words) -> list[str]:
    return [
        word.form if word.joined or not at else f" {word.form}" for at, word in enumerate(words)
    ]


def smaller_tokenizer(examples: Iterable[Words]) -> tuple[Tokenizer, list[int]]:
    """It cuts common words as the whole one does. Also each of its pieces' number in that one."""
    whole: Tokenizer = AutoTokenizer.from_pretrained(ENCODER).backend_tokenizer
    uses = Counter[str]()
    for word, count in Counter(word for each in examples for word in spaced(each)).items():
        for piece in whole.encode(word, add_special_tokens=False).tokens:
            uses[piece] += count
    settings = json.loads(whole.to_str())
    numbers, merges = settings["model"]["vocab"], settings["model"]["merges"]
    parts = {first + second: (first, second) for first, second in merges}
    kept = {piece for piece in numbers if piece not in parts}
    waiting = [piece for piece, _ in uses.most_common(_PIECES)]
    while waiting:
        piece = waiting.pop()
        if piece not in kept:
            kept.add(piece)
            waiting += parts[piece]
    pieces = sorted(kept, key=numbers.__getitem__)
    settings["model"]["vocab"] = {piece: number for number, piece in enumerate(pieces)}
    settings["model"]["merges"] = [pair for pair in merges if kept >= {*pair, "".join(pair)}]
    for added in settings["added_tokens"]:
        added["id"] = pieces.index(added["content"])
    return Tokenizer.from_str(json.dumps(settings)), [numbers[piece] for piece in pieces]


class Network(nn.Module):
    def __init__(self, pieces: Sequence[int]) -> None:
        super().__init__()
        pretrained = AutoModel.from_pretrained(ENCODER)
        tables, width = pretrained.embeddings, pretrained.config.hidden_size
        self.pieces = nn.Embedding.from_pretrained(tables.word_embeddings.weight.data[pieces])
        # RoBERTa counts places from 2.
        places = tables.position_embeddings.weight.data[2 : 2 + _PLACES]
        self.places = nn.Embedding.from_pretrained(
            places + tables.token_type_embeddings.weight.data
        )
        self.norm = tables.LayerNorm.requires_grad_(False)
        self.blocks = nn.ModuleList(map(as_block, pretrained.encoder.layer))
        self.blocks[:_FROZEN].requires_grad_(False)
        self.slips = nn.Linear(width, len(SLIPS))
        self.prepositions = nn.Linear(width, len(PREPOSITIONS))
        self.slips.bias.data[0] = 5  # Nearly every word is sound.

    def forward(self, ids: Tensor, mask: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """For each piece, the logits of each slip, and of the preposition that was meant."""
        states = self.norm(self.pieces(ids) + self.places(torch.arange(ids.shape[1])))
        for block in self.blocks:
            states = block(states, mask)
        return self.slips(states), self.prepositions(states)

    def losses(self, examples: Sequence[Words], tokenizer: Tokenizer) -> tuple[Tensor, Tensor]:
        """Of the slips and of the prepositions, each summed over the words."""
        cuts = [cut(tokenizer, spaced(words)) for words in examples]
        ids = padded([own for own, _ in cuts], 1)
        slips, prepositions = torch.full((2, *ids.shape), UNKNOWN)
        for row, (words, (_, firsts)) in enumerate(zip(examples, cuts, strict=True)):
            slips[row, firsts] = torch.tensor([SLIPS.index(word.slip) for word in words])
            for word, at in zip(words, firsts, strict=True):
                if word.meant:
                    prepositions[row, at] = PREPOSITIONS.index(word.meant)
        found = self(ids, ids != 1)
        return summed_loss(found[0], slips), summed_loss(found[1], prepositions)
