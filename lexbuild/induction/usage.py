"""Read one verb's corpus clauses with its model, and count what they show."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import groupby, islice

import numpy as np
from msgspec import Struct

from lexbuild.arrays import shared, tuples
from lexbuild.clauses.clause import Construction, Place, Prior, Surface, Word
from lexbuild.clauses.table import CHANCES, Clauses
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
_OWN = range(2**31)
"""Numbers that stand for themselves."""


class Reading(Struct, frozen=True, gc=False):
    """A corpus clause, as the model reads it."""

    document: int
    sentence: int
    start: int
    length: int
    form: str
    awkwardness: int
    sense: str
    """The tagger's."""
    use: Use
    roles: Sequence[Role]
    candidates: Sequence[tuple[str, Word, Place]]
    spans: Sequence[tuple[int, int, Wording]]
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
    table, places = clauses.table, list(Place)
    sizes = iter(np.bincount(table.dependents["clause"], minlength=len(table.clauses)).tolist())
    word_counts = dict(zip(clauses.words, clauses.word_counts.tolist(), strict=True))
    candidates = shared(table.dependents, slot=clauses.slots, word=clauses.words, place=places)
    spans = shared(table.dependents, start=_OWN, length=_OWN, wording=clauses.wordings)
    # The tagger's types have had their say in the verb's model.
    priors = shared(table.dependents, argument=[Prior("", chance) for chance in CHANCES])
    first = 0
    for verb, model in zip(clauses.verbs, models, strict=True):
        own = table.clauses[first : (first := first + model.count)]
        kinds = Counter(own["surface"].tolist()).items()
        lacking = impersonal((clauses.surfaces[kind], n) for kind, n in kinds)
        readings, once = [], dict[Role, Role]().setdefault
        for row in tuples(own):
            sentence, _, form, number, start, length, awkwardness, document, sense, _ = row
            surface, size = clauses.surfaces[number], next(sizes)
            reader = model.without_subject if surface.construction in lacking else model
            seen = tuple(islice(candidates, size))
            roles = reader.read(seen, [prior for (prior,) in islice(priors, size)], surface.bare)
            arguments = frozenset([r.filling.slot for r in roles if r.argument])
            use = _use(arguments, surface, reader.personal)
            place = document, sentence, start, length, clauses.forms[form], awkwardness
            parts = tuple(map(once, roles, roles)), seen, tuple(islice(spans, size))
            readings.append(Reading(*place, clauses.senses[sense], use, *parts))
        yield Usage(verb, model, readings, word_counts)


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
        return Counter(slot for r in self.readings for slot in {c[0] for c in r.candidates})

    def spread(self, readings: Iterable[Reading]) -> Counter[Filling]:
        """In how many stretches of the corpus each word is an argument. One topic counts once.

        `readings` are in the corpus's order.
        """
        size, seen = max(self.model.background.dependents // _STRETCHES, 1), list[Filling]()
        for _, some in groupby(readings, lambda reading: reading.sentence // size):
            seen += {role.filling: None for each in some for role in each.roles if role.argument}
        return Counter(seen)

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
