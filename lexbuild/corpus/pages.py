"""The text of an HTML page, without what its markup calls navigation, code, a note or hidden."""

import html
import re
from collections import Counter
from html.parser import HTMLParser
from typing import NamedTuple

from lexbuild.corpus.decoding import MAX_LINE, Text, too_long
from lexbuild.corpus.documents import DUBLIN_CORE, describe
from lexbuild.corpus.left_out import Cause, LeftOut
from lexbuild.corpus.passage import Document
from lexbuild.corpus.words import Flow, Word, Words

_BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details dialog div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main menu nav noscript ol "
    "p pre section summary table td th tr ul".split()
)
_VOID = frozenset("area base br col embed hr img input link meta param source track wbr".split())
# The end tag of each may be left out before these.
_CLOSED_BY = {
    "p": _BLOCKS,
    **{name: {name} for name in ("li", "tr")},
    **dict.fromkeys(["dt", "dd"], frozenset({"dt", "dd"})),
    **dict.fromkeys(["td", "th"], frozenset({"td", "th", "tr"})),
}
_ELEMENTS = {
    **dict.fromkeys("nav button select textarea".split(), Cause.NAVIGATION),
    **dict.fromkeys("template iframe canvas audio video svg".split(), Cause.HIDDEN),
    **dict.fromkeys("rt rp annotation annotation-xml".split(), Cause.VARIANTS),
    "title": Cause.HEADERS,
    "del": Cause.DELETIONS,
}
# The roles of ARIA and the types of EPUB. A class or an id is the author's own word.
_ROLES = {
    **dict.fromkeys("navigation menu menubar search toc backlink".split(), Cause.NAVIGATION),
    **dict.fromkeys("banner contentinfo pagebreak".split(), Cause.HEADERS),
    **dict.fromkeys("noteref footnote footnotes endnote endnotes".split(), Cause.NOTES),
}
_GUTENBERG_CLASSES = {"pg-boilerplate": Cause.GUTENBERG, "pagenum": Cause.HEADERS}
_SECTIONS = ("main", "article", "section", "aside", "blockquote")
_UNSEEN = re.compile(r"display\s*+:\s*+none", re.IGNORECASE)
# The parser would resolve references without saying how long they were, so it is shown none.
_AMPERSAND = "\uffff"
_PIECE = re.compile(r"&[#\w]*+;?|[^&\n]++|\n")


def page_words(text: Text) -> Words:
    page = _Page(text.left_out)
    for block in text.blocks:
        page.feed(block.replace("&", _AMPERSAND))
        if len(page.rawdata) > MAX_LINE:
            raise too_long(text.name, page.getpos()[0], "a tag or comment")
        yield from page.found
        page.found.clear()
    page.close()
    yield from page.found


class _Element(NamedTuple):
    name: str
    block: str
    """The innermost block that it is, or is in."""
    cause: Cause | None
    """The reason to leave it out."""


class _Page(HTMLParser):
    """Follows the elements that are open."""

    def __init__(self, left_out: LeftOut) -> None:
        super().__init__()
        self.found: list[Word | Document | None] = []
        self._left_out, self._flow = left_out, Flow()
        self._open = [_Element("", "", None)]
        self._names = Counter[str]()
        self._fields: list[tuple[str, str]] = []
        self._title, self._described = "", False
        self._last_line = 1
        self._after_break = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        name = tag.rpartition(":")[2]
        attributes = {key: html.unescape((v or "").replace(_AMPERSAND, "&")) for key, v in attrs}
        while name in _CLOSED_BY.get(self._open[-1].block, ()):
            self._names[self._open.pop().name] -= 1
        parent = self._open[-1]
        if not parent.cause:
            if name in _BLOCKS or (name == "br" and self._after_break):
                self.found.append(None)
            elif name == "br":
                self._flow.gap, self._after_break = "\n", True
        if name == "meta":
            key = (attributes.get("name") or attributes.get("property", "")).lower()
            if known := DUBLIN_CORE.get(re.split("[.:]", key)[-1] if key[:8] != "twitter:" else ""):
                self._fields.append((known, attributes.get("content", "")))
        elif name == "html":
            self._fields.append(("language", attributes.get("lang", "")))
        if name not in _VOID:
            cause = parent.cause or self._why_left_out(name, attributes)
            self._open.append(_Element(name, name if name in _BLOCKS else parent.block, cause))
            self._names[name] += 1

    def handle_endtag(self, tag: str) -> None:
        name, closed = tag.rpartition(":")[2], None
        while self._names[name] and closed != name:
            closed = self._open.pop().name
            self._names[closed] -= 1
        if name in _BLOCKS and not self._open[-1].cause:
            self.found.append(None)

    def handle_data(self, data: str) -> None:
        if not (self._names["script"] or self._names["style"]):
            self._read(data.replace(_AMPERSAND, "&"), *self.getpos())

    def unknown_decl(self, data: str) -> None:
        if data.startswith("CDATA["):
            self.handle_data(data.replace("CDATA[", "", 1))

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Older versions of the parser raise an error at a section that they do not know."""
        if self.rawdata.startswith("<![CDATA[", i):
            return super().parse_marked_section(i, report)
        return self.parse_bogus_comment(i)

    def _read(self, data: str, line: int, offset: int) -> None:
        if cause := self._open[-1].cause:
            self._left_out.add(cause, meant := html.unescape(data))
            self._title += meant if self._names["title"] and not self._names["svg"] else ""
            return
        raised = bool(self._names["sup"] or self._names["a"])
        for piece in _PIECE.findall(data):
            if word := self._flow.word(html.unescape(piece), line, offset + 1, raised=raised):
                if not self._described:
                    self._described = True
                    self.found.append(describe(0, [("title", self._title), *self._fields]))
                if self._names["pre"] and line > self._last_line + 1:
                    self.found.append(None)
                self._last_line, self._after_break = line, False
                self.found.append(word)
            line, offset = (line + 1, 0) if piece == "\n" else (line, offset + len(piece))

    def _why_left_out(self, name: str, attributes: dict[str, str]) -> Cause | None:
        if name in ("html", "body", "main", "article"):  # A script shows these once it has run.
            return None
        if name in ("header", "footer") and not any(self._names[each] for each in _SECTIONS):
            return Cause.HEADERS
        if name == "code" and self._names["pre"]:
            return Cause.CODE
        style = attributes.get("style", "")
        if attributes.get("hidden") not in (None, "until-found") or _UNSEEN.search(style):
            return Cause.HIDDEN
        roles = f"{attributes.get('role', '')} {attributes.get('epub:type', '')}".split()
        causes = [_ROLES.get(role.removeprefix("doc-")) for role in roles]
        causes += map(_GUTENBERG_CLASSES.get, attributes.get("class", "").split())
        return next(filter(None, causes), _ELEMENTS.get(name))
