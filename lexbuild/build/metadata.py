"""Gather what is known of a document: from its path, from its file and from the user's table.

A row of the table names the files that it fits best. So `ch1` is ch1.txt and not ch1.old.txt, and
`Notes` is notes.txt only if no file is spelt so. A number is no extension, so `ch1` is never
ch1.2.txt. A name that fits two texts equally is an error.
"""

from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from unicodedata import normalize

from lexbuild.build.dates import Dates, with_year
from lexbuild.build.naming import Index, rows_of_files, tidy_name
from lexbuild.corpus.decoding import printable
from lexbuild.corpus.delimited import has_column, read_records
from lexbuild.corpus.documents import describe
from lexbuild.corpus.passage import Document
from lexbuild.corpus.tables import read_lines, refuse_thousands_points
from lexbuild.errors import InputError
from lexbuild.store.documents import Pairs, UserTable, from_names, key_of

_FILE = ("file", "filename", "file name", "path")
_NAMING = (*_FILE, "id", "document", "doc id", "text id", "folder")
_LINES_ABOVE_HEADER = 50


def read_metadata(path: Path) -> UserTable:
    name = printable(path)
    with closing(read_lines(path)) as lines:
        top = list(islice(lines, _LINES_ABOVE_HEADER))
        column = next((each for each in _NAMING if has_column("\n".join(top), each)), "file")
        fix = "Head the column that names the files or the documents: file, folder or id."
        records = [r for r in read_records(chain(top, lines), name, [column], fix) if r.cells]
    key, rows = "file" if column in _FILE else key_of(column), {}
    for record in records:
        if not (named := record.cells[0].strip()):
            raise InputError(f"{name}, line {record.line}: the column {column!r} is empty.")
        rows[record.line] = [(key, named), *_tidy(describe(0, record.others.items()).metadata)]
    if not any(row[1:] for row in rows.values()):
        raise InputError(f"{name} says nothing of any document. Add a column, such as genre.")
    refuse_thousands_points(path, {n: [cell for _, cell in row[1:]] for n, row in rows.items()})
    return rows


class Metadata:
    """Where they share a key, the table overrules the document, and that its path."""

    def __init__(self, names: Sequence[str], table: UserTable) -> None:
        """`names` are those of the corpus's files."""
        self._table, self._paths = table, from_names(names)
        self._key = next((row[0][0] for row in table.values()), "")
        named = {line: tidy_name(row[0][1]) for line, row in table.items()}
        self._index = Index(named)
        self._of_file = rows_of_files(named, names, self._key == "folder")
        self._dates = Dates()
        self._used: set[int] = set()
        self._described = 0
        if self._key == "file" and not any(self._of_file):
            raise self._no_match(names[0])

    def of(self, source: int, document: Document) -> Pairs:
        """In 1.jsonl, the row for the id 2 overrules the one for 1, which names the whole file."""
        told = with_year(_tidy(document.metadata))
        own = _overruled(self._paths[source], told)
        named = [tidy_name(value) for key, value in told if key == self._key]
        by_key, by_path = set[int]().union(*map(self._index.rows, named)), self._of_file[source]
        if self._key in ("file", "folder"):
            by_key, by_path = set(), by_path | by_key
        lines = by_key | by_path
        self._used.update(lines)
        self._described += bool(lines)
        for some in (by_path, by_key):
            rows = (with_year(self._table[line][1:]) for line in sorted(some))
            own = _overruled(own, list(chain.from_iterable(rows)))
        self._dates.note(own)
        return own

    def report(self, documents: int, say: Callable[[str], None]) -> None:
        """Say how far the table and the corpus fit each other, and which dates were in doubt."""
        for notice in self._dates.notices():
            say(notice)
        if not self._table:
            return
        if not self._used:
            raise self._no_match(self._paths[0][0][1])
        unused = [row[0][1] for line, row in self._table.items() if line not in self._used]
        idle = f" Rows that name none: {len(unused):,}, such as {unused[0]!r}." if unused else ""
        say(f"Your metadata describes {self._described:,} of {documents:,} documents.{idle}")

    def _no_match(self, file: str) -> InputError:
        named = next(iter(self._table.values()))[0][1]
        return InputError(
            f"No row of the metadata names a document. Its column {self._key!r} has names such as "
            f"{named!r}, and the corpus has files such as {file!r}. Correct the table and give it "
            "with --metadata, or build without it: --reset metadata."
        )


def _tidy(pairs: Pairs) -> Pairs:
    spaced = ((key_of(key), " ".join(normalize("NFC", value).split())) for key, value in pairs)
    return [pair for pair in spaced if all(pair)]


def _overruled(weak: Pairs, strong: Pairs) -> Pairs:
    keys = {key for key, _ in strong}
    return [*(pair for pair in weak if pair[0] not in keys), *strong]
