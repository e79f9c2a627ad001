"""Open a file or standard input as text: decompressed, decoded, with "\\n" for every line end."""

import codecs
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO

import chardet
from xopen import xopen

from lexbuild.errors import InputError

MAX_LINE = 20_000_000
"""Characters in a line or record that has to be read whole."""
HEAD = 1 << 16
"""Characters by which a format is told, and bytes in a block."""

_SAMPLE = 1 << 20
_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252".split()
_LINE_END = re.compile(r"\r(?:\r?\n)?")
_MOJIBAKE = re.compile("Ã[\xa0-\xbf]|â€|ï»¿")
_FIX = "Save the file as UTF-8, or name its encoding with --encoding."


def printable(name: str | Path) -> str:
    """A file's name, safe to print and to store, whatever bytes it holds."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(name))


@dataclass(frozen=True)
class Text:
    """An open file. It can be read once, as blocks or as lines."""

    name: str
    extension: str
    """In lower case, and looking past compression: "conllu" for "EWT.CONLLU.gz"."""
    head: str
    """How it begins, even if it is no text."""
    blocks: Iterator[str]
    """Each ends where a line does, unless the line is longer than a block."""

    def lines(self) -> Iterator[str]:
        """Without their ends. Unlike `str.splitlines`, this leaves U+2028 and the like alone."""
        pending, number = "", 1
        for block in self.blocks:
            pending += block
            if len(pending) > MAX_LINE and pending.find("\n", 0, MAX_LINE + 1) < 0:
                raise InputError(
                    f"{self.name}, line {number}: the line is longer than the limit of "
                    f"{MAX_LINE:,} characters. Split it."
                )
            if "\n" in block:
                *lines, pending = pending.split("\n")
                number += len(lines)
                yield from lines
        if pending:
            yield pending


@contextmanager
def open_text(path: Path | None, encoding: str | None = None) -> Iterator[Text]:
    """`path` is None for standard input."""
    name = printable(path or "-")
    if not path and sys.stdin is None:
        raise InputError("Standard input is closed. Name a file, or pipe text in.")
    with ExitStack() as stack:
        with _reading(name):
            file = stack.enter_context(path.open("rb")) if path else sys.stdin.buffer
            stream = xopen(file, "rb", threads=0)
            sample = stream.read(_SAMPLE)
        codec = encoding or _encoding(sample)
        try:
            head = sample[: 4 * HEAD].decode(codec, "replace").removeprefix("\ufeff")[:HEAD]
        except (LookupError, ValueError):
            raise InputError(
                f"Unknown encoding {codec!r}. Give --encoding a name such as utf-8 or latin-1."
            ) from None
        stem = re.sub(r"\.(?:gz|bz2|xz|zst)$", "", name.lower())
        texts = codecs.iterdecode(_bytes(sample, stream, name), codec)
        blocks = _blocks(texts, name, codec, guessed=not encoding)
        yield Text(name, Path(stem).suffix[1:], _LINE_END.sub("\n", head), blocks)


def _encoding(sample: bytes) -> str:
    found = chardet.detect(sample, max_bytes=_SAMPLE, include_encodings=_ENCODINGS)["encoding"]
    return found if found and found != "ascii" else "utf-8"


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Each decompressor has errors of its own.
        damaged = "the archive is cut short or damaged. Download or compress it again"
        raise InputError(f"{name}: {getattr(error, 'strerror', None) or damaged}.") from error


def _bytes(sample: bytes, stream: IO[bytes], name: str) -> Iterator[bytes]:
    yield from (sample[at : at + HEAD] for at in range(0, len(sample), HEAD))
    with _reading(name):
        yield from iter(lambda: stream.read(HEAD), b"")


def _blocks(texts: Iterable[str], name: str, codec: str, *, guessed: bool) -> Iterator[str]:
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
            if guessed and codec.endswith("1252") and (stray := _MOJIBAKE.search(block)):
                line += block.count("\n", 0, stray.start())
                raise InputError(
                    f"{name}, line {line}: this line is UTF-8, but others are not. {_FIX}"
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
