"""English lemmas and verb spellings, from suffix rules and a table of what the rules get wrong.

`scripts/derive_lemmas.py` makes the table from LemmInflect and WordNet.
"""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

TABLE = Path(__file__).with_name("lemmas.tsv")

_CLITICS = {
    **dict.fromkeys(["'s", "'m", "'re", "ai"], "be"),
    **dict.fromkeys(["'ll", "wo"], "will"),
    "'ve": "have",
    "'d": "would",
    "ca": "can",
    "sha": "shall",
}
_MODALS = frozenset("can could may might must ought shall should will would".split())
_CLOSED_CLASS = dict(
    pair.split(":")
    for pair in "i:I me:I him:he her:she us:we 's:we them:they 'em:they an:a n't:not".split()
)
_PREFIX = re.compile(r"(?:.*-|under|over|out|down|up|sub|mis|pre|re|un|co|de)(?=.{3})")
# Stems that no English verb ends in, so that they have lost an "e": "upregulat", "lyophiliz".
_LOST_E = re.compile(
    r"(?:[cuv]|yp|[^z]z|[^s]s|[^n]g|[bcdfgkptz]l|[^aeo]at|[^aeiou](?:[aiou][bdkm]|[aiu]r|in|[ou]t))$"
)
_DOUBLED = re.compile(r"([bdgkmnprtv])\1$")
_SIBILANT_ES = ("sses", "shes", "ches", "xes", "zzes")


@dataclass(frozen=True)
class _Table:
    verbs: dict[str, list[str]]
    """Every listed verb, with the forms that the rules cannot trace to it."""
    lemmas: dict[tuple[str, str], str]
    """The lemma of each such form, by UPOS and form."""


@cache
def _table() -> _Table:
    table = _Table({}, {})
    for line in TABLE.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            upos, lemma, *forms = line.split("\t")
            if upos == "VERB":
                table.verbs[lemma] = forms
            for form in forms:
                table.lemmas[upos, form] = lemma
    return table


@cache
def irregular_plurals() -> dict[str, str]:
    """By the singular. Of several, the shortest is the likeliest to be in use."""
    pairs = ((lemma, form) for (upos, form), lemma in _table().lemmas.items() if upos == "NOUN")
    return dict(sorted((p for p in pairs if p[0] != p[1]), key=lambda pair: -len(pair[1])))


def listed_verbs() -> Iterable[str]:
    return _table().verbs.keys()


def is_verb(lemma: str) -> bool:
    """Whether the word list has this verb."""
    return lemma in _table().verbs


@lru_cache(maxsize=1 << 15)
def lemma_of(form: str, upos: str, feats: str = "") -> str:
    """The dictionary form of a word. Features tell "they found it" from "to found it"."""
    if upos == "PROPN":
        return form
    word = form.lower()
    if upos in ("VERB", "AUX"):
        return _verb_lemma(word, upos, feats)
    if upos == "NOUN" and "Number=Sing" not in feats:
        return _table().lemmas.get((upos, word)) or singular_by_rule(word)
    if upos in ("ADJ", "ADV"):
        return _table().lemmas.get((upos, word), word)
    if upos in ("PRON", "DET", "PART") and "Poss=Yes" not in feats:
        return word if (word, upos) == ("'s", "PART") else _CLOSED_CLASS.get(word, word)
    return word


def _verb_lemma(word: str, upos: str, feats: str) -> str:
    if word in _CLITICS:
        return "have" if (word, upos) == ("'d", "VERB") else _CLITICS[word]
    if upos == "AUX" and word in _MODALS:
        return word
    table = _table()
    uninflected = "VerbForm=Inf" in feats or "Mood=Imp" in feats or "Tense=Pres" in feats
    if uninflected and word in table.verbs:
        return word
    if lemma := table.lemmas.get(("VERB", word)):
        return lemma
    lemma = verb_by_rule(word, table.verbs)
    if lemma not in table.verbs and (prefix := _PREFIX.match(word)):
        # "co-wrote" inflects as "wrote" does.
        rest = word[prefix.end() :]
        stem = table.lemmas.get(("VERB", rest)) or verb_by_rule(rest, table.verbs)
        if stem in table.verbs:
            return prefix[0] + stem
    return lemma


def verb_by_rule(word: str, verbs: Container[str]) -> str:
    """The lemma of a regular verb form: the likeliest stem among `verbs`, or else the likeliest."""
    if word in verbs:
        return word
    stems = _stems(word)
    return next((stem for stem in stems if stem in verbs), stems[0])


def _stems(word: str) -> list[str]:
    if word.endswith("in'"):
        word = word[:-1] + "g"
    if len(word) > 4 and word.endswith(("ies", "ied")):
        return [word[:-3] + "y", word[:-1], word[:-2]]
    if word.endswith("s"):
        return [singular_by_rule(word), word[:-1], word.removesuffix("es")]
    stem = word[:-3] if word.endswith("ing") else word.removesuffix("ed")
    if stem == word or len(stem) < 2:
        return [word]
    if _DOUBLED.search(stem):
        return [stem[:-1], stem, stem + "e"]
    stems = [stem + "e", stem] if _LOST_E.search(stem) else [stem, stem + "e"]
    return [*stems, stem[:-1]] if stem[-1] == stem[-2] else stems


def singular_by_rule(word: str) -> str:
    """A word without its regular "-s": "cities", "boxes" and "cars", but not "glass"."""
    if len(word) < 3 or not word.endswith("s") or word.endswith(("ss", "us", "is", "'s")):
        return word
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(_SIBILANT_ES) else word[:-1]


def verb_forms(lemma: str) -> frozenset[str]:
    """Every lower-case spelling that `lemma_of` may trace to a verb, and some that nobody uses."""
    verbs = _table().verbs
    stems = {lemma, lemma.removesuffix("e"), lemma + lemma[-1:]}
    forms = {stem + ending for stem in stems for ending in ("ed", "ing", "in'", "es")}
    forms |= {lemma, lemma + "s", *verbs.get(lemma, ())}
    if lemma.endswith("y"):
        forms |= {lemma[:-1] + "ies", lemma[:-1] + "ied"}
    if prefix := _PREFIX.match(lemma):
        forms |= {prefix[0] + form for form in verbs.get(lemma[prefix.end() :], ())}
    forms |= {clitic for clitic, verb in _CLITICS.items() if verb == lemma}
    # "She's eaten" and "she'd eaten" hold forms of "have".
    return frozenset(forms | {"'s", "'d"} if lemma == "have" else forms)
