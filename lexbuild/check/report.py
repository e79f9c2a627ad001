"""What a check says of a text."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

if TYPE_CHECKING:
    from lexbuild.corpus.passage import Passage
    from lexbuild.lexicon import Example
    from lexbuild.lexicon.analysis import Part

THRESHOLD = 0.9
"""The confidence that a finding needs, by default."""
FALSE_DISCOVERIES = 0.05
"""The share of the differences of `drift` that may be due to chance, by default."""
CONFIRM_MODEL = "HuggingFaceTB/SmolLM2-135M"


class CheckOptions(TypedDict, total=False):
    threshold: float
    ignore: Iterable[str]
    """The findings' codes."""
    ignore_verbs: Iterable[str]
    allow: Iterable[str]
    """Phrases within which nothing is a fault."""
    known: Callable[[Finding], bool]
    """A finding for which this holds is left out."""
    confirm: bool | str | Path
    """Whether a language model must confirm each edit, or which one."""
    fallback: bool
    """Whether the built-in lexicon judges what this one has too little evidence for."""


class Code(StrEnum):
    """The kinds of finding. These names are stable."""

    UNATTESTED_PATTERN = "unattested-pattern"
    MISSING_ARGUMENT = "missing-argument"
    WRONG_PREPOSITION = "wrong-preposition"
    IMPOSSIBLE_PASSIVE = "impossible-passive"
    WRONG_TYPE = "wrong-type"
    SWAPPED_SLOTS = "swapped-slots"
    LEAKED_PLACEHOLDER = "leaked-placeholder"


class Verdict(StrEnum):
    OK = "ok"
    FLAGGED = "flagged"
    UNKNOWN = "unknown"
    """There was too little evidence to say, or a doubt too weak for a finding."""


@dataclass(frozen=True)
class Fix:
    """`text` in the place of `Report.text[start:end]`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Finding:
    """A use of a verb that the corpus speaks against."""

    code: Code
    verb: str
    slot: str
    message: str
    word: str
    start: int
    end: int
    """The word at fault is `Report.text[start:end]`."""
    line: int
    column: int
    sentence: str
    sentence_start: int
    """The sentence as it was typed, and its offset in `Report.text`."""
    count: int
    total: int
    """The corpus has this `count` times in `total` chances; `evidence` says so in words."""
    evidence: str
    confidence: float
    """The probability that it is a fault."""
    instead: str
    """What the corpus does."""
    suggestion: str | None
    """A word to put in the place of `word`."""
    example: Example | None
    fix: Fix | None
    source: str
    """Whose evidence it is: `corpus`, or `English` for the built-in lexicon's."""

    def __str__(self) -> str:
        return f"{self.line}:{self.column}: {self.code} {self.message} ({self.evidence})"


@dataclass(frozen=True, slots=True)
class CheckedClause:
    """A clause as `analyze` reads it, with its own score and verdict."""

    verb: str
    start: int
    structure: str
    arguments: tuple[Part, ...]
    adjuncts: tuple[Part, ...]
    score: float
    verdict: Verdict

    def as_dict(self) -> dict[str, Any]:
        parts = {
            "arguments": [_fields(part) for part in self.arguments],
            "adjuncts": [_fields(part) for part in self.adjuncts],
        }
        return _fields(self) | parts


def _fields(value: Part | CheckedClause) -> dict[str, Any]:
    # `asdict` is slow, and `vars` would leave a dict on each of a long text's many objects.
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


@dataclass(frozen=True)
class Counts:
    """How much of a text could be judged. A sentence is judged if one of its clauses is."""

    sentences: int = 0
    judged_sentences: int = 0
    flagged_sentences: int = 0
    clauses: int = 0
    judged_clauses: int = 0
    doubted_clauses: int = 0
    """Those that are unknown because a doubt of them was too weak for a finding."""

    def __add__(self, other: Counts) -> Counts:
        return Counts(*(count + getattr(other, name) for name, count in vars(self).items()))

    @property
    def coverage(self) -> float:
        """The share of sentences that were judged."""
        return self.judged_sentences / max(self.sentences, 1)

    @property
    def rate(self) -> float:
        """The share of judged sentences that were flagged."""
        return self.flagged_sentences / max(self.judged_sentences, 1)


@dataclass(frozen=True)
class Report:
    """The check of one text."""

    line: int
    text: str
    """As it was typed; for tagged input, its words."""
    score: float
    """Finite, and higher for a text that is more like the corpus."""
    findings: tuple[Finding, ...]
    clauses: tuple[CheckedClause, ...]
    counts: Counts
    passage: Passage = field(compare=False, repr=False)

    @property
    def verdict(self) -> Verdict:
        if self.findings:
            return Verdict.FLAGGED
        is_ok = self.counts.judged_clauses and not self.counts.doubted_clauses
        return Verdict.OK if is_ok else Verdict.UNKNOWN

    def __str__(self) -> str:
        return "\n".join([f"{self.verdict}: {self.text}", *map(str, self.findings)])

    def as_dict(self) -> dict[str, Any]:
        return {
            "line": self.line,
            "text": self.text,
            "clauses": [clause.as_dict() for clause in self.clauses],
            "score": self.score,
            "verdict": self.verdict,
            "findings": [asdict(finding) for finding in self.findings],
            "record": self.passage.record,
        }
