"""Run the network.

A sentence is read alike whatever is read with it. A batch holds only sentences with the same number
of pieces, so none is padded to another's length, and the 8-bit arithmetic has fixed scales.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from lexbuild.arrays import Floats, Ints
from lexbuild_neural.pieces import Cutter, Pieces
from lexbuild_neural.trees import best_tree, is_tree

OPEN = -1
"""As a word's head, it leaves the choice to the network."""
_BATCH_PIECES = 400

Heads = Sequence[int] | None


class Scores(NamedTuple):
    """Each has a row for each word, and its numbers are probabilities. A root heads itself."""

    heads: Ints
    arcs: Floats
    """Of each word's being this one's head."""
    relations: Floats
    """To the head that is in `heads`."""
    tags: Floats
    entities: Ints
    opens: Floats
    """Of its beginning a new sentence."""
    types: Ints
    arguments: Floats
    """Of each word's heading an argument of this one, if this one is a verb."""
    vectors: Ints


class Tag(NamedTuple):
    upos: str
    feats: str
    lemma: str
    """Only for a clitic whose form does not tell: "she's left"."""


def open_session(model: Path) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()  # For builds on Windows that ignore the variable.
    # A build gives each worker one core.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


class Network:
    def __init__(self, folder: Path) -> None:
        labels = json.loads((folder / "labels.json").read_bytes())
        self.tags = [Tag(*tag) for tag in labels["tags"]]
        self.relations: list[str] = labels["relations"]
        self.entities: list[str] = labels["entities"]
        self.types: list[str] = labels["types"]
        self.cutter = Cutter(Tokenizer.from_file(str(folder / "tokenizer.json")))
        self._session = open_session(folder / "reader.onnx")

    def read(
        self, sentences: Sequence[Pieces], heads: Sequence[Heads] | None = None
    ) -> Iterator[tuple[int, Scores]]:
        """Each sentence's index and its scores, in any order.

        They are for the `heads` that it is given, or else for those of its likeliest tree.
        """
        heads, mended = heads or [None] * len(sentences), {}
        for at, scores in self._run(sentences, dict(enumerate(heads))):
            # The words' own first choices nearly always make a tree.
            if heads[at] or is_tree(scores.heads.tolist()):
                yield at, scores
            else:
                mended[at] = best_tree(scores.arcs)
        yield from self._run(sentences, mended)

    def _run(
        self, sentences: Sequence[Pieces], wanted: Mapping[int, Heads]
    ) -> Iterator[tuple[int, Scores]]:
        by_length = defaultdict(list)
        for at in wanted:
            by_length[len(sentences[at].ids)].append(at)
        for length, alike in by_length.items():
            size = _BATCH_PIECES // length + 1
            for batch in (alike[first : first + size] for first in range(0, len(alike), size)):
                inputs = as_inputs([sentences[at] for at in batch], [wanted[at] for at in batch])
                outputs = self._session.run(None, inputs)
                for row, at in enumerate(batch):
                    words = len(sentences[at].firsts)
                    own = Scores(*[output[row, :words] for output in outputs])
                    yield (
                        at,
                        own._replace(arcs=own.arcs[:, :words], arguments=own.arguments[:, :words]),
                    )


def as_inputs(sentences: Sequence[Pieces], heads: Sequence[Heads]) -> dict[str, Ints]:
    """Of sentences with the same number of pieces. The rows for words are padded to that number."""
    names = *Pieces._fields, "given"
    table = np.zeros((len(names), len(sentences), len(sentences[0].ids)), np.int64)
    for row, (pieces, given) in enumerate(zip(sentences, heads, strict=True)):
        for column, numbers in enumerate([*pieces, given or [OPEN] * len(pieces.firsts)]):
            table[column, row, : len(numbers)] = numbers
    return dict(zip(names, table, strict=True))
