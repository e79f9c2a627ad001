"""One thing that a clause does, set beside how often the corpus does it."""

from collections.abc import Callable
from dataclasses import dataclass

from lexbuild.check.rates import Rate
from lexbuild.check.report import Code
from lexbuild.store.evidence import Example

ENOUGH = 20
"""With fewer chances than this, absence proves nothing, whatever similar verbs do."""
ATTESTED = 3


@dataclass(frozen=True)
class Explanation:
    message: str
    evidence: str
    instead: str
    example: Example | None
    suggestion: str | None = None


@dataclass(frozen=True)
class Observation:
    code: Code
    slot: str
    token: int
    """The word to mark."""
    rate: Rate
    floor: float
    """A true rate under this cannot be told from misparses."""
    fit: float
    """Its term in the clause's score: the log of a ratio, 0 for what is ordinary."""
    clear: bool
    """False if the sentence offers an innocent reading, or the parse is of an unreliable sort."""
    explain: Callable[[], Explanation]

    @property
    def confidence(self) -> float:
        """That the corpus does not really have this."""
        return self.rate.below(self.floor) if self.rate.total >= ENOUGH else 0.0

    @property
    def attested(self) -> bool:
        enough = self.rate.count >= ATTESTED or self.rate.total >= ENOUGH
        return enough and self.rate.below(self.floor) < 0.5


def times(rate: Rate, chances: str) -> str:
    return f"{rate.count:,} of {rate.total:,} {chances}"
