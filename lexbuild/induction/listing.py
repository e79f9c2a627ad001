"""Decide which patterns and structures deserve listing, given that parsers err."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from lexbuild.induction.notation import Argument
from lexbuild.induction.types import NOT_NOMINAL, NOUN, PERSON, THING

# The share of a verb's clauses in which a parser loses an argument, or invents a complement.
_LOST = 0.2
_INVENTED = {"obj": 0.07, "iobj": 0.012, "xcomp": 0.03, "ccomp": 0.03}
_NOISE_LEVEL = 0.006
_SHORT_LIST = 10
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


@dataclass(frozen=True)
class Candidate:
    arguments: tuple[Argument, ...]
    """Starting with the subject."""
    probability: float
    subject_share: float
    """Its subject's share of those with the same body."""


def redundant(candidates: Sequence[Candidate]) -> list[bool]:
    """Which of a verb's structures, likeliest first, only recombine what earlier ones show.

    Far down the list, what is new is mostly noise. So where a verb has too few new structures
    above that level to fill a top ten, its likeliest redundant ones are listed after all.
    """
    novelty = _Novelty()
    usual = [c.subject_share >= _least_share(c.arguments[0].filler) for c in candidates]
    listed = [ok and novelty.is_new(c.arguments) for c, ok in zip(candidates, usual, strict=True)]
    common = [at for at, c in enumerate(candidates) if c.probability >= _NOISE_LEVEL]
    spare = [at for at in common if usual[at] and not listed[at]]
    for at in spare[: max(_SHORT_LIST - sum(listed[at] for at in common), 0)]:
        listed[at] = True
    return [not is_listed for is_listed in listed]


def _least_share(subject: str) -> float:
    """A subject that is only THING is often "it" standing for a firm, or a misparse."""
    return 0.18 if subject == THING else 0.1


class _Novelty:
    """A structure is new if its pattern is, or if it shows a new sort of filler in some slot."""

    def __init__(self) -> None:
        self._patterns: set[tuple[str, ...]] = set()
        self._fillers: dict[str, set[str]] = defaultdict(set)

    def is_new(self, arguments: Sequence[Argument]) -> bool:
        pattern = tuple(argument.slot for argument in arguments)
        # In "expects it to rain", the object is chosen by the second verb.
        chosen = [a for a in arguments if a.slot != "obj" or "xcomp" not in pattern]
        if pattern in self._patterns and not any(map(self._adds, chosen)):
            return False
        self._patterns.add(pattern)
        for argument in chosen:
            self._fillers[argument.slot].add(argument.filler)
        return True

    def _adds(self, argument: Argument) -> bool:
        seen = self._fillers[argument.slot]
        if argument.filler in _AGENTS:
            return seen.isdisjoint(_AGENTS)
        if argument.filler == THING:  # after FOOD, it is only what is left over
            return all(name in _AGENTS or name in NOT_NOMINAL or name.islower() for name in seen)
        return argument.filler not in seen
