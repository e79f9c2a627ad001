"""Tell what a file holds, from its extension or else from how it begins."""

import json
import re
from collections.abc import Callable
from enum import StrEnum

from lexbuild.corpus.conllu import declared_columns
from lexbuild.corpus.decoding import HEAD, Text
from lexbuild.corpus.delimited import begins_table, has_column
from lexbuild.corpus.options import ReadOptions
from lexbuild.corpus.words import STRUCTURE, token_rows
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


# ".txt" is absent: treebanks and tagged text are saved under it too.
_EXTENSIONS = {
    **dict.fromkeys(["conllu", "conllup", "conll"], Format.CONLLU),
    **dict.fromkeys(["pos", "tagged"], Format.TAGGED),
    **dict.fromkeys(["jsonl", "ndjson", "json"], Format.JSONL),
    **dict.fromkeys(["csv", "tsv"], Format.CSV),
    **dict.fromkeys(["md", "markdown"], Format.MARKDOWN),
    **dict.fromkeys(["vrt", "vert"], Format.VERTICAL),
    "cha": Format.CHAT,
    "mrg": Format.TREES,
}

_PANDOC = "convert it with: pandoc -t plain FILE -o FILE.txt"
_XML = "an XML file with no <w> elements; extract its text first"
# What a file is and what to do about it, its extensions, and how it begins.
_NOT_TEXT = [
    ("a PDF file; convert it with: pdftotext FILE", "pdf", r"%PDF-"),
    (f"a Word or e-book file; {_PANDOC}", "docx odt rtf epub", r"\{\\rtf"),
    ("an old Word file; save it as plain text", "doc", None),
    (f"an HTML page; {_PANDOC}", "html htm xhtml", r"(?i)\s*+<(?:!doctype html|html[ >])"),
    (_XML, "xml", r"<\?xml |<mediawiki "),
    ("a spreadsheet; save it as CSV", "xls xlsx ods", None),
    ("an SQLite database", "", r"SQLite format 3\0"),
    ("an archive; unpack it first", "zip tar tgz 7z rar", r"(?s)PK\x03\x04|.{257}ustar[\0 ]"),
    ("code or settings; rename it to .txt to read it", "py sh js css ipynb toml yaml yml", None),
]
_CONTROL = re.compile("[\0-\x08\x0e-\x14\x16-\x19\x1c-\x1f]")  # CHAT marks times with \x15.

NUMBER = re.compile(r"\ufeff?[^\s\d]*+\d\S*+\t(?:\S*+\t)*+")
"""What stands before the sentence on a line of Leipzig's corpora, and of others like them."""
_WORD_LINE = re.compile(r"^1(?:-\d+)?(?:\t[^\t\n]*+){9}", re.MULTILINE)
_JSON_OBJECT = re.compile(r'(?:\[\s*+)?\{\s*+"[^"\n]*+"\s*+:')
_TAGGED_WORD = re.compile(
    r"(?!.*//).+[/_|](?:[A-Za-z$*-][\w$|+*:-]{0,19}+|[^\w\s/]{1,2}[\w-]{0,6})"
)
_TAG = re.compile(r"[A-Z][A-Z\d$+-]++|[^\w\s]{1,2}")
_XML_WORD = re.compile(r"<bncDoc|<(?:\w++:)?w(?: [^<>]*+)?>[^<]")
_CHAT = re.compile(r"^\*\w++:\s", re.MULTILINE)
_TREE = re.compile(r"^(?:\(\s*+(?:[A-Z][\w$=-]*+\s*+)?){2,}+[^\s()]++\s*+\)", re.MULTILINE)


def why_not_text(text: Text, options: ReadOptions) -> str | None:
    """Why a file cannot be read, and what to do; None if it can."""
    head = text.head
    if head.lstrip().startswith("<"):
        if options.lines and not _all_markup(head):  # A generator's first line may be anything.
            return None
        if _from_content(head) in (Format.WIKI, Format.VERTICAL, Format.XML):
            return None
    for reason, extensions, magic in _NOT_TEXT:
        if text.extension in extensions.split() or (magic and re.match(magic, head)):
            return reason
    if len(_CONTROL.findall(head)) > 1 + len(head) // 100:
        return "not a text file"
    unnamed = not (options.format or text.extension in _EXTENSIONS)
    return _XML if unnamed and head.lstrip().startswith("<") and _all_markup(head) else None


def _all_markup(head: str) -> bool:
    closed = head.count("</")
    if _is_whole(head):
        return closed > 0 and head.rstrip().endswith(">")
    return 10 * closed > head.count("\n")


def _is_whole(head: str) -> bool:
    """Whether the head is the whole file, however its lines end."""
    return len(head) < HEAD // 2


def lacks_text_field(text: Text, options: ReadOptions) -> bool:
    """Whether a file is JSON or a table with no field `text`, and no other field was asked for."""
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
    if name := options.format:
        try:
            return Format(_EXTENSIONS.get(name.lower(), name.lower()))
        except ValueError:
            known = ", ".join(Format)
            raise InputError(f"Unknown format {name!r}. Choose from: {known}.") from None
    head = text.head.lstrip()
    if text.extension in _EXTENSIONS and not head.startswith("<doc id="):
        return _EXTENSIONS[text.extension]
    found = _from_content(head)
    if options.field:
        return Format.CSV if found in (Format.TEXT, Format.NUMBERED, Format.VERTICAL) else found
    return Format.TEXT if options.lines and not _wholly(found, head) else found


def _from_content(head: str) -> Format:
    head = head.lstrip()
    return next((format for format, test in _SIGNS.items() if test(head)), Format.TEXT)


def _share(test: Callable[[str], object], items: list[str]) -> float:
    return sum(map(bool, map(test, items))) / len(items) if len(items) > 1 else 0


def _lines(head: str) -> list[str]:
    """Those that are not blank, and not cut short."""
    lines = [line for line in head.split("\n") if line.strip()]
    return lines if _is_whole(head) else lines[:-1]


def _is_numbered(line: str) -> bool:
    number = NUMBER.match(line := line.rstrip())
    return bool(number and "\t" not in line[number.end() :] and " " in line[number.end() :])


def _is_vertical(head: str) -> bool:
    """A token on each line, as tabs, a column of tags or the tags of sentences show."""
    if len(rows := token_rows(head)) < 2:
        return False
    width = sorted(map(len, rows))[len(rows) // 2]
    even = [row for row in rows if len(row) == width and " " not in "".join(row[:2]).strip()]
    if len(even) <= 0.8 * len(rows):
        return False
    if width == 1:
        return any(map(STRUCTURE.fullmatch, _lines(head)[:50])) and "<" not in rows[0][0]
    tags = [_share(_TAG.fullmatch, list(column)) > 0.8 for column in zip(*even, strict=True)]
    return head.count("\t") >= len(even) or (any(tags[1:]) and not tags[0] and len(even) > 2)


_SIGNS: dict[Format, Callable[[str], object]] = {
    Format.JSONL: _JSON_OBJECT.match,
    Format.CONLLU: lambda head: (
        head.startswith(("#", "1")) and (_WORD_LINE.search(head) or declared_columns(head))
    ),
    Format.CHAT: lambda head: head.startswith(("@", "*")) and _CHAT.search(head),
    Format.XML: lambda head: head.startswith("<") and _XML_WORD.search(head),
    Format.TREES: lambda head: head.startswith(("(", "*x*")) and _TREE.search(head),
    Format.CSV: lambda head: begins_table(head, "text"),
    Format.NUMBERED: lambda head: "\t" in head and _share(_is_numbered, _lines(head)) > 0.6,
    Format.VERTICAL: _is_vertical,
    Format.WIKI: lambda head: head.startswith("<doc id="),
    Format.TAGGED: lambda head: (
        _share(_TAGGED_WORD.fullmatch, re.findall(r"[^\s\[\]=]{2,200}", head[:4096])) > 0.8
    ),
}


def _wholly(format: Format, head: str) -> bool:
    """Whether all of the head bears out what its start suggests."""
    lines = _lines(head)
    match format:
        case Format.JSONL:
            return all(map(_is_json, lines)) or _is_json(head)
        case Format.CONLLU:
            return all("\t" in line or line.lstrip("\ufeff").startswith("#") for line in lines)
        case Format.TAGGED:
            return all(any(map(_TAGGED_WORD.fullmatch, line.split())) for line in lines)
        case Format.WIKI:
            return not _is_whole(head) or lines[-1].strip() == "</doc>"
    return True


def _is_json(text: str) -> bool:
    try:
        return isinstance(json.loads(text.lstrip("\ufeff"), strict=False), dict | list)
    except (RecursionError, ValueError):
        return False
