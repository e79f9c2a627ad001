"""The flat model as a lexicon stores it, applied to a new clause."""

from dataclasses import dataclass
from functools import lru_cache, partial
from math import prod

from lexbuild.induction.flat import readings
from lexbuild.induction.flat_items import FlatClause, Item
from lexbuild.store import parameters, provenance
from lexbuild.store.connection import Store
from lexbuild.store.verbs import Verb

_UNSEEN = 1e-6


@dataclass(frozen=True)
class Chosen:
    token: int
    filler: str


class StoredFlatModel:
    def __init__(self, store: Store) -> None:
        self._events = lru_cache(2000)(partial(parameters.flat_events, store))
        self._lengths = lru_cache(2000)(partial(parameters.flat_lengths, store))
        self._ew = lru_cache(20_000)(partial(parameters.flat_word, store))
        options = provenance.options(store)
        self._most, self._window = (
            int(options[name][0]) for name in ("max_arguments", "max_words")
        )

    def arguments(self, verb: Verb, clause: FlatClause, verb_token: int) -> list[Chosen]:
        """The likeliest reading. Of a long sentence, only the words nearest the verb are read."""
        nearest = sorted(clause.items, key=lambda item: abs(item.token - verb_token))
        items = tuple(sorted(nearest[: self._window - 1], key=lambda item: item.token))
        events, lengths = self._events(verb.id), self._lengths(verb.id)

        def weight(reading: tuple[tuple[int, ...], tuple[str, ...]]) -> float:
            # Dividing by the arguments' ew ranks as multiplying by the extra words' does.
            chosen, fillers = reading
            phi = lengths.get(len(items) - len(chosen), _UNSEEN)
            return events[fillers] * phi / prod(self._extra(items[index]) for index in chosen)

        possible = readings(FlatClause(clause.verb, items, clause.words), self._most)
        chosen, fillers = max((r for r in possible if r[1] in events), key=weight, default=((), ()))
        return [Chosen(items[at].token, name) for at, name in zip(chosen, fillers, strict=True)]

    def _extra(self, item: Item) -> float:
        return max(self._ew(item.symbol) or 0, _UNSEEN)
