"""What the tagger and EM each add to finding arguments.

    python -m benchmarks.ablation LEXICON PROPBANK_CONLLU [TAGGER]

Each row reads the same clauses, and differs only in how it judges obliques and adverbs. The
lexicon's rates were fitted with its own tagger's hints, if that gives any. To see EM with no such
help, give a lexicon that the regex tagger built, and `neural` as the TAGGER.
"""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np

from lexbuild import Lexicon
from lexbuild.arrays import Floats, Numbers
from lexbuild.clauses.clause import Place
from lexbuild.clauses.table import Clauses
from lexbuild.evaluation.arguments import evaluate_arguments
from lexbuild.model import labelling
from lexbuild.model.background import Background
from lexbuild.model.labelling import Parameters, weigh
from lexbuild.model.roles import tagger_odds

Rule = Callable[[Numbers, Floats, Floats], Numbers]
"""From each dependent's place, and its odds by the corpus and by the tagger, to its odds."""

RULES: dict[str, Rule] = {
    "every dependent": lambda place, corpus, tagger: np.where(place == Place.DISPUTED, 0, 2),
    "no oblique or adverb": lambda place, corpus, tagger: np.zeros(len(place)),
    "EM alone": lambda place, corpus, tagger: corpus,
    "the tagger alone": lambda place, corpus, tagger: tagger,
    "both": lambda place, corpus, tagger: corpus * tagger,
}


def by_rule(rule: Rule, clauses: Clauses, background: Background, fitted: Parameters) -> Floats:
    place, tagger = clauses.table.dependents["place"], tagger_odds(clauses)
    odds = rule(place, weigh(clauses, background, fitted) / tagger, tagger)
    return np.where(place == Place.CONJUNCT, 0.0, odds)


def main(db: str, gold: str, tagger: str | None = None) -> None:
    with Lexicon(db, tagger=tagger) as lexicon:
        for name, rule in RULES.items():
            with patch.object(labelling, "weigh", partial(by_rule, rule)):
                scores = evaluate_arguments(lexicon, Path(gold))
            print(f"{name:34} F1 {scores.all.f1:.3f}  oblique F1 {scores.oblique.f1:.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
