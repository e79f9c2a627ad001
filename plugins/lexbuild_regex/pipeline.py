"""Run the tagger's steps over a batch of texts, and build their sentences."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import count, pairwise

import numpy as np

from lexbuild.english.headlines import restore_case, sentence_case
from lexbuild.english.lemmas import lemma_of
from lexbuild.english.tokeniser import tokenise
from lexbuild.tokens import Sentence, Token
from lexbuild_regex import context, words
from lexbuild_regex.entities import entities
from lexbuild_regex.repairs import repair
from lexbuild_regex.tags import TAGS, UD

_UPOS, _FEATS = np.array(list(UD.values()), object).T
_STOP = re.compile(r"""[.!?]["')\]]{0,3} (?=["'(\[]{0,3}[A-Z])""")
_OPENS_SENTENCE = frozenset(["PRON", "DET", "ADP", "SCONJ", "CCONJ", "ADV", "AUX", "INTJ"])
_OBJECT_STARTS = frozenset(["DET", "PRON", "NUM", "NOUN", "PROPN"])


@cache
def _tables() -> tuple[words.WordList, context.Rules]:
    rules = context.Rules(words.read_table(context.TABLE))
    return words.WordList(words.read_table(words.TABLE), rules.values), rules


def tag(texts: Sequence[str]) -> list[list[Sentence]]:
    """The sentences of each text."""
    word_list, rules = _tables()
    respelt = list(map(sentence_case, texts))
    stream = tokenise(respelt)
    # A batch has some six tokens for each distinct form, so forms are looked up by their numbers.
    numbering: dict[str, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(numbering.__getitem__, stream.forms), np.intp, len(stream.forms))
    forms = np.array(list(numbering), object)
    entries = word_list.entries(forms.tolist()).take(numbers)
    chosen = rules.apply(entries).tags
    repair(entries, chosen)
    pairs, pair = np.unique(numbers * len(TAGS) + chosen, return_inverse=True)
    form_of, tag_of = np.divmod(pairs, len(TAGS))
    lemmas = np.array(list(map(lemma_of, forms[form_of], _UPOS[tag_of], _FEATS[tag_of])), object)
    tokens = list(
        map(
            Token,
            forms[numbers].tolist(),
            stream.starts,
            lemmas[pair].tolist(),
            _UPOS[chosen].tolist(),
            _FEATS[chosen].tolist(),
            entities(entries["clue"], chosen),
        )
    )
    tagged = []
    for text, seen, (start, end) in zip(texts, respelt, stream.spans, strict=True):
        tagged.append(_sentences(seen, tokens[start:end]))
        if seen is not text:
            restore_case(tokens[start:end], text)
    return tagged


def _sentences(text: str, tokens: list[Token]) -> list[Sentence]:
    if "'s " in text or "'d " in text:
        _find_have(tokens)
    if not _STOP.search(text):
        return [tokens] if tokens else []
    stops = {stop.end() for stop in _STOP.finditer(text)}
    cuts = [at for at, token in enumerate(tokens) if token.start in stops and _opens(tokens, at)]
    return [tokens[start:end] for start, end in pairwise([0, *cuts, len(tokens)])]


def _opens(tokens: list[Token], at: int) -> bool:
    """Whether a capitalised word after a stop begins a sentence."""
    if tokens[at - 1].form in (".", "!", "?"):
        return True
    # '"Stop!" He ran.' and "in the U.S. The end", but not '"Why?" Tom asked.' or "Dr. Watson".
    word = tokens[at]
    return word.upos in _OPENS_SENTENCE and word.form != "I" and word.form[-1] != "."


def _find_have(tokens: list[Token]) -> None:
    """Read the clitics of "she's eaten the cake" and "she'd left" as *have*."""
    for at, clitic in enumerate(tokens):
        if clitic.upos != "AUX" or clitic.form not in ("'s", "'d"):
            continue
        rest = [t for t in tokens[at + 1 : at + 6] if t.upos != "ADV" and t.lemma != "not"]
        if not rest or rest[0].feats != UD["VBN"][1]:
            continue
        # "It's made of wood" and "he's called Tom" are passive.
        active = rest[1:] and rest[1].upos in _OBJECT_STARTS and rest[0].lemma != "call"
        if (
            clitic.form == "'d"
            or active
            or rest[0].lemma in ("be", "become", "come", "get", "go", "have")
        ):
            clitic.lemma = "have"
