"""What the speakers of a CHAT transcript say, without codes, retracings or other tiers.

PyLangAcq gives no line numbers.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from lexbuild.corpus.decoding import MAX_LINE, Text, too_long
from lexbuild.corpus.documents import Fields, describe
from lexbuild.corpus.words import Word, Words

_SPEAKER = re.compile(r"\*([^\s:]++):")
# "<the dog> [//]" was said and taken back; "goed [: went]" stands for its replacement.
_UNSAID = re.compile(
    r"(?:<[^<>]*+>|(?<!\S)[^\s<\[]\S*+)\s*+(?:\[[^\]/:]*+\]\s*+)*+"
    r"(?:\[/[/?-]*+\]|\[::?\s(?=[^\]]*+\]))"
    r"|\[[^\]]*+\]|\x15[^\x15]*+\x15|\([\d:.]++\)|(?<!\S)(?:[&0](?!\d)[^\s>]*+|xxx|yyy|www)"
)
_WORD = re.compile(r"(?:[^\W_]|\((?=\w))[\w\u0300-\u036f'’()+:^-]*+(?:@[\w:$]++)?|[,.?!](?![.?!])")


_HEADER = re.compile(
    r"@(ID|Participants|Languages|Date|Location|Situation|Activities|Types|Transcriber):(.*)",
    re.DOTALL | re.IGNORECASE,
)
_ID = (
    "- corpus speaker speaker_age speaker_sex speaker_group speaker_ses speaker_role "
    "speaker_education"
).split()
_AGE = re.compile(r"(\d{1,3});(\d{0,2})")


def chat_words(text: Text) -> Words:
    """A speaker's turn is a document."""
    headers, numbers, turn = _Headers(), count(), None
    for first, tier in _tiers(text):
        if speaker := _SPEAKER.match(tier):
            if turn != speaker[1]:
                yield describe(next(numbers), headers.fields(turn := speaker[1]))
            yield from _said(" " * speaker.end() + tier[speaker.end() :], first)
            yield None
        elif header := _HEADER.match(tier):
            headers.add(header[1].lower(), header[2].strip())
            turn = None
        elif tier.startswith("@Begin"):
            headers, turn = _Headers(), None


def _tiers(text: Text) -> Iterator[tuple[int, str]]:
    """Each with the indented lines that continue it, and the number of its first."""
    first, size = 1, 0
    lines: list[str] = []
    for number, line in enumerate(text.lines(), 1):
        if line[:1].strip():
            yield first, "\n".join(lines)
            first, size, lines = number, 0, []
        lines.append(line)
        if (size := size + len(line) + 1) > MAX_LINE:
            raise too_long(text.name, first, "the utterance")
    yield first, "\n".join(lines)


def _said(utterance: str, first: int) -> Iterator[Word]:
    said = _UNSAID.sub(lambda found: re.sub(".", " ", found[0]), utterance)
    for number, line in enumerate(said.split("\n"), first):
        for word in _WORD.finditer(line):
            form = re.sub(r"[():^]|@.*", "", word[0]).replace("+", "-").replace("_", " ")
            yield Word(form, number, word.start() + 1)


class _Headers:
    def __init__(self) -> None:
        self._common: dict[str, object] = {}
        self._speakers: dict[str, dict[str, object]] = defaultdict(dict)

    def add(self, key: str, value: str) -> None:
        if key == "id":
            cells = dict(zip(_ID, map(str.strip, value.split("|")), strict=False))
            speaker = self._speakers[cells.get("speaker", "")]
            speaker |= {name: cell for name, cell in cells.items() if cell and name != "-"}
            if age := _AGE.match(cells.get("speaker_age", "")):  # "2;06.15" is no number.
                speaker["speaker_months"] = 12 * int(age[1]) + int(age[2] or 0)
        elif key == "participants":
            for code, *names in filter(None, map(str.split, value.split(","))):
                known = zip(("speaker_role", "speaker_name"), reversed(names), strict=False)
                self._speakers[code].update(known)
        elif key in ("languages", "activities", "types"):
            self._common["language" if key == "languages" else key] = value.split(",")
        else:
            self._common[key] = value

    def fields(self, speaker: str) -> Fields:
        return (self._common | {"speaker": speaker} | self._speakers[speaker]).items()
