"""Find the files of a corpus, and say which were passed over and why."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from pathlib import Path
from zlib import crc32

from lexbuild.corpus.archives import Archive, Member, Shelf
from lexbuild.corpus.decoding import BINARY, Text, open_text, printable
from lexbuild.corpus.formats import is_archive, lacks_text_field, why_not_text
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
    """A file to read, a member of an archive, or standard input."""

    path: Path | None
    """None for standard input. A member's goes on from its archive's, so only `open` opens it."""
    name: str
    sha256: str
    """Of the file as stored. Empty for standard input or a pipe, which can be read only once."""
    size: int
    opening: int = field(default=0, compare=False, repr=False)
    """A checksum of its first words. Only files that share it may be copies."""
    member: Member | None = field(default=None, compare=False, repr=False)

    def open(self, encoding: str | None = None) -> AbstractContextManager[Text]:
        return self.member.open(encoding) if self.member else open_text(self.path, encoding)


@dataclass(frozen=True)
class Skipped:
    name: str
    reason: str


@dataclass(frozen=True)
class Found:
    sources: tuple[Source, ...]
    skipped: tuple[Skipped, ...]


def find_sources(
    paths: Sequence[str | Path],
    options: ReadOptions | None = None,
    *,
    distinct: bool = True,
    with_readmes: bool = False,
) -> Found:
    """The readable files at or under `paths`, sorted; "-" is standard input.

    An archive is read as a folder.
    With `distinct`, a file is skipped if an earlier one has the same text, however it was saved.
    Given the `options` for reading, a folder's tables and JSON with no text are skipped too.
    Without `with_readmes`, so are its README, licence and the like, which are no part of a corpus.
    """
    if isinstance(paths, str):  # Each letter would be a path, and "/" is the whole disk.
        raise TypeError(f"Give the paths as a list: [{paths!r}]")
    entries: list[Source | Skipped] = []
    finder = Finder(options, with_readmes)
    for given in sorted(set(map(str, paths)), key=lambda given: (Path(given).parts, given)):
        if given == "-":
            entries.append(Source(None, "-", "", 0))
        elif not given:
            raise InputError("An empty path names no file or folder.")
        else:
            entries += finder.named(Path(given))
    read = {entry.name for entry in entries if isinstance(entry, Source)}
    entries = [e for e in dict.fromkeys(entries) if isinstance(e, Source) or e.name not in read]
    if distinct:
        entries = list(_without_copies(entries, options.encoding if options else None))
    return Found(
        tuple(entry for entry in entries if isinstance(entry, Source)),
        tuple(entry for entry in entries if isinstance(entry, Skipped)),
    )


class Finder:
    """Walks folders and archives by the same rules."""

    def __init__(self, options: ReadOptions | None, with_readmes: bool = False) -> None:
        self._options, self._with_readmes = options, with_readmes
        self._folders: set[Path] = set()
        self._shelf: Shelf = {}

    def named(self, path: Path) -> list[Source | Skipped]:
        name = printable(path)
        try:
            path.stat()
            if path.is_dir():
                return list(self._walk(path))
            source = Source(path, name, "", 0)
            if not path.is_file():
                return [source]
            entries = self._examine(source, named=True)
        except (OSError, ValueError) as error:
            raise InputError(f"{name}: {getattr(error, 'strerror', error)}.") from error
        if entries and isinstance(first := entries[0], Skipped) and first.name == name:
            raise InputError(f"{name}: {first.reason}.")
        return entries

    def _walk(self, folder: Path) -> Iterator[Source | Skipped]:
        if folder.resolve() in self._folders:
            yield Skipped(printable(folder), "a folder that is already being read")
            return
        self._folders.add(folder.resolve())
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
                    yield from self._walk(path)
                elif reason := self._unwanted(path.name, path.is_file(), path.stat().st_size):
                    yield Skipped(name, reason)
                else:
                    path.open("rb").close()  # One that cannot be opened is skipped, not an error.
                    yield from self._examine(Source(path, name, "", 0))
            except OSError as error:
                yield Skipped(name, f"cannot be read ({error.strerror})")

    def members(self, source: Source, text: Text) -> Iterator[Source | Skipped]:
        outer = source.member.archive if source.member else None
        for member in Archive(text, source.open, self._shelf, outer).members:
            parts = member.parts
            if hidden := [at for at, part in enumerate(parts, 1) if _HIDDEN.match(part)]:
                yield Skipped(replace(member, parts=parts[: hidden[0]]).name, "hidden")
            elif reason := self._unwanted("".join(parts[-1:]), bool(member.sha256), member.size):
                yield Skipped(member.name, reason)
            else:
                path = Path(source.path or "-", *parts)
                yield from self._examine(
                    Source(path, member.name, member.sha256, member.size, member=member)
                )

    def _examine(self, source: Source, *, named: bool = False) -> list[Source | Skipped]:
        options = self._options
        with source.open(options.encoding if options else None) as text:
            if reason := why_not_text(text, options or ReadOptions()):
                return [Skipped(source.name, reason)]
            if is_archive(text):
                return list(self.members(source, text)) or [Skipped(source.name, EMPTY)]
            if options and lacks_text_field(text, options) and not named:
                reason = "data with no field named 'text'; --field names another"
                return [Skipped(source.name, reason)]
        if source.path and not source.member:
            with source.path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
                source = replace(source, sha256=digest, size=file.tell())
        opening = source.sha256 if BINARY.match(text.start) else text.head[:5000]
        return [replace(source, opening=crc32(_ink(opening)[:500]))]

    def _unwanted(self, name: str, is_regular: bool, size: int) -> str | None:
        if not is_regular:
            return "not a regular file"
        if _ABOUT_THE_CORPUS.match(name) and not self._with_readmes:
            return "about the corpus, not part of it; name it to read it"
        return None if size else EMPTY


def _without_copies(
    entries: list[Source | Skipped], encoding: str | None
) -> Iterator[Source | Skipped]:
    alike = Counter(entry.opening for entry in entries if isinstance(entry, Source))
    originals: dict[bytes, str] = {}
    for entry in entries:
        if isinstance(entry, Source) and entry.sha256 and alike[entry.opening] > 1:
            digest = hashlib.sha256()
            with entry.open(encoding) as text:
                for block in [entry.sha256] if BINARY.match(text.start) else text.blocks:
                    digest.update(_ink(block))
            if (original := originals.setdefault(digest.digest(), entry.name)) != entry.name:
                entry = Skipped(entry.name, f"the same content as {original}")
        yield entry


def _ink(text: str) -> bytes:
    """What stays the same however a text is wrapped or saved."""
    return text.encode(errors="replace").translate(None, b" \t\n")
