"""Decide which patterns and structures deserve listing, given that parsers err."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from lexbuild.induction.notation import Argument
from lexbuild.induction.types import NOUN, PERSON, THING

# Parsers lose a complement far more often than they invent one.
_LOST = 0.2
_INVENTED = 0.04
_COMPLEMENTS = {"obj", "iobj", "xcomp", "ccomp"}
# The share of a body's subjects that a second subject needs, if unlike the first, and if like it.
_UNLIKE_SUBJECT = 0.18
_LIKE_SUBJECT = 0.35
_AGENTS = {PERSON, "ORGANIZATION", NOUN}

Body = frozenset[Argument]
"""Every argument but the subject."""


def noise_slots(patterns: Mapping[str, float]) -> set[str]:
    """Complements so rare with a verb that misparses explain them, such as *arrive*'s object."""
    with_slot: dict[str, float] = defaultdict(float)
    for pattern, count in patterns.items():
        for slot in pattern.split():
            with_slot[slot] += count
    return {slot for slot in _COMPLEMENTS if with_slot[slot] < _INVENTED * with_slot["subj"]}


def worth_listing(counts: Mapping[Body, Counter[str]]) -> Iterator[tuple[Body, str]]:
    """One verb's structures, less fragments and near-duplicates, from its subjects by body."""
    fuller: dict[Body, Counter[str]] = defaultdict(Counter)
    for body, subjects in counts.items():
        for remnant in _remnants(body):
            if remnant in counts:
                fuller[remnant].update(subjects)
    for body, subjects in counts.items():
        listed: list[str] = []
        for subject, count in subjects.most_common():
            repeats = any(_alike(subject, other) for other in listed)
            least = _LIKE_SUBJECT if repeats else _UNLIKE_SUBJECT
            if listed and count < least * subjects.total():
                continue
            listed.append(subject)
            if count >= _LOST * fuller[body][subject]:
                yield body, subject


def _remnants(body: Body) -> Iterator[Body]:
    """What is left of a body when the parser loses one argument."""
    for lost in body:
        rest = body - {lost}
        if lost.slot == "obj":  # "gave him ..." then seems to have him as its object
            rest = frozenset(Argument("obj", a.filler) if a.slot == "iobj" else a for a in rest)
        yield rest


def _alike(later: str, earlier: str) -> bool:
    """Whether a later subject says little that an earlier one has not."""
    return earlier in _AGENTS if later in _AGENTS else later == THING and earlier not in _AGENTS
