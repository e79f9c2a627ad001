"""Decide which patterns and structures deserve listing, given that parsers err."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from lexbuild.induction.notation import Argument
from lexbuild.induction.types import NOT_NOMINAL, NOUN, PERSON, THING

# The share of a verb's clauses in which a parser loses an argument, or invents a complement.
_LOST = 0.2
_INVENTED = {"obj": 0.07, "iobj": 0.012, "xcomp": 0.03, "ccomp": 0.03}
_SECOND_SUBJECT = 0.18
_AGENTS = {PERSON, "ORGANIZATION", NOUN}

Body = frozenset[Argument]
"""Every argument but the subject."""


def noise_slots(patterns: Mapping[str, float]) -> set[str]:
    """Complements so rare with a verb that misparses explain them, such as *arrive*'s object."""
    with_slot: dict[str, float] = defaultdict(float)
    for pattern, count in patterns.items():
        for slot in pattern.split():
            with_slot[slot] += count
    return {slot for slot, rate in _INVENTED.items() if with_slot[slot] < rate * with_slot["subj"]}


def complete(counts: Mapping[Body, Counter[str]]) -> Iterator[tuple[Body, str]]:
    """One verb's bodies and subjects, less those that are fragments of a commoner structure."""
    fuller: dict[Body, Counter[str]] = defaultdict(Counter)
    for body, subjects in counts.items():
        for remnant in _remnants(body):
            if remnant in counts:
                fuller[remnant].update(subjects)
    for body, subjects in counts.items():
        for subject, count in subjects.items():
            if count >= _LOST * fuller[body][subject]:
                yield body, subject


def _remnants(body: Body) -> Iterator[Body]:
    """What is left of a body when the parser loses one argument."""
    for lost in body:
        rest = body - {lost}
        if lost.slot == "obj":  # "gave him ..." then seems to have him as its object
            rest = frozenset(Argument("obj", a.filler) if a.slot == "iobj" else a for a in rest)
        yield rest


class Novelty:
    """Meets a verb's structures, likeliest first, and tells the new from mere variants.

    A structure is new if its pattern is, or if it shows a new sort of filler in some slot.
    """

    def __init__(self) -> None:
        self._patterns: set[tuple[str, ...]] = set()
        self._fillers: dict[str, set[str]] = defaultdict(set)

    def is_new(self, arguments: Sequence[Argument], subjects: Counter[str]) -> bool:
        """`arguments` starts with the subject; `subjects` counts all those of the same body."""
        subject, *body = arguments
        leads = subjects[subject.filler] == max(subjects.values())
        if not leads and subjects[subject.filler] < _SECOND_SUBJECT * subjects.total():
            return False
        pattern = tuple(argument.slot for argument in arguments)
        # In "expects it to rain", the object is chosen by the second verb.
        chosen = [a for a in body if a.slot != "obj" or "xcomp" not in pattern]
        new = (
            pattern not in self._patterns
            or any(map(self._adds, [subject, *chosen]))
            or (leads and subject.filler not in self._fillers["subj"])
        )
        if new:
            self._patterns.add(pattern)
            for argument in [subject, *chosen]:
                self._fillers[argument.slot].add(argument.filler)
        return new

    def _adds(self, argument: Argument) -> bool:
        seen = self._fillers[argument.slot]
        if argument.filler in _AGENTS:
            return seen.isdisjoint(_AGENTS)
        if argument.filler == THING:  # after FOOD, it is only what is left over
            return all(name in _AGENTS or name in NOT_NOMINAL or name.islower() for name in seen)
        return argument.filler not in seen
