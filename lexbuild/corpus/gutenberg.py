"""Leave out the header and the licence that Project Gutenberg puts around a book."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from lexbuild.corpus.left_out import Cause, LeftOut

_TITLE = (
    r"[^\w\n]*+(?:The\ )?Project\ Gutenberg"
    r"(?=(?:['’]s)?\ E-?(?:book|text)\b|[\s\S]{0,400}?for\ the\ use\ of\ anyone)"
)
_START = r"\*{3}\ ?START\ OF\ (?:THE|THIS)\ PROJECT\ GUTENBERG[^*]{0,300}+\*++"
_END = r"(?:\*{3}\ ?)?END\ OF\ (?:THE\ |THIS\ )?PROJECT\ GUTENBERG(?:['’]s|\ E-?(?:BOOK|TEXT))"
# A notice is left out only if its last line is found, since any text may follow one cut short.
_NOTICE = re.compile(
    rf"""^(?:{_TITLE}.*+\n (?:(?!{_END}).*+\n){{0,400}}?)?
          (?:{_START} (?:\s*+(?:Produced|E-?text\ prepared)\ by(?:.++\n){{1,8}}+)?
           | \*END\*?\ ?THE\ SMALL\ PRINT.*+)
       | ^{_END}.*+
          (?:(?:\n(?!{_START}).*){{1,800}}?\bhear\s++about\s++new\s++eBooks.*+
           | \s*+Updated\ editions\ will\ replace.*+)?""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def without_gutenberg(blocks: Iterable[str], left_out: LeftOut) -> Iterator[str]:
    """Only the line breaks of what is left out remain, so that positions hold."""
    done = 0
    for block, following in pairwise(chain(blocks, [""])):
        pieces = ["\n" * block.count("\n", 0, done)]
        named = "Gutenberg" in block or "GUTENBERG" in block
        for notice in _NOTICE.finditer(block + following, done) if named else ():
            if notice.start() >= len(block):
                break
            left_out.add(Cause.GUTENBERG, notice[0])
            pieces += block[done : notice.start()], "\n" * block.count("\n", *notice.span())
            done = notice.end()
        yield "".join(pieces) + block[done:]
        done = max(done - len(block), 0)
