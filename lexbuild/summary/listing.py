"""What an entry lists. It is chosen once, from the whole corpus, and counted in any part of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lexbuild.model.notation import Argument


class Listed(NamedTuple):
    """A structure or an expression."""

    verb: int
    rank: int
    arguments: tuple[Argument, ...]
    pattern: str | None = None
    """None for an expression, and in the flat model, which has no slots."""
    sense: int | None = None
    redundant: bool = False
    """It shows nothing that likelier structures do not."""
    expression: str | None = None
    """The citation form, if it is an expression."""
    reading: str | None = None
    phrase: str | None = None
    usually: str | None = None
    definition: str | None = None
    edited: bool | None = None
    """The table `structures` describes these five."""
    probability: float | None = None
    """The flat model's own. Otherwise it is counted."""


class Alternation(NamedTuple):
    verb: int
    name: str
    first: str
    second: str
    """These two are the slots of its variants."""


@dataclass
class Listing:
    """For all the verbs of a table, whose clauses are labelled with what they show."""

    misparsed: Sequence[set[str]]
    """Each verb's patterns that the parser's errors explain."""
    structures: list[Listed] = field(default_factory=list)
    alternations: list[Alternation] = field(default_factory=list)

    def add(self, structure: Listed) -> int:
        """Returns the label for its clauses."""
        self.structures.append(structure)
        return len(self.structures) - 1
