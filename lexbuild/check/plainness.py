"""Weigh a doubt where there is no proofreader, by whether a misparse or a gap could explain it."""

from math import log

from lexbuild.check.context import Context
from lexbuild.check.doubt import Doubt, likeliest
from lexbuild.check.report import Code
from lexbuild.clauses.tree import SUBJECTS
from lexbuild.model.types import TEMPORAL
from lexbuild.tokens import ROOT, feature

_NO_OBJECT = (*SUBJECTS, "advmod", "aux", "cc", "mark", "punct")
"""A dependent with any other relation may be an object that the parser has mislabelled."""
_PRIOR = 0.1
"""The odds of a slip in a plain clause, before the counts are seen."""


def log_odds(context: Context, doubt: Doubt) -> float:
    ratio = doubt.ratio
    if doubt.code is not Code.WRONG_TYPE and (best := likeliest(doubt.mends)):
        # A preposition that any verb seldom has makes a high ratio, but its absence proves little.
        ratio = _PRIOR * min(ratio, (best.way.clauses + 0.5) / (doubt.written.clauses + 0.5))
    return log(ratio if _is_plain(context, doubt) else min(ratio, 1))


def _is_plain(context: Context, doubt: Doubt) -> bool:
    role = context.role(doubt.slot)
    if not context.clause.plain or doubt.code is Code.SWAPPED_SLOTS:
        return False
    if doubt.code is Code.MISSING_ARGUMENT:
        return _is_bare_statement(context)
    if doubt.code in (Code.IMPOSSIBLE_PASSIVE, Code.LEAKED_PLACEHOLDER):
        return True
    if role is None or context.frame.passive:  # A passive's agent may have any preposition.
        return False
    token = context.tokens[role.dependent.token]
    is_measure = role.type in TEMPORAL or role.dependent.kind in ("NUMBER", "MONEY")
    # A clitic seldom shows whether it is a direct object.
    if token.head != context.at or token.upos not in ("NOUN", "PROPN") or is_measure:
        return False
    if doubt.code is Code.WRONG_PREPOSITION:
        return True
    if doubt.code is Code.WRONG_TYPE:
        # In "a slate of directors", the other noun has the type.
        has_phrase = context.tree.child(role.dependent.token, ("nmod",)) is not None
        is_main = context.tokens[context.at].head == ROOT and context.is_in_whole_sentence
        if has_phrase or not is_main:
            return False
    # A parser may take a subject for an object: "chegou o trem".
    person = feature(context.tokens[context.tree.inflected(context.at)].feats, "Person")
    return context.role("subj") is not None or person in (("1",), ("2",))


def _is_bare_statement(context: Context) -> bool:
    """It is a main clause, and no question word or clitic before it can be its object."""
    tokens, at = context.tokens, context.at
    if tokens[at].head != ROOT or not context.clause.construction.tensed:
        return False
    children = context.tree.children[at]
    if any(tokens[i].relation not in _NO_OBJECT for i in children) or tokens[-1].form in "?؟":
        return False
    return context.ends_at(context.after) and context.role("subj") is not None
