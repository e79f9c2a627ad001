"""The prose of an HTML page, without its scripts and navigation."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from lexbuild.corpus.decoding import MAX_LINE, Text, too_long
from lexbuild.corpus.documents import DUBLIN_CORE, describe
from lexbuild.corpus.words import Flow, Word, Words

if TYPE_CHECKING:
    from turbohtml import Token

_HEADINGS = frozenset("h1 h2 h3 h4 h5 h6".split())
_BLOCKS = _HEADINGS | frozenset(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption "
    "figure footer form header hr li main nav ol p pre section summary table td th tr ul".split()
)
_VOID = frozenset("area base br col embed hr img input link meta param source track wbr".split())
# The end tag of each may be left out before these.
_CLOSED_BY = {
    "p": _BLOCKS,
    "a": {"a"},
    "li": {"li"},
    "tr": {"tr"},
    **dict.fromkeys(["dt", "dd"], frozenset({"dt", "dd"})),
    **dict.fromkeys(["td", "th"], frozenset({"td", "th", "tr"})),
}
_NOT_PROSE = frozenset(
    "script style template title noscript noframes iframe object svg math canvas audio video "
    "nav menu aside footer dialog button select textarea label rt rp del".split()
)
# As a role, an EPUB type, a class or an id.
_ASIDES = frozenset(
    "nav navbar navigation menu breadcrumb breadcrumbs toc banner footer contentinfo complementary "
    "noteref footnote footnotes endnote endnotes pagebreak pagenum pg-boilerplate".split()
)
_CONTENT = ("main", "article", "section")
_UNSEEN = re.compile(r"display\s*+:\s*+none", re.IGNORECASE)
# In XHTML these are empty. HTML would take the rest of the page for their content.
_EMPTY_RAW = re.compile(r"(?i)<(?:title|script|style|textarea|iframe)(?=(?:\s[^<>]*)?/>)")


def page_words(text: Text) -> Words:
    from turbohtml import TokenType

    page = _Page()
    for token in _tokens(text):
        if token.type in (TokenType.TEXT, TokenType.CHARACTER_REFERENCE):
            yield from page.text(token.data or "", token.line, token.col + 1)
        elif token.type is TokenType.START_TAG:
            attributes = {key: value or "" for key, value in token.attrs or ()}
            yield from page.start(token.tag or "", attributes, empty=token.self_closing)
        elif token.type is TokenType.END_TAG:
            yield from page.end(token.tag or "")


def _tokens(text: Text) -> "Iterator[Token]":
    from turbohtml import Tokenizer

    tokenizer, idle, line = Tokenizer(resolve_references=False), 0, 1
    for block in text.blocks:
        idle += len(block)
        for token in tokenizer.feed(_EMPTY_RAW.sub(lambda m: "<wbr".ljust(len(m[0])), block)):
            idle, line = 0, token.line
            yield token
        if idle > MAX_LINE:
            raise too_long(text.name, line, "a tag or the text between two")
    yield from tokenizer.close()


class _Page:
    """Follows the elements that are open."""

    def __init__(self) -> None:
        self._open: list[tuple[str, str]] = []  # Each one's name, and "aside", "link" or nothing.
        self._names, self._kinds = Counter[str](), Counter[str]()
        self._fields: list[tuple[str, str]] = []
        self._title, self._described = "", False
        self._flow = Flow()
        self._links: list[Word] | None = []
        """The block so far, while it is nothing but links, as a menu's entry is."""
        self._after_break = False

    def start(self, name: str, attributes: dict[str, str], *, empty: bool) -> Words:
        while self._open and name in _CLOSED_BY.get(self._open[-1][0], ()):
            self._pop()
        if not self._kinds["aside"]:
            if name in _BLOCKS or (name == "br" and self._after_break):
                yield from self._break()
            elif name == "br":
                self._flow.gap, self._after_break = "\n", True
        if name == "meta":
            key = (attributes.get("name") or attributes.get("property", "")).lower()
            if known := DUBLIN_CORE.get(re.split("[.:]", key)[-1] if key[:8] != "twitter:" else ""):
                self._fields.append((known, attributes.get("content", "")))
        elif name == "html":
            self._fields.append(("language", attributes.get("lang", "")))
        if name not in _VOID and not empty:
            is_link = name == "a" and "href" in attributes
            kind = "aside" if self._is_aside(name, attributes) else "link" if is_link else ""
            self._open.append((name, kind))
            self._names[name] += 1
            self._kinds[kind] += 1

    def end(self, name: str) -> Words:
        if self._names[name]:
            while self._pop() != name:
                pass
        if name in _BLOCKS and not self._kinds["aside"]:
            yield from self._break()

    def text(self, data: str, line: int, column: int) -> Words:
        if self._kinds["aside"]:
            self._title += data if self._names["title"] and not self._names["svg"] else ""
            return
        last = line
        for word in self._flow.words(data, line, column):
            if not self._described:
                self._described = True
                yield describe(0, [("title", self._title), *self._fields])
            if self._names["pre"] and word.line > last + 1:
                yield from self._break()
            last, self._after_break = word.line, False
            if self._links is None:
                yield word
                continue
            self._links.append(word)
            linked = self._kinds["link"] and not any(self._names[name] for name in _HEADINGS)
            if not linked and any(map(str.isalnum, word.form)):
                yield from self._links
                self._links = None

    def _break(self) -> Words:
        self._links = []
        yield None

    def _pop(self) -> str:
        name, kind = self._open.pop()
        self._names[name] -= 1
        self._kinds[kind] -= 1
        return name

    def _is_aside(self, name: str, attributes: dict[str, str]) -> bool:
        if name in ("html", "body", "main", "article"):
            return False
        marks = " ".join(attributes.get(key, "") for key in ("role", "epub:type", "class", "id"))
        return bool(
            name in _NOT_PROSE
            or (name == "header" and not any(self._names[each] for each in _CONTENT))
            or (name == "code" and self._names["pre"])
            or "hidden" in attributes
            or _UNSEEN.search(attributes.get("style", ""))
            or any(mark.removeprefix("doc-") in _ASIDES for mark in marks.lower().split())
        )
