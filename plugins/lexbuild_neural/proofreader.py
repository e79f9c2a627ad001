"""Run the proofreader, a second network that looks for slips and knows nothing of any lexicon."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from lexbuild.tagging.slips import Slip, Suspicion
from lexbuild_neural.network import open_session

MOST_PIECES = 128


class Proofreader:
    def __init__(self, folder: Path) -> None:
        labels = json.loads((folder / "labels.json").read_bytes())
        self._slips = list(map(Slip, labels["slips"]))
        self._prepositions: list[str] = labels["prepositions"]
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._session = open_session(folder / "proofreader.onnx")

    def read(self, words: Sequence[str]) -> list[Suspicion]:
        """One for each word, which comes with the space before it if it has one."""
        ids, firsts = cut(self._tokenizer, words)
        slips, prepositions = self._session.run(None, {"ids": np.array([ids])})
        return [
            Suspicion(
                dict(zip(self._slips, slips[0, at, 1:].tolist(), strict=True)),
                dict(zip(self._prepositions, prepositions[0, at].tolist(), strict=True)),
            )
            for at in firsts
        ]


def cut(tokenizer: Tokenizer, words: Sequence[str]) -> tuple[list[int], list[int]]:
    """The pieces' ids, and the place of each word's first. A long word keeps only its start."""
    start, end = tokenizer.encode("").ids
    most = max(MOST_PIECES // len(words), 2)
    tokenizer.encode_special_tokens = True  # A text may spell "</s>".
    ids, firsts = [start], []
    for word in words:
        firsts.append(len(ids))
        text = word.encode(errors="replace").decode()
        ids += tokenizer.encode(text, add_special_tokens=False).ids[:most]
    return [*ids, end], firsts
