"""Rate how well a sentence would serve as a dictionary example."""

import re

from lexbuild.clauses.clause import Clause, Construction, Place
from lexbuild.clauses.sentences import ReadSentence

_WHOLE = re.compile(r"""["'«]?[^\W\d_].*[.!?]["'»]?""")
# An odd mark, "..", " ," or three capitals. Opening with a set lets the search skip plain words.
_CLUTTER = re.compile(r"""[^a-z ](?:(?<=[^\w,.'"?!$%])|(?<=\.\.| [.,])|(?<=[A-Z]{3}))""")
_IDEAL_TOKENS = 9
_HOPELESS = 30


def sentence_awkwardness(text: str, tokens: int) -> int:
    """0 for a short, whole and clean sentence, and more for each fault."""
    if tokens > _HOPELESS:
        return _HOPELESS + tokens
    whole = _WHOLE.fullmatch(text) and not text[0].islower() and text.count('"') % 2 == 0
    length = 2 * (_IDEAL_TOKENS - tokens) if tokens < _IDEAL_TOKENS else tokens - _IDEAL_TOKENS
    return length + (0 if whole else 30) + (10 if _CLUTTER.search(text) else 0)


def clause_awkwardness(sentence: ReadSentence, clause: Clause) -> int:
    """Prefer an active main clause with few adjuncts, whose fillers are nouns."""
    cost = 4 * clause.passive + 10 * clause.gapped
    if clause.construction is not Construction.FINITE:
        cost += 6
    if sentence.tokens[clause.token].head >= 0:
        cost += 4
    for dependent in clause.dependents:
        if dependent.place is not Place.CORE:
            cost += 1
        if dependent.kind == "pronoun" and dependent.slot != "subj":
            cost += 3
    return cost
