"""Find the nouns for people: those that stand where personal pronouns and people's names do."""

import numpy as np

from lexbuild.arrays import Flags, Floats, sums
from lexbuild.induction.collocations import Collocations
from lexbuild.model.background import TYPE_PRIOR
from lexbuild.model.estimates import smoothed
from lexbuild.model.types import PEOPLE

_ITERATIONS = 10
_STANDARD_ERRORS = 3


def find_people(c: Collocations, known: Flags, unknown: Flags) -> Floats | None:
    """Each word's probability of being a person. None if the corpus cannot tell."""
    from scipy.special import expit, logit

    rows = (known | unknown)[c.word]
    word, pair, slot, weight = c.word[rows], c.verb_slot[rows], c.slot[rows], c.count[rows] ** 0.5
    if known[word].all() or not known[word].any():
        return None
    # A word's uses are not independent, so its evidence grows as the root of their number.
    damping = np.sqrt(np.bincount(word, minlength=len(known)).clip(1))
    chance: Floats = known * 1.0
    for _ in range(_ITERATIONS):
        own = weight * chance[word]
        overall = own.sum() / weight.sum()
        usual = smoothed(sums(slot, own), sums(slot, weight), overall, TYPE_PRIOR)[slot]
        # Each word is judged by its slots' other words.
        people, size = (sums(pair, x)[pair] - x for x in (own, weight))
        says = weight * (logit(smoothed(people, size, usual, TYPE_PRIOR)) - logit(overall))
        chance = np.where(known, 1, expit(logit(PEOPLE) + sums(word, says, len(known)) / damping))
    # Slots tell nothing unless they favour the known people, by more than chance would.
    tested = says[known[word]]
    return chance if tested.sum() > _STANDARD_ERRORS * np.sqrt((tested**2).sum()) else None
