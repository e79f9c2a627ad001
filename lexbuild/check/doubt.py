"""A lexicon's doubt of a clause: what was written, and what the corpus does instead."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lexbuild.check.report import Code
from lexbuild.lexicon import Entry, Example, Selection
from lexbuild.model.frames import Question
from lexbuild.tagging.slips import Slip

ENOUGH = 20
"""With fewer chances than this, absence proves nothing."""
ATTESTED = 3
TELLING = 10
"""The corpus speaks against a way if another is so many times as likely."""


class Way(NamedTuple):
    """A way to say something."""

    words: str
    """As a dictionary writes it: "depend of something"."""
    clauses: float
    """How many the corpus has."""
    likelihood: float


class Sign(NamedTuple):
    """What the proofreader would see at a token, if a doubt is well founded."""

    token: int
    slip: Slip
    preposition: str = ""


@dataclass(frozen=True)
class Edit:
    """`text` in the place of the tokens from `start` up to `end`."""

    start: int
    end: int
    text: str


class Mend(NamedTuple):
    """A way that the writer may have meant."""

    way: Way
    sign: Sign
    edit: Edit | None = None
    """None if only the writer knows the words."""


def likeliest(mends: Iterable[Mend]) -> Mend | None:
    return max(mends, key=lambda mend: mend.way.likelihood, default=None)


@dataclass(frozen=True)
class Doubt:
    code: Code
    slot: str
    token: int
    """The word to mark."""
    message: str
    written: Way
    mends: Sequence[Mend]
    total: int
    chances: str
    """What `total` counts, such as "uses"."""
    example: Callable[[], Example | None]
    instead: Sequence[Way] = ()
    """What to show of the corpus, if not the `mends`."""
    last: int | None = None
    """The last word to mark, if there are several."""

    @property
    def ratio(self) -> float:
        """How much likelier the corpus makes the best mend than what was written."""
        best = likeliest(self.mends)
        return best.way.likelihood / self.written.likelihood if best else 0

    def speaks_for(self, mend: Mend) -> bool:
        is_far_likelier = mend.way.likelihood >= TELLING * self.written.likelihood
        return is_far_likelier and mend.way.clauses >= ATTESTED

    @property
    def evidence(self) -> str:
        words, count, _ = self.written
        return f"'{words}' in {count:,.0f} of {self.total:,} {self.chances}"

    @property
    def usual(self) -> str:
        ways = {way.words: way for way in self.instead or (mend.way for mend in self.mends)}
        ranked = sorted(ways.values(), key=lambda way: -way.clauses)[:3]
        shown = (way for way in ranked if way.clauses >= max(ranked[0].clauses / 10, 1))
        return ", ".join(f"{way.words} ({way.clauses:,.0f})" for way in shown)


@dataclass(frozen=True)
class Fault:
    """A doubt, once it is weighed."""

    doubt: Doubt
    confidence: float
    fix: Mend | None = None
    """Only one that a second judge agrees with."""


def example(entry: Entry, wanted: Question) -> Example | None:
    """The best sentence with the commonest of some frames."""
    frame = next((frame for frame, _ in entry.frames.counts.most_common() if wanted(frame)), None)
    return entry.concordance(Selection(where=lambda u: not u.gapped and u.frame == frame)).best()
