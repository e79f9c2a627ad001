"""Count the habits of a batch by document, as a build would count them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from lexbuild.build.batch import BOILERPLATE_WORDS, words_in
from lexbuild.check.drift.habits import WORDS, Habit, in_clause
from lexbuild.corpus.paragraphs import split_long
from lexbuild.corpus.passage import Markup, Passage
from lexbuild.lexicon import StoredLexicon
from lexbuild.overuse import Share

Text = tuple[str, Passage]
"""With the name of its file."""


@dataclass(frozen=True)
class Sighting:
    """A sentence of the batch."""

    text: str
    file: str
    line: int
    passage: Passage
    habits: frozenset[Habit]


class Batch:
    def __init__(self, lexicon: StoredLexicon, texts: Iterable[Text], keeps_repeats: bool) -> None:
        """With `keeps_repeats`, a long sentence counts once in each document, and else once."""
        self.counts: dict[Habit, Counter[int]] = defaultdict(Counter)
        """By document."""
        self.clauses = 0
        self._sightings: dict[str, list[Sighting]] = defaultdict(list)
        pieces = list(_pieces(list(texts), lexicon.build.language))
        analyses = lexicon.analyze_all(piece for _, _, piece in pieces)
        seen = set[tuple[int, str]]()
        for (document, file, passage), analysis in zip(pieces, analyses, strict=True):
            clauses = iter(analysis.clauses)
            for sentence in analysis.sentences:
                own = [next(clauses) for _ in sentence.clauses]
                words = words_in(sentence, lexicon.language)
                key = document if keeps_repeats else 0, sentence.text
                if words >= BOILERPLATE_WORDS and key in seen:
                    continue
                seen.add(key)
                self.counts[WORDS][document] += words
                for clause in own:
                    habits = list(in_clause(clause, lexicon.language))
                    for habit in habits:
                        self.counts[habit][document] += 1
                    line = analysis.position(sentence, clause.clause.token).line
                    found = Sighting(sentence.text, file, line, passage, frozenset(habits))
                    self.clauses += 1
                    for verb in {habit.verb for habit in habits}:
                        self._sightings[verb].append(found)

    @property
    def verbs(self) -> list[str]:
        return list(self._sightings)

    def count(self, habit: Habit) -> int:
        return self.counts[habit].total() if habit in self.counts else 0

    def share(self, habit: Habit) -> Share:
        count = self.count(habit)
        return Share(count, max(self.count(habit.chances), count))

    def burst(self, habit: Habit) -> float:
        """How many its average instance shares a document with, itself included."""
        counts = self.counts[habit].values() if habit in self.counts else [1]
        return sum(count**2 for count in counts) / sum(counts)

    def example(self, habit: Habit, has_it: bool) -> Sighting | None:
        """The shortest sentence that has a habit, or that had the chance and lacks it."""
        own = (
            each
            for each in self._sightings.get(habit.verb, ())
            if (habit in each.habits) == has_it and (has_it or habit.chances in each.habits)
        )
        return min(own, key=lambda each: len(each.text), default=None)


def _pieces(texts: Sequence[Text], language: str) -> Iterator[tuple[int, str, Passage]]:
    """Each with its document's number. If there is only one, each passage counts as one."""
    keys = [(file, passage.document.number) for file, passage in texts]
    numbers = {key: number for number, key in enumerate(dict.fromkeys(keys))}
    for at, (key, (file, passage)) in enumerate(zip(keys, texts, strict=True)):
        is_prose = passage.markup is Markup.NONE
        for piece in split_long(passage, language) if is_prose else [passage]:
            yield numbers[key] if len(numbers) > 1 else at, file, piece
