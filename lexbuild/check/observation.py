"""One thing that a clause does, set beside how often the corpus does it."""

from collections.abc import Callable
from dataclasses import dataclass

from lexbuild.check.report import Code
from lexbuild.lexicon import Entry, Example, Selection
from lexbuild.model.estimates import Evidence
from lexbuild.model.frames import Question
from lexbuild.model.noise import LIKELY

ENOUGH = 20
"""With fewer chances than this, absence proves nothing."""
ATTESTED = 3


@dataclass(frozen=True)
class Explanation:
    message: str
    evidence: str
    instead: str
    example: Example | None


@dataclass(frozen=True)
class Edit:
    """`text` in the place of the tokens from `start` up to `end`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Fault:
    """What may be wrong with a clause."""

    code: Code
    slot: str
    token: int
    count: int
    total: int
    confidence: float
    explain: Callable[[], Explanation]
    edit: Edit | None = None


def lacked(
    code: Code, slot: str, token: int, seen: Evidence, explain: Callable[[], Explanation]
) -> Fault:
    """Its confidence is that the corpus does not really have what the clause has."""
    confidence = seen.lacking if seen.total >= ENOUGH else 0.0
    return Fault(code, slot, token, seen.count, seen.total, confidence, explain)


@dataclass(frozen=True)
class Observation:
    code: Code
    evidence: Evidence
    fit: float
    """Its term in the clause's score: the log of a ratio, 0 for what is ordinary."""
    fault: Fault | None = None
    """None if the sentence offers an innocent reading, or the parse is of an unreliable sort."""

    @property
    def attested(self) -> bool:
        enough = self.evidence.count >= ATTESTED or self.evidence.total >= ENOUGH
        return enough and self.evidence.lacking < LIKELY


def times(evidence: Evidence, chances: str) -> str:
    # Unexplained, "an object in 44 of 669" seems to say that the verb does take one.
    noise = ", no more than misparses give" if evidence.count else ""
    return f"{evidence.count:,} of {evidence.total:,} {chances}{noise}"


def example(entry: Entry, wanted: Question) -> Example | None:
    """The best sentence with the commonest of some frames."""
    frame = next((frame for frame, _ in entry.frames.counts.most_common() if wanted(frame)), None)
    return entry.concordance(Selection(where=lambda u: not u.gapped and u.frame == frame)).best()
