"""Find the files of a corpus, and say which were passed over and why."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from lexbuild.corpus.decoding import printable, read_bytes
from lexbuild.corpus.formats import extension, why_not_text
from lexbuild.errors import InputError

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


@dataclass(frozen=True)
class Skipped:
    name: str
    reason: str


@dataclass(frozen=True)
class Found:
    sources: tuple[Source, ...]
    skipped: tuple[Skipped, ...]


def find_sources(paths: Sequence[str | Path], *, distinct: bool = True) -> Found:
    """The readable files at or under `paths`, sorted; "-" is standard input.

    With `distinct`, a file is skipped if an earlier one has the same content, compressed or not.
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
            entries += _named(Path(given), folders)
    read = {entry.name for entry in entries if isinstance(entry, Source)}
    entries = [e for e in dict.fromkeys(entries) if isinstance(e, Source) or e.name not in read]
    if distinct:
        entries = list(_without_copies(entries))
    return Found(
        tuple(entry for entry in entries if isinstance(entry, Source)),
        tuple(entry for entry in entries if isinstance(entry, Skipped)),
    )


def _named(path: Path, folders: set[Path]) -> list[Source | Skipped]:
    name = printable(path)
    try:
        path.stat()
        if path.is_dir():
            return list(_walk(path, folders))
        entry = _examine(path) if path.is_file() else Source(path, name, "", 0)
    except (OSError, ValueError) as error:
        raise InputError(f"{name}: {getattr(error, 'strerror', error)}.") from error
    if isinstance(entry, Skipped):
        raise InputError(f"{name}: {entry.reason}.")
    return [entry]


def _walk(folder: Path, folders: set[Path]) -> Iterator[Source | Skipped]:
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
                yield from _walk(path, folders)
            elif not path.is_file():
                yield Skipped(name, "not a regular file")
            elif not path.stat().st_size:
                yield Skipped(name, "empty")
            elif _ABOUT_THE_CORPUS.match(path.name):
                yield Skipped(name, "about the corpus, not part of it; name it to read it")
            else:
                yield _examine(path)
        except OSError as error:
            yield Skipped(name, f"cannot be read ({error.strerror})")


def _examine(path: Path) -> Source | Skipped:
    name = printable(path)
    with path.open("rb") as file:
        if reason := why_not_text(extension(path), _head(path)):
            return Skipped(name, reason)
        return Source(path, name, hashlib.file_digest(file, "sha256").hexdigest(), file.tell())


def _head(path: Path) -> bytes:
    with closing(read_bytes(path, printable(path))) as blocks:
        return next(blocks, b"")


def _without_copies(entries: list[Source | Skipped]) -> Iterator[Source | Skipped]:
    """Only files that begin alike are decompressed to the end."""
    alike: dict[bytes, Source | None] = {}
    originals: dict[bytes, Source] = {}
    for entry in entries:
        if isinstance(entry, Source) and entry.path and entry.sha256:
            head = hashlib.sha256(_head(entry.path)).digest()
            if head not in alike:
                alike[head] = entry
            else:
                if first := alike[head]:
                    originals[_content_hash(first)], alike[head] = first, None
                original = originals.setdefault(_content_hash(entry), entry)
                if original is not entry:
                    entry = Skipped(entry.name, f"the same content as {original.name}")
        yield entry


def _content_hash(source: Source) -> bytes:
    digest = hashlib.sha256()
    for block in read_bytes(source.path, source.name):
        digest.update(block)
    return digest.digest()
