"""What the tests for alternations may ask about one verb."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from math import log

from lexbuild.arrays import rows
from lexbuild.intervals import ONE_SIDED_95, wilson
from lexbuild.model.background import TYPE_PRIOR
from lexbuild.model.estimates import smoothed
from lexbuild.model.frame_model import FrameModel
from lexbuild.model.frames import Trait, Use
from lexbuild.model.labelled import Labelled
from lexbuild.model.types import UNTYPED

# Within its type, a noun starts as one of fifty, with the weight of ten fillers.
_ANY_NOUN, _NOUN_PRIOR = 0.02, 10


@dataclass(frozen=True)
class Fillers:
    """The arguments in one slot of some clauses."""

    types: Counter[str]
    nouns: Counter[tuple[int, str]]
    """The common ones, each with its type."""

    def count(self, types: Collection[str]) -> int:
        return sum(self.types[name] for name in types)

    def share(self, types: Collection[str]) -> float:
        """Among those whose type is known."""
        return self.count(types) / max(self.types.total() - self.types[UNTYPED], 1)


@dataclass(frozen=True)
class Profile:
    table: Labelled
    verb: int
    frames: FrameModel

    def surely_has(self, trait: Trait) -> bool:
        """More often than the parser's errors explain, at 95% confidence."""
        seen, noise = self.frames.evidence(trait), self.frames.background.noise[trait.name]
        return wilson(seen.count, seen.total, ONE_SIDED_95)[0] > noise.floor

    def clauses(self, test: Callable[[Use], object]) -> int:
        return sum(count for use, count in self.frames.uses.items() if test(use))

    def showing(self, variant: str) -> int:
        return self.clauses(lambda use: use.shows(variant))

    def fillers(self, slot: str, test: Callable[[Use], object]) -> Fillers:
        """In the clauses whose use passes a test."""
        table, found = self.table, Fillers(Counter(), Counter())
        if slot not in table.slots:
            return found
        own = table.dependents[table.dependents_of[self.verb]]
        own = own[own["argument"] & (own["slot"] == table.slots.index(slot))]
        seen = Counter(rows(table.clauses["use"][own["clause"]], own["word"], own["type"]))
        for (use, word, type), count in seen.items():
            if test(table.uses[use]):
                found.types[table.types[type]] += count
                if table.is_noun[word]:
                    found.nouns[word, table.types[type]] += count
        return found

    def likeness(self, seen: Fillers, one: Fillers, other: Fillers) -> float:
        """The log odds that some fillers are drawn as `one`'s are, and not as the `other`'s."""
        usual = self.frames.background.type_shares

        def log_likelihood(source: Fillers) -> float:
            size, total = source.types.total(), 0.0
            for type, count in seen.types.items():
                total += count * log(smoothed(source.types[type], size, usual[type], TYPE_PRIOR))
            for (word, type), count in seen.nouns.items():
                share = smoothed(
                    source.nouns[word, type], source.types[type], _ANY_NOUN, _NOUN_PRIOR
                )
                total += count * log(share)
            return total

        return log_likelihood(one) - log_likelihood(other)
