"""Read one verb's corpus clauses with its model, and count what they show."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from math import log2

import numpy as np
from msgspec import Struct

from lexbuild.clauses.clause import Place, Surface, Word
from lexbuild.clauses.table import Clauses
from lexbuild.model.frames import Use
from lexbuild.model.notation import write_pattern
from lexbuild.model.verb import Counts, Filling, Role, VerbModel

# What spoils an example: a word that is rare in its slot or unsure of its type, or a spare oblique.
_ODDITY = 4
_TYPICAL_FROM = 3
_SURE_OF_TYPE = 0.7


class Reading(Struct, frozen=True, gc=False):
    """A corpus clause, as the model reads it."""

    sentence: int
    start: int
    length: int
    form: str
    awkwardness: int
    use: Use
    roles: list[Role]
    spans: list[tuple[int, int]]
    """The start and length of each candidate's head word."""


def read_verbs(clauses: Clauses, models: Iterator[VerbModel]) -> Iterator["Usage"]:
    """`clauses` are sorted by verb, and `models` has a model for each verb in turn."""
    table, slots, words, places = clauses.table, clauses.slots, clauses.words, list(Place)
    sizes = np.bincount(table.dependents["clause"], minlength=len(table.clauses))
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
        spans = zip(*_columns(rows, "start", "length"), strict=True)
        columns = _columns(
            table.clauses[own], "sentence", "start", "length", "form", "awkwardness", "surface"
        )
        readings = []
        for size, sentence, start, length, form, awkwardness, number in zip(
            sizes[own].tolist(), *columns, strict=True
        ):
            surface = clauses.surfaces[number]
            roles = model.read(islice(candidates, size), surface.bare)
            use = _use(frozenset([r.filling.slot for r in roles if r.argument]), surface)
            place = sentence, start, length, clauses.forms[form], awkwardness
            readings.append(Reading(*place, use, roles, list(islice(spans, size))))
        yield Usage(verb, model, readings)


def _columns(rows: np.ndarray, *names: str) -> list[list[int]]:
    return [rows[name].tolist() for name in names]


@lru_cache(maxsize=1 << 14)
def _use(slots: frozenset[str], surface: Surface) -> Use:
    return Use(write_pattern(slots), *surface)


class Usage:
    """All that the corpus shows of one verb."""

    def __init__(self, verb: str, model: VerbModel, readings: Sequence[Reading]) -> None:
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

    def log_dice(self, word_counts: Mapping[Word, int]) -> Iterator[tuple[Filling, Counts, float]]:
        """Each filling's logDice, given how many dependents each word heads in the corpus."""
        in_slot = Counter[str]()
        for (slot, _), counts in self.types.items():
            in_slot[slot] += counts.total
        for filling, counts in self.fillings.items():
            either = in_slot[filling.slot] + word_counts[filling.word]
            yield filling, counts, 14 + log2(2 * (counts.arguments + counts.adjuncts) / either)

    @cached_property
    def awkwardness(self) -> list[int]:
        """Of each clause as an example, given how typical its fillers are."""
        types_of = self.model.background.types_of
        typical = {
            filling
            for filling, counts in self.fillings.items()
            if counts.arguments >= _TYPICAL_FROM
            and dict(types_of(filling.word))[filling.type] >= _SURE_OF_TYPE
        }
        costs = []
        for reading in self.readings:
            cost = reading.awkwardness
            for role in reading.roles:
                if role.filling not in typical if role.argument else role.filling.slot != "advmod":
                    cost += _ODDITY
            costs.append(cost)
        return costs
