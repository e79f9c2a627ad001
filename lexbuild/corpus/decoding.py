"""Bytes to text, a block at a time: decompressed, decoded, and with "\\n" for every line end."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import sys
import zlib
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from math import inf
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from lexbuild.errors import InputError

MAX_LINE = 20_000_000
"""Characters in a line or record that has to be read whole."""

_BLOCK = 1 << 16
_COMPRESSED = re.compile(rb"(?P<gz>\x1f\x8b)|(?P<bz2>BZh\d(?:1AY|\x17rE))|(?P<xz>\xfd7zXZ)")
_OPENERS: dict[str | None, Any] = {"gz": gzip.open, "bz2": bz2.open, "xz": lzma.open}
# Accented letters, curly quotes and the BOM in UTF-8, which Windows-1252 would show as "Ã©", "â€™".
_UTF8 = re.compile(rb"\xc3[\x80-\xbf]|\xc2[\xa0-\xbf]|\xe2\x80[\x80-\xbf]|\xef\xbb\xbf")
_FIX = "Save the file as UTF-8, or name its encoding with --encoding."


def printable(name: str | Path) -> str:
    """A file's name, safe to print and to store, whatever bytes it holds."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(name))


def read_bytes(path: Path | None, name: str) -> Generator[bytes, None, None]:
    """The content of a file, or of standard input, decompressed if need be."""
    if not path and sys.stdin is None:
        raise InputError("Standard input is closed. Name a file, or pipe text in.")
    try:
        with ExitStack() as stack:
            stream: Any = stack.enter_context(path.open("rb")) if path else sys.stdin.buffer
            if not hasattr(stream, "peek"):
                stream = io.BufferedReader(stream)
                stack.callback(stream.detach)
            if compressed := _COMPRESSED.match(stream.peek(10)):
                stream = stack.enter_context(_OPENERS[compressed.lastgroup](stream))
            while block := stream.read(_BLOCK):
                # End between characters, in any of the encodings, so that a block can be judged.
                while not block[-2:].isascii() and len(block) < 2 * _BLOCK:
                    if not (more := stream.read(2)):
                        break
                    block += more
                yield block
    except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None)
        damaged = "the archive is cut short or damaged. Download or compress it again"
        raise InputError(f"{name}: {cause or damaged}.") from error


def read_head(path: Path) -> bytes:
    """A file's first block."""
    with closing(read_bytes(path, printable(path))) as blocks:
        return next(blocks, b"")


def as_ascii_compatible(head: bytes, encoding: str | None) -> bytes:
    """A first block in which ASCII is spelt as ASCII, even if the file is UTF-16 or UTF-32."""
    if b"\0" not in head or not (encoding := encoding or guess_encoding(head)):
        return head.removeprefix(codecs.BOM_UTF8)
    decoder = _decoder(encoding)
    try:
        return decoder.decode(head).removeprefix("\ufeff").encode()
    except UnicodeError:
        return head


def guess_encoding(block: bytes) -> str | None:
    """Which of UTF-8, UTF-16 and Windows-1252 the bytes are in, if any.

    Of the valid readings, take the one that looks most like ASCII. The library's own ranking
    goes by how odd the letters look, and so reads the UTF-8 of "NFκB" as Windows-1252.
    """
    wide = b"\0" in block or block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    candidates = ["utf_8", "cp1252", *(["utf_16", "utf_16_le", "utf_16_be"] if wide else [])]
    readings = from_bytes(block, cp_isolation=candidates, threshold=inf, preemptive_behaviour=False)
    best = max(readings, key=lambda found: (found.bom, _ascii_share(str(found))), default=None)
    return best.encoding if best else None


def _ascii_share(text: str) -> float:
    """A zero counts heavily against: it is the mark of UTF-16 read a byte at a time."""
    return (len(text.encode("ascii", "ignore")) - 10 * text.count("\0")) / (len(text) or 1)


def decode(blocks: Iterable[bytes], name: str, encoding: str | None = None) -> Iterator[str]:
    """Decode strictly. ASCII tells nothing, so the first block that has more decides."""
    decoder = _decoder(encoding) if encoding else None
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    line, guess, first = 1, None, True
    try:
        for block in blocks:
            if not decoder and (not block.isascii() or b"\0" in block):
                guess = guess_encoding(block)
                decoder = _decoder(guess or "utf_8")
            if guess == "cp1252" and (stray := _UTF8.search(block)):
                line += block.count(b"\n", 0, stray.start())
                raise InputError(
                    f"{name}, line {line}: this line is UTF-8, but other bytes of the file are "
                    f"not. {_FIX}"
                )
            text = newlines.decode(decoder.decode(block) if decoder else block.decode())
            yield text.removeprefix("\ufeff") if first else text
            line += text.count("\n")
            first = False
        yield newlines.decode(decoder.decode(b"", final=True) if decoder else "", final=True)
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        byte = error.object[error.start]
        raise InputError(
            f"{name}, line {line}: byte 0x{byte:02X} is not valid in "
            f"{encoding or guess or 'UTF-8'}. {_FIX}"
        ) from error
    except UnicodeError as error:
        raise InputError(f"{name}: {error}. {_FIX}") from error


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "".encode(encoding)  # Refuses codecs that are not for text, such as "zip".
        return codecs.getincrementaldecoder(encoding)()
    except (LookupError, ValueError) as error:
        raise InputError(
            f"Unknown encoding {encoding!r}. Give --encoding a name such as utf-8 or latin-1."
        ) from error


def split_lines(texts: Iterable[str], name: str) -> Iterator[str]:
    """Lines without their ends. Unlike `str.splitlines`, this leaves U+2028 and the like alone."""
    pending: list[str] = []
    number, size = 1, 0
    for text in texts:
        first, *others = text.split("\n")
        pending.append(first)
        size += len(first)
        if size > MAX_LINE:
            raise InputError(
                f"{name}, line {number}: the line is longer than the limit of {MAX_LINE:,} "
                "characters. Split it."
            )
        if others:
            yield "".join(pending)
            yield from others[:-1]
            number += len(others)
            pending, size = [others[-1]], len(others[-1])
    if size:
        yield "".join(pending)
