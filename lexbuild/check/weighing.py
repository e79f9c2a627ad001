"""The odds that an English doubt is a slip. `docs/methods.md` says how the weights were fitted."""

from math import log
from typing import NamedTuple

from lexbuild.check.context import Context
from lexbuild.check.doubt import Doubt
from lexbuild.clauses.tree import SUBJECTS

_MOST_A_USE = 3
"""A ratio beyond so many times the lexicon's uses tells of its smoothing, and not of the text."""
_LEAST_LOG_ODDS, _MOST_LOG_ODDS = -4, 5
"""The proofreader is believed no further, so that it cannot settle a doubt alone."""


class Cues(NamedTuple):
    proofreader: float
    """Its log odds."""
    lexicon: float
    """The log of the doubt's ratio."""
    reading: float
    """The log of the tagger's confidence."""
    statement: float
    """The clause has a tense and a subject. Others often drop words: "Use with care"."""
    sentence: float
    """It stands in a whole sentence, and not in a heading, a label or a signature."""
    length: float
    """The log of the sentence's tokens. Both judges err more in a long one."""


_WEIGHTS = Cues(
    proofreader=0.94, lexicon=0.27, reading=0.84, statement=1.73, sentence=2.96, length=-1.76
)
_BIAS = -2.85


def log_odds(context: Context, doubt: Doubt, proofreader: float) -> float:
    found = cues(context, doubt, proofreader)
    return _BIAS + sum(weight * cue for weight, cue in zip(_WEIGHTS, found, strict=True))


def cues(context: Context, doubt: Doubt, proofreader: float) -> Cues:
    has_subject = context.tree.child(context.at, SUBJECTS) is not None
    return Cues(
        proofreader=min(max(proofreader, _LEAST_LOG_ODDS), _MOST_LOG_ODDS),
        lexicon=log(min(doubt.ratio, _MOST_A_USE * max(doubt.total, 2))),
        reading=log(max(context.clause.hints.confidence, 0.01)),
        statement=has_subject and context.clause.construction.tensed,
        sentence=context.is_in_whole_sentence,
        length=log(len(context.tokens)),
    )
