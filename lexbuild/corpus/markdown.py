"""The prose of a Markdown file, with its markup blanked out in place so that positions hold."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.token import Token

from lexbuild.corpus.decoding import MAX_LINE, Text
from lexbuild.corpus.documents import Fields, describe
from lexbuild.corpus.passage import ERASED, Passage
from lexbuild.errors import InputError

_BATCH = 500_000
_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("text_join")
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+) *\n(?=[\w-]+ *[:=])(?:.*\n){1,100}?\1 *$", re.MULTILINE)
# What follows a link's text: "](address)" or "][label]".
_LINK_END = re.compile(r"[*_~`]*+\](?:\((?:[^()]|\([^()]*+\)){0,2000}\)|\[[^\]]{0,1000}+\])?")
_BULLET = re.compile(r"[\s>]*+(?:(?:[-+*]|\d{1,9}[.)])\s++(?:\[[ xX]\] )?)*")
_ORDER = re.compile(r"<!--\s*lexbuild\s*[: -]\s*(ignore|off|on)\s*-->", re.IGNORECASE)
_NOT_A_BREAK = re.compile(r"[^\n]+")


def markdown_passages(text: Text) -> Iterator[Passage]:
    """One passage for each paragraph, heading, list item and table cell. Code blocks give none."""
    document = describe(0, _front_matter(text.head))
    return (replace(passage, document=document) for passage in _read(text.lines(), text.name))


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


def _read(lines: Iterable[str], name: str) -> Iterator[Passage]:
    batch: list[str] = []
    first, size, enough = 1, 0, _BATCH
    references: dict[str, object] = {}
    comments = _Comments()
    for line in lines:
        batch.append(line.replace("\0", " "))
        size += len(line) + 1
        if size > MAX_LINE:
            raise InputError(
                f"{name}, line {first}: this Markdown block is longer than the limit of "
                f"{MAX_LINE:,} characters. Read the file with --format text."
            )
        if size >= enough:
            # The last block may be unfinished, so it waits for the next batch.
            tokens = _parse(batch, first, references)
            starts = [(at, t.map[0]) for at, t in enumerate(tokens) if t.level == 0 and t.map]
            stop, done = starts[-1] if starts else (0, len(batch))
            yield from _passages(tokens[:stop], batch, first, comments)
            batch, first = batch[done:], first + done
            size = sum(map(len, batch)) + len(batch)
            enough = max(_BATCH, 2 * size)
    yield from _passages(_parse(batch, first, references), batch, first, comments)


def _parse(lines: list[str], first: int, references: dict[str, object]) -> list[Token]:
    source = "\n".join(lines)
    if first == 1:
        source = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), source)
    return _PARSER.parse(source, references)


class _Comments:
    """Follows the comments that silence `check`: for one paragraph, or from `off` to `on`."""

    def __init__(self) -> None:
        self._off = self._once = False

    def read(self, html: Iterable[Token]) -> None:
        for order in (m[1].lower() for token in html for m in _ORDER.finditer(token.content)):
            self._off = {"off": True, "on": False}.get(order, self._off)
            self._once |= order == "ignore"

    def silence(self) -> bool:
        silenced, self._once = self._off or self._once, False
        return silenced


def _passages(
    tokens: list[Token], lines: list[str], first: int, comments: _Comments
) -> Iterator[Passage]:
    wanted = (token for token in tokens if token.type in ("inline", "html_block"))
    # The cells of a table's row share a line.
    for span, row in groupby(wanted, key=lambda token: token.map or [0, 0]):
        cells = list(row)
        parts = (part for cell in cells for part in cell.children or [cell])
        comments.read(part for part in parts if part.type.startswith("html"))
        if cells[0].type == "html_block":
            continue
        source, silenced = "\n".join(lines[span[0] : span[1]]), comments.silence()
        at = bullet.end() if (bullet := _BULLET.match(source)) else 0
        for cell in cells:
            if cell.content.startswith(("[ ] ", "[x] ", "[X] ")) and cell.children:
                cell.children[0].content = cell.children[0].content[4:]
            raw = _prose(cell.children or [], source, at)
            passage = Passage(raw, first + span[0], at + 1, silenced=silenced)
            at += len(raw)
            if raw.replace(ERASED, "").strip():
                yield passage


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
                pieces.append(_NOT_A_BREAK.sub(lambda m: ERASED * len(m[0]), source[at:found]))
                pieces.append(meant[: len(typed)].ljust(len(typed), ERASED))
                at = passed = found + len(typed)
        if child.type == "image":
            passed = max(passed, source.find(child.content + "]", passed) + len(child.content))
        if child.type in ("link_close", "image") and (end := _LINK_END.match(source, passed)):
            passed = end.end()
    return "".join(pieces)


def _spellings(child: Token) -> list[tuple[str, str]]:
    """How the child's text stands in the source, and what it means."""
    match child.type:
        # Inline code fills a slot of its sentence, as in "Call `close` twice", so it stays.
        case "text" | "code_inline":
            # In a table, "|" was typed "\|". In code, a space may have been a line break.
            pieces = re.split(r"(\|)" if child.type == "text" else r"([| ])", child.content)
            return [(piece, piece) for piece in pieces if piece]
        case "text_special":
            return [(child.markup, child.content.replace("\n", " "))]
        case "html_inline" if "\n" not in child.content:
            return [(child.content, " " if child.content.lower().startswith("<br") else "")]
        case "softbreak" | "hardbreak":
            return [("\n", "\n")]
    return []
