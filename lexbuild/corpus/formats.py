"""Tell what a file holds, from its extension or else from how it begins.

With --lines and no --field, a first line of JSON or markup decides only if the rest fits.
"""

import re
from collections.abc import Callable
from enum import StrEnum
from zipfile import ZipFile

from lexbuild.corpus.annotation import known_tag
from lexbuild.corpus.conllu import declared_columns
from lexbuild.corpus.decoding import BINARY, HEAD, Text, reading
from lexbuild.corpus.delimited import begins_table, has_column
from lexbuild.corpus.numbered import is_headless, is_numbered
from lexbuild.corpus.options import ReadOptions
from lexbuild.corpus.parquet import parquet_columns
from lexbuild.corpus.subtitles import TIMING
from lexbuild.corpus.tei import TEI, TOKEN
from lexbuild.corpus.vertical import STRUCTURE, token_rows, usual_width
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
    NUMBERED = "numbered"
    VERTICAL = "vertical"
    XML = "xml"
    CHAT = "chat"
    TREES = "trees"
    HTML = "html"
    SUBTITLES = "subtitles"
    DOCX = "docx"
    EPUB = "epub"
    PARQUET = "parquet"


# ".txt" and ".pos" are absent: either may hold plain text or tagged text.
_EXTENSIONS = {
    **dict.fromkeys(["conllu", "conllup", "conll"], Format.CONLLU),
    **dict.fromkeys(["jsonl", "ndjson", "json"], Format.JSONL),
    **dict.fromkeys(["csv", "tsv"], Format.CSV),
    **dict.fromkeys(["md", "markdown"], Format.MARKDOWN),
    **dict.fromkeys(["vrt", "vert"], Format.VERTICAL),
    **dict.fromkeys(["html", "htm", "xhtml"], Format.HTML),
    **dict.fromkeys(["srt", "vtt"], Format.SUBTITLES),
    **dict.fromkeys(["mrg", "prd"], Format.TREES),
    "tagged": Format.TAGGED,
    "tei": Format.XML,
    "cha": Format.CHAT,
}

_PANDOC = "convert it with: pandoc -t plain FILE -o FILE.txt"
_XML = "XML that is neither TEI nor the BNC's; --format xml reads all its text"
_OFFICE = "an office file that is not DOCX; save it as DOCX, CSV or plain text"
_ARCHIVE = "an archive; unpack it first"
# A zip file is told by a member that it must have.
_PACKAGES: dict[str, str] = {
    r"word/document\d*\.xml": Format.DOCX,
    r"meta-inf/container\.xml": Format.EPUB,
    r"\[content_types\]\.xml|meta-inf/manifest\.xml": _OFFICE,
}
# What a file is and what to do about it, its extensions, and how it begins.
_NOT_TEXT = [
    ("a PDF file; convert it with: pdftotext FILE", "pdf", r"%PDF-"),
    (f"an OpenDocument or RTF file; {_PANDOC}", "odt rtf", r"\{\\rtf"),
    ("an old Word file; save it as DOCX", "doc", None),
    ("a spreadsheet; save it as CSV", "xls xlsx ods", None),
    ("an SQLite database", "", r"SQLite format 3\0"),
    ("an archive that is neither zip nor tar; unpack it first", "7z rar", None),
    ("code or settings; rename it to .txt to read it", "py sh js css ipynb toml yaml yml", None),
]
_CONTROL = re.compile("[\0-\x08\x0e-\x14\x16-\x19\x1c-\x1f]")  # CHAT marks times with \x15.

_WORD_LINE = re.compile(r"^1(?:-\d+)?(?:\t[^\t\n]*+){9}", re.MULTILINE)
_JSON_OBJECT = re.compile(r'(?:\[\s*+)?\{\s*+"[^"\n]*+"\s*+:')
_TAGGED_WORD = re.compile(
    r"(?!.*//).+[/_|](?:[A-Za-z$*-][\w$|+*:-]{0,19}+|[^\w\s/]{1,2}[\w-]{0,6})"
)
_PROLOG = r"(?:(?>\s*+<\?.*?\?>|\s*+<!--.*?-->))*+\s*+"
_HTML = re.compile(rf"(?is){_PROLOG}<(?:!doctype\s++html|html[\s>])")
_HTML_PART = re.compile(r"(?i)<(?:head|meta|body|main|article|section|div|p|h\d)[\s>]")
_CHAT = re.compile(r"^\*\w++:\s", re.MULTILINE)
_TREE = re.compile(r"^(?:\(\s*+(?:[A-Z][\w$=-]*+\s*+)?){2,}+[^()\n]++\)", re.MULTILINE)


def why_not_text(text: Text, options: ReadOptions) -> str | None:
    """Why a file cannot be read, and what to do; None if it can."""
    head = text.head
    marked = head.lstrip().startswith("<") and (not options.lines or _is_borne_out(head.lstrip()))
    if marked and _from_content(head) in (Format.WIKI, Format.VERTICAL, Format.XML, Format.HTML):
        return None
    for reason, extensions, magic in _NOT_TEXT:
        if text.extension in extensions.split() or (magic and re.match(magic, head)):
            return reason
    if packing := _packing(text):
        return _OFFICE if packing == _OFFICE else None
    if text.extension in ("docx", "epub", "parquet", "zip", "tar", "tgz"):
        return f"not a {text.extension} file, despite its name; it may be damaged or encrypted"
    if len(_CONTROL.findall(head)) > 1 + len(head) // 100:
        return "not a text file"
    if options.format or text.extension in _EXTENSIONS:
        return None
    declared = text.extension == "xml" or head.startswith(("<?xml ", "<mediawiki "))
    return _XML if marked and declared else None


def why_not_table(text: Text) -> str | None:
    """The same for a table or a list, which must be plain."""
    if BINARY.match(text.start) and text.extension not in ("xlsx", "ods"):
        return "an archive or another binary file; save the table as CSV"
    if _HTML.match(text.head):
        return "an HTML page; save the table as CSV"
    return why_not_text(text, ReadOptions())


def is_archive(text: Text) -> bool:
    return _packing(text) == _ARCHIVE


def _packing(text: Text) -> str | None:
    """The format of a binary file, whatever its name or `--format` say."""
    if not BINARY.match(text.start):
        return None
    if text.start[257:262] == b"ustar":
        return _ARCHIVE
    if text.start.startswith(b"PAR1"):
        return Format.PARQUET
    with reading(text.name), ZipFile(text.whole) as package:
        names = "\n".join(package.namelist())
    kinds = (kind for sign, kind in _PACKAGES.items() if re.search(f"(?im)^(?:{sign})$", names))
    return next(kinds, _ARCHIVE)


def _is_whole(head: str) -> bool:
    """Whether the head is the whole file, however its lines end."""
    return len(head) < HEAD // 2


def lacks_text_field(text: Text, options: ReadOptions) -> bool:
    """Whether a file is JSON or a table with no field `text`, and no other field was asked for."""
    if _packing(text) == Format.PARQUET:
        return "text" not in map(str.casefold, parquet_columns(text)) and not options.field
    head = text.head.strip()
    if options.field or not head or not (text.extension in _EXTENSIONS or head[0] in "{["):
        return False
    match choose_format(text, options):
        case Format.JSONL:  # In a very long first record, the field may be yet to come.
            seen = _is_whole(head) or "\n" in head or head[0] == "["
            return seen and not re.search(r'(?i)"text"\s*+:', head)
        case Format.CSV:
            return not has_column(head, "text")
    return False


def choose_format(text: Text, options: ReadOptions) -> Format:
    """For a file that is no archive, and that `why_not_text` has passed."""
    if packing := _packing(text):
        return Format(packing)
    if name := options.format:
        try:
            return Format(_EXTENSIONS.get(name.lower(), name.lower()))
        except ValueError:
            known = ", ".join(Format)
            raise InputError(f"Unknown format {name!r}. Choose from: {known}.") from None
    head = text.head.lstrip()
    if text.extension in _EXTENSIONS and not head.startswith("<doc id="):
        format = _EXTENSIONS[text.extension]
        headless = format is Format.CSV and not options.field and is_headless(_lines(head))
        return Format.NUMBERED if headless else format
    found = _from_content(head)
    if options.field:
        return Format.CSV if found in (Format.TEXT, Format.NUMBERED, Format.VERTICAL) else found
    return Format.TEXT if options.lines and not _is_borne_out(head) else found


def _from_content(head: str) -> Format:
    head = head.lstrip()
    return next((format for format, test in _SIGNS if test(head)), Format.TEXT)


def _share(test: Callable[[str], object], items: list[str]) -> float:
    return sum(map(bool, map(test, items))) / len(items) if len(items) > 1 else 0


def _lines(head: str) -> list[str]:
    """Those that are not blank, and not cut short."""
    lines = [line for line in head.split("\n") if line.strip()]
    return lines if _is_whole(head) else lines[:-1]


def _is_vertical(head: str) -> bool:
    """A token on each line, as tabs, a column of tags or the tags of sentences show."""
    rows = token_rows(head)
    if len(rows) < 2 or not (width := usual_width(rows)):
        return False
    if width == 1:
        return any(map(STRUCTURE.fullmatch, _lines(head)[:50])) and "<" not in rows[0][0]
    columns = zip(*(row[1:] for row in rows if len(row) == width), strict=True)
    tagged = any(_share(known_tag, list(column)) > 0.8 for column in columns)
    return head.count("\t") > 0.8 * len(rows) or (tagged and len(rows) > 2)


def _is_tagged(head: str) -> bool:
    return _share(_TAGGED_WORD.fullmatch, re.findall(r"[^\s\[\]=]{2,200}", head[:4096])) > 0.8


def _is_conllu(head: str) -> bool:
    return head.startswith(("#", "1")) and bool(_WORD_LINE.search(head) or declared_columns(head))


def _is_subtitles(head: str) -> bool:
    return head.startswith("WEBVTT") or bool(TIMING.match(re.sub(r"^\d++\s*\n", "", head[:200])))


_SIGNS: list[tuple[Format, Callable[[str], object]]] = [
    (Format.JSONL, _JSON_OBJECT.match),
    (Format.CONLLU, _is_conllu),
    (Format.SUBTITLES, _is_subtitles),
    (Format.CHAT, lambda head: head.startswith(("@", "*")) and _CHAT.search(head)),
    (Format.HTML, _HTML.match),
    (Format.XML, lambda head: head.startswith("<") and TOKEN.search(head)),
    (Format.TREES, lambda head: head.startswith(("(", "*x*")) and _TREE.search(head)),
    (Format.CSV, lambda head: begins_table(head, "text")),
    (Format.NUMBERED, lambda head: "\t" in head and _share(is_numbered, _lines(head)) > 0.6),
    (Format.NUMBERED, lambda head: re.match(r'"?\d', head) and is_headless(_lines(head))),
    (Format.VERTICAL, _is_vertical),  # TreeTagger's output may have TEI's tags.
    (Format.XML, lambda head: head.startswith("<") and TEI.search(head)),
    (Format.WIKI, lambda head: head.startswith("<doc id=")),
    (Format.HTML, lambda head: _HTML_PART.match(head) and "</" in head),
    (Format.TAGGED, _is_tagged),
]


def _is_borne_out(head: str) -> bool:
    """A generator's first line may be anything, so it alone does not make JSON or markup."""
    if head.startswith("<"):
        return "</" in head
    return not head.startswith("{") or all(line.strip()[0] in '{}[]"' for line in _lines(head))
