"""List a verb's structures: a structure for each pattern first, and then finer ones.

Each has the most particular fillers that most of its clauses bear out.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import chain, compress
from typing import NamedTuple

from lexbuild.induction.patterns import Patterns, Standing
from lexbuild.induction.usage import Usage
from lexbuild.model.notation import Argument, RankedStructure, slots_of, write_structure
from lexbuild.model.structures import closeness, closest, general, is_typical
from lexbuild.model.types import ANY, NOT_NOMINAL, NOUN, THING, UNTYPED

ENTRY = 10
"""A pattern is divided only while the verb has fewer structures than this."""

# The share of a slot's words that a filler must describe, to name them all.
_MOST = 0.65
# A pattern is divided if each part has this share of it, and this share of the verb.
_PART_OF_PATTERN, _PART_OF_VERB = 0.07, 0.015
_WORDS = 4

Signature = tuple[tuple[str, str, str], ...]
"""The slot and type of each of a clause's arguments, and its lemma if that is a common one."""


class Listing(NamedTuple):
    structures: list[RankedStructure]
    shown: list[int | None]
    """For each clause, the index of the structure that it shows, if any."""


@dataclass
class _Group:
    """Clauses of one pattern."""

    pattern: str
    signatures: Counter[Signature]
    fixed: dict[str, str] = field(default_factory=dict)
    """The fillers for which they were set apart."""

    def column(self, slot: str) -> Counter[tuple[str, str]]:
        seen = Counter[tuple[str, str]]()
        for signature, count in self.signatures.items():
            for name, type, lemma in signature:
                if name == slot:
                    seen[type, lemma] += count
        return seen


def list_structures(usage: Usage, patterns: Patterns, support: int) -> Listing:
    clauses = {
        pattern: _by_signature(usage, numbers, support)
        for pattern, (numbers, standing) in patterns.items()
        if standing is not Standing.MISPARSED and len(numbers) >= support
    }
    groups = [_Group(p, Counter({s: len(some) for s, some in clauses[p].items()})) for p in clauses]
    needed = [group for group in groups if patterns[group.pattern].standing is Standing.NEEDED]
    total = sum(len(pattern.clauses) for pattern in patterns.values())
    parts = _divided(needed, max(support, _PART_OF_VERB * total))

    listed: dict[str, list[tuple[Argument, ...]]] = defaultdict(list)
    for group in sorted([*groups, *parts], key=lambda group: -group.signatures.total()):
        if (arguments := _named(group, usage, support)) not in listed[group.pattern]:
            listed[group.pattern].append(arguments)
    found: list[tuple[RankedStructure, list[int]]] = []
    for pattern, structures in listed.items():
        marginal = patterns[pattern].standing is Standing.MARGINAL
        for arguments, numbers in _assigned(structures, clauses[pattern], usage, support):
            found.append((described(usage, arguments, numbers, total, pattern, marginal), numbers))
    # Slots that are written alike, such as an object and a bare noun phrase, make one structure.
    written = {
        write_structure("", s.arguments): (s, n) for s, n in sorted(found, key=_rank, reverse=True)
    }
    return ranked(written.values(), len(usage.readings))


def ranked(found: Iterable[tuple[RankedStructure, Sequence[int]]], clauses: int) -> Listing:
    """Likeliest first and redundant ones last. Each structure comes with its clauses' numbers."""
    listing = Listing([], [None] * clauses)
    for index, (structure, numbers) in enumerate(sorted(found, key=_rank)):
        listing.structures.append(structure)
        for number in numbers:
            listing.shown[number] = index
    return listing


def _rank(found: tuple[RankedStructure, Sequence[int]]) -> tuple[object, ...]:
    return found[0].redundant, -round(found[0].probability, 12), found[0].arguments


def described(
    usage: Usage,
    arguments: Sequence[Argument],
    numbers: Sequence[int],
    total: int,
    pattern: str | None,
    redundant: bool = False,
) -> RankedStructure:
    """A structure with the figures and the typical words of these clauses, out of `total`."""
    readings = [usage.readings[number] for number in numbers]
    seen: dict[str, dict[str, float]] = defaultdict(dict)
    for filling, count in usage.spread(readings).items():
        if count > 1 and is_typical(filling.word):
            seen[filling.slot][filling.word.lemma] = usage.typicality(filling, count)
    words = tuple(
        tuple(nlargest(_WORDS, seen[slot], key=seen[slot].__getitem__)) if filler.isupper() else ()
        for slot, filler in arguments
    )
    sentences, passive = {r.sentence for r in readings}, sum(r.use.passive for r in readings)
    figures = len(readings) / total, len(sentences), redundant, passive / len(readings)
    return RankedStructure(tuple(arguments), pattern, *figures, words)


def _by_signature(usage: Usage, numbers: Sequence[int], support: int) -> dict[Signature, list[int]]:
    rows = [
        [
            role.filling
            for role in usage.readings[number].roles
            if role.argument and not role.conjunct
        ]
        for number in numbers
    ]
    counts = Counter(chain.from_iterable(rows))
    # "Take advantage" would be cut short without its "of". It is left to the expressions.
    continued = compress(rows, (usage.readings[number].continued for number in numbers))
    cut = Counter([filling for row in continued for filling in row if filling.slot == "obj"])
    common = {
        (f.slot, f.word.lemma)
        for f, count in counts.items()
        if count >= max(support, _PART_OF_PATTERN * len(rows), cut[f] / _MOST)
        and (f.word.is_noun or f.word.kind == "adverb")
    }
    parts = {f: (f.slot, f.type, f.word.lemma * ((f.slot, f.word.lemma) in common)) for f in counts}
    found = defaultdict(list)
    for number, row in zip(numbers, rows, strict=True):
        found[tuple(sorted(map(parts.__getitem__, row)))].append(number)
    return found


def _named(group: _Group, usage: Usage, support: int) -> tuple[Argument, ...]:
    def filler(slot: str) -> str:
        seen = group.column(slot)
        if slot == "subj" and seen.total() < support:  # Nobody says who *situated* the town.
            seen += {(t, ""): c.arguments for (s, t), c in usage.types.items() if s == slot}
        return _filler(seen, slot, support)

    slots = slots_of(group.pattern)
    found = tuple(Argument(slot, group.fixed.get(slot) or filler(slot)) for slot in slots)
    while _covered(found, group) < min(support, group.signatures.total()):
        # Each filler fits most clauses, but too few have them all. The least sure gives way.
        loosened = [
            (*found[:n], Argument(slot, ANY), *found[n + 1 :])
            for n, (slot, f) in enumerate(found)
            if f != ANY
        ]
        found = max(loosened, key=lambda arguments: _covered(arguments, group))
    return found


def _covered(arguments: Sequence[Argument], group: _Group) -> int:
    fillers = dict(arguments)
    return sum(
        count
        for signature, count in group.signatures.items()
        if all(closeness(fillers[slot], type, lemma) for slot, type, lemma in signature)
    )


def _filler(seen: Counter[tuple[str, str]], slot: str, support: int) -> str:
    """The most particular one that describes most of a slot's words."""
    words, types, realms = Counter[str](), Counter[str](), _realms(seen)
    for (type, lemma), count in seen.items():
        words[lemma] += count * bool(lemma)
        types[type] += count * (type != UNTYPED)
    if not seen:
        return ANY
    total, realm = seen.total(), _commonest(realms)
    if words[word := _commonest(words)] >= _MOST * total and slot != "subj":
        return word
    if realms[realm] < _MOST * total:
        return realm if realm in NOT_NOMINAL else NOUN if NOUN in realms else ANY
    # "It" and unknown words speak neither for nor against a type, if they are not most of the slot.
    things = Counter({t: n for t, n in types.items() if general(t) == THING})
    if realm == THING and things:
        enough = max(support, _MOST * things.total(), _MOST / 2 * total)
        return type if things[type := _commonest(things)] >= enough else THING
    return realm


def _realms(seen: Counter[tuple[str, str]]) -> Counter[str]:
    """A NOUN is taken for a thing where most of the slot is known to be things."""
    realms = Counter[str]()
    for (type, _), count in seen.items():
        realms[general(type)] += count
    if 2 * realms[THING] > realms.total():
        realms[THING] += realms.pop(NOUN, 0)
    return realms


def _commonest(counts: Mapping[str, int]) -> str:
    return max(sorted(counts), key=counts.__getitem__)


def _divided(groups: list[_Group], least: float) -> list[_Group]:
    """The parts that are worth setting apart, largest first. They are taken out of `groups`."""
    parts: list[_Group] = []
    sizes = {group.pattern: group.signatures.total() for group in groups}
    while len(groups) + len(parts) < ENTRY:
        choices = [
            (count, slot, filler, number)
            for number, group in enumerate(groups)
            if group.signatures.total() >= 2 * least
            for slot, filler, count in _divisions(group)
            if min(count, group.signatures.total() - count)
            >= max(least, _PART_OF_PATTERN * sizes[group.pattern])
        ]
        if not choices:
            break
        _, slot, filler, number = max(choices)
        group = groups[number]
        taken = {
            signature: count
            for signature, count in group.signatures.items()
            if any(s == slot and filler == general(type) for s, type, _ in signature)
        }
        group.signatures -= Counter(taken)
        parts.append(
            _Group(group.pattern, Counter(taken), {} if filler == THING else {slot: filler})
        )
    return parts


def _divisions(group: _Group) -> Iterator[tuple[str, str, int]]:
    """The slots and fillers that could mark another meaning, each with its count.

    Only people are set apart from things. A finer type is too often a mere repeat, or wrong.
    """
    slots = slots_of(group.pattern)
    # Beside an oblique or a complement, the pattern is the news, and not who does it.
    for slot in slots if group.pattern == "subj obj" else slots[-1:]:
        realms = _realms(group.column(slot))
        for realm, count in realms.most_common()[1:]:
            if NOUN in realms and realm not in NOT_NOMINAL:  # A NOUN may be a person or a thing.
                continue
            if count >= (1 - _MOST) * realms.total() * (1 if slot != slots[-1] else 0.5):
                yield slot, realm, count


def _assigned(
    structures: list[tuple[Argument, ...]],
    clauses: Mapping[Signature, list[int]],
    usage: Usage,
    support: int,
) -> list[tuple[tuple[Argument, ...], list[int]]]:
    """Each supported structure of a pattern, with the clauses that it describes best.

    Of equals a clause goes to the likeliest, as it will in `analyze`, so this repeats until the
    order that it used is the order that it found.
    """
    while True:
        own: list[list[int]] = [[] for _ in structures]
        for signature, numbers in clauses.items():
            at = closest(structures, {slot: (type, lemma) for slot, type, lemma in signature})
            if at is not None:
                own[at] += numbers
        found = [
            (arguments, sorted(numbers))
            for arguments, numbers in zip(structures, own, strict=True)
            if len({usage.readings[number].sentence for number in numbers}) >= support
        ]
        found.sort(key=lambda pair: (-len(pair[1]), pair[0]))
        if structures == (structures := [arguments for arguments, _ in found]):
            return found
