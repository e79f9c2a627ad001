"""Count the habits of the text that a lexicon was built from."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from lexbuild.check.drift.habits import WORDS, Habit, Kind, in_clause, in_entry, in_slot
from lexbuild.lexicon import StoredLexicon
from lexbuild.overuse import Share


class Trusted:
    """A lexicon counts a long sentence once, but a generator repeats them, so they are put back."""

    def __init__(self, lexicon: StoredLexicon) -> None:
        self._lexicon, self._verbs = lexicon, dict[str, Counter[Habit]]()
        self.keeps_repeats = len(lexicon.documents.ids) > 1
        """Whether it knows how many documents have each sentence."""
        self._more = defaultdict[str, Counter[Habit]](Counter)
        """By verb, what its own entry does not count."""
        for slot, count in lexicon.catalogue.slot_counts().items():
            for habit in in_slot(slot, lexicon.language):
                self._more[habit.verb][habit] += count
        repeats = lexicon.documents.repeats()
        for analysis, (text, count) in zip(
            lexicon.analyze_all(repeats), repeats.items(), strict=True
        ):
            self._more[WORDS.verb][WORDS] += count * (text.count(" ") + 1)
            for clause in analysis.clauses:
                for habit in in_clause(clause, lexicon.language):
                    self._more[habit.verb][habit] += count
        self.words = lexicon.words + self._more[WORDS.verb][WORDS]

    def habits(self, verb: str) -> Counter[Habit]:
        if verb not in self._verbs:
            counts = self._verbs[verb] = Counter()
            for habit, count in in_entry(self._lexicon[verb]):
                counts[habit] += count
            counts.update(self._more[verb])
        return self._verbs[verb]

    def share(self, habit: Habit) -> Share:
        counts = self.habits(habit.verb)
        total = self.words if habit.kind is Kind.VERB else counts[habit.chances]
        count = counts[habit] or min(self._lexicon.most_unlisted(habit.kind is Kind.VERB), total)
        return Share(count, max(total, count))

    def burst(self, habit: Habit) -> float:
        """How many times more its count varies among documents than chance would make it."""
        entry, documents = self._lexicon[habit.verb], self._lexicon.documents
        if len(documents.sizes) < 2 or not entry.count:
            return 1.0
        chances: Mapping[int, int] = documents.sizes
        if habit.kind is not Kind.VERB:
            chances = entry.concordance(habit.chances.selection).by_document()
        counts, total = entry.concordance(habit.selection).by_document(), sum(chances.values())
        share = sum(counts.values()) / max(total, 1)
        size = sum(n**2 for n in chances.values()) / max(total, 1)
        if not 0 < share < 1 or size == total:
            return 1.0
        spread = sum((counts.get(document, 0) - share * n) ** 2 for document, n in chances.items())
        return max(spread / (share * (1 - share) * (total - size)), 1.0)

    def example(self, habit: Habit) -> str | None:
        if not self._lexicon.build.has_evidence:
            return None
        best = self._lexicon[habit.verb].concordance(habit.selection).best()
        return best.text if best else None
