"""The prose of a Markdown file, with its markup blanked out in place so that positions hold."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.common.html_blocks import block_names
from markdown_it.token import Token

from lexbuild.corpus.decoding import Text
from lexbuild.corpus.documents import Fields, describe
from lexbuild.corpus.left_out import Cause, count_words
from lexbuild.corpus.passage import ERASED, Passage

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("text_join")
_FRONT_MATTER = re.compile(
    r"\A(---|\+\+\+) *\n(?=(?:#.*\n)*[\w-]+ *[:=])(?:.*\n){1,100}?\1 *$", re.MULTILINE
)
# The parser knows only CommonMark, so it is shown the blocks of other dialects in those terms.
_DIALECTS = {
    # An admonition or a tab of MkDocs is a list item with a heading: its body is indented.
    r'(?:(?:!!!|\?\?\?\+?) ?[\w-]+|===[+!]*(?= "))(?: "(.*)")?(?=.*\n[\s>]*?(?:    |\t))': (
        r"-   # \2"
    ),
    r"\[\^[^\]\s]+\]:[ \t]*|: {1,3}(?=\S)": "-   ",  # A footnote, or a term's definition
    r"(?::::+|///+) ?[\w{}.-]*(?: \|)?|\[![A-Za-z]+\]": "# ",  # ":::tip Title", "> [!NOTE]"
}
_CODE_TAGS = ("pre", "script", "style", "textarea")
_BLOCK_TAG = re.compile(rf"<(/?)({'|'.join([*block_names, *_CODE_TAGS])})[\s/>]", re.IGNORECASE)
_INLINE_MARK = re.compile(r"\[\^[^\]\s]+\]|\{:? ?[.#][^{}]*\}")  # "[^1]", "{: .wide }"
# What follows a link's text: "](address)" or "][label]".
_LINK_END = re.compile(r"\](?:\((?:[^()]|\([^()]*+\)){0,2000}\)|\[[^\]]{0,1000}+\])?")
_BULLET = re.compile(r"[\s>]*+(?:(?:[-+*]|\d{1,9}[.)])\s++(?:\[[ xX]\] )?)*")
_ORDER = re.compile(r"<!--\s*lexbuild\s*[: -]\s*(ignore|off|on)\s*-->", re.IGNORECASE)
_NOT_A_BREAK = re.compile(r"[^\n]+")


def markdown_passages(text: Text) -> Iterator[Passage]:
    """One passage for each paragraph, heading, list item and table cell, be it Markdown or HTML."""
    document = describe(0, _front_matter(text.head))
    source = text.read().replace("\0", " ")
    text.left_out.add(Cause.CODE, source)  # Until a passage has its words.
    lines, comments = source.split("\n"), _Comments()
    # The cells of a table's row share a line.
    for (first, end), row in groupby(_cells(source), key=lambda token: token.map or [0, 0]):
        cells = list(row)
        found = list(_of_block(cells, "\n".join(lines[first:end]), first + 1))
        silenced = comments.silence(cells, bool(found))
        for passage in found:
            text.left_out[Cause.CODE] -= count_words(passage.raw)
            yield replace(passage, document=document, silenced=silenced)


def _front_matter(head: str) -> Fields:
    """A site's templates often leave it invalid, which does the prose no harm."""
    if not (found := _FRONT_MATTER.match(head)):
        return ()
    import yaml

    source = "\n".join(found[0].split("\n")[1:-1])
    try:
        fields = tomllib.loads(source) if found[1] == "+++" else yaml.load(source, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError, ValueError):
        return ()
    return fields.items() if isinstance(fields, dict) else ()


def _cells(source: str) -> Iterator[Token]:
    """The tokens that hold text, each with its inline children."""
    source = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), source)
    for marker, equivalent in _DIALECTS.items():
        source = re.sub(rf"(?m)^([ \t>]*+)(?:{marker})", rf"\1{equivalent}", source)
    references: dict[str, object] = {}
    for token in _PARSER.parse(source, references):
        if token.type == "html_block":
            token.children = _PARSER.parseInline(token.content, references)[0].children
        if token.type in ("inline", "html_block"):
            yield token


class _Comments:
    """Follows the comments that silence `check`: for one paragraph, or from `off` to `on`."""

    def __init__(self) -> None:
        self._off = self._once = False

    def silence(self, cells: list[Token], has_prose: bool) -> bool:
        """Whether a block is silenced, by a comment in it or before it."""
        html = (part for cell in cells for part in cell.children or () if "html" in part.type)
        silenced = self._off
        for order in (m[1].lower() for part in html for m in _ORDER.finditer(part.content)):
            self._off = {"off": True, "on": False}.get(order, self._off)
            self._once |= order == "ignore"
            silenced |= self._off
        silenced |= self._once
        self._once &= not has_prose
        return silenced


def _of_block(cells: list[Token], source: str, line: int) -> Iterator[Passage]:
    at = bullet.end() if (bullet := _BULLET.match(source)) else 0
    for children, is_code in (run for cell in cells for run in _runs(cell)):
        raw = _prose(children, source, at)
        end = at + len(raw)
        if (words := raw.lstrip(f"{ERASED} \t\n")) and not is_code:
            # The passage starts on the line of its first word.
            start = at + raw.rfind("\n", 0, -len(words)) + 1
            place = line + source.count("\n", at, start), start - source.rfind("\n", 0, start)
            yield Passage(raw[start - at :], *place, source=source[start:end])
        at, line = end, line + raw.count("\n")


def _runs(cell: Token) -> Iterator[tuple[list[Token], bool]]:
    """A cell's children, cut after each tag such as <p> or </li>, and whether they are code."""
    children, code = cell.children or [], ""
    if cell.content.startswith(("[ ] ", "[x] ", "[X] ")):
        children[0].content = children[0].content[4:]
    run: list[Token] = []
    for child in children:
        run.append(child)
        if child.type == "html_inline" and (tag := _BLOCK_TAG.match(child.content)):
            yield run, bool(code)
            run, name = [], tag[2].lower()
            if name in _CODE_TAGS and code in ("", name):
                code = "" if tag[1] else name
    yield run, bool(code)


def _prose(children: list[Token], source: str, at: int) -> str:
    """`source` from `at` to the last child's end, with all but the children's text erased.

    The parser gives no offsets within a line, so each child is looked for after the one before.
    """
    pieces: list[str] = []
    passed = at  # How far the markup after the last piece is known to reach.
    for child in children:
        for typed, meant in _spellings(child):
            if typed == " " and source.startswith("\n", passed):
                typed = meant = "\n"
            if (found := source.find(typed, passed)) >= 0:
                pieces.append(_erased(source[at:found]))
                pieces.append(meant[: len(typed)].ljust(len(typed), ERASED))
                at = passed = found + len(typed)
        if child.type == "image":
            passed = max(passed, source.find(child.content + "]", passed) + len(child.content))
        if child.type in ("link_close", "image") and (end := _LINK_END.match(source, passed)):
            passed = end.end()
    pieces.append(_erased(source[at:passed]))
    return "".join(pieces)


def _erased(markup: str) -> str:
    return _NOT_A_BREAK.sub(lambda found: ERASED * len(found[0]), markup)


def _spellings(child: Token) -> list[tuple[str, str]]:
    """How the child's text stands in the source, and what it means."""
    match child.type:
        case "text":  # In a table, "|" was typed "\|". In HTML, a dialect's mark stays text.
            words = child.content.removeprefix("-   ").removeprefix("# ")
            pieces = filter(None, re.split(r"(\|)", words))
            return [(piece, _INLINE_MARK.sub(lambda m: _erased(m[0]), piece)) for piece in pieces]
        # Inline code fills a slot of its sentence, as in "Call `close` twice", so it stays.
        case "code_inline":  # A space in it may have been a line break.
            pieces = filter(None, re.split(r"([| ])", child.content))
            return [(child.markup, ""), *((piece, piece) for piece in pieces), (child.markup, "")]
        case "text_special":
            return [(child.markup, child.content.replace("\n", " "))]
        case "html_inline":
            meant = " " if child.content.lower().startswith("<br") else ""
            return [(line.strip(), meant) for line in child.content.split("\n")]
        case "em_close" | "strong_close" | "s_close":
            return [(child.markup, "")]
        case "softbreak" | "hardbreak":
            return [("\n", "\n")]
    return []
