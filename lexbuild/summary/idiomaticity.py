"""Tell an expression, such as "pay attention", from a verb's typical word: "buy a car".

The weights are those of a logistic regression over 900 model-labelled pairs of a verb and a word.
docs/methods.md has the method.
"""

from collections import Counter
from math import log

import numpy as np

from lexbuild.arrays import Records, flags
from lexbuild.summary.counts import Counts

_WEIGHTS = {"strength": 1.2, "bound": 0.15, "fixed": 2.5, "bare": 0.8, "usual sense": -2.7}
_ENOUGH = 5.5
_UNKNOWN = {"fixed": 0.6, "usual sense": 0.3}
"""For a word that has only one wording, and for a tagger that gives no senses."""
_DEPENDENTS = 2_500_000
"""The size of the corpus that the pairs came from. In a larger one, any pair is stronger."""


def is_idiomatic(counts: Counts, row: int, seen: Records, strength: float) -> bool:
    """`seen` are the dependents that have the word of this row of `counts.words`."""
    table = counts.table
    wordings = Counter(filter(None, map(table.cited, seen["wording"].tolist())))
    if max(wordings.values(), default=0) < 2:
        return False
    word = counts.words["word"][row]
    signs = _UNKNOWN | {
        "strength": log(strength * min(_DEPENDENTS / counts.corpus_dependents, 1)),
        "bound": log(len(seen) / counts.anywhere[row]),
    }
    if table.is_noun[word]:
        ((wording, count),) = wordings.most_common(1)
        signs |= {"fixed": count / len(seen), "bare": wording == table.words[word].lemma}

    # In an idiom, the verb has a sense that it seldom has otherwise.
    senses = table.clauses["tagged_sense"]
    of_verb = senses[table.clauses_of[counts.words["verb"][row]]]
    if flags(bool, table.tagged_senses)[of_verb].any():
        signs["usual sense"] = np.bincount(of_verb)[senses[seen["clause"]]].mean() / len(of_verb)
    return bool(sum(_WEIGHTS[name] * value for name, value in signs.items()) >= _ENOUGH)
