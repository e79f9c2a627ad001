"""Spell a sentence with one letter for each token, so that patterns can be regular expressions.

n noun         p name         m number       $ currency      j adjective    r adverb
d determiner   s my, her      g all, both    S such          ' possessive   ~ not
i I, she       o me, herself  e it, this     y yesterday     x there
w who, which   z whose        h when, how    c because       q that         & and
a preposition  f of           u up, out      k sure particle D due, instead t infinitival to
T than         b about, nearly
V finite verb  B base form    G -ing form    E past participle
M modal, do    A have         K having       F finite be     I be           N been    H being
, comma, dash  ; semicolon    . stop         " quote         ( ) brackets   - hyphen  ? other

Penn's tags leave some words open, and `phrases` settles them: L has, l have, Z having, O does,
Q that.
"""

from functools import lru_cache

from lexbuild.english.penn import verb_tag
from lexbuild.tokens import Sentence


def _by_word(**words: str) -> dict[str, str]:
    return {word: letter for letter, listed in words.items() for word in listed.split()}


_ANY_TAG = _by_word(
    y="yesterday today tomorrow tonight",
    z="whose",
    S="such",
    D="according instead",
    a="concerning excluding including regarding",
    T="than",
    h="when where why how whenever wherever whereby wherein",
) | {"not": "~", "n't": "~"}
_PRONOUNS = _by_word(
    i="i he she we they thou",
    o="me him us them 'em thee",
    s="my your his her its our their thy",
    w="who whom which what whoever whatever whichever",
    g="all both each",
    x="there",
)
_BY_TAG = {
    "PRON": _PRONOUNS,
    "DET": _PRONOUNS | _by_word(z="which what whatever whichever", Q="that"),
    "ADP": _by_word(f="of", u="up out off down away back", D="due", q="that")
    | _by_word(c="although because if though unless whereas whether while"),
    "ADJ": _by_word(D="due prior", d="last next"),
    "ADV": _by_word(b="about almost approximately around nearly only over roughly some"),
    "SCONJ": _by_word(q="that", f="of"),
    "PART": {"to": "t", "'s": "'", "'": "'"},
    "SYM": dict.fromkeys("$£€¥", "$") | {"%": "n", "/": "&"},
    "PUNCT": {mark: mark for mark in ',;."()-'}
    | {"'": '"', "``": '"', "''": '"', "!": ".", "?": ".", ":": ";", "[": "(", "]": ")"},
}
_DEFAULTS = _by_word(n="NOUN", p="PROPN", m="NUM", j="ADJ", r="ADV", d="DET", e="PRON", a="ADP")
_DEFAULTS |= {"SCONJ": "c", "CCONJ": "&", "PUNCT": ","}
_OPEN = {"NOUN", "PROPN", "NUM", "ADJ"}
_NAMED = {*_ANY_TAG, *_BY_TAG["ADJ"]}
_MAYBE_AUXILIARY = {("have", "V"): "L", ("have", "B"): "l", ("have", "G"): "Z", ("do", "V"): "O"}
_BE = {"be": "I", "get": "I", "been": "N", "being": "H", "getting": "H"}


def spell(sentence: Sentence) -> str:
    # Nouns are most of the distinct words, and leaving them out keeps the cache small and fast.
    letters = [
        _DEFAULTS[t.upos]
        if t.upos in _OPEN and t.lemma not in _NAMED
        else _letter(t.form, t.lemma, t.upos, t.feats)
        for t in sentence
    ]
    return "".join(letters)


@lru_cache(maxsize=1 << 15)
def _letter(form: str, lemma: str, upos: str, feats: str) -> str:
    word = form.lower().replace("’", "'")
    if word in _ANY_TAG and upos != "PROPN":
        return _ANY_TAG[word]
    if upos in ("VERB", "AUX"):
        return _verb_letter(word, lemma, upos, feats)
    if "PartType=Vbp" in feats:
        return "k"
    if "AdpType=Prep" in feats and word != "of":
        return "a"
    if upos == "PRON":
        if word == "that" and "Rel" in feats:
            return "w"
        if word.endswith(("self", "selves")) or (word == "her" and feats and "Poss" not in feats):
            return "o"
    return _BY_TAG.get(upos, {}).get(word) or _DEFAULTS.get(upos, "?")


def _verb_letter(word: str, lemma: str, upos: str, feats: str) -> str:
    if lemma == "be" or (upos == "AUX" and lemma == "get"):
        return _BE.get(word, "F")
    if upos == "AUX":
        return "M" if lemma != "have" else "K" if word == "having" else "A"
    if feats:
        letter = {"VB": "B", "VBG": "G", "VBN": "E"}.get(verb_tag(feats), "V")
    else:
        letter = "B" if word == lemma else "G" if word.endswith("ing") else "V"
    return _MAYBE_AUXILIARY.get((lemma, letter), letter)
