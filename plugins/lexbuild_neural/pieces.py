"""Turn words into the model's input: word pieces, with the case and spacing that they lose."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from tokenizers import Tokenizer

CASES = 5
SHAPES = 3 * CASES
"""A piece follows a space, or opens a word that follows none, or continues its word."""

_MOST_PIECES = 10
"""A longer word, such as an address, is known by its two ends."""


class Pieces(NamedTuple):
    ids: list[int]
    shapes: list[int]
    firsts: list[int]
    lasts: list[int]
    """These two give each word's place among the pieces."""


class Cutter:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._start, self._unknown, self._end = tokenizer.encode("[UNK]").ids
        self.word = lru_cache(maxsize=1 << 16)(self._word)

    def _word(self, form: str) -> tuple[list[int], int]:
        """A word's pieces, and its case."""
        text = form.encode(errors="replace").decode()
        ids = self._tokenizer.encode(text, add_special_tokens=False).ids or [self._unknown]
        if len(ids) > _MOST_PIECES:
            ids = ids[: _MOST_PIECES // 2] + ids[-_MOST_PIECES // 2 :]
        return ids, _case(form)

    def cut(self, forms: Sequence[str], joined: Sequence[bool]) -> Pieces:
        """`joined` says of each word whether it follows the one before with no space."""
        ids, shapes, sizes = [self._start], [0], []
        for form, is_joined in zip(forms, joined, strict=True):
            own, case = self.word(form)
            ids += own
            shapes.append(case + CASES if is_joined else case)
            shapes += [case + 2 * CASES] * (len(own) - 1)
            sizes.append(len(own))
        lasts = list(accumulate(sizes))
        firsts = [1] + [last + 1 for last in lasts[:-1]]
        return Pieces([*ids, self._end], [*shapes, 0], firsts, lasts)


def _case(form: str) -> int:
    if form.islower():
        return 0
    if form[:1].isupper() and not any(map(str.isupper, form[1:])):
        return 1
    if form.isupper():
        return 2
    return 3 if form.lower() != form else 4
