"""Decide which patterns and structures deserve listing, given that parsers err."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lexbuild.arrays import Key
from lexbuild.induction.usage import Reading, Usage
from lexbuild.model.frames import Use
from lexbuild.model.noise import LIKELY
from lexbuild.model.notation import UNOBSERVED, Argument, RankedStructure, in_order, write_pattern
from lexbuild.model.types import NOT_NOMINAL, NOUN, PERSON, THING
from lexbuild.model.verb import Role, VerbModel

# The share of a verb's clauses in which a parser loses an argument, or invents a complement.
_LOST = 0.2
_LEFT_OVER = 0.6
_RARE_COMPLEMENT = 0.018
_RARE_FILLER = 0.007
_RARE_PATTERN = 0.0025
_AGENTS = {PERSON, "ORGANIZATION", NOUN}
_PLAIN = {"subj", "iobj", "obj"}
_BROAD = {"ARTIFACT", "ASSET", "EVENT", "IDEA", "MESSAGE", "NATURE", "NUMBER", "QUALITY", "STATE"}

Body = frozenset[Argument]
"""Every argument but the subject."""


class Listing(NamedTuple):
    structures: list[RankedStructure]
    shown: list[int | None]
    """For each clause, the index of the structure that it shows, if any."""


def ranked(structures: Mapping[Key, RankedStructure], keys: Iterable[Key | None]) -> Listing:
    """Likeliest first and redundant ones last, given the key of each clause's structure."""

    def rank(key: Key) -> tuple[object, ...]:
        s = structures[key]
        return s.redundant, -round(s.probability, 12), -s.support, s.arguments

    best = sorted(structures, key=rank)
    order: dict[Key | None, int] = {key: number for number, key in enumerate(best)}
    return Listing([structures[key] for key in best], list(map(order.get, keys)))


def list_structures(usage: Usage, support: int) -> Listing:
    """The complete structures that `support` sentences show, unless misparses explain them.

    Subjects go unobserved in passives and infinitives, so P(structure) is P(body) times
    P(subject | body), where the second is counted only over clauses that have a subject.
    """
    keys = [None if reading.use.gapped else _key(reading.roles) for reading in usage.readings]
    clauses: dict[tuple[Body, str], list[Reading]] = defaultdict(list)
    for key, reading in zip(keys, usage.readings, strict=True):
        if key:
            clauses[key].append(reading)
    subjects: dict[Body, Counter[str]] = defaultdict(Counter)
    for (body, subject), readings in clauses.items():
        subjects[body][subject] = len(readings)
    total, candidates = sum(map(len, clauses.values())), {}
    for body, subject in complete(subjects) if total >= support else ():
        readings, seen = clauses[body, subject], subjects[body]
        if subject == UNOBSERVED or len(readings) < support:
            continue
        sentences = len({reading.sentence for reading in readings})
        if sentences >= support and not misparsed(usage.model, Counter(r.use for r in readings)):
            share = seen[subject] / (seen.total() - seen[UNOBSERVED])
            arguments = tuple(in_order([Argument("subj", subject), *body]))
            probability = seen.total() / total * share
            candidates[body, subject] = Candidate(arguments, probability, share, sentences)
    order = sorted(candidates, key=lambda k: (-candidates[k].probability, candidates[k].arguments))
    structures = {
        key: RankedStructure(
            c.arguments,
            write_pattern(a.slot for a in c.arguments),
            c.probability,
            c.support,
            repeats,
        )
        for key, repeats in zip(order, redundant([candidates[k] for k in order]), strict=True)
        for c in [candidates[key]]
    }
    return ranked(structures, keys)


def misparsed(model: VerbModel, uses: Mapping[Use, int]) -> bool:
    """Whether most of these clauses have an object or a complement that the verb lacks."""
    doubt = sum(count * model.misparsed(use.frame) for use, count in uses.items())
    return doubt > LIKELY * sum(uses.values())


def _key(roles: Sequence[Role]) -> tuple[Body, str]:
    subject, body = UNOBSERVED, []
    for role in roles:
        if role.argument and not role.conjunct:
            if role.filling.slot == "subj":
                subject = role.filling.filler
            else:
                body.append(Argument(role.filling.slot, role.filling.filler))
    return frozenset(body), subject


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
    support: int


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
