"""Weigh the observations of one clause."""

from dataclasses import dataclass

from lexbuild.check import fillers, frames, prepositions
from lexbuild.check.context import Context
from lexbuild.check.observation import ENOUGH, Observation
from lexbuild.check.report import Code, Verdict
from lexbuild.check.usage import Usage

W = {Code.WRONG_TYPE: 0.7, Code.WRONG_PREPOSITION: 0.3}


@dataclass(frozen=True)
class Judgement:
    score: float
    verdict: Verdict
    faults: tuple[Observation, ...]


def observations(usage: Usage, context: Context) -> list[Observation]:
    dangling = prepositions.observe_dangling(usage, context)
    return [
        *([dangling] if dangling else []),
        *frames.observe(usage, context),
        *prepositions.observe(usage, context),
        *fillers.observe(usage, context),
    ]


def judge(usage: Usage, context: Context, threshold: float, ignored: frozenset[Code]) -> Judgement:
    found = [o for o in observations(usage, context) if o.code not in ignored]
    score = sum(W.get(o.code, 1) * o.fit for o in found)
    faults = [o for o in found if o.clear and context.surely_a_verb and o.confidence >= threshold]
    if faults:
        return Judgement(score, Verdict.FLAGGED, tuple(faults[:1]))
    known = found and (found[0].attested or usage.uses(context.verb) >= ENOUGH)
    return Judgement(score, Verdict.OK if known else Verdict.UNKNOWN, ())
