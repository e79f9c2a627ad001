"""Parse passages that come already tagged: CoNLL-U, and word/TAG text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from lexbuild.corpus.annotation import MalformedSentence, Pretagged
from lexbuild.corpus.conllu import COLUMNS, parse_conllu
from lexbuild.corpus.passage import Markup, Passage, Position
from lexbuild.corpus.slashed import parse_slashed
from lexbuild.errors import InputError

_ITEM = re.compile(r"[^\s\ufeff]\S*+")
_FORMS = {
    Markup.CONLLU: re.compile(r"^\d++\t([^\t]*+)", re.MULTILINE),
    Markup.SLASHED: re.compile(r"(?<!\S)([^\s/]++)"),
}


def parse_pretagged(passage: Passage) -> Pretagged:
    """Raises `MalformedSentence`."""
    return parse_conllu(passage) if passage.markup is Markup.CONLLU else parse_slashed(passage)


def words_of(passage: Passage) -> str:
    """Its text without annotation, even if it is malformed."""
    forms = _FORMS.get(passage.markup)
    return " ".join(forms.findall(passage.raw)) if forms else passage.text


def refuse_if_mostly_rejected(rejected: int, read: int, problems: Sequence[str]) -> None:
    """What is left of such a corpus is no fair sample of it. The counts are of sentences."""
    if rejected > read:
        summary = (
            f"Most of the corpus cannot be read: {rejected:,} of {rejected + read:,} sentences."
        )
        raise InputError("\n  ".join([summary, *problems]))


@contextmanager
def in_file(name: str) -> Iterator[None]:
    """Put the file's name before the message of any malformed sentence."""
    try:
        yield
    except MalformedSentence as error:
        raise InputError(f"{name}, {error}") from None


def word_position(passage: Passage, offset: int) -> Position:
    """Where in the file the word at `offset` in the passage's `Pretagged.text` stands."""
    parsed = parse_pretagged(passage)
    starts = [token.start for sentence in parsed.sentences for token in sentence]
    index = bisect_left(starts, starts[bisect_right(starts, offset) - 1])
    if passage.markup is Markup.SLASHED:
        return passage.raw_position(list(_ITEM.finditer(passage.raw))[index].start())
    line, columns = parsed.lines[index], passage.columns or COLUMNS
    cells = passage.raw.split("\n")[line - passage.line].split("\t")
    before = cells[: columns.index("FORM")] if "FORM" in columns else []
    return Position(line, sum(map(len, before)) + len(before) + 1)
