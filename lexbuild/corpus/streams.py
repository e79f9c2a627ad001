"""Streams of bytes, and the limits on what a small file may unpack to."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO

from lexbuild.errors import InputError

BLOCK = 1 << 16
MAX_WHOLE = 500_000_000
"""Bytes of a file that has to be held in memory, because it cannot be read from start to end."""

_ALWAYS_ALLOWED = 50_000_000
_MOST_GROWTH = 200  # Prose packs to a quarter, and XML to a fortieth at best.


def allowance_for(size: int) -> int:
    """The bytes that an archive of this size may unpack to, with all archives inside it."""
    return _ALWAYS_ALLOWED + _MOST_GROWTH * size


def too_much(name: str) -> InputError:
    return InputError(
        f"{name}: the archive unpacks to more than the limit of {_ALWAYS_ALLOWED // 10**6} MB plus "
        f"{_MOST_GROWTH} times its size. If you trust it, unpack it first."
    )


def too_large(name: str) -> InputError:
    return InputError(
        f"{name}: it would have to be held in memory, past the limit of {MAX_WHOLE // 10**6} MB. "
        "Save it as a file of its own, uncompressed."
    )


def within(data: Iterable[bytes], limit: int, excess: InputError) -> Iterator[bytes]:
    for block in data:
        if (limit := limit - len(block)) < 0:
            raise excess
        yield block


@contextmanager
def reading(name: str, what: str = "archive") -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # Each decompressor and library has errors of its own.
        damaged = f"the {what} is cut short or damaged. Download or save it again"
        raise InputError(f"{name}: {getattr(error, 'strerror', None) or damaged}.") from error


def blocks_of(file: IO[bytes]) -> Iterator[bytes]:
    return iter(lambda: file.read(BLOCK), b"")
