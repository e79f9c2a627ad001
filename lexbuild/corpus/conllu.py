"""Read CoNLL-U and CoNLL-U Plus.

The `conllu` package takes as long to split the lines as this takes to make tokens of them, and
gives no line numbers.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from lexbuild.corpus.annotation import (
    MAX_TOKENS,
    UPOS,
    MalformedSentence,
    Pretagged,
    known_tag,
    spelling,
    too_long,
)
from lexbuild.corpus.decoding import Text
from lexbuild.corpus.documents import describe
from lexbuild.corpus.paragraphs import paragraphs
from lexbuild.corpus.passage import Document, Markup, Passage
from lexbuild.english import penn
from lexbuild.english.penn_context import refine
from lexbuild.languages import language_of
from lexbuild.tokens import ROOT, Sentence, Token, entity_type, is_ud_relation, word_starts

COLUMNS = tuple("ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC".split())

_DECLARED = re.compile(r"^# *global\.columns *=(.*)", re.MULTILINE)
_NOT_A_COMMENT = re.compile(r"^[^\S\n]*+[^#\s\ufeff]|^\ufeff\d", re.MULTILINE)
_IDS = [str(number) for number in range(1, MAX_TOKENS + 2)]
_HEADS = {"0": ROOT} | {name: index for index, name in enumerate(_IDS)}
_OTHER_ID = re.compile(r"[0-9]{1,4}(?:-([0-9]{1,4})|\.[0-9]+)")
_ENTITY = re.compile(r"(?:^|\|)(?:NER?|ner)=(?:[BIOESLU]-)?([^|]*)")
_FIELD = re.compile(r"\ufeff?#\s*+(newdoc\b[ _]?|newdoc_|meta::)?([^=]*+)(?:=(.*))?")
_SENTENCE_KEYS = ("newpar", "sent_id", "text", "speaker")

Row = tuple[int, list[str]]
"""A line's number, and its cells: the ten of `COLUMNS`, then any others."""


def declared_columns(head: str) -> tuple[str, ...]:
    return tuple(found[1].upper().split()) if (found := _DECLARED.search(head)) else ()


def conllu_passages(text: Text) -> Iterator[Passage]:
    """A passage for each sentence's block of lines."""
    columns: tuple[str, ...] = ()
    document = Document()
    for passage in paragraphs(text.blocks, Markup.CONLLU):
        if "global.columns" in passage.raw:
            columns = declared_columns(passage.raw.replace("\ufeff", ""))
        if "newdoc" in passage.raw or "meta::" in passage.raw:
            document = next_document(passage.raw.split("\n"), document)
        if _NOT_A_COMMENT.search(passage.raw):
            plain = not (columns or document.number or document.metadata)
            yield passage if plain else replace(passage, columns=columns, document=document)


def next_document(comments: Iterable[str], last: Document) -> Document:
    """The document of the sentence with these comments.

    Its fields are those marked `meta::`, and those between `newdoc` and the sentence's own.
    """
    fields: list[tuple[str, str | None]] = []
    new = heading = False
    for found in filter(None, map(_FIELD.match, comments)):
        mark, key = found[1] or "", found[2].strip()
        if mark.startswith("newdoc"):
            new = heading = True
        elif not mark and key.partition(" ")[0] in _SENTENCE_KEYS:
            heading = False
        if mark or (heading and not key.startswith("global.")):
            fields.append((key, found[3]))
    return describe(last.number + 1, fields) if new or fields else last


def rows(passage: Passage) -> Iterator[Row]:
    """Every line but the comments. Raises `MalformedSentence`."""
    columns = passage.columns
    width = len(columns or COLUMNS)
    for number, line in enumerate(passage.raw.replace("\ufeff", "").split("\n"), passage.line):
        cells = line.split("\t")
        if len(cells) < width or line[:1] == "#":
            if line.lstrip()[:1] in ("", "#"):
                continue
            raise MalformedSentence(
                f"line {number}: expected {width} tab-separated columns, not {len(cells)}"
            )
        if columns:
            named = dict(zip(columns, cells, strict=False))
            cells = [*(named.pop(column, "_") for column in COLUMNS), *named.values()]
        yield number, cells


def why_foreign(head: str, language: str) -> str | None:
    """Why the annotation of a file that begins so cannot be used, if it cannot."""
    columns, sentences, broken = declared_columns(head), [], 0
    if columns and "ID" not in columns:
        return "its words have no ids"
    for block in head.split("\n\n")[:200]:
        try:
            found = [row for _, row in rows(Passage(block, columns=columns)) if row[0].isdigit()]
        except MalformedSentence:
            broken += 1
        else:
            sentences += [found] if found else []
    # A stray sentence is rejected by itself. More than that is another scheme.
    faults = [fault for sentence in sentences if (fault := _fault(sentence, language))]
    if 5 * len(faults) > len(sentences):
        return faults[0]
    return "its columns are not those of CoNLL-U" if broken > 2 * len(sentences) else None


def _fault(sentence: list[list[str]], language: str) -> str | None:
    words = [row for row in sentence if row[1].strip()]
    for row in words:
        if fault := _foreign_tag(row[3], row[4]) or _foreign_relation(row[7]):
            return fault
    if words and all(row[3] == row[4] == "_" for row in words):
        return "it has no tags"
    if not language_of(language).has_reader and any("_" in row[6:8] for row in words):
        return "it has no trees"
    return None


@lru_cache(maxsize=1 << 12)
def _foreign_tag(upos: str, xpos: str) -> str | None:
    if known_tag(upos) or (upos == "_" and (xpos == "_" or xpos in penn.UPOS)):
        return None
    return f"the tag {(xpos if upos == '_' else upos)[:20]!r} is neither UD's nor Penn's"


@lru_cache(maxsize=1 << 12)
def _foreign_relation(relation: str) -> str | None:
    if relation == "_" or is_ud_relation(relation.lower()):
        return None
    return f"the relation {relation[:20]!r} is not of Universal Dependencies, version 2"


@lru_cache(maxsize=1 << 12)
def _misc(misc: str) -> tuple[str, str]:
    """The entity type, and the space after the word."""
    label = found[1].strip().upper() if (found := _ENTITY.search(misc)) else ""
    entity = "" if label in ("O", "_") else entity_type(label)
    return entity, "" if "SpaceAfter=No" in misc else " "


def parse_conllu(passage: Passage) -> Pretagged:
    text = ""
    sentences: list[Sentence] = []
    lines: list[int] = []
    for block in _sentences(passage):
        sentence, numbers, text = _tokens(block, text)
        _check_tree(sentence, numbers)
        sentences += [sentence] if sentence else []
        lines += numbers
    return Pretagged(text.rstrip(), sentences, lines)


def _sentences(passage: Passage) -> list[list[Row]]:
    """More than one, if files were joined with no blank line."""
    blocks: list[list[Row]] = [[]]
    begun = False
    for row in rows(passage):
        name = row[1][0] = row[1][0].strip()
        if begun and (name == "1" or name.startswith("1-")):
            blocks.append([])
        begun = name.isdigit() or (begun and bool(blocks[-1]))
        blocks[-1].append(row)
    return blocks


def _tokens(block: Sequence[Row], text: str) -> tuple[Sentence, list[int], str]:
    """The words, the line of each, and `text` with the sentence added."""
    sentence: Sentence = []
    lines: list[int] = []
    penn_tags: list[str] = []  # For the words that have no UPOS of their own.
    spaces: list[int] = []
    last_part = 0  # The id of the last word of the multiword token being read.
    whole, whole_start, whole_entity, first_part = "", 0, "", 0
    for number, cells in block:
        name, typed, lemma, upos, xpos, feats, head, relation, _, misc = cells[:10]
        form = spelling(typed)
        entity, space = _misc(misc)
        if name != _IDS[len(sentence)]:
            if not (other := _OTHER_ID.fullmatch(name)):
                raise MalformedSentence(
                    f"line {number}: expected word {len(sentence) + 1}, not {name!r}"
                )
            if other[1]:
                first_part, last_part = len(sentence), int(other[1])
                whole, whole_start, whole_entity = form, len(text), entity
                text += form + space
            continue
        start = len(text)
        if not typed.strip():
            spaces.append(len(sentence))
            text += " " if text[-1:].strip() else ""
        elif fault := _foreign_tag(upos, xpos) or _foreign_relation(relation):
            raise MalformedSentence(f"line {number}: {fault}")
        elif len(sentence) >= last_part:
            text += form + space
        else:
            forms = [*(token.form for token in sentence[first_part:]), form]
            start, entity = whole_start + word_starts(whole, forms)[-1], entity or whole_entity
        tag = ""
        if upos not in UPOS:
            tag = xpos = xpos if xpos in penn.UPOS else upos
            upos = penn.UPOS.get(tag, "X")
        if feats == "_":
            feats = penn.FEATS.get(xpos, "")
        lemma = "" if lemma in ("_", "") and form != "_" else spelling(lemma)
        if head == "_" or relation == "_" or not (head or typed.strip()):
            parent, relation = ROOT, ""
        elif (parent := _HEADS.get(head, -2)) < ROOT:
            raise _no_such_head(number, head)
        if len(sentence) == MAX_TOKENS:
            raise too_long(lines[0])
        relation = relation.lower() if relation.isupper() else relation
        sentence.append(Token(form, start, lemma, upos, feats, entity, parent, relation))
        lines.append(number)
        penn_tags.append(tag)
    for token, number in zip(sentence, lines, strict=True):
        if token.head >= len(sentence):
            raise _no_such_head(number, str(token.head + 1))
    for space_at in reversed(spaces):
        _remove(sentence, space_at)
        del lines[space_at], penn_tags[space_at]
    if any(penn_tags):
        refine(sentence, penn_tags)
    return sentence, lines, text


def _remove(sentence: Sentence, at: int) -> None:
    """spaCy makes a token of extra white space. What hangs on it goes to its head."""
    above = sentence.pop(at).head
    for token in sentence:
        head = token.head if token.head != at else above if above != at else ROOT
        token.head = head - (head > at)


def _no_such_head(line: int, head: str) -> MalformedSentence:
    return MalformedSentence(f"line {line}: the head {head!r} is not a word of the sentence")


def _check_tree(sentence: Sentence, lines: list[int]) -> None:
    """Every word must lead to a root. A sentence that is only partly parsed counts as unparsed."""
    if not all(token.relation for token in sentence):
        for token in sentence:
            token.head, token.relation = ROOT, ""
        return
    heads = [token.head for token in sentence]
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
