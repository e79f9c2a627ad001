"""Count the words of a corpus that are not read, by cause.

Scripts, style sheets, tags, CHAT's dependent tiers and a record's other fields are no words.
"""

import re
from collections import Counter
from enum import StrEnum

_WORD = re.compile(r"[^\W_]\S*+")


class Cause(StrEnum):
    """Each value completes "12 words in"."""

    HEADERS = "headers and footers"
    """A page's title, and a header or footer outside its sections; page numbers; the headers of
    TEI, CHAT, WebVTT and Word; an article's repeated title; rows above a table's header."""
    GUTENBERG = "Project Gutenberg's notices"
    """Each from its first line to its last. Text around a book stays, as does a cut licence."""
    NAVIGATION = "navigation"
    """`nav`, buttons, form fields, ARIA's roles for them, and Word's table of contents."""
    CODE = "code and markup"
    """Code blocks, TEI's `formula`, and whatever in Markdown is not prose."""
    HIDDEN = "hidden text"
    """`hidden`, `display: none`, `svg`, the fallback of media, and Word's hidden text."""
    NOTES = "notes"
    """Footnotes and comments; TEI's `note` and `desc`; in other XML, what is outside `<w>`."""
    DELETIONS = "deletions"
    """Tracked deletions, `del` and `surplus`."""
    VARIANTS = "variant readings"
    """Of `choice` and `app`, all but the editor's reading or else the first; ruby; annotations."""
    SPEAKERS = "speakers' names"
    """TEI's `speaker`. In subtitles, a name and a colon if most cues begin so, or if the name is
    in capitals among small letters, or after `>>`."""
    DIRECTIONS = "sounds and stage directions"
    """TEI's `stage` and the like, "[door slams]" in subtitles, "[[Applause]]" in numbered lines."""
    RETRACINGS = "retracings and fillers"
    """CHAT's retraced, unintelligible and omitted words, and its fillers."""
    REFERENCES = "URLs and citation marks"
    CAPTIONS = "repeated captions"
    """A line that stays on the screen from one cue to the next."""
    COPIES = "copies in another format"
    """A document with the id and opening of an earlier one, in a file of the same stem."""
    REPEATED = "repeated sentences"
    MALFORMED = "malformed sentences"


class LeftOut(Counter[Cause]):
    def add(self, cause: Cause, text: str) -> None:
        if words := count_words(text):
            self[cause] += words


def count_words(text: str) -> int:
    """A word stands between spaces, and has a letter or a digit."""
    return len(_WORD.findall(text))
