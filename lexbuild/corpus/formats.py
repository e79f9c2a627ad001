"""Tell what a file holds, from its extension or else from how it begins."""

import codecs
import json
import re
from enum import StrEnum
from pathlib import Path

from lexbuild.corpus.decoding import as_ascii_compatible, guess_encoding
from lexbuild.corpus.delimited import begins_table, has_column
from lexbuild.corpus.options import ReadOptions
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

_TEXT_KEY = re.compile(r'(?i)"text"\s*+:')
_CUT_SHORT = 15_000
"""A head with fewer characters than this is the whole file, in any encoding."""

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


def why_not_text(extension: str, head: bytes, options: ReadOptions | None = None) -> str | None:
    """Why a file that begins with `head` cannot be read, and what to do; None if it can."""
    options = options or ReadOptions()
    head = as_ascii_compatible(head, options.encoding) if options.encoding else head
    head = head.removeprefix(codecs.BOM_UTF8)
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "UTF-32 text; convert it with: iconv -f utf-32 -t utf-8 FILE"
    # A generator's first line may be anything.
    stray_tag = options.lines and head.lstrip().startswith(b"<") and not _all_markup(head)
    for reason, extensions, magic in _NOT_TEXT:
        # WikiExtractor's output is often saved as ".xml".
        named = extension in extensions.split() and not head.startswith(b"<doc ")
        if named or (magic and not stray_tag and re.match(magic, head)):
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


def _all_markup(head: bytes) -> bool:
    closed = head.count(b"</")
    if len(head) < _CUT_SHORT:
        return closed > 0 and head.rstrip().endswith(b">")
    return 10 * closed > head.count(b"\n")


def lacks_text_field(extension: str, head: bytes, options: ReadOptions) -> bool:
    """Whether a file is JSON or a table with no field `text`, and no other field was asked for."""
    if options.field or not (extension in _EXTENSIONS or head.lstrip().startswith((b"{", b"["))):
        return False
    text = as_ascii_compatible(head, options.encoding).decode(errors="replace")
    match choose_format(extension, text, options):
        case Format.JSONL:  # In a very long first record, the field may be yet to come.
            seen = len(text) < _CUT_SHORT or "\n" in text or text.startswith("[")
            return seen and bool(text.strip()) and not _TEXT_KEY.search(text)
        case Format.CSV:
            return bool(text.strip()) and not has_column(text.replace("\r", "\n"), "text")
    return False


def named_format(name: str) -> Format:
    try:
        return Format(_EXTENSIONS.get(name.lower(), name.lower()))
    except ValueError:
        raise InputError(f"Unknown format {name!r}. Choose from: {', '.join(Format)}.") from None


def choose_format(extension: str, head: str, options: ReadOptions) -> Format:
    """The format of a file whose text begins with `head`."""
    if options.format:
        return named_format(options.format)
    head = head.lstrip()
    if extension in _EXTENSIONS and not head.startswith("<doc id="):
        return _EXTENSIONS[extension]
    found = _from_content(head)
    if options.field:
        return Format.CSV if found is Format.TEXT else found
    return Format.TEXT if options.lines and not _wholly(found, head) else found


def _from_content(head: str) -> Format:
    if head.startswith("<doc id="):
        return Format.WIKI
    if _JSON_OBJECT.match(head):
        return Format.JSONL
    if head.startswith(("#", "1")) and _WORD_LINE.search(head):
        return Format.CONLLU
    if begins_table(head.split("\n", 50)[:50], "text"):
        return Format.CSV
    words = head[:4096].split()
    return Format.TAGGED if _tagged(words) > max(1, 0.8 * len(words)) else Format.TEXT


def _tagged(words: list[str]) -> int:
    return sum("//" not in word and bool(_TAGGED_WORD.fullmatch(word)) for word in words)


def _wholly(format: Format, head: str) -> bool:
    """Whether all of the head bears out what its start suggests."""
    lines = [line for line in head.split("\n") if line.strip()]
    if cut := len(head) >= _CUT_SHORT:
        lines.pop()
    match format:
        case Format.JSONL:
            return all(map(_is_json, lines)) or _is_json(head)
        case Format.CONLLU:
            return all("\t" in line or line.lstrip("\ufeff").startswith("#") for line in lines)
        case Format.TAGGED:
            return all(_tagged(line.split()) for line in lines)
        case Format.WIKI:
            return cut or lines[-1].strip() == "</doc>"
    return True


def _is_json(text: str) -> bool:
    try:
        return isinstance(json.loads(text.lstrip("\ufeff"), strict=False), dict | list)
    except (RecursionError, ValueError):
        return False
