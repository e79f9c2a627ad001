"""Parse passages that come already tagged: CoNLL-U, and word/TAG text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

from lexbuild.corpus.passage import Markup, Passage, Position, clean
from lexbuild.english import penn
from lexbuild.english.penn_context import refine
from lexbuild.errors import InputError
from lexbuild.tokens import ROOT, Sentence, Token, entity_type

MAX_TOKENS = 500
"""Tokens in a sentence that comes already tagged."""

_UPOS = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
)
_IDS = [str(number) for number in range(1, MAX_TOKENS + 2)]
_HEADS = {"0": ROOT} | {name: index for index, name in enumerate(_IDS)}
_OTHER_ID = re.compile(r"[0-9]{1,4}(?:-([0-9]{1,4})|\.[0-9]+)")
_ENTITY = re.compile(r"(?:^|\|)(?:NER?|ner)=(?:[BIOESLU]-)?([^|]*)")
_WORDS = {
    Markup.CONLLU: re.compile(r"^(?P<before>[ \ufeff]*+[0-9]++ *+\t)", re.MULTILINE),
    Markup.SLASHED: re.compile(r"(?P<before>)[^\s\ufeff]\S*+"),
}
_PENN_SPELLINGS = {
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
    "``": '"',
    "''": '"',
}
# Pardo and Nunes (2005, Figure 7) put an entity's type in its place: "person/PRP bought/VBD".
_PLACEHOLDERS = frozenset({"person", "organization", "date", "money", "number", "thing"})


class MalformedSentence(InputError):
    """Its message begins "line N: ", since a passage does not know its file."""


@contextmanager
def in_file(name: str) -> Iterator[None]:
    """Put the file's name before the message of any malformed sentence."""
    try:
        yield
    except MalformedSentence as error:
        raise InputError(f"{name}, {error}") from None


@dataclass(frozen=True)
class Pretagged:
    """Sentences, and a text made of their words, which each token's `start` indexes."""

    text: str
    sentences: list[Sentence]


def parse_pretagged(passage: Passage) -> Pretagged:
    """Raises `MalformedSentence`."""
    return _conllu(passage) if passage.markup is Markup.CONLLU else _slashed(passage)


def word_position(passage: Passage, offset: int) -> Position:
    """Where in the file the word at `offset` in the passage's `Pretagged.text` stands."""
    starts = [token.start for sentence in parse_pretagged(passage).sentences for token in sentence]
    index = bisect_left(starts, starts[bisect_right(starts, offset) - 1])
    at = list(_WORDS[passage.markup].finditer(passage.raw))[index].end("before")
    return passage.raw_position(at)


@lru_cache(maxsize=1 << 16)
def _spelling(word: str) -> str:
    return clean(word) or "_"


@lru_cache(maxsize=1 << 12)
def _misc(misc: str) -> tuple[str, str]:
    """The entity type, and the space after the word."""
    label = found[1].strip().upper() if (found := _ENTITY.search(misc)) else ""
    entity = "" if label in ("O", "_") else entity_type(label)
    return entity, "" if "SpaceAfter=No" in misc else " "


def _conllu(passage: Passage) -> Pretagged:
    text = ""
    sentence: Sentence = []
    sentences = [sentence]
    lines: list[int] = []
    penn_tags: dict[int, str] = {}  # By line, for the words that have no UPOS of their own.
    last_part = 0  # The id of the last word of the multiword token being read.
    inside = 0  # Where in `text` its next word may stand.
    whole_entity = ""
    for number, line in enumerate(passage.raw.replace("\ufeff", "").split("\n"), passage.line):
        columns = line.split("\t")
        if len(columns) < 10 or line[0] == "#":
            if line.lstrip()[:1] in ("", "#"):
                continue
            raise MalformedSentence(
                f"line {number}: expected 10 tab-separated columns, not {len(columns)}"
            )
        name, form, lemma, upos, xpos, feats, head, relation, _, misc = columns[:10]
        form = _spelling(form)
        entity, space = _misc(misc)
        if name != _IDS[len(sentence)]:
            name = name.strip()
            if sentence and name.partition("-")[0] == "1":  # Files joined with no blank line.
                _finish(sentence, lines, penn_tags)
                sentence, lines, last_part = [], [], 0
                sentences.append(sentence)
            if other := _OTHER_ID.fullmatch(name):
                if other[1]:
                    last_part, inside, whole_entity = int(other[1]), len(text), entity
                    text += form + space
                continue
            if name != _IDS[len(sentence)]:
                raise MalformedSentence(
                    f"line {number}: expected word {len(sentence) + 1}, not {name!r}"
                )
        if len(sentence) >= last_part:
            start = len(text)
            text += form + space
        else:
            # "don't" is do + n't, each in its place; "do" is de + o, and "de" points at the whole.
            start, entity = inside, entity or whole_entity
            if text.startswith(form, inside) and inside + len(form) < len(text.rstrip()):
                inside += len(form)
        if upos not in _UPOS:
            xpos = xpos if xpos in penn.UPOS else upos
            upos, penn_tags[number] = penn.UPOS.get(xpos, "X"), xpos
        if feats == "_":
            feats = penn.FEATS.get(xpos, "")
        lemma = "" if lemma in ("_", "") and form != "_" else _spelling(lemma)
        if head == "_" or relation == "_":
            parent, relation = ROOT, ""
        elif (parent := _HEADS.get(head, -2)) < ROOT:
            raise MalformedSentence(
                f"line {number}: the head {head!r} is not a word of the sentence"
            )
        if len(sentence) == MAX_TOKENS:
            raise _too_long(lines[0])
        sentence.append(Token(form, start, lemma, upos, feats, entity, parent, relation))
        lines.append(number)
    _finish(sentence, lines, penn_tags)
    return Pretagged(text.rstrip(), [sentence for sentence in sentences if sentence])


def _finish(sentence: Sentence, lines: list[int], penn_tags: dict[int, str]) -> None:
    if penn_tags:
        refine(sentence, [penn_tags.get(line, "") for line in lines])
    _check_tree(sentence, lines)


def _check_tree(sentence: Sentence, lines: list[int]) -> None:
    """Every word must lead to a root. A sentence that is only partly parsed counts as unparsed."""
    if not all(token.relation for token in sentence):
        for token in sentence:
            token.head, token.relation = ROOT, ""
        return
    heads = [token.head for token in sentence]
    if heads and (head := max(heads)) >= len(heads):
        line = lines[heads.index(head)]
        raise MalformedSentence(f"line {line}: the head '{head + 1}' is not a word of the sentence")
    reached_from = [-1] * len(heads)
    for first in range(len(heads)):
        at = first
        while at != ROOT and reached_from[at] < 0:
            reached_from[at] = first
            at = heads[at]
        if at != ROOT and reached_from[at] == first:
            raise MalformedSentence(
                f"line {lines[at]}: the heads form a cycle through word {at + 1}"
            )


def _slashed(passage: Passage) -> Pretagged:
    forms: list[str] = []
    sentences: list[Sentence] = []
    tags: list[list[str]] = []
    start, ended = 0, True
    for number, line in enumerate(passage.raw.replace("\ufeff", "").split("\n"), passage.line):
        for item in line.split():
            word, _, tag = item.rpartition("/")
            tag = tag.upper().partition("|")[0]
            if not word or not (tag in penn.UPOS or tag in _UPOS):
                raise MalformedSentence(
                    f"line {number}: {item[:40]!r} is not a word/TAG with a Penn or UD tag"
                )
            # A closing quote or bracket stays with its sentence: ./. ''/''
            if ended and not (sentences and tag in ("''", ")", "-RRB-", ".")):
                sentences.append([])
                tags.append([])
                ended = False
            if len(sentences[-1]) == MAX_TOKENS:
                raise _too_long(number)
            form = _spelling(_PENN_SPELLINGS.get(word) or word.replace("\\/", "/"))
            upos, feats = penn.UPOS.get(tag, tag), penn.FEATS.get(tag, "")
            sentences[-1].append(Token(form, start, "", upos, feats, _placeholder(form, upos)))
            tags[-1].append(tag)
            forms.append(form)
            start += len(form) + 1
            ended = ended or (upos == "PUNCT" and form in (".", "?", "!"))
    for sentence, its_tags in zip(sentences, tags, strict=True):
        refine(sentence, its_tags)
    return Pretagged(" ".join(forms), sentences)


def _placeholder(form: str, upos: str) -> str:
    """The entity that a word stands for. "They date/VBP it" and "a number/NN of" have none."""
    nominal = ("NUM",) if form == "number" else ("NOUN", "PROPN", "PRON", "NUM")
    return form.upper() if form in _PLACEHOLDERS and upos in nominal else ""


def _too_long(line: int) -> MalformedSentence:
    return MalformedSentence(
        f"line {line}: the sentence is longer than the limit of {MAX_TOKENS} tokens"
    )
