"""Read word/TAG text with Penn or UD tags.

A sentence ends at a full stop or, unless the file is plainly wrapped, at the end of its line. As in
Pardo and Nunes (2005, Figure 7), "person", "organization", "date", "money" and "thing" stand for
entities when tagged as nouns or pronouns, and "number" when tagged CD.
"""

import re
from collections.abc import Iterator
from itertools import chain

from lexbuild.corpus.annotation import (
    MAX_TOKENS,
    MalformedSentence,
    Pretagged,
    known_tag,
    spelling,
    too_long,
)
from lexbuild.corpus.decoding import Text
from lexbuild.corpus.paragraphs import paragraphs, split_tagged
from lexbuild.corpus.passage import Markup, Passage
from lexbuild.english import penn
from lexbuild.english.penn_context import refine
from lexbuild.languages import language_of
from lexbuild.tokens import Sentence, Token

_STOP = re.compile(r"[.?!][/_|](?:\.|PUNCT|PUN|SENT|[?!])")
_STOP_WITHIN = re.compile(rf"{_STOP.pattern}\s++(?:\w|``)")
_MOST_TOKENS_TO_A_STOP = 80
# Pardo and Nunes (2005, Figure 7) put an entity's type in its place: "person/PRP bought/VBD".
_PLACEHOLDERS = frozenset({"person", "organization", "date", "money", "number", "thing"})


def slashed_passages(text: Text) -> Iterator[Passage]:
    """A line is a sentence, unless the file has full stops and they show that it is wrapped."""
    if is_wrapped(text.head):
        passages = paragraphs(text.blocks, Markup.SLASHED)
    else:
        numbered = enumerate(text.lines(), 1)
        passages = (Passage(line, n, 1, Markup.SLASHED) for n, line in numbered if line.strip())
    return chain.from_iterable(map(split_tagged, passages))


def is_wrapped(head: str) -> bool:
    """Whether sentences run on past line ends, from stops in mid-line or lone tokens."""
    rows = [line.split() for line in head.split("\n") if line.strip()]
    tokens = sum(map(len, rows))
    if tokens > _MOST_TOKENS_TO_A_STOP * len(_STOP.findall(head)):
        return False
    return tokens == len(rows) or (
        sum(map(_ends_sentence, rows)) < 0.7 * len(rows) and any(map(_has_fragment, rows))
    )


def _ends_sentence(tokens: list[str]) -> bool:
    return bool(_STOP.search(" ".join(tokens[-2:])))


def _has_fragment(tokens: list[str]) -> bool:
    """The line "left ./. She" has one; "He left ./. She came ./." is two whole sentences."""
    whole = _ends_sentence(tokens) and not tokens[0][0].islower()
    return not whole and bool(_STOP_WITHIN.search(" ".join(tokens)))


def why_foreign(head: str, language: str) -> str | None:
    """Why the tags of a file that begins so cannot be used, if they cannot."""
    items = head.replace("\ufeff", "").split()[:2000]
    # The brackets of the Penn Treebank's chunks count too. A typing slip spoils only its sentence.
    odd = [item for item in items if not _split(item)]
    if len(odd) > 1 and 50 * len(odd) > len(items):
        return _not_tagged(odd[0])
    if 2 * sum(item.count("/") > 1 for item in items) > len(items):
        return "its words have more than one tag each"
    return None if language_of(language).has_reader else "it has no trees"


def _split(item: str) -> tuple[str, str] | None:
    word, _, tag = item.rpartition("/")
    tag = tag.upper().partition("|")[0]
    return (word, tag) if word and known_tag(tag) else None


def _not_tagged(item: str) -> str:
    return f"{item[:40]!r} is not a word/TAG with a Penn or UD tag"


def parse_slashed(passage: Passage) -> Pretagged:
    forms: list[str] = []
    sentences: list[Sentence] = []
    tags: list[list[str]] = []
    start, ended = 0, True
    for number, line in enumerate(passage.raw.replace("\ufeff", "").split("\n"), passage.line):
        for item in line.split():
            if not (parts := _split(item)):
                raise MalformedSentence(f"line {number}: {_not_tagged(item)}")
            word, tag = parts
            # A closing quote or bracket stays with its sentence: ./. ''/''
            if ended and not (sentences and tag in ("''", ")", "-RRB-", ".")):
                sentences.append([])
                tags.append([])
                ended = False
            if len(sentences[-1]) == MAX_TOKENS:
                raise too_long(number)
            form = spelling(penn.MARKS.get(word) or word.replace("\\/", "/"))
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
