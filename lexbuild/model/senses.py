"""A verb's senses, and what in a clause hints at them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import NamedTuple

FRAME = "frame"
SENSE = "sense"


class Clue(NamedTuple):
    """Voice and tense give none, so no sense can rest on them."""

    slot: str
    """A slot; `FRAME`, for the clause's pattern; or `SENSE`, for the tagger's choice of sense."""
    filler: str
    """A lemma in lower case, a type in upper case, a pattern, or a sense's name."""

    def describes(self, other: "Clue") -> bool:
        """As a rule, in which an empty slot stands for any."""
        return self.filler == other.filler and self.slot in (other.slot, "")


def pin(sentence: str, start: int) -> Clue:
    """The rule for the verb at this offset of this very sentence. It does not hold the words."""
    letters = ("".join(filter(str.isalnum, part)) for part in (sentence[:start], sentence[start:]))
    return Clue("pin", blake2b(" ".join(letters).encode(), digest_size=8).hexdigest())


@dataclass(frozen=True)
class SenseModel:
    """A mixture, of Gaussians over the tagger's vectors and naive Bayes over the clues.

    A verb that has one sense has no `sizes`.
    """

    sizes: Sequence[int] = ()
    """Of each sense, in the clauses that it was fitted to."""
    means: Sequence[bytes] = ()
    """Each one's mean vector. It is empty if the tagger gives none."""
    counts: Mapping[Clue, Sequence[int]] = field(default_factory=dict)
    """How many of each one's clauses have each clue."""
    keys: Sequence[str | None] = ()
    """The tagger's sense that each one stands for. None if no sense fits it."""
    rules: Sequence[tuple[Clue, int]] = ()
    """The clues that a person filed under each sense, from 0."""

    def of(self, senses: Sequence[int]) -> "SenseModel":
        """Only these senses, in this order. They are numbered from 0."""
        if len(senses) < 2:
            return SenseModel()
        counts = {clue: [own[at] for at in senses] for clue, own in self.counts.items()}
        sizes, means = [self.sizes[at] for at in senses], [self.means[at] for at in senses]
        return SenseModel(sizes, means, counts, [self.keys[at] for at in senses])
