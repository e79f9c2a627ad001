"""Weigh the observations of one clause."""

from dataclasses import dataclass

from lexbuild.check import fillers, frames, prepositions
from lexbuild.check.context import Context
from lexbuild.check.observation import ENOUGH, Observation
from lexbuild.check.report import Code, Verdict
from lexbuild.lexicon import Lexicon
from lexbuild.model.noise import LIKELY

_UNKNOWN_VERB = -1.0


@dataclass(frozen=True)
class Judgement:
    fit: float
    """The log of how much likelier the clause is with its verb than by chance."""
    doubt: float
    """The highest confidence that something in it is wrong."""
    verdict: Verdict
    faults: tuple[Observation, ...] = ()


def weigh(
    lexicon: Lexicon, context: Context, threshold: float, ignored: frozenset[Code]
) -> Judgement:
    uses, dangling = context.entry.count, prepositions.observe_dangling(lexicon, context)
    of_frame = [*([dangling] if dangling else []), *frames.observe(context)]
    of_parts = [*prepositions.observe(context), *fillers.observe(lexicon, context)]
    of_frame, of_parts = (
        [seen for seen in some if seen.code not in ignored] for some in (of_frame, of_parts)
    )
    everything = of_frame + of_parts
    clear = [seen for seen in everything if seen.clear and context.surely_a_verb]
    fit = sum(seen.fit for seen in everything) + (0 if uses else _UNKNOWN_VERB)
    doubt = max((seen.confidence for seen in clear), default=0)

    if faults := [seen for seen in clear if seen.confidence >= threshold]:
        # What fills a frame that is wrong is no second fault.
        shown = faults[:1] if faults[0] in of_frame else faults
        return Judgement(fit, doubt, Verdict.FLAGGED, tuple(shown))
    if of_frame:
        supported = all(seen.attested for seen in of_frame)
    else:
        supported = bool(of_parts) and uses >= ENOUGH
    return Judgement(fit, doubt, Verdict.OK if supported and doubt < LIKELY else Verdict.UNKNOWN)
