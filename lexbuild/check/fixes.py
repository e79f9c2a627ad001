"""Turn an edit of words into an edit of the text as it was typed, which spares its markup."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from lexbuild.check.report import Fix
from lexbuild.corpus.passage import ERASED

_CODE = re.compile(
    r"\\.|(`++).+?(?<!`)\1(?!`)|<(code|kbd|samp|tt)\b.*?</\2>", re.DOTALL | re.IGNORECASE
)
# The text of "[the guide]" and of "[the guide][]" is also the name of the link's address.
_LABEL = re.compile(r"\[[^\[\]]*\](?!\(|\[[^\]])")
_MARKUP = re.compile(rf"[{ERASED}<>*_`\[\]]")
_OPENING = re.compile(r"(?:([*_~])|<(\w+)>)\Z")
_SPACE_IN_LINE = re.compile(r" +(?=[^\s\]])")
_LINE_BREAK = re.compile(r"[ \t]*\n[ \t>]*")


@dataclass(frozen=True)
class TypedText:
    text: str
    """In which a reader may have erased the markup."""
    source: str
    """The same with its markup, character for character."""

    def is_code(self, at: int) -> bool:
        """Whether the reader found code here. In plain text, a backtick may be a quote mark."""
        return any(start < at < end and self.text[start] == ERASED for start, end in self._code())

    def insertion(self, after: int, before: int, word: str) -> Fix | None:
        """A word between two others. It stays outside the markup of both."""
        for at in range(after, before):
            if self.text[at].isspace() and self.source[at].isspace():
                line_break = _LINE_BREAK.match(self.source, at)
                start = line_break.end() if line_break else at + 1
                return None if self._is_fixed(start, start) else Fix(start, start, f"{word} ")
        return None

    def replacement(self, start: int, end: int, words: str) -> Fix | None:
        """None where there is no one right way, as for "**to** read"."""
        old = self.text[start:end]
        if _MARKUP.search(old) or self._is_fixed(start, end):
            return None
        if not words:
            return self._deletion(*self._with_emphasis(start, end))
        if old.isupper():
            return Fix(start, end, words.upper())
        return Fix(start, end, words.capitalize() if old.istitle() else words)

    def _deletion(self, start: int, end: int) -> Fix | None:
        """A space beside the word goes with it. A word with none is all of a link's text."""
        if space := _SPACE_IN_LINE.match(self.source, end):
            return Fix(start, space.end(), "")
        before = self.text[:start].rstrip(" ")
        if len(before) < start and not before.endswith("\n"):
            return Fix(len(before), end, "")
        if line_break := _LINE_BREAK.match(self.source, end):
            return Fix(start, line_break.end(), "")
        return None

    def _with_emphasis(self, start: int, end: int) -> tuple[int, int]:
        """The span with the marks that hold nothing else: "**about**", "<i>about</i>"."""
        while opening := _OPENING.search(self.source, 0, start):
            closing = opening[1] or f"</{opening[2]}>"
            if not self.source.startswith(closing, end):
                break
            start, end = opening.start(), end + len(closing)
        return start, end

    def _code(self) -> Iterator[tuple[int, int]]:
        return (found.span() for found in _CODE.finditer(self.source) if found.lastindex)

    def _is_fixed(self, start: int, end: int) -> bool:
        """Whether the span is within something that must stay as it is."""
        labels = (m.span() for m in _LABEL.finditer(self.source) if self.text[m.start()] == ERASED)
        return any(first < end and start < last for first, last in (*self._code(), *labels))
