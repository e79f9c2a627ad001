"""Take JSON Lines or a JSON array a record at a time.

ijson gives no line numbers, and refuses the NaN that Python writes.
"""

import json
import re
from collections.abc import Iterator

from lexbuild.corpus.decoding import MAX_LINE, Text
from lexbuild.errors import InputError

_NEXT = re.compile(r"[^\s\ufeff,]")
_DECODER = json.JSONDecoder(strict=False)


def json_values(text: Text) -> Iterator[tuple[int, object]]:
    """The items of each array, and each value outside one, with the line on which it begins."""
    held, at, line, in_array, cause = "", 0, 1, False, ""
    for block in text.blocks:
        held, at = held[at:] + block, 0
        while mark := _NEXT.search(held, at):
            line, at = line + held.count("\n", at, mark.start()), mark.start()
            if mark[0] == ("]" if in_array else "["):
                in_array, at = not in_array, at + 1
                continue
            try:
                value, end = _DECODER.raw_decode(held, at)
            except json.JSONDecodeError as error:
                cause = error.msg
                break  # The next block may complete it.
            except (RecursionError, ValueError):
                cause = "the JSON nests too deeply or has too long a number"
                raise InputError(f"{text.name}, line {line}: {cause}.") from None
            yield line, value
            line, at = line + held.count("\n", at, end), end
        if len(held) - at > MAX_LINE:
            cause += f", or a record past the limit of {MAX_LINE:,} characters"
            break
    if _NEXT.search(held, at):
        raise InputError(f"{text.name}, line {line}: not valid JSON from here on ({cause}).")
    if in_array:
        raise InputError(f"{text.name}, line {line}: not valid JSON (it is cut short).")
