"""A training sentence, with whatever is known of it."""

import pickle
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexbuild.english.tokeniser import tokenise

Floats = NDArray[np.float32]

ROLES = ("none", "modifier", "agent", "other argument")
"""What a word is to a verb. An agent is PropBank's ARG0."""

# The English treebanks cut a word at each hyphen, except after a prefix.
_PREFIXES = "anti co counter cross de e ex inter mid mis multi non over post pre pro re semi sub un"
_KEPT_WHOLE = re.compile(rf"(?i)(?:{'|'.join(_PREFIXES.split())})-\w+|.*[/@].*|[^a-z]*")


@dataclass
class Example:
    """Usually one sentence. A list of labels is empty until a treebank or a teacher fills it."""

    forms: list[str]
    starts: list[int]
    tags: list[str] = field(default_factory=list)
    """UPOS, features and, for a clitic that needs one, a lemma, with spaces between them."""
    heads: list[int] = field(default_factory=list)
    relations: list[str] = field(default_factory=list)
    opens: list[int] = field(default_factory=list)
    """The words, other than the first, that begin a sentence."""
    entities: list[str] = field(default_factory=list)
    roles: dict[int, Floats] = field(default_factory=dict)
    """For each verb, the probability of each word's having each of the `ROLES`."""
    types: dict[int, Floats] = field(default_factory=dict)
    """For each noun, the probability of each type."""
    vectors: dict[int, Floats] = field(default_factory=dict)
    """For each verb, its context vector."""
    senses: dict[int, str] = field(default_factory=dict)
    """WordNet's sense keys, where people have given them."""

    @classmethod
    def of(cls, text: str, senses: dict[int, str] | None = None) -> "Example":
        """Cut a text as the treebanks would. `senses` are keyed by offsets in the text."""
        stream, forms, starts = tokenise([text]), [], []
        for at in range(*stream.spans[0]):
            form, start = stream.forms[at], stream.starts[at]
            for part in [form] if _KEPT_WHOLE.fullmatch(form) else re.findall("-|[^-]+", form):
                forms.append(part)
                starts.append(start)
                start += len(part)
        senses = senses or {}
        found = {at: senses[start] for at, start in enumerate(starts) if start in senses}
        return cls(forms, starts, senses=found)

    @property
    def joined(self) -> list[bool]:
        """Whether each word follows the one before with no space."""
        ends = [start + len(form) for start, form in zip(self.starts, self.forms, strict=True)]
        return [start == end for start, end in zip(self.starts, [-1, *ends], strict=False)]


def save(examples: list[Any], path: Path) -> None:
    """The file appears whole or not at all, so that a stage can be stopped and run again."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    partial.write_bytes(pickle.dumps(examples))
    partial.replace(path)


def load(path: Path) -> list[Any]:
    examples: list[Any] = pickle.loads(path.read_bytes())
    return examples
