"""How one verb's use differs between the parts of a corpus, such as its genres or its years."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from math import floor

from lexbuild.intervals import in_corpus
from lexbuild.lexicon import ALL, Condition, Entry, Selection, folded, magnitude
from lexbuild.library import Lexicon
from lexbuild.search import Query

MOST_PARTS = 20
_STEPS: list[float] = [digit * 10**power for power in range(-6, 20) for digit in (1, 2, 5)]


@dataclass(frozen=True)
class Part:
    """The documents that have one value of the key, or one range of numbers."""

    name: str
    documents: int
    words: int
    where: tuple[str, ...]
    """The conditions that choose them."""


@dataclass(frozen=True)
class Rate:
    """With its 95% interval, which allows for clustering in documents."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Frequency:
    """Of something in one part."""

    part: str
    count: int
    documents: int
    per_million: Rate
    share: Rate | None
    """Of the verb's uses in the part. None if it has none there."""


@dataclass(frozen=True)
class Series:
    kind: str
    """verb, sense, structure or query."""
    number: int | None
    """That of a sense, or the rank of a structure."""
    name: str
    frequencies: tuple[Frequency, ...]


@dataclass(frozen=True)
class Breakdown:
    verb: str | None
    """None for all verbs together."""
    key: str
    parts: tuple[Part, ...]
    series: tuple[Series, ...]
    """The verb's own comes first."""
    caveats: tuple[str, ...]


def compare_by(
    lexicon: Lexicon,
    verb: str | None,
    key: str,
    *,
    queries: Sequence[str] = (),
    step: int | None = None,
    top: int = 6,
) -> Breakdown:
    """The verb's senses and `top` structures in each part, or else the constructions `queries`.

    With no verb, the constructions are counted over all verbs.
    Numbers are taken in ranges of `step`; by default, the narrowest that make few enough parts.
    """
    entry = None if verb is None else lexicon.entry(verb)
    parts, caveats = parts_of(lexicon, key, step)

    def series(
        kind: str, number: int | None, name: str, counts: Mapping[int, int], uses: Mapping[int, int]
    ) -> Series:
        own = (_frequency(part.name, counts, some, uses, sizes) for part, some in parts.items())
        return Series(kind, number, name, tuple(own))

    with lexicon.in_parts(parts.values()) as parted:
        sizes, whole = parted.documents.sizes, entry and parted[entry.lemma]
        verbs = [whole.verb] if whole else None
        uses = parted.clauses(ALL, verbs or parted.verbs()).by_document()
        found = [series("verb", None, whole.lemma if whole else "all verbs", uses, uses)]
        for query in (Query(parted, text) for text in queries):
            caveats += query.notes
            # A category of the norms may count the phrasal verbs too.
            family = {*(verbs or parted.verbs()), *query.verbs(verbs)}
            counts, chances = query.clauses(verbs), parted.clauses(ALL, family)
            found.append(
                series("query", None, query.text, counts.by_document(), chances.by_document())
            )
        if entry and whole and not queries:
            found += [series(*listed, uses) for listed in _listed(entry, whole.by_document, top)]
    return Breakdown(
        entry.lemma if entry else None, key, tuple(parts), tuple(found), tuple(caveats)
    )


def _listed(
    entry: Entry, by_document: Mapping[Selection, Counter[int]], top: int
) -> list[tuple[str, int, str, Counter[int]]]:
    counts = defaultdict(Counter, by_document)  # A person's sense may have no clause.
    return [
        *(
            ("sense", s.sense, ", ".join(s.like or s.words), counts[Selection(sense=s.sense)])
            for s in entry.senses(0)
        ),
        *(
            ("structure", s.rank, s.structure, counts[Selection(s.rank)])
            for s in entry.structures(top, 0)
        ),
    ]


def parts_of(
    lexicon: Lexicon, key: str, step: int | None = None
) -> tuple[dict[Part, set[int]], list[str]]:
    """The parts with their documents, and caveats."""
    values = lexicon.documents.values(key)
    numbers = {value: number for value in values if (number := magnitude(value)) is not None}
    width: float | None = step
    # Dates are taken by their year, and so those of a single year stay as they are.
    if not step and len(numbers) > MOST_PARTS and len(set(numbers.values())) > 1:
        width = _narrowest(set(numbers.values()))
    whole = all(number.is_integer() for number in numbers.values())
    groups: dict[tuple[str, ...], set[int]] = defaultdict(set)
    spellings: dict[str, str] = {}
    # A condition on "fiction" would take in "fiction/crime", which is a part of its own.
    above = {folded(v[:at]) for v in values for at, letter in enumerate(v) if letter == "/"}
    for value, some in values.items():
        if width and value in numbers:
            low, high = _range(numbers[value], width)
            last = high - 1 if whole else high
            name = f"{low}–{last}" if last > low else str(low)
            groups[name, f"{key}>={low}", f"{key}<{high}"].update(some)
        else:  # As with --where, Fiction is fiction.
            name = spellings.setdefault(alike := folded(value), value)
            deeper = [str(Condition(key, "!=", f"{name}/*"))] if alike in above else []
            groups[name, str(Condition(key, "=", name)), *deeper].update(some)
    with lexicon.in_parts(groups.values()) as parted:
        known = lexicon.documents.ids
        sizes = {d: words for d, words in parted.documents.sizes.items() if d in known}
    parts = {
        Part(name, len(own), sum(map(sizes.__getitem__, own)), tuple(where)): own
        for (name, *where), some in groups.items()
        if (own := some & sizes.keys())
    }
    caveats = []
    times = Counter(chain.from_iterable(parts.values()))
    if lacking := len(sizes) - len(times):
        caveats.append(f"Documents with no {key} are left out: {lacking:,} of {len(sizes):,}.")
    if several := sum(count > 1 for count in times.values()):
        caveats.append(f"Documents in several parts count in each: {several:,} of {len(sizes):,}.")
    if len(parts) > 2 * MOST_PARTS and not (step and numbers):
        largest = set(sorted(parts, key=lambda part: -part.words)[: 2 * MOST_PARTS])
        caveats.append(f"These are the {len(largest)} largest of {len(parts):,} parts.")
        parts = {part: own for part, own in parts.items() if part in largest}
    if lone := [part.name for part in parts if part.documents == 1]:
        caveats.append(
            f"A part of one document ({', '.join(lone[:3])}{', ...' * bool(lone[3:])}) cannot show "
            "how documents differ, so its intervals take its clauses to be independent."
        )
    return parts, caveats


def documents_of(lexicon: Lexicon, key: str, name: str, step: int | None = None) -> set[int]:
    """Those of a part, by its name alone. A subcorpus may have been divided in other steps."""
    values = lexicon.documents.values(key)
    numbers = {value: number for value in values if (number := magnitude(value)) is not None}
    own = [value for value in values if folded(value) == folded(name)]
    first, _, last = (magnitude(each) for each in name.partition("–"))
    if first is not None and "-" not in name[1:] and (step or last is not None or not own):
        is_whole = all(number.is_integer() for number in numbers.values())
        end = first + (step or 1) if step or last is None else last + is_whole
        own = [value for value, number in numbers.items() if first <= number < end]
    return {document for value in own for document in values[value]}


def _narrowest(numbers: Collection[float]) -> float | None:
    """The step that makes few enough ranges. Whole numbers get a whole one."""
    least = 1 if all(number.is_integer() for number in numbers) else 0
    for step in (step for step in _STEPS if step >= least):
        ranges = set()
        for number in numbers:
            ranges.add(_range(number, step))
            if len(ranges) > MOST_PARTS:
                break
        else:
            return step
    return None


def _range(number: float, step: float) -> tuple[float, float]:
    at = floor(round(number / step, 9))  # In binary, 0.3 / 0.1 is below 3.
    return round(at * step, 9), round((at + 1) * step, 9)


def _frequency(
    name: str,
    counts: Mapping[int, int],
    part: set[int],
    uses: Mapping[int, int],
    sizes: Mapping[int, int],
) -> Frequency:
    own = {document: counts[document] for document in part & counts.keys()}
    count = sum(own.values())

    def rate(totals: Mapping[int, int], scale: float) -> Rate:
        total = sum(totals.values())
        interval = in_corpus(own, totals, len(part))
        return Rate(*(float(f"{scale * x:.5g}") for x in (count / total, *interval)))

    chances = {document: uses[document] for document in part & uses.keys()}
    # Where words are not parted by spaces, a document may have more clauses than "words".
    words = {document: max(sizes[document], uses.get(document, 0)) for document in part}
    return Frequency(name, count, len(own), rate(words, 1e6), rate(chances, 1) if chances else None)
