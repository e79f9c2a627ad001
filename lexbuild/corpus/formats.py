"""Tell what a file holds, from its extension or else from how it begins."""

import re
from enum import StrEnum
from pathlib import Path

from lexbuild.corpus.decoding import guess_encoding
from lexbuild.errors import InputError


class Format(StrEnum):
    """The formats that can be read, by the names that `--format` takes."""

    TEXT = "text"
    CONLLU = "conllu"
    TAGGED = "tagged"
    WIKI = "wiki"
    JSONL = "jsonl"
    CSV = "csv"
    MARKDOWN = "markdown"


# ".txt" is absent: treebanks and tagged text are saved under it too.
_EXTENSIONS = {
    **dict.fromkeys(["conllu", "conll"], Format.CONLLU),
    **dict.fromkeys(["pos", "tagged"], Format.TAGGED),
    **dict.fromkeys(["jsonl", "ndjson", "json"], Format.JSONL),
    **dict.fromkeys(["csv", "tsv"], Format.CSV),
    **dict.fromkeys(["md", "markdown"], Format.MARKDOWN),
}
_WORD_LINE = re.compile(r"^1(?:-\d+)?(?:\t[^\t\n]*+){9}", re.MULTILINE)
_JSON_OBJECT = re.compile(r'(?:\[\s*+)?\{\s*+"[^"\n]*+"\s*+:')
_TAGGED_WORD = re.compile(r".+/(?:[A-Za-z$|+*-]{2,9}|[^\w\s/]{1,2})")

_PANDOC = "convert it with: pandoc -t plain FILE -o FILE.txt"
# What a file is and what to do about it, its extensions, and how it begins.
_NOT_TEXT = [
    ("a PDF file; convert it with: pdftotext FILE", "pdf", rb"%PDF-"),
    (f"a Word or e-book file; {_PANDOC}", "docx odt rtf epub", rb"\{\\rtf"),
    ("an old Word file; save it as plain text", "doc", None),
    (f"an HTML page; {_PANDOC}", "html htm xhtml", rb"(?i)\s*+<(?:!doctype html|html[ >])"),
    ("an XML file; extract its text first", "xml", rb"<\?xml |<mediawiki "),
    ("a spreadsheet; save it as CSV", "xls xlsx ods", None),
    ("an SQLite database", "", rb"SQLite format 3\0"),
    ("an archive; unpack it first", "zip tar tgz 7z rar zst", rb"(?s)PK\x03\x04|.{257}ustar[\0 ]"),
    ("code or settings; rename it to .txt to read it", "py sh js css ipynb toml yaml yml", None),
]
_CONTROL = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f]")


def extension(path: Path | None) -> str:
    """In lower case, and looking past compression: "conllu" for "EWT.CONLLU.gz"."""
    name = re.sub(r"\.(?:gz|bz2|xz)$", "", path.name.lower()) if path else ""
    return Path(name).suffix[1:]


def why_not_text(extension: str, head: bytes) -> str | None:
    """Why a file that begins with `head` cannot be read, and what to do; None if it can."""
    head = head.removeprefix(b"\xef\xbb\xbf")
    for reason, extensions, magic in _NOT_TEXT:
        # WikiExtractor's output is often saved as ".xml".
        named = extension in extensions.split() and not head.startswith(b"<doc ")
        if named or (magic and re.match(magic, head)):
            return reason
    sample = head[:4096].decode("latin-1")
    if len(_CONTROL.findall(sample)) > 1 + len(sample) // 100:
        # UTF-16 is full of zero bytes too. But any bytes can be read as UTF-16, seldom with spaces.
        text = head.decode(guess_encoding(head) or "latin-1", errors="replace")
        if len(_CONTROL.findall(text)) > len(text) // 100 or (
            len(re.findall(r"\s", text)) < len(text) // 100
        ):
            return "not a text file"
    return None


def named_format(name: str) -> Format:
    try:
        return Format(_EXTENSIONS.get(name.lower(), name.lower()))
    except ValueError:
        raise InputError(f"Unknown format {name!r}. Choose from: {', '.join(Format)}.") from None


def detect_format(extension: str, head: str) -> Format:
    """The format of a file whose text begins with `head`."""
    head = head.lstrip()
    if head.startswith("<doc id="):
        return Format.WIKI
    if extension in _EXTENSIONS:
        return _EXTENSIONS[extension]
    if _JSON_OBJECT.match(head):
        return Format.JSONL
    if head.startswith(("#", "1")) and _WORD_LINE.search(head):
        return Format.CONLLU
    words = head[:4096].split()
    tagged = sum("//" not in word and bool(_TAGGED_WORD.fullmatch(word)) for word in words)
    return Format.TAGGED if tagged > max(1, 0.8 * len(words)) else Format.TEXT
