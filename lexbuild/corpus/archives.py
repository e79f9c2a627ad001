"""List and open the members of zip and tar archives. Nothing is written to disk."""

import stat
import tarfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from hashlib import file_digest
from io import BytesIO
from typing import IO, Any, Self, cast
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_LZMA, ZIP_STORED, ZipFile, ZipInfo

from xopen import xopen

from lexbuild.corpus.decoding import (
    BLOCK,
    Text,
    allowance_for,
    open_stream,
    printable,
    reading,
    too_much,
)
from lexbuild.errors import InputError

MAX_NESTING = 3
MAX_SORTED = 100_000_000
"""Bytes of a tar that is held in memory. A larger one is read in the order it has."""

_METHODS = ZIP_STORED, ZIP_DEFLATED, ZIP_BZIP2, ZIP_LZMA

Package = ZipFile | tarfile.TarFile
Shelf = dict[int, tuple["Archive", Package]]
"""The one archive that is kept open at each depth, so that memory does not grow with a corpus."""


@dataclass(frozen=True)
class Member:
    archive: "Archive"
    entry: ZipInfo | tarfile.TarInfo
    parts: tuple[str, ...]
    sha256: str
    """Empty for a link or a device."""
    size: int

    @property
    def name(self) -> str:
        return printable("/".join((self.archive.name, *self.parts)))

    def open(self, encoding: str | None = None) -> AbstractContextManager[Text]:
        # A member may be packed in its turn, so each has a share of what the archive may unpack to.
        share = self.archive.allowance * self.size // max(self.archive.size, 1)
        return open_stream(self.archive.unpack(self.entry), self.name, encoding, share)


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
        self.allowance, self.size = _allowance(text), 0
        with reading(self.name):
            package = _open_package(text)
            shelf[self.depth] = self, package
            # The later of two entries replaces the first.
            self.members = list({member.parts: member for member in self._list(package)}.values())
        if isinstance(package, ZipFile) or isinstance(package.fileobj, BytesIO):
            self.members.sort(key=lambda member: member.parts)

    def _list(self, package: Package) -> Iterator[Member]:
        for entry in package.infolist() if isinstance(package, ZipFile) else package:
            if isinstance(entry, ZipInfo):
                path, size = entry.filename, entry.file_size
                is_folder = path.endswith(("/", "\\"))
                is_file = not stat.S_ISLNK(entry.external_attr >> 16)
            else:
                path, size = entry.name, entry.size
                is_folder, is_file = entry.isdir(), entry.isfile()
            self.size += size
            if self.size > self.allowance:
                raise too_much(self.name)
            if not is_folder:
                parts = tuple(p for p in path.replace("\\", "/").split("/") if p.strip("."))
                digest = file_digest(self.unpack(entry), "sha256").hexdigest() if is_file else ""
                yield Member(self, entry, parts, digest, size)
        if isinstance(package, tarfile.TarFile):
            while package.fileobj.read(BLOCK):  # A checksum comes last.
                pass

    def unpack(self, entry: ZipInfo | tarfile.TarInfo) -> Any:
        with reading(self.name):
            if self._shelf[self.depth][0] is not self:
                with self._reopen() as text:
                    self._shelf[self.depth] = self, _open_package(text)
            package = self._shelf[self.depth][1]
            if isinstance(package, ZipFile):
                return package.open(cast(ZipInfo, entry))
            return tarfile.ExFileObject(package, cast(tarfile.TarInfo, entry))


def _allowance(text: Text) -> int:
    """A pipe's size is known once it is held."""
    return text.allowance or allowance_for(text.held.getbuffer().nbytes)


def _open_package(text: Text) -> Package:
    return open_zip(text) if text.start.startswith(b"PK") else _open_tar(text)


def open_zip(text: Text) -> ZipFile:
    """Its table of contents is checked before anything is unpacked."""
    with reading(text.name):
        package = ZipFile(text.whole)
    if sum(entry.file_size for entry in package.infolist()) > _allowance(text):
        raise too_much(text.name)
    if any(i.flag_bits & 1 or i.compress_type not in _METHODS for i in package.infolist()):
        raise InputError(
            f"{text.name}: it has a password, or an unusual compression. Unpack it first."
        )
    return package


def _open_tar(text: Text) -> tarfile.TarFile:
    """To go back in a compressed file is to unpack it again from its start."""
    file: IO[bytes] = xopen(text.path, "rb", threads=0) if text.path else text.held
    if text.path and len(start := file.read(MAX_SORTED)) < MAX_SORTED:
        file.close()
        file = BytesIO(start)
    file.seek(0)
    return tarfile.TarFile(fileobj=file, tarinfo=_Header)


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
