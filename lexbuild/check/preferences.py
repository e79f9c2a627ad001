"""The types that a verb's subject and object prefer, backed off as its frames are."""

from collections.abc import Mapping
from statistics import fmean

from lexbuild.check.usage import Usage, remember
from lexbuild.store import checking

PRIOR = 10
"""How many fillers the next level of back-off is worth."""

Shares = dict[str, float]


def _smoothed(counts: Mapping[str, int], prior: Shares) -> Shares:
    total = sum(counts.values()) + PRIOR
    return {name: (counts.get(name, 0) + PRIOR * p) / total for name, p in prior.items()}


class Preferences:
    """Distributions over types, each smoothed towards the one before it."""

    def __init__(self, usage: Usage) -> None:
        self._usage = usage
        types = usage.model.type_counts
        self.fillers = sum(types.values())
        self.anywhere = _smoothed(types, {name: 1 / len(types) for name in types})
        self.of_any_verb = remember(self._of_any_verb)
        self.of_similar_verbs = remember(self._of_similar_verbs)
        self.of_verb = remember(self._of_verb)
        self.of_subject = remember(self._of_subject)

    def _of_any_verb(self, slot: str) -> Shares:
        return _smoothed(self._usage.model.background(slot), self.anywhere)

    def _of_similar_verbs(self, verb: str, slot: str) -> Shares:
        usual = self.of_any_verb(slot)
        others = [_smoothed(self._usage.types(v, slot), usual) for v in self._usage.similar(verb)]
        return {name: fmean(shares[name] for shares in (usual, *others)) for name in usual}

    def _of_verb(self, verb: str, slot: str) -> Shares:
        return _smoothed(self._usage.types(verb, slot), self.of_similar_verbs(verb, slot))

    def _of_subject(self, verb: str, transitive: bool) -> Shares:
        """People break things, but things break."""
        shares = self.of_verb(verb, "subj")
        if (own := self._usage.slot(verb, "subj")) is None:
            return shares
        found = checking.subjects(self._usage.model.store, own.id)
        return _smoothed(found.transitive if transitive else found.intransitive, shares)
