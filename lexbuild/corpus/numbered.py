"""Lines of an id and a sentence, as in the Leipzig corpora or a table with no header."""

import re
from collections.abc import Iterator

from lexbuild.corpus.decoding import Text
from lexbuild.corpus.documents import describe
from lexbuild.corpus.left_out import Cause
from lexbuild.corpus.options import ReadOptions
from lexbuild.corpus.passage import ERASED, Passage

_NUMBER = re.compile(r"\ufeff?[^\s\d]*+\d\S*+\t(?:\S*+\t)*+")
_ROW = re.compile(
    r"""\ufeff?(?:\d++|"\d++")([,;|])\ ?
        (?: "(?P<quoted>(?:[^"]|"")*+)" | (?!\d)(?P<bare>(?:(?!\1).|\1(?=[\s"'”’]))*+) )
        \1?\s*+""",
    re.VERBOSE,
)
"""`1,Yes, she left.` is an id and a sentence, and `1,Ann Lee,42` is not."""
_ID = re.compile(r"\ufeff?\d++[,;|]")
_NOTE = re.compile(r"\[\[[^\[\]|]*+\]\]")
"""ParlaMint's "[[Applause]]"."""


def is_numbered(line: str) -> bool:
    number = _NUMBER.match(line := line.rstrip())
    return bool(number and "\t" not in line[number.end() :] and line[number.end() :].split()[1:])


def is_headless(lines: list[str]) -> bool:
    """Whether these are a table of ids and sentences, with no header."""
    rows = [line for line in lines if line.strip(",;|\t ")]
    fitting = [row for row in rows if _ROW.fullmatch(row) or is_numbered(row)]
    worded = sum(len(row.replace(", ", " ").split()) > 2 for row in fitting)
    return fitting[:1] == rows[:1] and len(fitting) > 0.9 * len(rows) and 2 * worded > len(rows) > 1


def numbered_passages(text: Text, options: ReadOptions) -> Iterator[Passage]:
    """Each line is a document, as a record is."""
    for number, line in enumerate(text.lines(), 1):
        if not (found := _NUMBER.match(line)) and (row := _ROW.fullmatch(line)):
            start = max(row.start("quoted"), row.start("bare"))
            raw = (row["quoted"] or "").replace('""', f'"{ERASED}') or row["bare"] or ""
        else:
            start = found.end() if (found := found or _ID.match(line)) else 0
            raw = line[start:]
        if options.lines or raw.strip(",;|").strip():
            text.left_out.add(Cause.DIRECTIONS, " ".join(_NOTE.findall(raw)))
            raw = _NOTE.sub(lambda note: ERASED * len(note[0]), raw)
            name = line[:start].partition("\t")[0].strip('\ufeff",;| ')
            yield Passage(raw, number, start + 1, document=describe(number, [("id", name)]))
