"""The last stage: write the files of the model that ships."""

import hashlib
import json
from pathlib import Path

import torch
from torch import Tensor, nn

from lexbuild_neural.network import OPEN, Network, Scores, as_inputs
from lexbuild_neural.pieces import Cutter
from scripts.reader.encoder import tokenizer
from scripts.reader.examples import load
from scripts.reader.inventory import fit_senses
from scripts.reader.network import Reader
from scripts.reader.quantising import quantised
from scripts.reader.type_teacher import TYPES

_VECTOR_SCALE = 16
"""A vector's numbers are seldom beyond 8, and are kept as signed bytes."""
_SAMPLES = 300


class _Packed(nn.Module):
    """The reader as `lexbuild_neural.network` calls it."""

    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self.reader = reader

    def forward(
        self, ids: Tensor, shapes: Tensor, firsts: Tensor, lasts: Tensor, given: Tensor
    ) -> tuple[Tensor, ...]:
        reader = self.reader
        words, meanings = reader(ids, shapes, firsts, lasts, None)
        syntax = reader.syntax(words, firsts > 0)
        heads = torch.where(given == OPEN, syntax.arcs.argmax(-1), given)
        vectors = (reader.vectors(meanings) * _VECTOR_SCALE).round().clamp(-127, 127)
        odds = syntax.roles.clamp(max=30).exp()
        return (
            heads,
            syntax.arcs.softmax(-1),
            reader.syntax.relations(words, heads).softmax(-1),
            syntax.tags.softmax(-1),
            reader.entities(words).argmax(-1),
            reader.opens(words).softmax(-1)[..., 1],
            reader.types(meanings).argmax(-1),
            1 - (1 + odds[:, 0]) / (1 + odds.sum(1)),
            vectors.to(torch.int8),
        )


def pack_network(work: Path, folder: Path) -> None:
    reader: Reader = torch.load(work / "reader.pt", weights_only=False)[0]
    cutter, samples = Cutter(tokenizer()), []
    for example in load(work / "texts" / "plain-000.pickle")[:_SAMPLES]:
        inputs = as_inputs([cutter.cut(example.forms, example.joined)], [None])
        samples.append({name: torch.from_numpy(rows) for name, rows in inputs.items()})
    model = quantised(_Packed(reader), samples, Scores._fields)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "reader.onnx").write_bytes(model)
    tokenizer().save(str(folder / "tokenizer.json"), pretty=False)
    tags, relations = reader.labels
    labels = {
        "tags": [tag.split(" ") for tag in tags.names],
        "relations": relations.names,
        "entities": reader.entity_labels.names,
        "types": TYPES,
    }
    (folder / "labels.json").write_text(json.dumps(labels))


def pack_senses(work: Path, folder: Path) -> None:
    """They are fitted to the vectors of the network as it was packed."""
    fit_senses(work, Network(folder)).save(folder)
    contents = b"".join((folder / name).read_bytes() for name in ("reader.onnx", "senses.npz"))
    labels = json.loads((folder / "labels.json").read_bytes())
    labels["digest"] = hashlib.sha256(contents).hexdigest()[:16]
    (folder / "labels.json").write_text(json.dumps(labels) + "\n")
