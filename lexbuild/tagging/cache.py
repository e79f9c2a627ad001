"""The cache of tagged chunks. It holds corpus text, so only its owner may read it."""

import hashlib
import os
import re
import stat
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import platformdirs

from lexbuild.errors import InputError, LexbuildError

GIGABYTES = 10
"""The usual bound, which holds a billion tagged words."""

_CODEC_VERSION = "2"
_KEY = re.compile("[0-9a-f]{64}")
_SIGNATURE = b"lexbuild"


def cache_home() -> Path:
    return Path(os.environ.get("LEXBUILD_CACHE") or platformdirs.user_cache_dir("lexbuild"))


def unwritable(error: OSError) -> LexbuildError:
    return LexbuildError(
        f"Cannot write in the cache folder {cache_home()}: {error.strerror}. "
        "Make room there, or set LEXBUILD_CACHE to another folder."
    )


class Cache:
    """Files named by the hash of what was tagged, and by what. Make one for each build.

    To stay within `limit` bytes it drops the entries of the least recent build, from that build's
    end backwards, and never one that this build has used. So a corpus too large for the cache
    keeps its beginning there. By plain recency, each chunk would go just before it was needed.
    """

    def __init__(self, folder: Path, limit: int) -> None:
        self.folder = folder
        self.limit = limit
        self._started = time.time_ns()
        self._used: dict[str, int] = {}
        self._used_bytes = 0

    @classmethod
    def default(cls) -> "Cache":
        bound = os.environ.get("LEXBUILD_CACHE_GB") or str(GIGABYTES)
        if not re.fullmatch(r"\d*\.?\d+", bound):
            raise InputError(f"LEXBUILD_CACHE_GB is a number of gigabytes, not {bound!r}.")
        return cls(cache_home() / "tagged", round(float(bound) * 1e9))

    @staticmethod
    def key(tagger: str, texts: Sequence[str]) -> str:
        content = "\n".join([_CODEC_VERSION, tagger, *texts])
        return hashlib.sha256(content.encode(errors="surrogatepass")).hexdigest()

    def get(self, key: str) -> bytes | None:
        try:
            entry = (self.folder / key).read_bytes()
        except FileNotFoundError:
            return None
        self._use(key, len(entry))
        return entry.removeprefix(_SIGNATURE)

    def put(self, key: str, data: bytes) -> None:
        """An entry cut short by a crash fails its checksum when read, and is computed again."""
        path, entry = self.folder / key, _SIGNATURE + data
        try:
            if self._used_bytes + len(entry) > self.limit:
                self._make_room(0)
                return
            self._make_room(len(entry))
            for folder in (self.folder.parent, self.folder):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(entry)
        except OSError as error:
            with suppress(OSError):
                path.unlink()
            raise unwritable(error) from error
        self._use(key, len(entry))

    def size(self) -> int:
        return sum(status.st_size for _, status in self._entries())

    def clear(self) -> int:
        """Delete the entries and nothing else. Returns their size."""
        return sum(status.st_size for key, status in self._entries() if self._delete(key))

    def _use(self, key: str, size: int) -> None:
        self._others.discard(key)
        self._used_bytes += size - self._used.get(key, 0)
        self._used[key] = size
        stamp = self._started - 1000 * len(self._used)
        with suppress(OSError):  # Another build may have dropped it since.
            os.utime(self.folder / key, ns=(stamp, stamp))

    def _make_room(self, size: int) -> None:
        others = self._others
        while others.sizes and others.total + self._used_bytes + size > self.limit:
            self._delete(others.pop())

    @cached_property
    def _others(self) -> "_Queue":
        newest_first = sorted(self._entries(), key=lambda entry: -entry[1].st_mtime_ns)
        return _Queue({key: status.st_size for key, status in newest_first})

    def _entries(self) -> Iterator[tuple[str, os.stat_result]]:
        for path in self.folder.glob("*"):
            with suppress(FileNotFoundError):
                if _KEY.fullmatch(path.name) and stat.S_ISREG((status := path.lstat()).st_mode):
                    yield path.name, status

    def _delete(self, key: str) -> bool:
        """The folder is the user's choice, and other programs name files by their hashes too."""
        with suppress(FileNotFoundError):
            with (self.folder / key).open("rb") as file:
                ours = file.read(len(_SIGNATURE)) == _SIGNATURE
            if ours:
                (self.folder / key).unlink()
                return True
        return False


class _Queue:
    """The entries that may be dropped, the next one last."""

    def __init__(self, sizes: dict[str, int]) -> None:
        self.sizes = sizes
        self.total = sum(sizes.values())

    def discard(self, key: str) -> None:
        self.total -= self.sizes.pop(key, 0)

    def pop(self) -> str:
        key, size = self.sizes.popitem()
        self.total -= size
        return key
