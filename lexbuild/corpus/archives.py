"""List and open the members of zip and tar archives. Nothing is written to disk."""

import hashlib
import re
import stat
import tarfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from io import BytesIO
from typing import Self

from lexbuild.corpus.decoding import BINARY, Text, open_stream, printable
from lexbuild.corpus.streams import (
    MAX_WHOLE,
    allowance_for,
    as_file,
    blocks_of,
    reading,
    too_large,
    too_much,
    within,
)
from lexbuild.errors import InputError

MAX_NESTING = 3
MAX_SORTED = 100_000_000
"""Bytes of a tar that is held in memory. A larger one can be read only in the order it has."""

_METHODS = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA
_COMPRESSED = re.compile(rb"\x1f\x8b|BZh|\xfd7zXZ|\x28\xb5\x2f\xfd")

Entry = tuple[str, Iterable[bytes] | None]
"""A file's path and content. A link or a device has none."""
Unpack = Callable[[int], Iterable[bytes]]
"""Gives the content of the entry with this index."""
Shelf = dict[int, tuple["Archive", Unpack]]
"""The one archive that is kept open at each depth, so that memory does not grow with a corpus."""


@dataclass(frozen=True)
class Member:
    archive: "Archive"
    index: int
    parts: tuple[str, ...]
    sha256: str
    """Empty for a link or a device."""
    size: int

    @property
    def name(self) -> str:
        return printable("/".join((self.archive.name, *self.parts)))

    def open(self, encoding: str | None = None) -> AbstractContextManager[Text]:
        # The members that are packed in their turn share what the archive may unpack to.
        share = self.archive.allowance * self.size // max(self.archive.packed, self.size, 1)
        return open_stream(as_file(self.archive.unpack(self.index)), self.name, encoding, share)


class Archive:
    """Reading its members in the order of `members` takes one pass over it."""

    def __init__(
        self,
        text: Text,
        reopen: Callable[[], AbstractContextManager[Text]],
        shelf: Shelf,
        outer: "Archive | None" = None,
    ) -> None:
        self.name, self._reopen, self._shelf = text.name, reopen, shelf
        self.depth: int = outer.depth + 1 if outer else 1
        if self.depth > MAX_NESTING:
            raise InputError(
                f"{self.name}: archives nest past the limit of {MAX_NESTING}. Unpack it first."
            )
        self._is_zip = text.start.startswith(b"PK")
        self._once = bool(outer) or not text.allowance  # To go back to its start would cost.
        self._streamed = False
        self._size = self.packed = 0
        members = self._list(text)
        self.members = sorted(members, key=lambda m: (m.index * self._streamed, m.parts))
        self.allowance = text.allowance or allowance_for(self._size)

    def _list(self, text: Text) -> Iterable[Member]:
        members: dict[tuple[str, ...], Member] = {}  # The later of two entries replaces the first.
        held: list[bytes] = []
        package = open_zip(text) if self._is_zip else None
        entries = _zip_entries(package) if package else _tar_entries(text, whole=self._once)
        with reading(self.name):
            for index, (path, data) in enumerate(entries):
                digest, before, content = hashlib.sha256(), self._size, BytesIO()
                start = b""
                for block in data or ():
                    digest.update(block)
                    start = start or block
                    self._size += len(block)
                    self._streamed = not (package or self._once) and self._size > MAX_SORTED
                    if not (package or self._streamed):
                        content.write(block)
                held.append(content.getvalue())
                size = self._size - before
                self.packed += size if BINARY.match(start) or _COMPRESSED.match(start) else 0
                parts = tuple(p for p in path.replace("\\", "/").split("/") if p.strip("."))
                sha256 = "" if data is None else digest.hexdigest()
                members[parts] = Member(self, index, parts, sha256, size)
        if not self._streamed:
            self._shelf[self.depth] = self, _from_zip(package) if package else _from_memory(held)
        return members.values()

    def unpack(self, index: int) -> Iterable[bytes]:
        if self.depth not in self._shelf or self._shelf[self.depth][0] is not self:
            self._shelf[self.depth] = self, self._open()
        return self._shelf[self.depth][1](index)

    def _open(self) -> Unpack:
        if self._streamed:
            return _Cursor(self._entries)
        if not self._is_zip:
            with reading(self.name):
                return _from_memory([b"".join(data or ()) for _, data in self._entries()])
        with self._reopen() as text:
            return _from_zip(open_zip(text))

    def _entries(self) -> Iterator[Entry]:
        with self._reopen() as text:
            yield from _tar_entries(text, whole=self._once)


def open_zip(text: Text) -> zipfile.ZipFile:
    """Its table of contents is checked before anything is unpacked."""
    whole = text.whole
    with reading(text.name):
        package = zipfile.ZipFile(whole)
    piped = whole.getbuffer().nbytes if isinstance(whole, BytesIO) else 0
    if sum(i.file_size for i in package.infolist()) > (text.allowance or allowance_for(piped)):
        raise too_much(text.name)
    if any(i.flag_bits & 1 or i.compress_type not in _METHODS for i in package.infolist()):
        raise InputError(
            f"{text.name}: it has a password, or an unusual compression. Unpack it first."
        )
    return package


def _zip_content(package: zipfile.ZipFile, info: zipfile.ZipInfo) -> Iterator[bytes]:
    with package.open(info) as file:
        yield from blocks_of(file)


def _zip_files(package: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    return [info for info in package.infolist() if not info.filename.endswith(("/", "\\"))]


def _zip_entries(package: zipfile.ZipFile) -> Iterator[Entry]:
    for info in _zip_files(package):
        is_link = stat.S_ISLNK(info.external_attr >> 16)
        yield info.filename, None if is_link else _zip_content(package, info)


def _from_zip(package: zipfile.ZipFile) -> Unpack:
    files = _zip_files(package)
    return lambda index: _zip_content(package, files[index])


def _from_memory(held: list[bytes]) -> Unpack:
    return lambda index: [held[index]]


class _Header(tarfile.TarInfo):
    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
        """`tarfile` would take a missing or damaged header for the archive's end."""
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if isinstance(error, tarfile.EOFHeaderError):  # type: ignore[attr-defined]
                raise
            raise tarfile.ReadError from error


def _tar_entries(text: Text, *, whole: bool) -> Iterator[Entry]:
    limit, excess = text.allowance, too_much(text.name)
    if whole and not 0 < limit < MAX_WHOLE:
        limit, excess = MAX_WHOLE, too_large(text.name)
    data, size = within(text.data, limit, excess), 0
    with tarfile.open(fileobj=as_file(data), mode="r|", tarinfo=_Header) as archive:
        for info in archive:
            if (size := size + info.size) > limit:
                raise excess
            if not info.isdir():
                file = archive.extractfile(info) if info.isfile() else None
                yield info.name, blocks_of(file) if file else None
    for _ in data:  # A checksum comes last.
        pass


class _Cursor:
    """Goes forward through a tar, and starts again only for an entry that it has passed."""

    def __init__(self, entries: Callable[[], Iterator[Entry]]) -> None:
        self._entries = entries
        self._ahead, self._at = enumerate(entries()), -1

    def __call__(self, index: int) -> Iterator[bytes]:
        if index <= self._at:
            self._ahead = enumerate(self._entries())
        self._at = index
        yield from next(data for at, (_, data) in self._ahead if at == index) or ()
