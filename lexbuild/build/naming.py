"""Find the rows of the user's metadata that name a file or an id."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from unicodedata import normalize

from lexbuild.errors import InputError
from lexbuild.store.documents import fits

_COMPRESSION = re.compile(r"\.(?:gz|bz2|xz|zst)$", re.IGNORECASE)
# It starts with a letter, so the ".2" of "ch1.2" is none.
_EXTENSION = re.compile(r"(?<=[^/])\.[A-Za-z][A-Za-z0-9]*$")


def tidy_name(name: str) -> str:
    return normalize("NFC", name).replace("\\", "/").removeprefix("./").rstrip("/")


class Index:
    """Rows by their names and patterns, which match in their own letter case."""

    def __init__(self, names: Mapping[int, str]) -> None:
        """`names` are by line."""
        self._lines: dict[str, list[int]] = defaultdict(list)
        for line, name in names.items():
            self._lines[name].append(line)
        # A pattern is tried only on a name that holds its rarest stretch between stars.
        patterns = [name for name in self._lines if "*" in name]
        counts = Counter(piece for pattern in patterns for piece in pattern.split("*"))
        self._patterns: dict[str, list[str]] = defaultdict(list)
        for pattern in patterns:
            pieces = filter(None, pattern.split("*"))
            self._patterns[min(pieces, key=counts.__getitem__, default="")].append(pattern)
        self._lengths = set(map(len, self._patterns))

    def rows(self, name: str) -> set[int]:
        pieces = {name[at : at + n] for n in self._lengths for at in range(len(name) - n + 1)}
        tried = (pattern for piece in pieces for pattern in self._patterns.get(piece, ()))
        fitting = [name, *(pattern for pattern in tried if fits(name, pattern))]
        return {line for each in fitting for line in self._lines.get(each, ())}


def rows_of_files(names: Mapping[int, str], files: Sequence[str], folders: bool) -> list[set[int]]:
    """The lines that name each file or, with `folders`, its folder.

    A row names only the files that it fits best: in its own letter case if any, and then with the
    fewest extensions left off.
    """
    paths = [PurePosixPath(tidy_name(file)) for file in files]
    paths = [path.parent for path in paths] if folders else paths
    named = _best_fits(names, [path.as_posix() for path in paths], folders)
    if rest := {line: name.casefold() for line, name in names.items() if line not in named}:
        named |= _best_fits(rest, [path.as_posix().casefold() for path in paths], folders)
    found: list[set[int]] = [set() for _ in files]
    for line, numbers in sorted(named.items()):
        if not folders and "*" not in names[line]:
            _refuse_namesakes(line, names[line], [files[number] for number in numbers])
        for number in numbers:
            found[number].add(line)
    return found


def _best_fits(
    names: Mapping[int, str], paths: Sequence[str], folders: bool
) -> dict[int, list[int]]:
    """For each line that fits any path, the numbers of those that it fits best."""
    index = Index(names)
    by_distance: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for number, path in enumerate(paths):
        for distance, stem in enumerate([path] if folders else _stems(path)):
            for line in set[int]().union(*map(index.rows, _ends(stem))):
                by_distance[line][0 if "*" in names[line] else distance].append(number)
    return {line: found[min(found)] for line, found in by_distance.items()}


def _stems(path: str) -> Iterator[str]:
    """The path, and what is left as each extension comes off: "a.ana.xml", "a.ana", "a"."""
    yield path
    if (plain := _COMPRESSION.sub("", path)) != path:
        yield plain
    else:
        yield path  # So that "a" is as near to "a.txt.gz" as to "a.txt".
    while (stem := _EXTENSION.sub("", plain)) != plain:
        yield (plain := stem)


def _ends(path: str) -> Iterable[str]:
    parts = path.split("/")
    return ("/".join(parts[at:]) for at in range(len(parts)))


def _refuse_namesakes(line: int, name: str, files: Sequence[str]) -> None:
    """One text may come in several formats, but other files are other texts."""
    texts = {_EXTENSION.sub("", _COMPRESSION.sub("", file)): file for file in files}
    if len(texts) > 1:
        first, second, *_ = texts.values()
        raise InputError(
            f"In the metadata, line {line}: {name!r} could be {first} or {second}. "
            "Write more of its path, in its own letter case."
        )
