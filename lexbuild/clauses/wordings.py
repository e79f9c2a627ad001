"""How a dependent is worded, which citation forms and typical phrases repeat."""

from lexbuild.clauses.clause import Dependent
from lexbuild.clauses.sentences import ReadSentence
from lexbuild.english.grammar import POSSESSIVES
from lexbuild.language import Language
from lexbuild.tokens import Sentence

UNFINISHED = " ..."
"""It ends the wording of "the memory" in "the memory of a friend"."""

_FARTHEST = 4
_ARTICLES = ("a", "an", "the")
_COMPLETING = ("acl", "acl:relcl", "nmod")
_MARKERS = ("case", "det")


def wording(sentence: ReadSentence, found: Dependent, language: Language) -> str:
    """Empty if it cannot be cited without the words around it."""
    if found.kind.startswith("noun"):
        return (
            _noun(sentence.tokens, found)
            if language.fixed_order
            else _as_written(sentence, found.token)
        )
    if not language.fixed_order:
        return ""
    tokens, at = sentence.tokens, found.token
    if found.kind == "adverb":
        return found.lemma
    if found.kind == "ADJECTIVE":
        if any(
            token.form == "it" for token in tokens[max(at - _FARTHEST, 0) : at]
        ):  # "Find it hard" waits for the rest.
            return ""
        # The phrase of "rid of it" belongs to the adjective.
        goes_on = at + 1 < len(tokens) and tokens[at + 1].relation in ("case", "mark")
        is_own = goes_on and tokens[tokens[at + 1].head].head == at
        return f"{found.lemma} {tokens[at + 1].form.lower()}" if is_own else found.lemma
    if found.kind in ("GERUND", "INFINITIVE") and tokens[at].upos == "VERB":
        is_whole = all(token.upos == "PUNCT" for token in tokens[at + 1 : at + 2])
        if is_whole and tokens[at - 1].upos != "AUX" and found.lemma not in ("be", "do", "have"):
            marked = any(t.head == at and t.form.lower() == "to" for t in tokens[:at])
            return ("to " if marked and found.slot == "xcomp" else "") + tokens[at].form.lower()
    return ""


def _noun(tokens: Sentence, found: Dependent) -> str:
    """ "An eye", "hands" or "one's mind". One with any other modifier has no wording."""
    at, head = found.token, tokens[found.token]
    if head.lemma.lower() != found.lemma or not head.form[1:].islower():
        return ""
    before = [i for i in range(max(at - _FARTHEST, 0), at) if tokens[i].head == at]
    words = [
        tokens[i].form.lower() for i in before if tokens[i].relation not in ("case", "cc", "punct")
    ]
    if not words:
        return head.form.lower()
    if len(words) > 1 or before[-1] != at - 1:
        return ""
    if words[0] in POSSESSIVES:
        return f"one's {head.form.lower()}"
    if words[0] == "the" and any(t.head == at and t.relation in _COMPLETING for t in tokens[at:]):
        return f"the {head.form.lower()}{UNFINISHED}"
    return f"{words[0]} {head.form.lower()}" if words[0] in _ARTICLES else ""


def _as_written(sentence: ReadSentence, noun: int) -> str:
    """ "zur Verfügung" for "zur freien Verfügung": in its case, with its contractions whole."""
    tokens, text = sentence.tokens, sentence.segment.text
    markers = {
        at for at, t in enumerate(tokens) if t.head == noun and t.relation.startswith(_MARKERS)
    }
    markers |= {at for at, t in enumerate(tokens) if t.head in markers and t.relation == "fixed"}
    starts = sorted({token.start for token in tokens})
    ends = dict(zip(starts, [*starts[1:], sentence.start + len(sentence.text)], strict=True))
    own = sorted({tokens[at].start for at in (noun, *markers)})
    return "".join(text[start : ends[start]] for start in own).strip()
