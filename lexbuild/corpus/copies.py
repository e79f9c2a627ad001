"""Recognise the same text, however it was saved."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from lexbuild.corpus.decoding import as_ascii_compatible, decode, read_bytes, read_head
from lexbuild.errors import InputError

_OPENING = 500
_NOT_COMPARED = bytes([*b"\r\n", *range(128, 256)])


class Originals:
    """The texts met so far. Only files that begin alike are read to the end."""

    def __init__(self, encoding: str | None) -> None:
        self._encoding = encoding
        self._unread: dict[bytes, tuple[Path, str] | None] = {}
        self._names: dict[bytes, str] = {}

    def earlier(self, path: Path, name: str) -> str | None:
        """The name of an earlier file with this one's text, if there is one."""
        # UTF-8 and Windows-1252 agree on ASCII, which spares most files being decoded twice.
        head = as_ascii_compatible(read_head(path), self._encoding)
        opening = head.translate(None, _NOT_COMPARED).strip()[:_OPENING]
        if opening not in self._unread:
            self._unread[opening] = path, name
            return None
        if first := self._unread[opening]:
            self._names[self._digest(*first)], self._unread[opening] = first[1], None
        original = self._names.setdefault(self._digest(path, name), name)
        return None if original == name else original

    def _digest(self, path: Path, name: str) -> bytes:
        try:
            return _stripped_digest(decode(read_bytes(path, name), name, self._encoding))
        except InputError:  # Reading the file will report it.
            return name.encode()


def _stripped_digest(texts: Iterable[str]) -> bytes:
    digest = hashlib.sha256()
    stripped, begun = digest.digest(), False
    for text in texts:
        text = text if begun else text.lstrip()
        if body := text.rstrip():
            digest.update(body.encode(errors="replace"))
            stripped, begun = digest.digest(), True
        digest.update(text[len(body) :].encode())
    return stripped
