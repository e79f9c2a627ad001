"""Read a folder of corrections, and write to one of its files without losing anything."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

import msgspec

from lexbuild.atomic import replacing
from lexbuild.corpus.decoding import open_text, printable
from lexbuild.corrections.contents import Contents, Place, folded, mistakes
from lexbuild.errors import InputError

# Notepad adds ".txt" unless it is told not to.
_NAME = re.compile(r"([^.].*)\.toml(\.txt)?", re.IGNORECASE)
_UNSAFE = re.compile(r"""^\.|^(?=(con|prn|aux|nul)$).|[\x00-\x1f%/\\:*?"<>|]""")
"""What a file's name cannot have on some system."""
_MOST_BYTES = 1_000_000


@dataclass(frozen=True)
class File:
    path: Path
    text: str
    contents: Contents

    @property
    def verb(self) -> str:
        return folded(self.contents.verb) or verb_named_by(self.path)

    def line(self, place: Place) -> int:
        return _line(self.text, place)


def verb_named_by(path: Path) -> str:
    match = _NAME.fullmatch(path.name)
    return folded(unquote(match[1]).replace("_", " ")) if match else ""


def name_for(verb: str) -> str:
    safe = _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", verb)
    return f"{safe.replace(' ', '_')}.toml"


def paths_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise InputError(f"There is no folder of corrections at {printable(folder)}.")
    return sorted(path for path in folder.iterdir() if _NAME.fullmatch(path.name))


def read_folder(folder: Path) -> list[File]:
    return list(map(read, paths_in(folder)))


def read(path: Path) -> File:
    """A mistake is an error that names its line."""
    name = printable(path)
    if path.stat().st_size > _MOST_BYTES:
        raise InputError(f"{name} is larger than the limit of {_MOST_BYTES:,} bytes.")
    with open_text(path) as opened:
        return parse(path, "".join(opened.blocks))


def parse(path: Path, text: str) -> File:
    name = printable(path)
    try:
        contents = msgspec.convert(tomllib.loads(text), Contents)
    except tomllib.TOMLDecodeError as error:
        what, _, where = str(error).rpartition(" (at ")
        line = found[1] if (found := re.match(r"line (\d+)", where)) else text.count("\n") + 1
        advice = ' Text goes between straight quotes: "..."' * bool(re.search("= *\\[?[“‘]", text))
        raise InputError(f"{name}, line {line}: {what}.{advice}") from None
    except msgspec.ValidationError as error:
        place, what = _explained(str(error))
        raise InputError(f"{name}, line {_line(text, place)}: {what}") from None
    for place, what in mistakes(contents):
        raise InputError(f"{name}, line {_line(text, place)}: {what}")
    return File(path, text, contents)


def _explained(error: str) -> tuple[Place, str]:
    """From msgspec's "Expected `array`, got `str` - at `$.sense[0].words`"."""
    what, _, path = error.partition(" - at ")
    place: Place = tuple(int(x) if x.isdigit() else x for x in re.findall(r"\w+", path))
    if found := re.fullmatch("Object contains unknown field `(.*)`", what, re.DOTALL):
        return (*place, found[1]), f"there is no key {found[1]!r} here."
    if found := re.fullmatch("Object missing required field `(.*)`", what):
        return place, f"this needs the key {found[1]!r}."
    key = next((part for part in reversed(place) if isinstance(part, str)), "")
    wanted = {
        "str": "text in quotes",
        "bool": "true or false",
        "array": f"written [[{key}]]" if key in _TABLES else 'a list, such as ["one", "two"]',
    }
    return place, f"{key} must be {wanted.get(what.split('`')[1], f'written [[{key}]]')}."


_TABLES = ("sense", "structure", "expression")


def _line(text: str, place: Place) -> int:
    """TOML's readers keep no positions, so the table and then the key are looked for."""
    lines, at = text.split("\n"), 0
    if place and place[0] in _TABLES:
        header = re.compile(rf"\s*\[\[?\s*{place[0]}\s*\]")
        starts = [number for number, line in enumerate(lines) if header.match(line)]
        index = int(place[1]) if place[1:] else 0
        if index < len(starts):
            at, place = starts[index], place[2:]
    if place:
        key = re.compile(rf"""\s*\[*\s*["']?{re.escape(str(place[0]))}\b""")
        at = next((n for n in range(at, len(lines)) if key.match(lines[n])), at)
    return at + 1


def held(path: Path) -> bytes | None:
    """None if there is no such file."""
    return path.read_bytes() if path.exists() else None


def write(path: Path, text: str, before: bytes | None) -> None:
    """`before` is what the file `held` when `text` was made from it."""
    with replacing(path) as new:
        new.write_text(text, "utf-8", newline="\r\n" if b"\r" in (before or b"") else "\n")
        if held(path) != before:
            raise InputError(f"{printable(path)} has just changed, so it is left alone. Try again.")
