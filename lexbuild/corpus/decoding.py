"""Open a file or standard input as text: decompressed, decoded, with "\\n" for every line end.

The first megabyte decides the encoding. In a page that declares UTF-8 and uses it, a stray byte is
read as U+FFFD, as browsers read it. Anywhere else it is an error.
"""

import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from io import BufferedReader, BytesIO, StringIO, TextIOWrapper
from pathlib import Path
from typing import IO, Any

import chardet
from xopen import xopen

from lexbuild.corpus.left_out import LeftOut
from lexbuild.errors import InputError

MAX_LINE = 20_000_000
"""Characters in a line or record that has to be read whole."""
MAX_WHOLE = 500_000_000
"""Bytes of a file that has to be held in memory, because it cannot be read from start to end."""
BLOCK = HEAD = 1 << 16
"""Characters that are read at a time, and by which a format is told."""
BINARY = re.compile(rb"(?s)PK\x03\x04|PK\x05\x06|PAR1\x15|.{257}ustar(?:\0|  \0)")
"""How zip, Parquet and tar files begin."""

_ALWAYS_ALLOWED = 50_000_000
_MOST_GROWTH = 200  # Prose packs to a quarter, and XML to a fortieth at best.
_SAMPLE = 1 << 20
_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252".split()
_SUPERSETS = {"ascii": "utf-8", "ISO-8859-1": "cp1252"}
_DECLARED = re.compile(
    rb"""(?is)\s*+(?=<).{0,4000}?<(?:\?xml|meta)\s[^<>]{0,200}?"""
    rb"""(?:encoding|charset)\s*+=\s*+["']?([\w.:-]++)"""
)
_LINE_END = re.compile(r"\r(?:\r?\n)?")
_MOJIBAKE = re.compile("Ã[\xa0-\xbf]|â€|ï»¿")
_INVALID = re.compile("[\udc80-\udcff]")
_FIX = "Save the file as UTF-8, or name its encoding with --encoding."


def printable(name: str | Path) -> str:
    """A file's name, safe to print and to store, whatever bytes it holds."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(name))


@dataclass(frozen=True)
class Text:
    """An open file. It can be read once, as blocks, as lines or as bytes."""

    name: str
    extension: str
    """In lower case, and looking past compression: "conllu" for "EWT.CONLLU.gz"."""
    head: str
    """How it begins, even if it is no text."""
    blocks: Iterator[str]
    """Each ends where a line does, unless the line is longer than a block."""
    start: bytes
    """Its first bytes, decompressed."""
    stream: IO[bytes]
    path: Path | None
    """The file on disk, unless it is a pipe or in an archive."""
    compressed: bool
    allowance: int
    """The bytes that it may unpack to, if it is an archive. 0 for a pipe, whose size is unknown."""
    left_out: LeftOut = field(default_factory=LeftOut)
    """Its reader counts here the words that it passes over."""

    @cached_property
    def held(self) -> BytesIO:
        held = BytesIO()
        with reading(self.name):
            while held.write(self.stream.read(BLOCK)):
                if not self.path and 0 < self.allowance < held.tell():
                    raise too_much(self.name)
                if held.tell() > MAX_WHOLE:
                    raise self._too_large("Save it as a file of its own, uncompressed.")
        return held

    @property
    def whole(self) -> Path | BytesIO:
        """For a format that cannot be read from start to end."""
        return self.path if self.path and not self.compressed else self.held

    def read(self) -> str:
        """For a parser that takes no stream."""
        content = StringIO()
        for block in self.blocks:
            content.write(block)
            if content.tell() > MAX_WHOLE:
                raise self._too_large("Split it.")
        return content.getvalue()

    def _too_large(self, fix: str) -> InputError:
        limit = f"the limit of {MAX_WHOLE // 10**6} MB"
        return InputError(f"{self.name}: it would have to be held in memory, past {limit}. {fix}")

    def lines(self) -> Iterator[str]:
        """Without their ends. Unlike `str.splitlines`, this leaves U+2028 and the like alone."""
        pending, number = "", 1
        for block in self.blocks:
            pending += block
            if len(pending) > MAX_LINE and pending.find("\n", 0, MAX_LINE + 1) < 0:
                raise too_long(self.name, number, "the line")
            if "\n" in block:
                *lines, pending = pending.split("\n")
                number += len(lines)
                yield from lines
        if pending:
            yield pending


def allowance_for(size: int) -> int:
    """The bytes that an archive of this size may unpack to, with all archives inside it."""
    return _ALWAYS_ALLOWED + _MOST_GROWTH * size


def too_much(name: str) -> InputError:
    return InputError(
        f"{name}: the archive unpacks to more than the limit of {_ALWAYS_ALLOWED // 10**6} MB plus "
        f"{_MOST_GROWTH} times its size. If you trust it, unpack it first."
    )


@contextmanager
def reading(name: str, what: str = "archive") -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # Each decompressor and library has errors of its own.
        damaged = f"the {what} is cut short or damaged. Download or save it again"
        raise InputError(f"{name}: {getattr(error, 'strerror', None) or damaged}.") from error


def too_long(name: str, line: int, what: str) -> InputError:
    return InputError(
        f"{name}, line {line}: {what} is longer than the limit of {MAX_LINE:,} characters. "
        "Split it."
    )


@contextmanager
def open_text(path: Path | None, encoding: str | None = None) -> Iterator[Text]:
    """`path` is None for standard input."""
    name = printable(path or "-")
    if not path and sys.stdin is None:
        raise InputError("Standard input is closed. Name a file, or pipe text in.")
    with ExitStack() as stack:
        with reading(name):
            file = stack.enter_context(path.open("rb")) if path else sys.stdin.buffer
            stored = path if path and path.is_file() else None
            allowance = allowance_for(stored.stat().st_size) if stored else 0
        yield stack.enter_context(open_stream(file, name, encoding, allowance, stored))


@contextmanager
def open_stream(
    file: IO[bytes], name: str, encoding: str | None, allowance: int, path: Path | None = None
) -> Iterator[Text]:
    """With an `allowance` and no `path`, it is a member of an archive."""
    with reading(name):
        unpacked: Any = xopen(file, "rb", threads=0)
        sample = (stream := BufferedReader(unpacked, _SAMPLE)).peek()
    codec, errors = _encoding(sample, encoding)
    try:
        b"a".decode(encoding or codec, "replace")
        head = sample[: 4 * HEAD].decode(codec, "replace").removeprefix("\ufeff")[:HEAD]
    except (LookupError, ValueError):
        raise InputError(
            f"Unknown encoding {encoding!r}. Give --encoding a name such as utf-8 or latin-1."
        ) from None
    extension = Path(re.sub(r"\.(?:gz|bz2|xz|zst)$", "", name.lower())).suffix[1:]
    blocks = _blocks(TextIOWrapper(stream, codec, errors, "\n"), name, 0 if path else allowance)
    head, compressed = _LINE_END.sub("\n", head), unpacked is not file
    yield Text(name, extension, head, blocks, sample[:512], stream, path, compressed, allowance)


def _encoding(sample: bytes, named: str | None) -> tuple[str, str]:
    """A codec, and what it does with an invalid byte. `named` is for a file that is not Unicode."""
    if BINARY.match(sample):
        return "latin-1", "replace"
    declared = label[1].lower() if (label := _DECLARED.match(sample)) else b""
    if declared == b"utf-8" and not sample.decode(errors="ignore").isascii():
        return "utf-8", "replace"  # As browsers read it.
    allowed = None if declared and not declared.startswith(b"utf") else _ENCODINGS
    found = chardet.detect(sample, max_bytes=_SAMPLE, include_encodings=allowed)["encoding"]
    if found and found.lower().startswith("utf"):
        return found, "surrogateescape"
    return named or _SUPERSETS.get(found or "ascii", str(found)), "surrogateescape"


def _blocks(file: TextIOWrapper, name: str, limit: int) -> Iterator[str]:
    line, size = 1, 0
    with reading(name, "file"):
        while block := file.read(BLOCK) + file.readline(BLOCK):
            block = _LINE_END.sub("\n", block if size else block.removeprefix("\ufeff"))
            size += len(block)
            if 0 < limit < size:
                raise too_much(name)
            if fault := None if block.isascii() else _fault(block, file.encoding):
                line += block.count("\n", 0, fault[0])
                raise InputError(f"{name}, line {line}: {fault[1]}")
            line += block.count("\n")
            yield block


def _fault(block: str, codec: str) -> tuple[int, str] | None:
    if codec.endswith("1252") and (stray := _MOJIBAKE.search(block)):
        return stray.start(), "this line is UTF-8, but others are not. Save the file as UTF-8."
    if stray := _INVALID.search(block):
        return stray.start(), f"byte 0x{ord(stray[0]) % 256:02X} is not valid in {codec}. {_FIX}"
    return None
