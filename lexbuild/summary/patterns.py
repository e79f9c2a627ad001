"""Decide which of a verb's patterns are real, and which of those a reader needs.

A parser that errs adds a part to a clause or drops one. So a pattern is weighed against its
neighbours: the patterns that have one part more, or one fewer.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from enum import Enum, auto

import numpy as np

from lexbuild.arrays import groups, rows, sums
from lexbuild.clauses.clause import Place, marker
from lexbuild.model import frames
from lexbuild.model.estimates import Evidence, smoothed
from lexbuild.model.frame_model import FrameModel
from lexbuild.model.frames import Frame
from lexbuild.model.noise import LIKELY
from lexbuild.summary.counts import Counts

MAJOR = 0.1
"""The share of a verb's clauses from which a pattern is one of its main ones."""

# A rarer pattern tells a reader little. One that merely joins two others must be commoner still.
_NOTABLE, _NOTABLE_COMBINATION = 0.01, 0.04
# Among the clauses that contain a pattern, so many must end with it, or half as many if it has no
# object to fill the place after the verb. Else something always follows: "put the cup ...".
_COMPLETE = 0.14
# A minor pattern outnumbers by this factor what errors would make of the one with a part fewer.
_MARGIN = 4
_SURE = 0.9  # To hide a major pattern on that ground.
_PLAIN = 0.15
# How sure an oblique must be. The first and the last hold only from so many clauses.
_SURE_IF_MAJOR, _SURE_IF_NOTABLE, _SURE_IF_RARE = 0.3, 0.6, 0.85
_WELL_ATTESTED = 12
_CORE = frozenset({"subj", "obj", "iobj", "xcomp", "ccomp"})
_PAST = ("VBD", "VBN")


class Standing(Enum):
    MISPARSED = auto()
    """It has a part that the verb lacks, or lacks one that the verb needs."""
    MARGINAL = auto()
    NEEDED = auto()


def weigh_patterns(
    counts: Counts, models: Sequence[FrameModel], support: int
) -> list[dict[str, Standing]]:
    """For each verb, the standing of each pattern of its clauses that have no gap."""
    found = []
    for model, ending, certainties in zip(
        models, _ending(counts), _certainties(counts), strict=True
    ):
        patterns: dict[str, Counter[Frame]] = defaultdict(Counter)
        for use, count in model.uses.items():
            if not use.gapped:
                patterns[use.slots][use.frame] += count
        judge = _Judge(model, ending, certainties, support)
        found.append({pattern: judge.standing(kinds) for pattern, kinds in patterns.items()})
    return found


def _ending(counts: Counts) -> list[Counter[frozenset[str]]]:
    """Each verb's plain clauses in which no oblique or adverb follows closely, by their slots."""
    table = counts.table
    close = np.isin(table.dependents["place"], (Place.NEXT, Place.AFTER_OBJECT))
    followed = sums(table.dependents["clause"], close, len(table.clauses)) > 0
    ends = np.bincount(counts.use_row[table.whose_use(lambda use: use.plain) & ~followed])
    found = [Counter[frozenset[str]]() for _ in table.verbs]
    some = counts.uses[np.flatnonzero(ends)]
    for verb, use, count in rows(some["verb"], some["use"], ends[ends > 0]):
        found[verb][table.uses[use].frame.slots] += count
    return found


def _certainties(counts: Counts) -> list[dict[tuple[str, bool], float]]:
    """The mean of each verb's dependents, by their slot and whether their clause has an object."""
    table, slot = counts.table, counts.table.dependents["slot"]
    transitive = table.whose_use(lambda use: use.frame.transitive)[table.dependents["clause"]]
    row, first = groups(table.verb, slot, transitive.astype(int))
    means = sums(row, table.dependents["certainty"]) / np.bincount(row)
    found: list[dict[tuple[str, bool], float]] = [{} for _ in table.verbs]
    for verb, own, has_object, mean in rows(
        table.verb[first], slot[first], transitive[first], means
    ):
        found[verb][table.slots[own], has_object] = mean
    return found


class _Judge:
    def __init__(
        self,
        model: FrameModel,
        ending: Counter[frozenset[str]],
        certainties: Mapping[tuple[str, bool], float],
        support: int,
    ) -> None:
        self._model, self._ending, self._certainties = model, ending, certainties
        self._support, self._noise = support, model.background.noise
        self._plain, self._not_past = Counter[frozenset[str]](), Counter[frozenset[str]]()
        for use, count in model.uses.items():
            if use.plain:
                self._plain[use.frame.slots] += count
                if use.tag not in _PAST:
                    self._not_past[use.frame.slots] += count

    def standing(self, kinds: Counter[Frame]) -> Standing:
        """Of the pattern that these frames have."""
        size = kinds.total()
        doubt = sum(count * self._model.misparsed(frame) for frame, count in kinds.items())
        if doubt > LIKELY * size:
            return Standing.MISPARSED
        if size < self._support:
            return Standing.MARGINAL
        slots, share = next(iter(kinds)).slots, size / self._model.total
        if self._lost_a_part(slots, share >= MAJOR) or self._is_unfinished(slots, share >= MAJOR):
            return Standing.MISPARSED
        optional = slots - _CORE
        if optional:
            sure = min(self._certainties[slot, "obj" in slots] for slot in optional)
            needed = self._is_selected(slots, sure, size)
        else:  # A bare participle is as often a noun or an adjective: "cell signaling".
            needed = share >= _NOTABLE and self._plain[slots] >= _PLAIN * size
            needed = needed and (share >= MAJOR or self._outnumbers_errors(kinds))
        return Standing.NEEDED if needed else Standing.MARGINAL

    def _lost_a_part(self, slots: frozenset[str], major: bool) -> bool:
        """Whether it is no commoner than the loss of an object or a complement would make it."""
        fuller = [other for other in self._plain if other > slots and (other - slots) & _CORE]

        def rate(counts: Counter[frozenset[str]], prior: float, strength: float) -> float:
            total = counts[slots] + sum(counts[other] for other in fuller)
            return float(smoothed(counts[slots], total, prior, strength))

        if not fuller:
            return False
        floor, overall = self._noise[frames.NO_OBJECT.name].floor, rate(self._plain, 0, 0)
        if overall < floor * (0.5 if major else 1):
            return True
        # The passive "a life devoted to art" looks like a past tense with no object.
        return (bool(slots - _CORE) or not slots) and rate(
            self._not_past, overall, self._support
        ) < floor

    def _is_unfinished(self, slots: frozenset[str], major: bool) -> bool:
        """Something follows "rely" even where that was not read as an argument."""
        longer = (n for more, n in self._plain.items() if more > slots and more & _CORE <= slots)
        own, with_oblique = self._plain[slots], sum(longer)
        if slots - _CORE or with_oblique <= own:
            return False
        whole = self._ending[slots]
        rate = Evidence.against(_COMPLETE / (1 if slots else 2), whole, own + with_oblique, 0.5, 1)
        return rate.lacking > (_SURE if major else LIKELY)

    def _outnumbers_errors(self, kinds: Counter[Frame]) -> bool:
        """Verbs that end their clause attract false parts: "exists to serve", "sat a while"."""
        seen = Counter[tuple[frames.Trait, frozenset[str]]]()
        for frame, count in kinds.items():
            if frame.complement:
                trait, part = frames.COMPLEMENTS[frame.complement], {"xcomp", "ccomp"}
            elif frame.ditransitive:
                trait, part = frames.SECOND_OBJECT, {"iobj"}
            elif frame.transitive:
                trait, part = frames.OBJECT, {"obj"}
            else:
                return True
            seen[trait, frame.slots - part] += count * frame.plain
        return any(
            count >= _MARGIN * self._noise[trait.name].floor * (count + self._plain[shorter])
            for (trait, shorter), count in seen.items()
        )

    def _is_selected(self, slots: frozenset[str], sure: float, size: int) -> bool:
        """The rarer a pattern, the more `sure` its obliques must be, as arguments of this verb.

        Most of the in-phrases of *die* are scenery, as with any verb, but hardly an of-phrase is.
        """
        share, optional = size / self._model.total, slots - _CORE
        if len(slots - {"obj"}) > 1 and share < _NOTABLE_COMBINATION:
            return False
        # An adverb or a bare noun is nearly always of manner, time or extent.
        if not all(map(marker, optional)):
            return share >= MAJOR and sure >= _SURE_IF_MAJOR
        if size < _WELL_ATTESTED:
            return share >= _NOTABLE and sure >= _SURE_IF_NOTABLE
        shares = np.log([_NOTABLE / 3, _NOTABLE, MAJOR])
        needed = np.interp(np.log(share), shares, [_SURE_IF_RARE, _SURE_IF_NOTABLE, _SURE_IF_MAJOR])
        return bool(share >= _NOTABLE / 3 and sure >= needed)
