"""The teacher of nouns' types: a classifier of SemCor's nouns, tempered by WordNet's senses."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from lexbuild.english.nouns import noun_types
from lexbuild.tokens import Token
from scripts.derive_noun_types import BY_ANCESTOR, BY_FILE, Nouns, rows
from scripts.reader import wordnet
from scripts.reader.examples import Example
from scripts.reader.parsing import SENSE_WIDTH, Parsed
from scripts.reader.targets import learning_rate

TYPES = sorted({*BY_ANCESTOR, *BY_FILE.values(), "UNTYPED"})

_NAMED = ("PERSON", "ORGANIZATION", "LOCATION")
_UNLISTED = 0.02
"""The weight of a type that WordNet or the entity's label does not give the word."""
_EPOCHS, _BATCH = 4, 256


def types_of_senses() -> dict[str, int]:
    """By the sense key."""
    nouns = Nouns(wordnet.folder())
    senses = rows(wordnet.folder() / "index.sense")
    return {key: TYPES.index(nouns.type_of(offset)) for key, offset, *_ in senses if "%1" in key}


class TypeTeacher(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.classify = nn.Sequential(
            nn.Linear(SENSE_WIDTH, 384), nn.GELU(), nn.Dropout(0.3), nn.Linear(384, len(TYPES))
        )

    def learn(self, vectors: Tensor, types: Tensor) -> None:
        optimiser = torch.optim.AdamW(self.parameters(), weight_decay=0.1, fused=True)
        steps = [part for _ in range(_EPOCHS) for part in torch.randperm(len(types)).split(_BATCH)]
        for number, batch in enumerate(steps):
            optimiser.param_groups[0]["lr"] = 1e-3 * learning_rate(number / len(steps))
            with torch.autocast("cpu", torch.bfloat16):
                loss = nn.functional.cross_entropy(self.classify(vectors[batch]), types[batch])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
        self.eval()

    @torch.inference_mode()
    def label(self, examples: Sequence[Example], parses: Sequence[Parsed]) -> None:
        """Give each noun of some tagged examples its types."""
        nouns = [
            (example, parse, at)
            for example, parse in zip(examples, parses, strict=True)
            for at, tag in enumerate(example.tags)
            if tag.startswith(("NOUN", "PROPN"))
        ]
        vectors = torch.stack([parse.vectors[at, :SENSE_WIDTH] for _, parse, at in nouns])
        with torch.autocast("cpu", torch.bfloat16):
            in_context = self.classify(vectors).float().softmax(-1).numpy()
        for (example, parse, at), shares in zip(nouns, in_context, strict=True):
            weights = shares * _prior(parse.tokens[at], example.tags[at].startswith("PROPN"))
            example.types[at] = weights / weights.sum()


def _prior(token: Token, is_name: bool) -> np.ndarray:
    """It is a root, since the classifier has learnt much of it already."""
    listed = dict(noun_types(token.lemma.lower()))
    if is_name and token.entity in _NAMED:
        listed = {token.entity: 1.0}
    elif is_name:
        # SemCor's names are nearly all of people, groups and places. This one is not.
        weights = [_UNLISTED**2 if name in _NAMED else _UNLISTED for name in TYPES]
        return np.sqrt(np.array(weights, np.float32) + [listed.get(name, 0) for name in TYPES])
    return np.array([listed.get(name, 0) ** 0.5 + _UNLISTED for name in TYPES], np.float32)
