"""What EM adds to finding arguments: python -m benchmarks.ablation LEXICON PROPBANK_CONLLU

Each row reads the same clauses, and differs only in how it judges obliques and adverbs.
"""

import sys
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from lexbuild import Lexicon
from lexbuild.clauses.clause import Place
from lexbuild.evaluation.arguments import evaluate_arguments
from lexbuild.lexicon import Entry
from lexbuild.model.background import Cue
from lexbuild.model.types import TEMPORAL
from lexbuild.model.verb import Filling, VerbModel

Rule = Callable[[Place, float], bool]
"""Given a place, and how many times likelier the slot is with this verb than with any."""

CLOSE = (Place.NEXT, Place.AFTER_OBJECT)
RULES: dict[str, Rule] = {
    "every dependent": lambda place, _: place is not Place.DISPUTED,
    "no oblique or adverb": lambda *_: False,
    "rate ratio": lambda place, ratio: ratio > 1.5 and place is not Place.DISPUTED,
    "rate ratio, close after the verb": lambda place, ratio: ratio > 1.5 and place in CLOSE,
}


@dataclass(frozen=True)
class RuleModel(VerbModel):
    """Judges by a fixed rule on observed counts."""

    entry: Entry = field(kw_only=True)
    rule: Rule = field(kw_only=True)

    def odds(self, filling: Filling, place: Place, bare: bool, host: Cue | None) -> float:
        ratio, usual = 0.0, self.background.slots.get(filling.slot)
        if usual and self.count and filling.slot.startswith("obl") and filling.type not in TEMPORAL:
            rate = self.entry.fillers.count(filling.slot) / self.count
            ratio = rate / max(usual.arguments + usual.adjuncts, 1e-9)
        return 2.0 * (place is not Place.CONJUNCT and self.rule(place, ratio))


def by_rule(lexicon: Lexicon, rule: Rule | None, lemma: str) -> Entry:
    entry, fitted = copy(lexicon[lemma]), lexicon[lemma].model
    if rule:
        entry.model = RuleModel(
            fitted.background, fitted.slots, fitted.count, entry=entry, rule=rule
        )
    return entry


def main(db: Path, gold: Path) -> None:
    with Lexicon(db) as lexicon:
        for name, rule in {**RULES, "EM": None}.items():
            lexicon.analyzer.entries = cache(partial(by_rule, lexicon, rule))
            scores = evaluate_arguments(lexicon, gold)
            print(f"{name:34} F1 {scores.all.f1:.3f}  oblique F1 {scores.oblique.f1:.3f}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
