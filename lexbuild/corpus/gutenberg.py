"""Leave out the header and the licence that Project Gutenberg puts around a book."""

import re
from collections.abc import Iterable, Iterator

_MARK = re.compile(
    r"""^(?:(?P<book>\*{3}\ ?START\ OF\ (?:THE|THIS)\ PROJECT\ GUTENBERG[^*]{0,300}+\*++
                (?:\s*+(?:Produced|E-?text\ prepared)\ by(?:.++\n){1,8}+)?
              | \*END\*\ ?THE\ SMALL\ PRINT.*+)
         | (?P<after>.*subscribe\ to\ our\ email\ newsletter\ to\ hear\ about\ new\ eBooks.*+)
         | (?:\*{3}\ ?)?END\ OF\ (?:THE\ |THIS\ )?PROJECT\ GUTENBERG(?:['’]s|\ E-?(?:BOOK|TEXT))
         | \ufeff?(?:The\ )?Project\ Gutenberg(?=[\s\S]{0,400}?for\ the\ use\ of\ anyone))""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def without_gutenberg(blocks: Iterable[str]) -> Iterator[str]:
    """Only the line breaks of what is left out remain, so that positions hold."""
    outside = False
    for number, block in enumerate(blocks):
        named = outside or "Gutenberg" in block or "GUTENBERG" in block
        marks = list(_MARK.finditer(block)) if named else []
        outside |= not number and bool(marks and marks[0]["book"])
        pieces, done = [], 0
        for mark in marks:
            ends = bool(mark.lastgroup)
            if mark["after"] and not outside:
                continue
            at = mark.end() if ends else mark.start()
            kept = done if outside else mark.start()
            pieces += [block[done:kept], "\n" * block.count("\n", kept, at)]
            done, outside = at, not ends
        yield "".join(pieces) + ("\n" * block.count("\n", done) if outside else block[done:])
