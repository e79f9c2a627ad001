"""What the tests for alternations may ask about one verb."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from lexbuild.clauses.clause import Word
from lexbuild.induction.usage import Usage
from lexbuild.intervals import ONE_SIDED_95, wilson
from lexbuild.model.types import UNTYPED

Among = Literal["transitive", "intransitive", "total"]


def at_least(count: float, total: float) -> float:
    """The share that `count` of `total` shows with 95% confidence: Wilson's lower bound."""
    return wilson(min(count, total), total, ONE_SIDED_95)[0]


@dataclass(frozen=True)
class Profile:
    """`profile[name]` is the count of a feature."""

    usage: Usage
    features: Counter[str]

    def __getitem__(self, feature: str) -> int:
        return self.features[feature]

    def surely(self, feature: str, base: str = "uses") -> float:
        return at_least(self[feature], self[base])

    def share(self, types: Collection[str], position: str) -> float:
        """Among the fillers whose type is known."""
        typed = self[position] - self[f"{position} {UNTYPED}"]
        return sum(self[f"{position} {name}"] for name in types) / max(typed, 1)

    def count(self, slot: str, clauses: Among, types: Collection[str] | None = None) -> int:
        """A slot's fillers in some clauses: all of them, or those of some types."""
        return sum(
            getattr(counts, clauses)
            for (name, type), counts in self.usage.types.items()
            if name == slot and (types is None or type in types)
        )

    def nouns(self, slot: str, clauses: Among = "total") -> Counter[Word]:
        """The common nouns in a slot."""
        return +Counter(
            {
                filling.word: getattr(counts, clauses)
                for filling, counts in self.usage.fillings.items()
                if filling.slot == slot and filling.word.is_noun
            }
        )
