"""Rate how well a sentence would serve as a dictionary example."""

import re

from lexbuild.clauses.clause import Clause, Place
from lexbuild.clauses.sentences import ReadSentence
from lexbuild.language import Language

_WHOLE = re.compile(r"""["'«]?[^\W\d_].*[.!?。！？।؟]["'»」]?""")
# An odd mark, "..", " ," or three capitals. Opening with a set lets the search skip plain words.
_CLUTTER = re.compile(r"""[^a-z ](?:(?<=[^\w,.'"?!$%])|(?<=\.\.| [.,])|(?<=[A-Z]{3}))""")
_CLOSE = (Place.NEXT, Place.AFTER_OBJECT, Place.DISPUTED)
_IDEAL_TOKENS = 9
_HOPELESS = 30


def sentence_awkwardness(sentence: ReadSentence, language: Language) -> int:
    """0 for a short, whole and clean statement in standard spelling, and more for each fault."""
    text, size = sentence.text, len(sentence.tokens)
    if size > _HOPELESS:
        return _HOPELESS + size
    whole = _WHOLE.fullmatch(text) and not text[0].islower() and text.count('"') % 2 == 0
    cost = 2 * (_IDEAL_TOKENS - size) if size < _IDEAL_TOKENS else size - _IDEAL_TOKENS
    cost += (0 if whole else 30) + (10 if _CLUTTER.search(text) else 0)
    cost += 6 * (text[-1] not in ".。।") + 2 * text.count(",") + 3 * (len(sentence.clauses) - 1)
    cost += 4 * (sentence.tokens[0].upos == "CCONJ") + 2 * (text[0] == '"')
    if cost < _HOPELESS:
        cost += 8 * sum(not language.is_standard(word.strip('.,?!"')) for word in text.split()[1:])
    return cost


def clause_awkwardness(sentence: ReadSentence, clause: Clause) -> int:
    """Prefer a plain, active main clause with few adjuncts, whose fillers are full noun phrases."""
    tokens = sentence.tokens
    cost = 3 * clause.passive + 10 * clause.gapped + 12 * (not clause.plain)
    cost += round(_HOPELESS * (1 - clause.hints.confidence))
    cost += 6 * (not clause.construction.tensed)
    cost += 6 * (tokens[clause.token].head >= 0)
    if not clause.complement:  # What follows the last dependent may be one that was missed.
        last = max([clause.token + bool(clause.particle), *(d.token for d in clause.dependents)])
        cost += 2 * min(len(tokens) - last - 2, 4) * (last + 2 < len(tokens))
    for dependent in clause.dependents:
        if dependent.place is not Place.CORE:
            cost += 1 if dependent.place in _CLOSE else 5
        if dependent.kind == "pronoun" and dependent.slot != "subj":
            cost += 3
        # A parser calls any stray word a noun: "ran hither", "spoke French".
        if dependent.slot == "obj" and dependent.token == clause.token + 1:
            cost += 4 * (tokens[dependent.token].upos == "NOUN")
    return cost
