"""WikiExtractor's output, in which each line of an article is a paragraph or a heading."""

import html
import re
from collections.abc import Iterable, Iterator

from lexbuild.corpus.documents import describe
from lexbuild.corpus.passage import ERASED, Document, Passage

_DOC = re.compile(r'\ufeff?(?:<doc id=(?>.*?title=")(?P<title>.*)">|</doc>)\s*')
_ATTRIBUTE = re.compile(r' (id|revid|url)="([^"]*+)"')
_LEFTOVER = re.compile(r"(?:<|&lt;)/?[a-z]++(?: [^<>&]{0,300})?/?(?:>|&gt;)|__[A-Z]++__")


def doc_passages(lines: Iterable[str]) -> Iterator[Passage]:
    """The paragraphs between <doc> and </doc>, without the title that is repeated above them."""
    title, document = "", Document()
    for number, line in enumerate(lines, 1):
        if tag := _DOC.fullmatch(line):
            title = html.unescape(tag["title"] or "")
            fields = [(key, html.unescape(value)) for key, value in _ATTRIBUTE.findall(line)]
            document = describe(number, [*fields, ("title", title)])
        elif line.strip():
            if html.unescape(line).strip() != title:
                prose = _LEFTOVER.sub(lambda tag: ERASED * len(tag[0]), line)
                yield Passage(prose, number, document=document)
            title = ""


def article_paragraphs(text: str, title: str) -> Iterator[Passage]:
    """The same, for the text of one JSON record."""
    return doc_passages([f'<doc id="" title="{title}">', *text.split("\n")])
