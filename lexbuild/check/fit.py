"""Score how well a clause suits its verb, as a sum of log ratios to what chance would give."""

from collections.abc import Collection, Iterable, Iterator
from math import log
from typing import NamedTuple

from lexbuild.check import fillers
from lexbuild.check.context import Context
from lexbuild.check.doubt import ATTESTED, ENOUGH, Doubt
from lexbuild.check.english.context import EnglishContext
from lexbuild.check.english.dangling import bare_prepositions
from lexbuild.check.report import Code
from lexbuild.clauses.clause import Place
from lexbuild.model import frames as traits
from lexbuild.model.estimates import Evidence, smoothed
from lexbuild.model.frames import Trait
from lexbuild.model.noise import LIKELY
from lexbuild.model.types import TEMPORAL

_UNKNOWN_VERB = -1.0
_WEIGHT_OF_WORD, _WEIGHT_OF_PREPOSITION = 0.7, 0.3
_WEIGHT_OF_MEND, _MOST_RATIO = 0.25, 1000
_ARGUMENT_LIKE = 0.2
_PRIOR_CLAUSES = 10


class Fit(NamedTuple):
    score: float
    attested: bool
    """Whether the corpus shows that the verb has the clause's frame."""


def fit(context: Context, ignored: Collection[Code], doubts: Iterable[Doubt]) -> Fit:
    """An ignored test adds nothing. A clause loses by how much likelier a small change makes it."""
    of_frame = [(seen, usual) for code, seen, usual in _of_frame(context) if code not in ignored]
    of_words = [] if Code.WRONG_TYPE in ignored else list(_of_words(context))
    score = sum(log(seen.rate / usual) for seen, usual in of_frame)
    score += _WEIGHT_OF_WORD * sum(of_words)
    if Code.WRONG_PREPOSITION not in ignored:
        score += _WEIGHT_OF_PREPOSITION * sum(_of_prepositions(context))
    ratio = max((doubt.ratio for doubt in doubts), default=1)
    score -= _WEIGHT_OF_MEND * log(min(ratio, _MOST_RATIO))
    if not context.entry.count:
        score += _UNKNOWN_VERB
    if of_frame:
        return Fit(score, all(_is_attested(seen) for seen, _ in of_frame))
    return Fit(score, bool(of_words) and context.entry.count >= ENOUGH)


def log_soundness(doubt: float) -> float:
    """The log of the chance that there is no slip. It is finite even for a certain one."""
    return log(1 - 0.999 * doubt)


def _is_attested(seen: Evidence) -> bool:
    return (seen.count >= ATTESTED or seen.total >= ENOUGH) and seen.lacking < LIKELY


def _of_frame(context: Context) -> Iterator[tuple[Code, Evidence, float]]:
    """Each trait that the clause shows: its test, the verb's rate of it, and that of any verb."""
    frame, direct = context.frame, context.role("obj")

    def seen(trait: Trait, code: Code) -> tuple[Code, Evidence, float]:
        usual = context.lexicon.background.noise[trait.name].usual
        return code, context.frames.evidence(trait), usual

    if isinstance(context, EnglishContext) and not (direct or context.clause.gapped):
        for token, alone in bare_prepositions(context):
            if token == context.at + 1 and context.ends_at(token + 1):
                yield Code.MISSING_ARGUMENT, alone, 0.5
    if frame.passive and direct:
        yield seen(traits.PASSIVE, Code.IMPOSSIBLE_PASSIVE)
    elif direct:
        yield seen(traits.OBJECT, Code.UNATTESTED_PATTERN)
        if context.role("iobj"):
            yield seen(traits.SECOND_OBJECT, Code.UNATTESTED_PATTERN)
    elif not (frame.complete or frame.passive or context.clause.gapped):
        is_alone = context.ends_at(context.after) and not frame.slots
        yield seen(traits.ALONE if is_alone else traits.NO_OBJECT, Code.MISSING_ARGUMENT)
    complement = context.role("xcomp", "ccomp")
    if complement and complement.dependent.place is Place.CORE and frame.complement:
        yield seen(traits.COMPLEMENTS[frame.complement], Code.UNATTESTED_PATTERN)


def _of_words(context: Context) -> Iterator[float]:
    lexicon = context.lexicon
    for role in context.roles:
        if role.dependent.slot in fillers.SLOT_NAMES:
            anywhere = lexicon.background.word_share(lexicon.word_count(role.word))
            yield log(fillers.share(context, role.dependent.slot, role) / anywhere)


def _of_prepositions(context: Context) -> Iterator[float]:
    entry = context.entry
    for role in context.roles:
        slot, usual = role.dependent.slot, min(entry.frames.usual(role.dependent.slot), 0.5)
        if not (slot.startswith("obl:") and usual and context.is_close(role.dependent)):
            continue
        # "Despite" and "during" go with any verb, and so does a time.
        selected = context.frames.background.slots[slot].arguments > _ARGUMENT_LIKE * usual
        if selected and role.type not in TEMPORAL:
            own = sum(n for name, n in entry.fillers.types(slot).items() if name not in TEMPORAL)
            yield log(smoothed(min(own, entry.count), entry.count, usual, _PRIOR_CLAUSES) / usual)
