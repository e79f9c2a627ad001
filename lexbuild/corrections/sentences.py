"""Find the clause that a sentence of a file stands for: "They were [charged] with treason."."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from lexbuild.corpus.cleaning import clean
from lexbuild.corrections.contents import Place
from lexbuild.corrections.notes import Kind, Notes
from lexbuild.errors import LexbuildError
from lexbuild.lexicon import Entry, StoredLexicon
from lexbuild.model.labelled import Labelled
from lexbuild.model.sense_choice import Sightings

_BRACKETS = re.compile(r"\[([^\[\]]+)\]")


class Marked(NamedTuple):
    text: str
    start: int
    length: int


class Found(NamedTuple):
    marked: Marked
    rows: Sequence[int] = ()
    """Of the verb's table, if the corpus has the sentence."""
    seen: Sightings | None = None
    """Otherwise what the tagger makes of it, if it can be read."""
    sense: int = 0
    """The induced one."""

    @property
    def is_read(self) -> bool:
        return bool(self.rows or self.seen)


class Sentences:
    """Of one verb, whose entry is as it was induced."""

    def __init__(
        self, lexicon: StoredLexicon, entry: Entry, table: Labelled, texts: list[str], notes: Notes
    ) -> None:
        self._lexicon, self._entry, self._notes = lexicon, entry, notes
        self._senses = table.clauses["sense"].copy()
        self.texts = texts
        """The sentence of each clause."""
        self._rows: dict[tuple[str, int], list[int]] = {}
        for row, key in enumerate(zip(texts, table.clauses["start"].tolist(), strict=True)):
            self._rows.setdefault(key, []).append(row)
        self._read = cache(self._read_anew)

    def pinned(self, typed: str, place: Place) -> Found | None:
        """One that cannot be read is noted."""
        found = self.example(typed)
        if not found.is_read:
            found, why = self._read(typed)
            if not found.is_read:
                self._notes.add(Kind.UNMATCHED, f"{typed!r} {why}", place)
        return found if found.is_read else None

    def example(self, typed: str) -> Found:
        """It is not read, since it is shown as it is written."""
        readings = list(self._readings(typed))
        for marked in readings:
            text, start = clean(marked.text), len(clean(marked.text[: marked.start] + "x")) - 1
            if rows := self._rows.get((text, start)):
                return Found(marked, rows, sense=int(self._senses[rows[0]]))
        return Found(readings[0] if readings else Marked(typed, 0, 0))

    def _readings(self, typed: str) -> Iterator[Marked]:
        """With each word that may be the verb, the likeliest first. Other brackets are text."""
        entry, language = self._entry, self._lexicon.language
        parts = entry.lemma.split()

        def is_form(word: str) -> bool:
            first = next(iter(word.lower().split()), "")
            return first in entry.forms or language.lemma(first, "VERB") in parts[:1]

        typed = _BRACKETS.sub(lambda m: m[1] if m[1].lower() in parts[1:] else m[0], typed.strip())
        brackets = sorted(_BRACKETS.finditer(typed), key=lambda found: not is_form(found[1]))
        for found in brackets:
            text = typed[: found.start()] + found[1] + typed[found.end() :]
            yield Marked(text, found.start(), len(found[1]))
        for word in re.finditer(r"\w+", typed):
            if not brackets and is_form(word[0]):
                yield Marked(typed, word.start(), len(word[0]))

    def _read_anew(self, typed: str) -> tuple[Found, str]:
        """With the reason, if it cannot be read."""
        lemma = self._entry.lemma
        why = f"has no [brackets] around a word that is read as the verb {lemma!r}."
        for marked in self._readings(typed):
            try:
                analysis = self._lexicon.analyze(marked.text)
            except LexbuildError as error:
                why = f"is not in the corpus, and cannot be read. {error}"
                break
            for row, clause in enumerate(analysis.clauses):
                if not marked.start <= clause.start < marked.start + marked.length:
                    continue
                if clause.verb == lemma:
                    table = self._lexicon.analyzer.table(analysis.sentences)
                    seen = Sightings.of(table, np.array([row]))
                    return Found(marked, seen=seen, sense=clause.sense or 0), ""
                why = f"is read as a use of {clause.verb!r}, which has an entry of its own."
        return Found(Marked(typed, 0, 0)), why
