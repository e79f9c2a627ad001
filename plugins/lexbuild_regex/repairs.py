"""Two rules of grammar that overrule the votes, which seldom dare to choose a word's rare tag."""

import numpy as np

from lexbuild_regex.context import Indices
from lexbuild_regex.tags import INDEX, VERBS, among
from lexbuild_regex.words import IMPOSSIBLE, Entries

_VERB = among(VERBS)
_PAST = among("VBD VBN")
_COMMON_NOUN = among("NN NNS")
_AGREEMENT = ((among("NNS"), INDEX["VBP"]), (among("NN NNP"), INDEX["VBZ"]))
_MOST_COST = 16
"""Above this, most changes were wrong: "Web sites" is no clause."""


def repair(entries: Entries, tags: Indices) -> None:
    """Correct `tags` in place."""
    _base_form_after_to(entries, tags)
    _verb_in_each_sentence(entries, tags)


def _base_form_after_to(entries: Entries, tags: Indices) -> None:
    """In "to found a club", the verb is not *find*."""
    after = np.flatnonzero(tags == INDEX["TO"]) + 1
    possible = entries["costs"][after, INDEX["VB"]] < IMPOSSIBLE
    tags[after[possible & _PAST[tags[after]]]] = INDEX["VB"]


def _verb_in_each_sentence(entries: Entries, tags: Indices) -> None:
    """In "Dogs bark.", the verb is the likeliest noun that agrees with the one before."""
    texts = (tags == INDEX["EDGE"]).cumsum()
    # A heading has no full stop, and needs no verb.
    needy = np.zeros(texts[-1] + 1, bool)
    needy[texts[tags == INDEX["."]]] = True
    needy[texts[_VERB[tags]]] = False
    nouns = np.flatnonzero(needy[texts] & _COMMON_NOUN[tags])
    candidates = [
        (entries["costs"][at, verb], at, verb)
        for subjects, verb in _AGREEMENT
        for at in nouns[subjects[tags[nouns - 1]]]
    ]
    for cost, at, verb in sorted(candidates):
        if cost <= _MOST_COST and needy[texts[at]]:
            tags[at], needy[texts[at]] = verb, False
