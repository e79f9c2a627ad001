"""Group passages into chunks: the unit of work, and of the cache."""

from collections.abc import Iterable, Iterator
from zlib import crc32

from lexbuild.corpus.passage import Passage

_SMALLEST = 100_000
_USUAL_EXCESS = 100_000
_LARGEST = 500_000


def chunks(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    """Cut where the content says so, so that an edit changes the chunks near it and no others."""
    chunk: list[Passage] = []
    size = 0
    for passage in passages:
        text = passage.raw
        chunk.append(passage)
        size += len(text) + 1
        if size >= _LARGEST or (
            size >= _SMALLEST and crc32(text.encode(errors="replace")) % _USUAL_EXCESS < len(text)
        ):
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
