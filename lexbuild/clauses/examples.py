"""Rate how well a sentence would serve as a dictionary example.

The criteria are those of GDEX (Kilgarriff et al. 2008). A cost is about one for a needless word.
"""

import re

from lexbuild.clauses.clause import Clause, Place
from lexbuild.clauses.sentences import ReadSentence
from lexbuild.language import Language
from lexbuild.tokens import Token

_WHOLE = re.compile(r"""["'«]?[^\W\d_].*[.!?。！？।؟]["'»」]?""")
# An odd mark, "..", " ," or three capitals. Opening with a set lets the search skip plain words.
_CLUTTER = re.compile(r"""[^a-z ](?:(?<=[^\w,.'"?!$%])|(?<=\.\.| [.,])|(?<=[A-Z]{3}))""")
_CLOSE = (Place.NEXT, Place.AFTER_OBJECT, Place.DISPUTED)
_SHORTEST, _LONGEST = 8, 14
"""The tokens of a sentence that has context enough, and no more."""
_HOPELESS = 30
_SLIGHT, _BAD = 4, 8


def sentence_awkwardness(sentence: ReadSentence, language: Language) -> int:
    """0 for a whole, clean statement in standard words that needs no context."""
    text, tokens = sentence.text, sentence.tokens
    if len(tokens) > _HOPELESS:
        return _HOPELESS + len(tokens)
    cost = 2 * max(_SHORTEST - len(tokens), 0) + max(len(tokens) - _LONGEST, 0)
    if not _WHOLE.fullmatch(text) or text[0].islower() or text.count('"') % 2:
        cost += _HOPELESS
    if _CLUTTER.search(text):
        cost += 2 * _BAD
    if text[-1] not in ".。।" or '"' in text:
        cost += _BAD
    if tokens[0].upos in ("CCONJ", "ADV", "INTJ"):  # "But" and "Thus" go on from something.
        cost += _BAD
    cost += 2 * text.count(",") + 3 * (len(sentence.clauses) - 1)
    return cost + sum(_of_word(token, language) for token in tokens)


def _of_word(token: Token, language: Language) -> int:
    if token.upos == "PROPN":
        return _BAD - 2
    if token.upos == "NUM":
        return _SLIGHT // 2
    if token.upos in ("PRON", "DET"):
        if "PronType=Dem" in token.feats:  # "This" points outside the sentence.
            return _SLIGHT
        return _SLIGHT - 1 if "Person=3" in token.feats else 0
    if token.upos in ("NOUN", "ADJ") and not language.is_presentable(token.lemma.lower()):
        return _HOPELESS
    is_odd = token.form.isalpha() and not language.is_standard(token.form)
    return _BAD + _SLIGHT if is_odd or token.form.endswith("'") else 0


def clause_awkwardness(sentence: ReadSentence, clause: Clause) -> int:
    """Prefer a surely read, active main clause with few adjuncts, whose fillers are nouns."""
    tokens = sentence.tokens
    cost = round(_HOPELESS * (1 - clause.hints.confidence))
    if clause.passive:
        cost += _SLIGHT
    if not clause.plain:
        cost += _BAD + _SLIGHT
    if not clause.construction.tensed:
        cost += _SLIGHT
    if "Tense=Past" in tokens[clause.token].feats:  # A story's sentence leans on the story.
        cost += _SLIGHT
    if tokens[clause.token].head >= 0:
        cost += _BAD
    if not clause.complement:  # What follows the last dependent may be one that was missed.
        last = max([clause.token + bool(clause.particle), *(d.token for d in clause.dependents)])
        cost += min(max(len(tokens) - last - 2, 0), _SLIGHT)
    for dependent in clause.dependents:
        if dependent.place is not Place.CORE:
            cost += 1 if dependent.place in _CLOSE else _SLIGHT
        if dependent.kind == "pronoun" and dependent.slot != "subj":
            cost += _SLIGHT
    return cost
