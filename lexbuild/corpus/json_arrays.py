"""Take a JSON array an item at a time.

ijson gives no line numbers, and refuses the NaN that Python writes.
"""

import json
import re
from collections.abc import Iterator

from lexbuild.corpus.decoding import MAX_LINE, Text
from lexbuild.errors import InputError

TOO_DEEP = "the JSON nests too deeply or has too long a number."

_SPACE = re.compile(r"[\s\ufeff]*+")
_DECODER = json.JSONDecoder(strict=False)


def json_values(text: Text) -> Iterator[tuple[int, object]]:
    """The items of each array, and each value outside one, with the line on which it begins."""
    source = _Source(text)
    while mark := source.peek():
        if mark != "[":
            yield source.value()
            continue
        source.step()
        while source.peek() != "]":
            yield source.value()
            if (mark := source.peek()) == ",":
                source.step()
            elif mark != "]":
                raise source.invalid(source.line, "Expecting ',' or ']'")
        source.step()


class _Source:
    def __init__(self, text: Text) -> None:
        self._text, self._held, self._at, self.line = text, "", 0, 1

    def peek(self) -> str:
        """The next character that is not white space; empty at the end."""
        while True:
            space = _SPACE.match(self._held, self._at)
            self._move(space.end() if space else self._at)
            if self._at < len(self._held) or not self._fill():
                return self._held[self._at : self._at + 1]

    def step(self) -> None:
        self._at += 1

    def value(self) -> tuple[int, object]:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._held, self._at)
            except json.JSONDecodeError as error:
                line = self.line + self._held.count("\n", self._at, error.pos)
                if len(self._held) - self._at > MAX_LINE:
                    cause = f"{error.msg}, or a record past the limit of {MAX_LINE:,} characters"
                    raise self.invalid(line, cause) from None
                if not self._fill():
                    raise self.invalid(line, error.msg) from None
            except (RecursionError, ValueError):
                raise InputError(f"{self._text.name}, line {self.line}: {TOO_DEEP}") from None
            else:
                line = self.line
                self._move(end)
                return line, value

    def invalid(self, line: int, cause: str) -> InputError:
        return InputError(f"{self._text.name}, line {line}: not valid JSON ({cause}).")

    def _move(self, to: int) -> None:
        self.line += self._held.count("\n", self._at, to)
        self._at = to

    def _fill(self) -> bool:
        """Doubles what is held, so that a long record is parsed only a few times."""
        rest, more = self._held[self._at :], ""
        for block in self._text.blocks:
            if len(more := more + block) > len(rest):
                break
        self._held, self._at = rest + more, 0
        return bool(more)
