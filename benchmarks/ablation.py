"""What the tagger and EM each add to finding arguments.

    python -m benchmarks.ablation LEXICON PROPBANK_CONLLU [TAGGER]

Each row reads the same clauses, and differs only in how it judges obliques and adverbs. The
lexicon's rates were fitted with its own tagger's hints, if that gives any. To see EM with no such
help, give a lexicon that the regex tagger built, and `neural` as the TAGGER.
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
from lexbuild.model.background import Cue, tagger_odds
from lexbuild.model.types import TEMPORAL
from lexbuild.model.verb import Filling, VerbModel


@dataclass(frozen=True)
class Evidence:
    """Of one dependent."""

    place: Place
    ratio: float
    """How many times likelier its slot is with this verb than with any."""
    corpus: float
    tagger: float
    """These two are odds of being an argument."""


Rule = Callable[[Evidence], float]
"""It gives odds, and over 1 makes an argument."""

CLOSE = (Place.NEXT, Place.AFTER_OBJECT)
RULES: dict[str, Rule] = {
    "every dependent": lambda seen: 2 * (seen.place is not Place.DISPUTED),
    "no oblique or adverb": lambda _: 0,
    "rate ratio, close after the verb": lambda seen: 2 * (seen.ratio > 1.5 and seen.place in CLOSE),
    "EM alone": lambda seen: seen.corpus,
    "the tagger alone": lambda seen: seen.tagger,
    "both": lambda seen: seen.corpus * seen.tagger,
}


@dataclass(frozen=True)
class RuleModel(VerbModel):
    entry: Entry = field(kw_only=True)
    rule: Rule = field(kw_only=True)

    def odds(
        self, filling: Filling, place: Place, bare: bool, host: Cue | None, chance: float | None
    ) -> float:
        if place is Place.CONJUNCT:
            return 0.0
        ratio, usual = 0.0, self.background.slots.get(filling.slot)
        if usual and self.count and filling.slot.startswith("obl") and filling.type not in TEMPORAL:
            rate = self.entry.fillers.count(filling.slot) / self.count
            ratio = rate / max(usual.arguments + usual.adjuncts, 1e-9)
        corpus = super().odds(filling, place, bare, host, None)
        return self.rule(Evidence(place, ratio, corpus, tagger_odds(chance)))


def by_rule(lexicon: Lexicon, rule: Rule, lemma: str) -> Entry:
    entry, fitted = copy(lexicon[lemma]), lexicon[lemma].model
    parts = fitted.background, fitted.slots, fitted.count
    entry.model = RuleModel(*parts, settled_type=fitted.settled_type, entry=entry, rule=rule)
    return entry


def main(db: str, gold: str, tagger: str | None = None) -> None:
    with Lexicon(db, tagger=tagger) as lexicon:
        for name, rule in RULES.items():
            lexicon.analyzer.entries = cache(partial(by_rule, lexicon, rule))
            scores = evaluate_arguments(lexicon, Path(gold))
            print(f"{name:34} F1 {scores.all.f1:.3f}  oblique F1 {scores.oblique.f1:.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
