"""Turn the senses of a file into those of an entry."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

import numpy as np

from lexbuild.arrays import Flags, Ints, flags
from lexbuild.corrections.contents import Contents, Pattern, Place, Sense, folded
from lexbuild.corrections.notes import Kind, Notes
from lexbuild.corrections.sentences import Found, Sentences
from lexbuild.induction.taught_senses import Lesson, teach
from lexbuild.model.labelled import NONE, Labelled
from lexbuild.model.sense_choice import Sightings
from lexbuild.model.senses import FRAME, Clue, SenseModel, pin
from lexbuild.store.senses import SenseRow
from lexbuild.summary.patterns import MAJOR


class Taught(NamedTuple):
    model: SenseModel
    keeps: list[list[int]]
    """The induced senses that each one is made of."""


class Sorter:
    """Of one verb, whose table has the induced senses until `sort` labels it anew."""

    def __init__(
        self, table: Labelled, induced: Mapping[int, SenseRow], sentences: Sentences, notes: Notes
    ) -> None:
        self._table, self._induced, self._sentences, self._notes = table, induced, sentences, notes
        self._own = Sightings.of(table, np.arange(len(table.clauses)))

    def sort(self, contents: Contents, filed: Ints, fixed: list[tuple[Clue, int]]) -> Taught:
        """`filed` is the sense, from 0, under which each clause's expression is filed.

        `fixed` are the words of those expressions, with their senses.
        """
        table, size = self._table, len(self._table.clauses)
        keeper: dict[int, int] = {}
        pins: list[tuple[Found, int]] = []
        rules = list(fixed)
        for at, sense in enumerate(contents.sense):
            for typed in sense.keep:
                number, found = self._meant(typed, ("sense", at, "keep"))
                pins[:0] = [(found, at)] if found else []  # Of two pins, the later holds.
                if number is not None and keeper.setdefault(number, at) != at:
                    message = f"An earlier sense keeps the induced sense of {typed!r} already."
                    self._notes.add(Kind.UNMATCHED, message, ("sense", at, "keep"))
            for key in ("sentences", "examples"):
                read = (self._sentences.pinned(s, ("sense", at, key)) for s in getattr(sense, key))
                pins += ((found, at) for found in read if found)
            rules += ((rule, at) for rule in self._rules(sense, at))

        pinned = filed.copy()
        for found, at in pins:
            pinned[list(found.rows)] = at
        outside = [(found.seen, at) for found, at in pins if found.seen]
        kept = [keeper.get(sense, NONE) for sense in table.clauses["sense"].tolist()]
        lesson = Lesson(
            np.array([*pinned, *(at for _, at in outside)], int),
            np.array(kept + [NONE] * len(outside), int),
            list(dict.fromkeys(rules)),
            ~np.isin(np.arange(len(contents.sense)), list(keeper.values())),
        )
        discarded = {self._meant(typed, ("discard",))[0] for typed in contents.discard}
        is_ruled = self._own.by_rules(lesson.rules, len(contents.sense)).max(1) > 0
        # One sense that keeps none is the whole verb's, and sentences are not tied to patterns.
        if (len(contents.sense) > 1 or keeper) and (self._induced or not pins):
            claimed = {*keeper, *discarded, *(found.sense for found, _ in pins)}
            self._note_unsorted(claimed, is_ruled | (pinned != NONE))

        seen = reduce(Sightings.joined, (each for each, _ in outside), self._own)
        labels, model = teach(seen, lesson)
        table.clauses["sense"] = labels[:size] + 1
        keeps = [[n for n in keeper if n and keeper[n] == at] for at in range(len(contents.sense))]
        keys = [self._induced[own[0]].key if own else None for own in keeps]
        exact = {pin(found.marked.text, found.marked.start): at for found, at in pins}
        return Taught(replace(model, keys=keys, rules=[*model.rules, *exact.items()]), keeps)

    def _meant(self, typed: str, place: Place) -> tuple[int | None, Found | None]:
        """The induced sense of this name, or that of this sentence."""
        for number, row in self._induced.items():
            if row.name == folded(typed):
                return number, None
        if "[" not in typed:
            self._notes.add(Kind.UNMATCHED, f"No induced sense has the name {typed!r}.", place)
            return None, None
        found = self._sentences.pinned(typed, place)
        return (found.sense, found) if found else (None, None)

    def _rules(self, sense: Sense, at: int) -> Iterator[Clue]:
        for key in ("words", "patterns"):
            for typed in getattr(sense, key):
                rules = list(self._of_word(typed) if key == "words" else _of_pattern(typed))
                if not any(flags(rule.describes, self._own.clues).any() for rule in rules):
                    message = f"No clause of the corpus has {typed!r}."
                    self._notes.add(Kind.UNMATCHED, message, ("sense", at, key))
                yield from rules

    def _of_word(self, typed: str) -> Iterator[Clue]:
        """As in "murder", "obl:with=murder" or "obj=MONEY". It may be in any inflection."""
        slot, _, word = typed.strip().rpartition("=")
        if word.isupper():
            yield Clue(folded(slot), word)
        elif word := folded(word):
            lemmas = (self._table.language.lemma(word, kind) for kind in ("NOUN", "VERB"))
            known = (lemma for lemma in (word, *lemmas) if lemma in self._table.typical_lemmas)
            yield Clue(folded(slot), next(known, self._table.language.lemma(word, "NOUN")))

    def _note_unsorted(self, claimed: set[int | None], is_given: Flags) -> None:
        """An induced sense that nothing claims or, where there are none, such a main pattern."""
        table = self._table
        if self._induced:
            sense = table.clauses["sense"]
            groups = {
                row.name or ", ".join(row.words[:3]) or f"group {number}": sense == number
                for number, row in self._induced.items()
                if number not in claimed
            }
        else:
            patterns = np.array([table.uses[use].slots for use in table.clauses["use"]])
            common = (each for each in np.unique(patterns) if (patterns == each).mean() >= MAJOR)
            groups = {str(each): patterns == each for each in common}
        for name, is_own in groups.items():
            if not is_given[is_own].any():
                best = np.flatnonzero(is_own)[table.clauses["awkwardness"][is_own].argmin()]
                start, length = table.clauses[["start", "length"]][best]
                example = bracketed(self._sentences.texts[best], start, start + length)
                message = f"No sense claims {is_own.sum():,} clauses ({name}), such as: {example}"
                self._notes.add(Kind.UNSORTED, message)


def _of_pattern(typed: str) -> Iterator[Clue]:
    """With a subject and without, since a verb may be impersonal."""
    pattern = Pattern.parse(typed)
    return (Clue(FRAME, pattern.written(personal)) for personal in (True, False))


def bracketed(text: str, start: int, end: int) -> str:
    return f"{text[:start]}[{text[start:end]}]{text[end:]}"
