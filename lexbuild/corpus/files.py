"""Find the files of a corpus, and say which were passed over and why."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from zlib import crc32

from lexbuild.corpus.decoding import open_text, printable
from lexbuild.corpus.formats import lacks_text_field, why_not_text
from lexbuild.corpus.options import ReadOptions
from lexbuild.errors import InputError

EMPTY = "empty"
"""The reason for skipping a file of no bytes."""

# "LICENSE-MIT" and "readme.txt", but not "licensed-premises.txt" or "notice-to-quit.txt".
_ABOUT_THE_CORPUS = re.compile(
    r"(?:README|LICEN[CS]E|CREDITS|COPYING|CHANGELOG)"
    r"|(?i:readme(?![a-z])|(?:licen[cs]es?|credits|copying|changelog)(?:\.|$))"
    r"|(?:AUTHORS|CITATION|CONTRIBUTING|COPYRIGHT|MANIFEST|NOTICE|(?:MD5|SHA\d+)SUMS)(?:\.|$)"
)
_HIDDEN = re.compile(r"\.|~\$|__MACOSX$|__pycache__$|(?i:thumbs\.db|desktop\.ini)$")


@dataclass(frozen=True)
class Source:
    """A file to read, or standard input."""

    path: Path | None
    """None for standard input."""
    name: str
    sha256: str
    """Of the file as stored. Empty for standard input or a pipe, which can be read only once."""
    size: int
    opening: int = field(default=0, compare=False, repr=False)
    """A checksum of its first words. Only files that share it may be copies."""


@dataclass(frozen=True)
class Skipped:
    name: str
    reason: str


@dataclass(frozen=True)
class Found:
    sources: tuple[Source, ...]
    skipped: tuple[Skipped, ...]


def find_sources(
    paths: Sequence[str | Path], options: ReadOptions | None = None, *, distinct: bool = True
) -> Found:
    """The readable files at or under `paths`, sorted; "-" is standard input.

    With `distinct`, a file is skipped if an earlier one has the same text, however it was saved.
    Given the `options` for reading, a folder's tables and JSON with no text are skipped too.
    """
    if isinstance(paths, str):  # Each letter would be a path, and "/" is the whole disk.
        raise TypeError(f"Give the paths as a list: [{paths!r}]")
    entries: list[Source | Skipped] = []
    folders: set[Path] = set()
    for given in sorted(set(map(str, paths)), key=lambda given: (Path(given).parts, given)):
        if given == "-":
            entries.append(Source(None, "-", "", 0))
        elif not given:
            raise InputError("An empty path names no file or folder.")
        else:
            entries += _named(Path(given), folders, options)
    read = {entry.name for entry in entries if isinstance(entry, Source)}
    entries = [e for e in dict.fromkeys(entries) if isinstance(e, Source) or e.name not in read]
    if distinct:
        entries = list(_without_copies(entries, options.encoding if options else None))
    return Found(
        tuple(entry for entry in entries if isinstance(entry, Source)),
        tuple(entry for entry in entries if isinstance(entry, Skipped)),
    )


def _named(path: Path, folders: set[Path], options: ReadOptions | None) -> list[Source | Skipped]:
    name = printable(path)
    try:
        path.stat()
        if path.is_dir():
            return list(_walk(path, folders, options))
        entry = _examine(path, options, named=True) if path.is_file() else Source(path, name, "", 0)
    except (OSError, ValueError) as error:
        raise InputError(f"{name}: {getattr(error, 'strerror', error)}.") from error
    if isinstance(entry, Skipped):
        raise InputError(f"{name}: {entry.reason}.")
    return [entry]


def _walk(
    folder: Path, folders: set[Path], options: ReadOptions | None
) -> Iterator[Source | Skipped]:
    if folder.resolve() in folders:
        yield Skipped(printable(folder), "a folder that is already being read")
        return
    folders.add(folder.resolve())
    for path in sorted(folder.iterdir()):
        name = printable(path)
        try:
            if _HIDDEN.match(path.name):
                yield Skipped(name, "hidden")
            elif path.is_symlink() and not path.exists():
                yield Skipped(name, "a link that leads nowhere")
            elif path.is_symlink() and folder.resolve().is_relative_to(path.resolve()):
                yield Skipped(name, "a link loop")
            elif path.is_dir():
                yield from _walk(path, folders, options)
            elif not path.is_file():
                yield Skipped(name, "not a regular file")
            elif _ABOUT_THE_CORPUS.match(path.name):
                yield Skipped(name, "about the corpus, not part of it; name it to read it")
            elif not path.stat().st_size:
                yield Skipped(name, EMPTY)
            else:
                yield _examine(path, options, named=False)
        except OSError as error:
            yield Skipped(name, f"cannot be read ({error.strerror})")


def _examine(path: Path, options: ReadOptions | None, *, named: bool) -> Source | Skipped:
    with path.open("rb") as file, open_text(path, options.encoding if options else None) as text:
        if reason := why_not_text(text, options or ReadOptions()):
            return Skipped(text.name, reason)
        if options and not named and lacks_text_field(text, options):
            return Skipped(text.name, "data with no field named 'text'; --field names another")
        digest = hashlib.file_digest(file, "sha256").hexdigest()
        return Source(path, text.name, digest, file.tell(), crc32(_ink(text.head[:5000])[:500]))


def _without_copies(
    entries: list[Source | Skipped], encoding: str | None
) -> Iterator[Source | Skipped]:
    alike = Counter(entry.opening for entry in entries if isinstance(entry, Source))
    originals: dict[bytes, str] = {}
    for entry in entries:
        if isinstance(entry, Source) and entry.sha256 and alike[entry.opening] > 1:
            digest = hashlib.sha256()
            with open_text(entry.path, encoding) as text:
                for block in text.blocks:
                    digest.update(_ink(block))
            if (original := originals.setdefault(digest.digest(), entry.name)) != entry.name:
                entry = Skipped(entry.name, f"the same content as {original}")
        yield entry


def _ink(text: str) -> bytes:
    """What stays the same however a text is wrapped or saved."""
    return text.encode(errors="replace").translate(None, b" \t\n")
