"""Lines of an id and a sentence, as in the Leipzig corpora or a table with no header."""

import re
from collections.abc import Iterator

from lexbuild.corpus.decoding import Text
from lexbuild.corpus.options import ReadOptions
from lexbuild.corpus.passage import ERASED, Passage

_NUMBER = re.compile(r"\ufeff?[^\s\d]*+\d\S*+\t(?:\S*+\t)*+")
_ID = re.compile(r"\ufeff?\d++([,;|]) ?(?=[^\d\s])")
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"\s*+')


def is_numbered(line: str) -> bool:
    number = _NUMBER.match(line := line.rstrip())
    return bool(number and "\t" not in line[number.end() :] and " " in line[number.end() :])


def is_numbered_row(line: str) -> bool:
    """`1,She left.` is one, and `1,Ann Lee,42` is not."""
    if not (found := _ID.match(line)):
        return is_numbered(line)
    cell = line[found.end() :].rstrip()
    more_cells = not _QUOTED.fullmatch(cell) and re.search(rf"[{found[1]}][^\s\"'”’]", cell)
    return " " in cell and not more_cells


def numbered_passages(text: Text, options: ReadOptions) -> Iterator[Passage]:
    for number, line in enumerate(text.lines(), 1):
        found = _NUMBER.match(line) or _ID.match(line)
        start = found.end() if found else 0
        raw = line[start:]
        if found and found.re is _ID and (quoted := _QUOTED.fullmatch(raw)):
            raw, start = quoted[1].replace('""', f'"{ERASED}'), start + 1
        if options.lines or raw.strip():
            yield Passage(raw, number, start + 1)
