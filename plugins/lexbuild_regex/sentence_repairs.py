"""Mend the tags that only a view of the whole sentence shows to be wrong."""

from functools import cache
from pathlib import Path

from lexbuild.english.grammar import QUESTION_WORDS, word_set
from lexbuild.english.lemmas import is_verb, lemma_of
from lexbuild.english.nouns import is_noun, noun_types
from lexbuild.english.penn import FEATS
from lexbuild.tokens import Sentence, Token

TABLE = Path(__file__).with_name("ambiguous.tsv")
"""Made by `scripts/derive_ambiguous.py`, which says what its log odds compare."""

_GARDEN_PATH = -1.0
"""The two odds together must pass this. In the reference corpus it parts the two readings."""
_NEVER = -10.0
_CREATURES = ("PERSON", "ANIMAL")
_SAID_OF_PEOPLE = word_set("fun good help match trouble use")
_OBJECT_STARTS = ("DET", "PRON", "NUM", "NOUN")
_MODALS = word_set("can could do may might must shall should will would")


def mend(sentence: Sentence) -> None:
    """Correct tags and lemmas in place."""
    verbless = True
    for at, token in enumerate(sentence):
        if token.upos == "VERB":
            verbless = False
            if at and "Tense=Past" in token.feats:
                if _is_base_form(sentence, at):
                    _retag(token, "VB")
                elif _is_garden_path(sentence, at):
                    _retag(token, "VBN")
                    _make_verb(sentence, at - 1)
        elif token.upos == "AUX":
            verbless = False
            if token.form in ("'d", "'s") and _is_possession(sentence, at):
                _retag(token, "VBD" if token.form == "'d" else "VBZ")
                token.lemma = "have"
            elif token.lemma == "be" and _is_existential(sentence, at):
                token.upos = "VERB"
    if verbless:
        _find_verb(sentence)


def _is_existential(sentence: Sentence, at: int) -> bool:
    """In "there may be hope", *be* is a verb with a subject, and no copula."""
    before = [t for t in sentence[max(at - 3, 0) : at] if t.upos not in ("AUX", "ADV", "PART")]
    if not before or before[-1].upos != "PRON" or before[-1].form.lower() != "there":
        return False
    return all(token.upos not in ("VERB", "AUX") for token in sentence[at + 1 : at + 2])


def _is_base_form(sentence: Sentence, at: int) -> bool:
    """In "will found a school" and "did they fell it?", the verbs are not *find* and *fall*."""
    word = sentence[at].form.lower()
    if word == sentence[at].lemma or not is_verb(word):
        return False
    before = [t for t in sentence[max(at - 4, 0) : at] if t.upos != "ADV" and t.lemma != "not"]
    if len(before) > 1 and before[-1].upos == "PRON" and sentence[-1].form == "?":
        before.pop()
    elif before and before[-1].form in ("May", "Will"):
        return False
    helper = before[-1] if before else sentence[at]
    if helper.upos == "PART":
        return helper.lemma == "to"
    # "She'd found it" has no modal.
    return helper.upos == "AUX" and helper.lemma in _MODALS and helper.form != "'d"


def _is_possession(sentence: Sentence, at: int) -> bool:
    """Whether a clitic is the main verb *have*: "we'd a fine dinner", "she's no money"."""
    if not 0 < at < len(sentence) - 2:
        return False
    subject, clitic, first, second = sentence[at - 1 : at + 3]
    if clitic.form == "'s":
        # It is nearly always *is*, even before a thing: "he's a trump", "she's a wonder".
        if subject.lemma not in ("he", "she") or first.form != "no" or second.upos != "NOUN":
            return False
        types = dict(noun_types(second.lemma))
        return second.lemma not in _SAID_OF_PEOPLE and types.keys().isdisjoint(_CREATURES)
    # Neither "what'd the cook say?" nor "we'd all go".
    if subject.upos not in ("PRON", "PROPN") or subject.lemma in QUESTION_WORDS:
        return False
    opens = first.upos in _OBJECT_STARTS or (first.upos, second.upos) == ("ADJ", "NOUN")
    starts_object = opens and first.form not in ("all", "best", "better", "both", "each")
    return starts_object and second.upos not in ("VERB", "AUX")


def _is_garden_path(sentence: Sentence, at: int) -> bool:
    """Whether "the log lists failed attempts" is about listing, not failing."""
    if not 2 <= at < len(sentence) - 1 or sentence[at + 1].upos not in ("NOUN", "ADJ"):
        return False
    verbs, modifiers = _table()
    odds = verbs.get(_as_verb(sentence, at - 1), _NEVER) + modifiers.get(sentence[at].form, _NEVER)
    return odds > _GARDEN_PATH and any(t.upos == "NOUN" for t in sentence[at + 1 : at + 3])


def _find_verb(sentence: Sentence) -> None:
    """In "Bank invests in farm", tagged with no verb, take a word that is seldom a noun for one."""
    for at in range(1, len(sentence) - 1):
        lemma = _as_verb(sentence, at)
        never_noun = is_verb(lemma) and not is_noun(lemma) and not is_noun(sentence[at].lemma)
        if never_noun or (lemma and _table()[0].get(lemma, _NEVER) > 0):
            _make_verb(sentence, at)
            return


def _as_verb(sentence: Sentence, at: int) -> str:
    """A word's lemma as a verb in the present tense that agrees with the noun before, or ""."""
    subject, token = sentence[at - 1], sentence[at]
    if subject.upos not in ("NOUN", "PROPN") or token.upos not in ("NOUN", "VERB"):
        return ""
    word = token.form.lower()
    lemma = lemma_of(word, "VERB", FEATS["VBP"])
    agrees = word == lemma if "Plur" in subject.feats else word != lemma and word.endswith("s")
    return lemma if agrees else ""


def _make_verb(sentence: Sentence, at: int) -> None:
    _retag(sentence[at], "VBP" if "Plur" in sentence[at - 1].feats else "VBZ")


def _retag(token: Token, tag: str) -> None:
    token.upos, token.feats, token.entity = "VERB", FEATS[tag], ""
    token.lemma = lemma_of(token.form, "VERB", token.feats)


@cache
def _table() -> tuple[dict[str, float], dict[str, float]]:
    """The odds of verb against noun by lemma, and of modifier against past tense by form."""
    lines = TABLE.read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    return (
        {word: float(odds) for kind, word, odds in rows if kind == "verb"},
        {word: float(odds) for kind, word, odds in rows if kind == "modifier"},
    )
