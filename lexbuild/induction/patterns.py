"""Decide which of a verb's patterns are real, and which of those a reader needs.

A parser that errs adds a part to a clause or drops one. So a pattern is weighed against its
neighbours: the patterns that have one part more, or one fewer.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from lexbuild.induction.usage import Reading, Usage
from lexbuild.model import frames
from lexbuild.model.estimates import Evidence, smoothed
from lexbuild.model.noise import LIKELY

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
_SELECTED = 0.0095
_CORE = frozenset({"subj", "obj", "iobj", "xcomp", "ccomp"})
_PAST = ("VBD", "VBN")


class Standing(Enum):
    MISPARSED = auto()
    """It has a part that the verb lacks, or lacks one that the verb needs."""
    MARGINAL = auto()
    NEEDED = auto()


class Pattern(NamedTuple):
    clauses: list[int]
    """The numbers of those that have no gap."""
    standing: Standing


Patterns = dict[str, Pattern]


def weigh_patterns(usage: Usage, support: int) -> Patterns:
    patterns = defaultdict(list)
    for number, reading in enumerate(usage.readings):
        if not reading.use.gapped:
            patterns[reading.use.slots].append(number)
    judge = _Judge(usage, support)
    return {
        pattern: Pattern(numbers, judge.standing([usage.readings[n] for n in numbers]))
        for pattern, numbers in patterns.items()
    }


class _Judge:
    def __init__(self, usage: Usage, support: int) -> None:
        self._usage, self._support, self._noise = usage, support, usage.model.background.noise
        self._total = usage.model.frames.total()
        self._plain, self._not_past = Counter[frozenset[str]](), Counter[frozenset[str]]()
        for use, count in usage.uses.items():
            if use.plain:
                self._plain[use.frame.slots] += count
                self._not_past[use.frame.slots] += count * (use.tag not in _PAST)

    def standing(self, readings: Sequence[Reading]) -> Standing:
        """Of the pattern that these clauses have."""
        kinds = Counter([reading.use.frame for reading in readings])
        doubt = sum(count * self._usage.model.misparsed(frame) for frame, count in kinds.items())
        if doubt > LIKELY * len(readings):
            return Standing.MISPARSED
        if len(readings) < self._support:
            return Standing.MARGINAL
        slots, share = readings[0].use.frame.slots, len(readings) / self._total
        if self._lost_a_part(slots, share >= MAJOR) or self._is_unfinished(readings):
            return Standing.MISPARSED
        optional = slots - _CORE
        parts = len(optional) + len(slots & {"iobj", "xcomp", "ccomp"})
        needed = share >= (_NOTABLE_COMBINATION if optional and parts > 1 else _NOTABLE)
        needed = needed and all(self._is_selected(slot, "obj" in slots, share) for slot in optional)
        if not optional:  # A bare participle is as often a noun or an adjective: "cell signaling".
            needed = needed and self._plain[slots] >= _PLAIN * len(readings)
        if share < MAJOR and not optional:
            needed = needed and self._outnumbers_errors(kinds)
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

    def _is_unfinished(self, readings: Sequence[Reading]) -> bool:
        """Something follows "rely" even where that was not read as an argument."""
        slots = readings[0].use.frame.slots
        longer = (n for more, n in self._plain.items() if more > slots and more & _CORE <= slots)
        own, with_oblique = self._plain[slots], sum(longer)
        if slots - _CORE or with_oblique <= own:
            return False
        whole = sum(reading.use.plain and not reading.trailing for reading in readings)
        rate = Evidence.against(_COMPLETE / (1 if slots else 2), whole, own + with_oblique, 0.5, 1)
        return rate.lacking > (_SURE if len(readings) >= MAJOR * self._total else LIKELY)

    def _outnumbers_errors(self, kinds: Counter[frames.Frame]) -> bool:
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

    def _is_selected(self, slot: str, transitive: bool, share: float) -> bool:
        """The rarer a pattern, the surer its oblique must be, for this verb and for verbs at large.

        Most of the in-phrases of *die* are scenery, as with any verb, but hardly an of-phrase is.
        """
        if ":" not in slot:  # An adverb or a bare noun is nearly always of manner, time or extent.
            return share >= MAJOR
        sure, usual = self._certainties[slot, transitive], self._usage.model.background.slots
        if slot not in usual or not usual[slot].adjuncts:
            return True
        at_large = usual[slot].arguments / (usual[slot].arguments + usual[slot].adjuncts)
        return at_large * fmean(sure) ** 2 * sqrt(share) >= _SELECTED

    @cached_property
    def _certainties(self) -> dict[tuple[str, bool], list[float]]:
        """Of each dependent, by its slot and whether its clause has an object."""
        found = defaultdict(list)
        for reading in self._usage.readings:
            for role in reading.roles:
                found[role.filling.slot, reading.use.frame.transitive].append(role.certainty)
        return found
