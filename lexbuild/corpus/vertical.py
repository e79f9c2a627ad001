"""A token on each line: the vertical files of corpus managers, and every kind of CoNLL."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_high

from lexbuild.corpus.conllu import declared_columns, next_document
from lexbuild.corpus.decoding import Text
from lexbuild.corpus.documents import MAX_PAIRS, Structures
from lexbuild.corpus.left_out import Cause
from lexbuild.corpus.options import ReadOptions
from lexbuild.corpus.passage import Document
from lexbuild.corpus.words import ITEM, Word, Words

STRUCTURE = re.compile(r"\s*+<[/?!]?[A-Za-z-][^\t]*>\s*+")
"""A line that holds no token."""
_TAG = re.compile(r"""<(/?)([A-Za-z][\w.:-]*+)((?:"[^"]*+"|'[^']*+'|[^<>])*+)>""")
_ATTRIBUTE = re.compile(
    r"""(?<![\w.:-])(?:xml:)?([\w.:-]++)\s*+=\s*+("[^"]*+"|'[^']*+'|[^\s"']++)"""
)
_ENDS_SENTENCE = frozenset("s p u sp doc text head div seg sentence paragraph".split())
_LEFT_OUT = {"note": Cause.NOTES, "teiheader": Cause.HEADERS}
_CELL = re.compile(r"[^\t]++|(?<![^\t])(?=\t)")
_COMMENT = re.compile(r"\ufeff?#(?: [a-z]|[a-z][^\t]*+$|\s*$)")  # But "#tag⇥NN" is a token.
_ID = re.compile(r"(\d{1,6})(?:-(\d{1,6})|(\.\d+))?")
_NAMED_COLUMNS = re.compile(r"<!-- #vrt positional-attributes: (.*?)-->")


def _cells(line: str) -> Iterator[re.Match[str]]:
    return (_CELL if "\t" in line else ITEM).finditer(line)


def token_rows(head: str) -> list[list[str]]:
    """The cells of the first lines that would be tokens in a vertical file."""
    lines = (line for line in head.split("\n", 500)[:500] if line.strip())
    tokens = (line for line in lines if not (STRUCTURE.fullmatch(line) or _COMMENT.match(line)))
    return [[cell[0] for cell in _cells(line)] for line in tokens]


def usual_width(rows: list[list[str]]) -> int:
    """The number of cells that most rows have, or 0 if they are not in columns."""
    width = median_high(map(len, rows or [[]]))
    starts = ["".join(row[:2]).strip() for row in rows if len(row) == width and row[0]]
    return width if sum(" " not in start for start in starts) > 0.8 * len(rows) else 0


def _word_column(head: str, field: str | None) -> tuple[int, bool]:
    """Unless it is named, it is the first, or follows one that numbers the words."""
    if field and re.fullmatch("[1-9][0-9]?", field):
        return int(field) - 1, False
    if (named := _NAMED_COLUMNS.search(head)) and "word" in (names := named[1].split()):
        return names.index("word"), False
    if "FORM" in (declared := declared_columns(head)):
        return declared.index("FORM"), declared[0] == "ID"
    rows = token_rows(head)
    for at in range(3):
        ids = [int(found[1]) for row in rows if row[at + 1 :] and (found := _ID.fullmatch(row[at]))]
        if 2 * sum(b == a + 1 for a, b in pairwise(ids)) >= len(rows) > 0:
            return at + 1, at == 0
    return 0, False


def vertical_words(text: Text, options: ReadOptions) -> Words:
    column, numbered = _word_column(text.head, options.field)
    structures, document = Structures(), Document()
    comments: list[str] = []
    last_part, glued, in_sentence, aside = 0, False, False, None
    width = usual_width(token_rows(text.head))
    for number, line in enumerate(text.lines(), 1):
        ends = not line.strip("\ufeff").strip()
        if STRUCTURE.fullmatch(line.removeprefix("\ufeff")):
            for closes, name, rest in _TAG.findall(line) if "<!--" not in line else ():
                name = name.lower()
                ends |= name in _ENDS_SENTENCE
                glued |= name == "g"
                if name != "g" and not rest.endswith("/"):
                    structures.close(name)  # Many files never close a structure.
                    if not closes:
                        inline = in_sentence and not ends and not structures.changed
                        structures.open(name, _attributes(rest), inline=inline)
                    aside = next((why for n, why in _LEFT_OUT.items() if n in structures), None)
        elif line.startswith("-DOCSTART-"):
            comments.append("# newdoc")
        elif _COMMENT.match(line):
            comments += [line] if len(comments) < MAX_PAIRS else []
        elif not ends:
            cells = list(_cells(line))  # A line that is not in columns is all text.
            form, start = line.strip(), len(line) - len(line.lstrip())
            if column < len(cells) and ("\t" in line or len(cells) == width):
                form, start = cells[column][0].strip(), cells[column].start()
            if aside:
                text.left_out.add(aside, form)
                continue
            if numbered and (found := _ID.fullmatch(cells[0][0])):
                if found[3] or int(found[1]) <= last_part:  # An empty node, or part of "don't".
                    continue
                last_part = int(found[2] or 0)
            if structures.changed:
                yield (document := Document(document.number + 1, structures.document().metadata))
            if comments and (following := next_document(comments, document)) is not document:
                yield (document := following)
            if form:
                yield Word(form, number, start + 1, "" if glued else None)
                glued = "SpaceAfter=No" in line
            comments, in_sentence = [], True
        if ends:
            last_part, in_sentence = 0, False
            yield None


def _attributes(tag: str) -> dict[str, object]:
    attributes: dict[str, object] = {}
    for key, typed in _ATTRIBUTE.findall(tag):
        value = html.unescape(typed[1:-1] if typed[0] in "\"'" else typed)
        is_set = value.startswith("|") and value.endswith("|")  # CWB's "|news|sport|"
        attributes[key] = value.split("|") if is_set else value.removeprefix("#")
    return attributes
