"""Read one verb's corpus clauses with its model, and count what they show."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import islice

import numpy as np
from msgspec import Struct

from lexbuild.clauses.clause import Construction, Place, Surface, Word
from lexbuild.clauses.table import Clauses
from lexbuild.clauses.wordings import Wording
from lexbuild.model.background import AFTER_HOST
from lexbuild.model.estimates import log_dice, typicality
from lexbuild.model.frames import Use
from lexbuild.model.notation import write_pattern
from lexbuild.model.subjects import impersonal
from lexbuild.model.verb import Counts, Filling, Role, VerbModel

_CLOSE = (Place.NEXT, Place.AFTER_OBJECT)
_PARTICIPLE = Construction.PARTICIPLE
_STRETCHES = 10_000


class Reading(Struct, frozen=True, gc=False):
    """A corpus clause, as the model reads it."""

    document: int
    sentence: int
    start: int
    length: int
    form: str
    awkwardness: int
    use: Use
    roles: list[Role]
    candidates: list[tuple[str, Word, Place]]
    spans: list[tuple[int, int, Wording]]
    """The start, length and wording of each candidate's head word."""

    @property
    def trailing(self) -> bool:
        """Whether an oblique or an adverb follows close after the verb or its object."""
        return any(place in _CLOSE for _, _, place in self.candidates)

    @property
    def continued(self) -> bool:
        """Whether a phrase follows the object, yet the pattern has none."""
        follows = any(place in AFTER_HOST for _, _, place in self.candidates)
        return follows and "obl" not in self.use.slots


def read_verbs(clauses: Clauses, models: Iterator[VerbModel]) -> Iterator["Usage"]:
    """`clauses` are sorted by verb, and `models` has a model for each verb in turn."""
    table, slots, words, places = clauses.table, clauses.slots, clauses.words, list(Place)
    sizes = np.bincount(table.dependents["clause"], minlength=len(table.clauses))
    word_counts = dict(zip(words, clauses.word_counts.tolist(), strict=True))
    first_clause = first_dependent = 0
    for verb, model in zip(clauses.verbs, models, strict=True):
        own = slice(first_clause, first_clause := first_clause + model.count)
        rows = table.dependents[
            first_dependent : (first_dependent := first_dependent + sizes[own].sum())
        ]
        candidates = (
            (slots[slot], words[word], places[place])
            for slot, word, place in zip(*_columns(rows, "slot", "word", "place"), strict=True)
        )
        starts, lengths, wordings = _columns(rows, "start", "length", "wording")
        spans = zip(starts, lengths, map(clauses.wordings.__getitem__, wordings), strict=True)
        names = "document", "sentence", "start", "length", "form", "awkwardness", "surface"
        columns = _columns(table.clauses[own], *names)
        kinds = Counter(columns[-1]).items()
        lacking = impersonal((clauses.surfaces[kind], n) for kind, n in kinds)
        readings = []
        for size, document, sentence, start, length, form, awkwardness, number in zip(
            sizes[own].tolist(), *columns, strict=True
        ):
            surface = clauses.surfaces[number]
            reader = model.without_subject if surface.construction in lacking else model
            roles = reader.read(seen := list(islice(candidates, size)), surface.bare)
            arguments = frozenset([r.filling.slot for r in roles if r.argument])
            use = _use(arguments, surface, reader.personal)
            place = document, sentence, start, length, clauses.forms[form], awkwardness
            readings.append(Reading(*place, use, roles, seen, list(islice(spans, size))))
        yield Usage(verb, model, readings, word_counts)


def _columns(rows: np.ndarray, *names: str) -> list[list[int]]:
    return [rows[name].tolist() for name in names]


@lru_cache(maxsize=1 << 14)
def _use(slots: frozenset[str], surface: Surface, personal: bool) -> Use:
    return Use(write_pattern(slots, personal), *surface)


class Usage:
    """All that the corpus shows of one verb."""

    def __init__(
        self,
        verb: str,
        model: VerbModel,
        readings: Sequence[Reading],
        word_counts: Mapping[Word, int],
    ) -> None:
        self.frequency = word_counts.__getitem__
        """How many dependents a word heads in the corpus."""
        self.verb, self.readings = verb, readings
        self.uses = Counter([reading.use for reading in readings])
        self.model = model.with_uses(self.uses)
        self.fillings: dict[Filling, Counts] = defaultdict(Counts)
        for reading in readings:
            use = reading.use
            transitive = use.objects > 0 and not use.passive
            intransitive = not (use.objects or use.passive or use.gapped or use.complement)
            for role in reading.roles:
                counts = self.fillings[role.filling]
                if role.argument:
                    counts.arguments += 1
                    counts.transitive += transitive
                    counts.intransitive += intransitive
                else:
                    counts.adjuncts += 1

    @cached_property
    def types(self) -> dict[tuple[str, str], Counts]:
        """By slot and type."""
        totals: dict[tuple[str, str], Counts] = defaultdict(Counts)
        for filling, counts in self.fillings.items():
            total = totals[filling.slot, filling.type]
            total.arguments += counts.arguments
            total.adjuncts += counts.adjuncts
            total.transitive += counts.transitive
            total.intransitive += counts.intransitive
        return dict(totals)

    @cached_property
    def slot_counts(self) -> Counter[str]:
        totals = Counter[str]()
        for (slot, _), counts in self.types.items():
            totals[slot] += counts.total
        return totals

    @cached_property
    def clauses_with(self) -> Counter[str]:
        """By slot, whoever governs it."""
        return Counter([slot for r in self.readings for slot in {c[0] for c in r.candidates}])

    def spread(self, readings: Iterable[Reading]) -> Counter[Filling]:
        """In how many stretches of the corpus each word is an argument. One topic counts once."""
        size = max(self.model.background.dependents // _STRETCHES, 1)
        roles = ((role, each.sentence // size) for each in readings for role in each.roles)
        seen = dict.fromkeys([(role.filling, stretch) for role, stretch in roles if role.argument])
        return Counter([filling for filling, _ in seen])

    @cached_property
    def plain_spread(self) -> Counter[Filling]:
        """Without the participles, which a tagger also finds in "eating disorders"."""
        return self.spread(r for r in self.readings if r.use.construction != _PARTICIPLE)

    def typicality(self, filling: Filling, count: int) -> float:
        return typicality(count, self.frequency(filling.word))

    def log_dice(self) -> Iterator[tuple[Filling, Counts, float]]:
        in_slot = self.slot_counts
        for filling, counts in self.fillings.items():
            sizes = in_slot[filling.slot], self.frequency(filling.word)
            yield filling, counts, log_dice(counts.arguments + counts.adjuncts, *sizes)
