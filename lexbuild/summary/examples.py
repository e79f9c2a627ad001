"""Rate each clause as an example of its own structure."""

import numpy as np

from lexbuild.arrays import Floats, flags, groups, rows, sums
from lexbuild.model.background import Background
from lexbuild.model.types import UNTYPED
from lexbuild.summary.counts import Counts

# A word that is rare in its slot or unsure of its type, or a part whose role is in doubt, costs as
# much as so many words of extra length.
_ODD = 8
_SURE_OF_TYPE = 0.7
_SURE_OF_ROLE = 0.85


def rate_examples(counts: Counts, background: Background) -> None:
    """Add to each clause's awkwardness for each part that is not typical or not certain."""
    table = counts.table
    argument, certainty = table.dependents["argument"], table.dependents["certainty"]
    is_adverb = flags("advmod".__eq__, table.slots)[table.dependents["slot"]]
    costs = np.where(argument, _oddities(counts, background)[counts.word_row], _ODD // 2)
    costs[np.where(argument, certainty, 1 - certainty) < _SURE_OF_ROLE] += _ODD // 2
    costs[is_adverb & ~argument] = 0
    added = sums(table.dependents["clause"], costs, len(table.clauses))
    table.clauses["awkwardness"] += added.astype(int)


def _oddities(counts: Counts, background: Background) -> Floats:
    """By how many doublings each word is less typical than the best of its type in its slot."""
    table, spread = counts.table, counts.plain_spread
    common = np.flatnonzero(spread > 1)
    sure = [
        table.types[type] != UNTYPED
        and dict(background.types_of(table.words[word])).get(table.types[type], 0) >= _SURE_OF_TYPE
        for word, type in rows(counts.words["word"][common], counts.words["type"][common])
    ]
    common = common[np.array(sure, bool)]
    words, scores = counts.words[common], counts.typicality(common, spread[common])
    kind, first = groups(words["verb"], words["slot"], words["type"])
    rivals = ~flags(lambda word: word.kind == "pronoun", table.words)[words["word"]]
    top = np.zeros(len(first))
    np.maximum.at(top, kind[rivals], scores[rivals])
    oddities = np.full(len(spread), float(_ODD))
    oddities[common] = np.floor(np.log2(np.maximum(top[kind] / scores, 1)))
    return oddities
