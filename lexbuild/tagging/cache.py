"""The cache of tagged chunks. It holds corpus text, so only its owner may read it."""

import hashlib
import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import platformdirs

_CODEC_VERSION = "1"


def cache_home() -> Path:
    return Path(os.environ.get("LEXBUILD_CACHE") or platformdirs.user_cache_dir("lexbuild"))


@dataclass(frozen=True)
class Cache:
    """Files named by the hash of what was tagged, and by what."""

    folder: Path

    @classmethod
    def default(cls) -> "Cache":
        return cls(cache_home() / "tagged")

    @staticmethod
    def key(tagger: str, texts: Sequence[str]) -> str:
        content = "\n".join([_CODEC_VERSION, tagger, *texts])
        return hashlib.sha256(content.encode(errors="surrogatepass")).hexdigest()

    def get(self, key: str) -> bytes | None:
        try:
            return (self.folder / key).read_bytes()
        except FileNotFoundError:
            return None

    def put(self, key: str, data: bytes) -> None:
        """An entry cut short by a crash fails its checksum when read, and is computed again."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)
        with os.fdopen(os.open(self.folder / key, flags, 0o600), "wb") as file:
            file.write(data)

    def size(self) -> int:
        return sum(entry.stat().st_size for entry in self.folder.glob("*"))

    def clear(self) -> None:
        if self.folder.exists():
            shutil.rmtree(self.folder)
