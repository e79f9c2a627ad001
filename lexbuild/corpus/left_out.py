"""Count the words of a corpus that are not read, by cause."""

import re
from collections import Counter
from enum import StrEnum

_WORD = re.compile(r"[^\W_]\S*+")


class Cause(StrEnum):
    """Each value completes "12 words in"."""

    HEADERS = "headers and footers"
    GUTENBERG = "Project Gutenberg's notices"
    NAVIGATION = "navigation"
    CODE = "code and markup"
    HIDDEN = "hidden text"
    NOTES = "notes"
    DELETIONS = "deletions"
    VARIANTS = "variant readings"
    SPEAKERS = "speakers' names"
    DIRECTIONS = "sounds and stage directions"
    RETRACINGS = "retracings and fillers"
    REFERENCES = "URLs and citation marks"
    CAPTIONS = "repeated captions"
    COPIES = "copies in another format"
    REPEATED = "repeated sentences"
    MALFORMED = "malformed sentences"


class LeftOut(Counter[Cause]):
    def add(self, cause: Cause, text: str) -> None:
        if words := count_words(text):
            self[cause] += words


def count_words(text: str) -> int:
    """A word stands between spaces, and has a letter or a digit."""
    return len(_WORD.findall(text))
