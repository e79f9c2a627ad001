"""The second stage: run spaCy's transformer, on whose trees and vectors the teachers are built."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import spacy
import torch
from filelock import FileLock, Timeout
from spacy.tokens import Doc
from spacy_curated_transformers.models.output import DocTransformerOutput
from thinc.api import NumpyOps, set_current_ops
from thinc.types import Ragged
from torch.nn import functional

from lexbuild.tokens import ROOT, Sentence, Token, entity_type
from lexbuild_spacy.attributes import Attributes
from lexbuild_spacy.clearnlp import from_clearnlp
from scripts.reader.examples import Example, load, save
from scripts.reader.targets import batches, padded

LAYERS = (4, 6, 9, 12)
"""The middle layers know most of a word's sense, and the upper ones of its syntax."""
LAYER_WIDTH = 768
SENSE_WIDTH = 2 * LAYER_WIDTH
"""The teachers of senses and types read the two lowest of them."""
_SHARDS = {"ewt": None, "senses": 15, "plain": 17}
"""How many of each kind to parse. More would take a minute each, and may well teach more."""
_BATCH_PIECES = 1200
_PAD = 1


@dataclass(frozen=True)
class Parsed:
    """What spaCy's transformer makes of an example."""

    tokens: Sentence
    """With UD's heads and relations."""
    penn: list[str]
    opens: list[int]
    vectors: torch.Tensor
    """For each word, its vectors in the `LAYERS`, end to end."""


class _Packed(torch.nn.Module):
    """A linear layer whose weights are laid out for the processor once, and not in each call."""

    def __init__(self, linear: torch.nn.Linear, activation: str = "none") -> None:
        super().__init__()
        self._weight = torch.ops.mkldnn._reorder_linear_weight(linear.weight.data, _BATCH_PIECES)
        self._bias, self._activation = linear.bias.data, activation

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        return torch.ops.mkldnn._linear_pointwise(
            states, self._weight, self._bias, self._activation, [], "none"
        )


class SpacyTransformer:
    """`en_core_web_trf`. Run a sentence at a time in bfloat16, it is several times faster."""

    def __init__(self, model: Path | str) -> None:
        set_current_ops(NumpyOps(use_blis=False))
        self._nlp: Any = spacy.load(model)
        self._attributes = Attributes(self._nlp)
        transformer = self._nlp.get_pipe("transformer").model
        self._pieces = transformer.get_ref("piece_encoder")
        (shim,) = (shim for node in transformer.walk() for shim in node.shims)
        self._encoder = shim._model.curated_encoder.eval().to(torch.bfloat16)
        for layer in self._encoder.layers:
            layer.mha.input, layer.mha.output = _Packed(layer.mha.input), _Packed(layer.mha.output)
            inner, outer = _Packed(layer.ffn.intermediate, "gelu"), _Packed(layer.ffn.output)
            layer.ffn = torch.nn.Sequential(inner, outer)

    def parse(self, examples: Sequence[Example]) -> list[Parsed]:
        docs = [
            Doc(self._nlp.vocab, example.forms, [not j for j in [*example.joined[1:], True]])
            for example in examples
        ]
        pieces = self._pieces.predict(docs)
        vectors = {}
        for batch in batches([len(own.data) for own in pieces], _BATCH_PIECES):
            layers = self._encode(padded([pieces[at].data.ravel() for at in batch], _PAD))
            for at, own in zip(batch, layers, strict=True):
                lengths = torch.as_tensor(pieces[at].lengths).long()
                means = torch.segment_reduce(own[: lengths.sum()].float(), "mean", lengths=lengths)
                vectors[at] = means[1:-1].bfloat16()
                last = means[1:-1, -LAYER_WIDTH:].contiguous().numpy()
                docs[at]._.trf_data = DocTransformerOutput(
                    all_outputs=[Ragged(last, pieces[at].lengths[1:-1] * 0 + 1)],
                    last_layer_only=True,
                )
        for name in ("tagger", "parser", "ner"):
            docs = list(self._nlp.get_pipe(name).pipe(docs, batch_size=256))
        words = self._attributes.of(docs)
        return [_parsed(doc, next(words), vectors[at]) for at, doc in enumerate(docs)]

    @torch.inference_mode()
    def _encode(self, pieces: torch.Tensor) -> torch.Tensor:
        states, kept = self._encoder.embeddings(pieces), []
        mask = (pieces != _PAD)[:, None, None]
        for number, layer in enumerate(self._encoder.layers, 1):
            parts = layer.mha.input(states).unflatten(-1, (3, 12, 64))
            queries, keys, values = parts.permute(2, 0, 3, 1, 4)
            attended = functional.scaled_dot_product_attention(queries, keys, values, mask)
            attended = layer.mha.output(attended.transpose(1, 2).flatten(2))
            states = layer.attn_output_layernorm(states + attended)
            states = layer.ffn_output_layernorm(states + layer.ffn(states))
            if number in LAYERS:
                kept.append(states)
        return torch.cat(kept, -1)


def _parsed(doc: Any, words: list[tuple[str, str, str, str]], vectors: torch.Tensor) -> Parsed:
    tokens = []
    for word, (lemma, upos, feats, relation) in zip(doc, words, strict=True):
        head = ROOT if word.head.i == word.i else word.head.i
        entity = entity_type(word.ent_type_)
        tokens.append(Token(word.text, word.idx, lemma, upos, feats, entity, head, relation))
    from_clearnlp(tokens)
    opens = [sentence.start for sentence in doc.sents][1:]
    return Parsed(tokens, [word.tag_ for word in doc], opens, vectors)


def parse_all(work: Path, model: Path | str) -> None:
    """Parse the shards that are not yet done. Several processes can share the work."""
    transformer = SpacyTransformer(model)
    (work / "parsed").mkdir(exist_ok=True)
    shards = [
        shard
        for name, most in _SHARDS.items()
        for shard in sorted((work / "texts").glob(f"{name}-*"))[:most]
    ]
    for shard in shards:
        target = work / "parsed" / shard.name
        with suppress(Timeout), FileLock(target.with_suffix(".lock"), timeout=0):
            if not target.exists():
                save(transformer.parse(load(shard)), target)
                print(shard.stem, flush=True)
