"""WikiExtractor's output, in which each line of an article is a paragraph or a heading."""

import html
import re
from collections.abc import Iterator

from lexbuild.corpus.decoding import Text
from lexbuild.corpus.documents import describe
from lexbuild.corpus.left_out import Cause
from lexbuild.corpus.passage import ERASED, Document, Passage

_DOC = re.compile(r'\ufeff?(?:<doc id=(?>.*?title=")(?P<title>.*)">|</doc>)\s*')
_ATTRIBUTE = re.compile(r' (id|revid|url)="([^"]*+)"')
_LEFTOVER = re.compile(r"(?:<|&lt;)/?[a-z]++(?: [^<>&]{0,300})?/?(?:>|&gt;)|__[A-Z]++__")


def doc_passages(text: Text) -> Iterator[Passage]:
    """The paragraphs between <doc> and </doc>, without the title that is repeated above them."""
    title, document = "", Document()
    for number, line in enumerate(text.lines(), 1):
        if tag := _DOC.fullmatch(line):
            title = html.unescape(tag["title"] or "")
            fields = [(key, html.unescape(value)) for key, value in _ATTRIBUTE.findall(line)]
            document = describe(number, [*fields, ("title", title)])
        elif line.strip():
            if html.unescape(line).strip() == title:
                text.left_out.add(Cause.HEADERS, title)
            else:
                prose = _LEFTOVER.sub(lambda tag: ERASED * len(tag[0]), line)
                yield Passage(prose, number, document=document)
            title = ""
