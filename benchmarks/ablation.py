"""What EM adds to finding arguments: python -m benchmarks.ablation LEXICON PROPBANK_CONLLU

Each row reads the same clauses, and differs only in how it judges obliques and adverbs.
"""

import sys
from collections.abc import Callable
from pathlib import Path

from lexbuild import Lexicon
from lexbuild.analysis.model import StoredModel
from lexbuild.clauses.clause import Dependent, Place
from lexbuild.evaluation.arguments import evaluate_arguments
from lexbuild.induction.types import TEMPORAL
from lexbuild.store.verbs import Verb

Rule = Callable[[Dependent, float], bool]
"""Given a dependent, and how many times likelier its slot is with this verb than with any."""

CLOSE = (Place.NEXT, Place.AFTER_OBJECT)
RULES: dict[str, Rule] = {
    "every dependent": lambda d, _: d.place is not Place.DISPUTED,
    "no oblique or adverb": lambda *_: False,
    "rate ratio": lambda d, ratio: ratio > 1.5 and d.place is not Place.DISPUTED,
    "rate ratio, close after the verb": lambda d, ratio: ratio > 1.5 and d.place in CLOSE,
}


class RuleModel(StoredModel):
    """Judges by a fixed rule on observed counts."""

    def __init__(self, lexicon: Lexicon, rule: Rule) -> None:
        super().__init__(lexicon.store)
        self._rule = rule
        self._clauses = lexicon.build.clauses

    def odds(self, verb: Verb | None, bare: bool, dependent: Dependent, type_: str) -> float:
        if dependent.place is Place.CORE:
            return super().odds(verb, bare, dependent, type_)
        ratio = 0.0
        own = self.verb_slot(verb.id, dependent.slot) if verb else None
        if verb and own and dependent.slot.startswith("obl") and type_ not in TEMPORAL:
            usual = sum(self.background(dependent.slot).values()) / self._clauses
            ratio = (own.arguments + own.adjuncts) / verb.count / max(usual, 1e-9)
        return 2.0 * self._rule(dependent, ratio)


def main(db: Path, gold: Path) -> None:
    with Lexicon(db) as lexicon:
        models = {name: RuleModel(lexicon, rule) for name, rule in RULES.items()}
        for name, model in (models | {"EM": lexicon.model}).items():
            lexicon.analyzer.model = model
            scores = evaluate_arguments(lexicon, gold)
            print(f"{name:34} F1 {scores.all.f1:.3f}  oblique F1 {scores.oblique.f1:.3f}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
