"""Decide which patterns and structures deserve listing, given that parsers err."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from lexbuild.induction.notation import Argument
from lexbuild.induction.types import NOT_NOMINAL, NOUN, PERSON, THING

# The share of a verb's clauses in which a parser loses an argument, or invents a complement.
_LOST = 0.2
_INVENTED = {"obj": 0.07, "iobj": 0.012, "xcomp": 0.03, "ccomp": 0.03}
_LEFT_OVER = 0.6
_RARE_COMPLEMENT = 0.018
_RARE_FILLER = 0.007
_RARE_PATTERN = 0.0025
_AGENTS = {PERSON, "ORGANIZATION", NOUN}
_PLAIN = {"subj", "iobj", "obj"}
_BROAD = {"ARTIFACT", "ASSET", "EVENT", "IDEA", "MESSAGE", "NATURE", "NUMBER", "QUALITY", "STATE"}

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


def redundant(candidates: Sequence[Candidate]) -> Iterator[bool]:
    """Which of a verb's structures, likeliest first, would tell a reader nothing new.

    A structure is new if, within its pattern, it is the first with some sort of filler in a slot.
    """
    seen: dict[tuple[str, ...], set[tuple[str, str]]] = defaultdict(set)
    words: set[str] = set()
    likeliest_thing: dict[tuple[tuple[str, ...], str], float] = {}
    for candidate in candidates:
        arguments = candidate.arguments
        pattern = tuple(argument.slot for argument in arguments)
        # Far behind MONEY or FOOD, THING is only what is left over.
        shown = {
            (a.slot, _sort(a, pattern))
            for a in arguments
            if a.filler != THING
            or candidate.probability >= _LEFT_OVER * likeliest_thing.get((pattern, a.slot), 0)
        }
        own_words = {a.filler for a in arguments if a.filler.islower()}
        repeats = shown <= seen[pattern] or not own_words.isdisjoint(words)
        if repeats or _is_marginal(candidate, bool(seen[pattern])):
            yield True
            continue
        seen[pattern] |= shown
        words |= own_words
        for argument in filter(_is_specific_thing, arguments):
            likeliest_thing.setdefault((pattern, argument.slot), candidate.probability)
        yield False


def _sort(argument: Argument, pattern: tuple[str, ...]) -> str:
    """Fillers of one sort differ too little to make two structures of one."""
    slot, filler = argument
    if filler in NOT_NOMINAL or filler == "MONEY" or (filler.islower() and slot[:3] != "obl"):
        return filler
    # Senses show in plain clauses. With an oblique or a complement, the pattern is the news.
    if not _PLAIN.issuperset(pattern):
        return THING
    if filler in _AGENTS:
        return PERSON
    return filler if slot == pattern[-1] and filler not in _BROAD else THING


def _is_specific_thing(argument: Argument) -> bool:
    return argument.filler.isupper() and argument.filler not in {THING, *_AGENTS, *NOT_NOMINAL}


def _is_marginal(candidate: Candidate, pattern_shown: bool) -> bool:
    # A subject that is only THING is often "it" standing for a firm, or a misparse.
    subject = candidate.arguments[0].filler
    if candidate.subject_share < (0.18 if subject == THING else 0.1):
        return True
    # EM has already weighed an oblique or a word. A rare kind of complement is the parser's doing.
    if any(a.slot in ("xcomp", "ccomp") or a.filler in NOT_NOMINAL for a in candidate.arguments):
        return candidate.probability < _RARE_COMPLEMENT
    idiom = any(argument.filler.islower() for argument in candidate.arguments)
    least = _RARE_FILLER if pattern_shown and not idiom else _RARE_PATTERN
    return candidate.probability < least
