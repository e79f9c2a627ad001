"""Weigh a lexicon's doubts of one clause against what other judges say of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import exp

from lexbuild.check import fillers, frames, placeholders, plainness, prepositions, weighing
from lexbuild.check.confirm import Confirmer
from lexbuild.check.context import Context
from lexbuild.check.doubt import ENOUGH, Doubt, Fault, Mend, likeliest
from lexbuild.check.english import complements, dangling
from lexbuild.check.english.context import EnglishContext
from lexbuild.check.fit import fit
from lexbuild.check.proofreading import Proofreading
from lexbuild.check.report import Code, Verdict
from lexbuild.model.noise import LIKELY

_WORTH_ASKING = 2
"""The least ratio of a doubt. Under it, the corpus has what was written about as often."""
_IN_DOUBT = 0.05
"""From this confidence, a clause is not `ok`."""


@dataclass(frozen=True)
class Judgement:
    fit: float
    """The log of how much likelier the clause is with its verb than by chance."""
    doubt: float
    """The highest confidence that something in it is wrong."""
    verdict: Verdict
    fault: Fault | None = None

    @property
    def is_withheld(self) -> bool:
        """Something in it is in doubt, but not enough for a finding."""
        return self.verdict is Verdict.UNKNOWN and self.doubt >= _IN_DOUBT


@dataclass(frozen=True)
class Judge:
    threshold: float
    ignored: frozenset[Code]
    confirmer: Confirmer | None

    def weigh(self, context: Context, is_excused: Callable[[Doubt], bool]) -> Judgement:
        """`is_excused` says that the text as it was typed explains a doubt."""
        doubts = [
            doubt
            for doubt in _doubts(context)
            if doubt.code not in self.ignored
            and doubt.ratio >= _WORTH_ASKING
            and not is_excused(doubt)
        ]
        faults = (self._fault(context, doubt) for doubt in doubts)
        worst = max(faults, key=lambda fault: fault.confidence, default=None)
        confidence = worst.confidence if worst else 0.0
        found = fit(context, self.ignored, doubts)
        is_sure = context.clause.hints.confidence >= LIKELY
        if is_sure and confidence >= self.threshold:
            return Judgement(found.score, confidence, Verdict.FLAGGED, worst)
        is_ok = is_sure and found.attested and confidence < _IN_DOUBT
        return Judgement(found.score, confidence, Verdict.OK if is_ok else Verdict.UNKNOWN)

    def _fault(self, context: Context, doubt: Doubt) -> Fault:
        mend: Mend | None = None
        if _can_be_proofread(context, doubt):
            second = Proofreading(context)
            odds = weighing.log_odds(context, doubt, second.log_odds(doubt))
            mend = second.agreed(doubt) if _chance(odds) >= _IN_DOUBT else None
        else:
            odds = plainness.log_odds(context, doubt)
            if self.confirmer:
                worded = (m for m in doubt.mends if m.edit and doubt.speaks_for(m))
                mend = likeliest(worded)
        if self.confirmer and mend and mend.edit and _chance(odds) >= _IN_DOUBT:
            gain = self.confirmer.log_odds(context, mend.edit)
            return Fault(doubt, _chance(odds + gain), mend if gain > 0 else None)
        return Fault(doubt, _chance(odds), mend)


def _can_be_proofread(context: Context, doubt: Doubt) -> bool:
    """It knows no type that a user has listed, and little of what a verb's object can be."""
    is_listed = context.tokens[doubt.token].lemma.lower() in context.lexicon.background.system.own
    is_of_types = doubt.code is Code.WRONG_TYPE and (is_listed or doubt.slot == "obj")
    return context.tree.language.has_reader and not is_of_types


def _doubts(context: Context) -> Iterator[Doubt]:
    is_english = isinstance(context, EnglishContext)
    yield from placeholders.doubts(context)
    if context.frames.total >= ENOUGH:
        yield from frames.doubts(context)
        yield from prepositions.doubts(context)
        yield from fillers.doubts(context)
        yield from complements.doubts(context) if is_english else ()
    yield from dangling.doubts(context) if is_english else ()


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))
