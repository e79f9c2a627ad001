"""Open a file or standard input as text: decompressed, decoded, with "\\n" for every line end."""

import codecs
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import IO

import chardet
from xopen import xopen

from lexbuild.corpus.left_out import LeftOut
from lexbuild.corpus.streams import (
    BLOCK,
    MAX_WHOLE,
    allowance_for,
    blocks_of,
    reading,
    too_large,
    too_much,
    within,
)
from lexbuild.errors import InputError

MAX_LINE = 20_000_000
"""Characters in a line or record that has to be read whole."""
HEAD = BLOCK
"""Characters by which a format is told."""
BINARY = re.compile(rb"(?s)PK\x03\x04|PK\x05\x06|PAR1\x15|.{257}ustar(?:\0|  \0)")
"""How zip, Parquet and tar files begin."""

_SAMPLE = 1 << 20
_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252".split()
_SUPERSETS = {"ascii": "utf-8", "ISO-8859-1": "cp1252"}
_DECLARED = re.compile(
    rb"""(?is)\s*+(?=<).{0,4000}?<(?:\?xml|meta)\s[^<>]{0,200}?"""
    rb"""(?:encoding|charset)\s*+=\s*+["']?([\w.:-]++)"""
)
_LINE_END = re.compile(r"\r(?:\r?\n)?")
_MOJIBAKE = re.compile("Ã[\xa0-\xbf]|â€|ï»¿")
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
    data: Iterator[bytes]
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
        held.writelines(within(self.data, MAX_WHOLE, too_large(self.name)))
        return held

    @property
    def whole(self) -> Path | BytesIO:
        """For a format that cannot be read from start to end."""
        return self.path if self.path and not self.compressed else self.held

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
        stream = xopen(file, "rb", threads=0)
        sample = stream.read(_SAMPLE)
    codec, errors = _encoding(sample, encoding)
    try:
        b"a".decode(encoding or codec, "replace")
        head = sample[: 4 * HEAD].decode(codec, "replace").removeprefix("\ufeff")[:HEAD]
    except (LookupError, ValueError):
        raise InputError(
            f"Unknown encoding {encoding!r}. Give --encoding a name such as utf-8 or latin-1."
        ) from None
    extension = Path(re.sub(r"\.(?:gz|bz2|xz|zst)$", "", name.lower())).suffix[1:]
    data = _bytes(sample, stream, name)
    if allowance and not path:
        data = within(data, allowance, too_much(name))
    blocks = _blocks(codecs.iterdecode(data, codec, errors), name, codec)
    head = _LINE_END.sub("\n", head)
    yield Text(
        name, extension, head, blocks, sample[:512], data, path, stream is not file, allowance
    )


def _encoding(sample: bytes, named: str | None) -> tuple[str, str]:
    """A codec, and what it does with an invalid byte. `named` is for a file that is not Unicode."""
    if BINARY.match(sample):
        return "latin-1", "strict"
    declared = label[1].lower() if (label := _DECLARED.match(sample)) else b""
    if declared == b"utf-8" and not sample.decode(errors="ignore").isascii():
        return "utf-8", "replace"  # As browsers read it.
    allowed = None if declared and not declared.startswith(b"utf") else _ENCODINGS
    found = chardet.detect(sample, max_bytes=_SAMPLE, include_encodings=allowed)["encoding"]
    if found and found.lower().startswith("utf"):
        return found, "strict"
    return named or _SUPERSETS.get(found or "ascii", str(found)), "strict"


def _bytes(sample: bytes, stream: IO[bytes], name: str) -> Iterator[bytes]:
    yield from (sample[at : at + BLOCK] for at in range(0, len(sample), BLOCK))
    with reading(name):
        yield from blocks_of(stream)


def _blocks(texts: Iterable[str], name: str, codec: str) -> Iterator[str]:
    line, held, first = 1, "", True
    try:
        for text in chain(texts, [""]):
            held += text.removeprefix("\ufeff") if first else text
            first = False
            if text and len(held) < HEAD // 2:
                continue
            # A carriage return at the very end may be the start of a longer line end.
            end = len(held[:-2] + held[-2:].rstrip("\r")) if text else len(held)
            block, held = held[:end], held[end:]
            block = _LINE_END.sub("\n", block) if "\r" in block else block
            if text and (end := block.rfind("\n") + 1):
                block, held = block[:end], block[end:] + held
            if codec.endswith("1252") and (stray := _MOJIBAKE.search(block)):
                line += block.count("\n", 0, stray.start())
                raise InputError(
                    f"{name}, line {line}: this line is UTF-8, but others are not. "
                    "Save the file as UTF-8."
                )
            line += block.count("\n")
            yield block
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        byte = error.object[error.start]
        raise InputError(
            f"{name}, line {line}: byte 0x{byte:02X} is not valid in {codec}. {_FIX}"
        ) from error
    except UnicodeError as error:
        raise InputError(f"{name}: {error}. {_FIX}") from error
