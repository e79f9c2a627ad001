"""Take the words out of annotation that lexbuild cannot use, so that they can be tagged anew.

Each reader yields words, and None where a sentence ends.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from statistics import median_low
from typing import NamedTuple
from xml.parsers import expat

from lexbuild.corpus.conllu import declared_columns
from lexbuild.corpus.decoding import Text
from lexbuild.corpus.paragraphs import split_long
from lexbuild.corpus.passage import Passage
from lexbuild.corpus.slashed import is_wrapped
from lexbuild.errors import InputError

_MOST_WORDS = 2000
"""In a passage, for files that do not mark their sentences."""


class Word(NamedTuple):
    form: str
    line: int
    column: int
    space: str = " "


Words = Iterator[Word | None]


def word_passages(words: Iterable[Word | None]) -> Iterator[Passage]:
    """Cleaning will close up "does n't", as in any tokenised text."""
    sentence: list[Word] = []
    for word in chain(words, [None]):
        if word:
            sentence.append(word)
        stop = word and word.form in (".", "?", "!")
        if sentence and (not word or len(sentence) > (_MOST_WORDS // 2 if stop else _MOST_WORDS)):
            raw, places = "", []
            for form, line, column, space in sentence:
                places.append((len(raw), line, column))
                raw += form + space
            first, sentence = sentence[0], []
            yield from split_long(
                Passage(raw.rstrip(), first.line, first.column, places=(*places,))
            )


STRUCTURE = re.compile(r"\s*+<[/?!]?[A-Za-z-][^\t]*>\s*+")
"""A line of a vertical file that holds no token."""
_ENDS_SENTENCE = re.compile(r"\s*+(?:$|</?(?:s|p|u|doc|text|head|div|seg|sentence)\b|-DOCSTART-)")
_CELL = re.compile(r"[^\t]++|(?<![^\t])(?=\t)")
_ITEM = re.compile(r"[^\s\ufeff]++")
_COMMENT = re.compile(r"\ufeff?#(?: ?[a-z]|\s*$)")
_ID = re.compile(r"(\d{1,6})(?:-(\d{1,6})|(\.\d+))?")


def _cells(line: str) -> list[re.Match[str]]:
    return list((_CELL if "\t" in line else _ITEM).finditer(line))


def token_rows(head: str) -> list[list[str]]:
    """The cells of the first lines that would be tokens in a vertical file."""
    lines = (line for line in head.split("\n", 500)[:500] if line.strip())
    tokens = (line for line in lines if not (STRUCTURE.fullmatch(line) or _COMMENT.match(line)))
    return [[cell[0] for cell in _cells(line)] for line in tokens]


def _word_column(head: str) -> tuple[int, bool]:
    """The word is in the first column, or follows one that numbers the words."""
    if "FORM" in (declared := declared_columns(head)):
        return declared.index("FORM"), declared[0] == "ID"
    rows = token_rows(head)
    for at in range(3):
        ids = [int(found[1]) for row in rows if row[at + 1 :] and (found := _ID.fullmatch(row[at]))]
        if 2 * sum(b == a + 1 for a, b in pairwise(ids)) >= len(rows) > 0:
            return at + 1, at == 0
    return 0, False


def vertical_words(text: Text) -> Words:
    """A token on each line: the vertical files of corpus managers, and every kind of CoNLL."""
    column, numbered = _word_column(text.head)
    last_part, held = 0, None  # A word waits for the next line, which may be <g/>, for glue.
    for number, line in enumerate(text.lines(), 1):
        if held:
            yield held._replace(space="") if line.startswith("<g/>") else held
        held, cells = None, _cells(line)
        if _ENDS_SENTENCE.match(line):
            last_part = 0
            yield None
        if len(cells) <= column or STRUCTURE.fullmatch(line) or _COMMENT.match(line):
            continue
        if numbered and (found := _ID.fullmatch(cells[0][0])):
            if found[3] or int(found[1]) <= last_part:  # An empty node, or part of "don't".
                continue
            last_part = int(found[2] or 0)
        if (form := cells[column][0].strip()) and form != "-DOCSTART-":
            space = "" if "SpaceAfter=No" in line else " "
            held = Word(form, number, cells[column].start() + 1, space)
    yield held


def tagged_words(text: Text) -> Words:
    """word/TAG, word_TAG, word|TAG and word/TAG/lemma, with any tag set."""
    items = text.head.split()[:2000]
    mark = max("/_|", key=lambda mark: sum(mark in item for item in items))
    tags = median_low([item.count(mark) for item in items if mark in item] or [1])
    wrapped = is_wrapped(text.head)
    for number, line in enumerate(text.lines(), 1):
        for item in _ITEM.finditer(line):
            word, *rest = item[0].rsplit(mark, tags)
            if word and (rest or word.isalnum()):
                yield Word(word.replace("\\/", "/"), number, item.start() + 1)
        if not (wrapped and line.strip()):
            yield None


_LEAF_OR_BRACKET = re.compile(r"\(([^\s()]++)\s++([^\s()]++)\s*+\)|[()]")


def tree_words(text: Text) -> Words:
    """The leaves of bracketed trees, without the traces."""
    depth = 0
    for number, line in enumerate(text.lines(), 1):
        for found in _LEAF_OR_BRACKET.finditer(line):
            if not found[1]:
                depth = max(depth + (1 if found[0] == "(" else -1), 0)
                if not depth:
                    yield None
            elif found[1] not in ("-NONE-", "ID", "CODE"):
                yield Word(found[2].replace("\\/", "/"), number, found.start(2) + 1)


def xml_words(text: Text) -> Words:
    """The <w> elements and the punctuation of the BNC and of TEI."""
    parser = expat.ParserCreate()
    words: list[Word | None] = []
    inside = 0
    spaced = "<bncDoc" in text.head  # The BNC keeps each space inside the word before it.

    def tag(name: str, step: int) -> None:
        nonlocal inside
        name = name.rpartition(":")[2]
        if name in ("w", "c", "pc"):
            inside += step
            if step < 0 and not spaced and words and words[-1]:
                words[-1] = words[-1]._replace(space=" ")
        elif name in ("s", "p", "u", "head"):
            words.append(None)

    def characters(data: str) -> None:
        if inside:
            words.append(Word(data, parser.CurrentLineNumber, parser.CurrentColumnNumber + 1, ""))

    parser.StartElementHandler = lambda name, _: tag(name, 1)
    parser.EndElementHandler = lambda name: tag(name, -1)
    parser.CharacterDataHandler = characters
    try:
        for block in text.blocks:
            parser.Parse(block)
            yield from words[:-1]
            del words[:-1]
        parser.Parse("", True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise InputError(f"{text.name}, line {error.lineno}: not valid XML ({cause}).") from None
    yield from words


_CHAT_SPEAKER = re.compile(r"\*[^\s:]++:")
# "<the dog> [//]" was said and taken back; "goed [: went]" stands for its replacement.
_CHAT_UNSAID = re.compile(
    r"(?:<[^<>]*+>|(?<!\S)[^\s<\[]\S*+)\s*+(?:\[[^\]/:]*+\]\s*+)*+"
    r"(?:\[/[/?-]*+\]|\[::?\s(?=[^\]]*+\]))"
    r"|\[[^\]]*+\]|\x15[^\x15]*+\x15|\([\d:.]++\)|(?<!\S)(?:[&0](?!\d)[^\s>]*+|xxx|yyy|www)"
)
_CHAT_WORD = re.compile(
    r"(?:[^\W_]|\((?=\w))[\w\u0300-\u036f'’()+:^-]*+(?:@[\w:$]++)?|[,.?!](?![.?!])"
)


def chat_words(text: Text) -> Words:
    """What the speakers of a CHAT transcript say, without codes, retracings or other tiers."""
    utterance: list[str] = []
    first = 0
    for number, line in enumerate(chain(text.lines(), ["@End"]), 1):
        if line[:1].isspace() and utterance:
            utterance.append(line)
            continue
        said = _CHAT_UNSAID.sub(lambda m: re.sub(".", " ", m[0]), "\n".join(utterance))
        for at, part in enumerate(said.split("\n"), first):
            for word in _CHAT_WORD.finditer(part):
                form = re.sub(r"[():^]|@.*", "", word[0]).replace("+", "-").replace("_", " ")
                yield Word(form, at, word.start() + 1)
        yield None
        speaker = _CHAT_SPEAKER.match(line)
        utterance, first = [" " * speaker.end() + line[speaker.end() :]] if speaker else [], number
