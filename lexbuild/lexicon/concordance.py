"""The sentences behind a count."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from random import Random
from typing import Literal

from lexbuild.errors import InputError
from lexbuild.model.frames import Use
from lexbuild.store import evidence, matching, provenance
from lexbuild.store.connection import Store
from lexbuild.store.evidence import Example, Hit, Occurrence, Side
from lexbuild.store.matching import Dependent, Filter
from lexbuild.store.slots import Role
from lexbuild.store.subcorpus import Subcorpus
from lexbuild.store.verbs import Verb

Order = Literal["corpus", "before", "after"]

_CANDIDATES = 20
_ARGUMENT = {"arguments": True, "adjuncts": False, "total": None}


@dataclass(frozen=True)
class Selection:
    """Some of a verb's clauses; by default, all."""

    structure: int | None = None
    expression: int | None = None
    """These two are ranks."""
    pattern: str | None = None
    variant: str | None = None
    """An alternation's slots, for active clauses with no other object or complement."""
    where: Callable[[Use], bool] | None = None
    slot: str | None = None
    word: str | None = None
    type: str | None = None
    role: Role = "total"
    """These three narrow a slot."""
    sense: int | None = None
    """With it, `structure` is a rank among those of the sense."""
    passive: bool | None = None
    having: tuple[Dependent, ...] = ()
    lacking: tuple[Dependent, ...] = ()
    documents: frozenset[int] | None = None

    def admits(self, use: Use) -> bool:
        if self.variant is not None and not use.shows(self.variant):
            return False
        if self.pattern is not None and (use.gapped or use.slots != self.pattern):
            return False
        return self.where is None or self.where(use)


ALL = Selection()


class Concordance:
    """It has a line for each clause or, if a slot is selected, for each of its fillers."""

    def __init__(self, store: Store, verbs: Collection[Verb] | None, selection: Selection) -> None:
        """With no `verbs`, it is of all."""
        self._store, self._selection = store, selection
        self._verbs = None if verbs is None else [verb.id for verb in verbs]

    @cached_property
    def _filter(self) -> Filter:
        s, each = self._selection, list[Dependent]()
        if s.slot:  # A word and a type must both hold, and so are two descriptions.
            each.append(Dependent(s.slot, (s.word,) if s.word else (), argument=_ARGUMENT[s.role]))
            each += [Dependent(s.slot, types=(s.type,), argument=None)] if s.type else []
        whole, of_sense = (None, s.structure) if s.sense else (s.structure, None)
        ranks = whole, s.expression, s.sense, of_sense
        dependents = s.having, s.lacking, tuple(each)
        found = Filter(self._verbs, None, *ranks, None, s.passive, *dependents, s.documents)
        if (s.pattern, s.variant, s.where) == (None, None, None):
            return found
        admits, uses = lru_cache(None)(s.admits), matching.uses(self._store, found)
        return replace(found, uses=[number for number, use in uses if admits(use)])

    def count(self) -> int:
        return sum(self.by_verb().values())

    def by_verb(self) -> dict[int, int]:
        """By its id. The model has many such counts, which saves a walk through the clauses."""
        if self._filter.needs_evidence or isinstance(self._store, Subcorpus):
            return evidence.counts(with_evidence(self._store), self._filter, "verb_id")
        return matching.counts_by_verb(self._store, self._filter)

    def by_document(self) -> dict[int, int]:
        return evidence.counts(self._store, self._filter, "document_id")

    def by_use(self) -> Iterator[tuple[Use, int, int]]:
        """Each kind of clause with a document and a count. A copy for sharing has document 0."""
        if self._filter.needs_evidence or provenance.build(self._store).has_evidence:
            rows = evidence.uses_by_document(with_evidence(self._store), self._filter)
        else:
            rows = ((use, 0, n) for use, n in matching.counts_by_use(self._store, self._filter))
        uses = dict(matching.uses(self._store, self._filter))
        return ((uses[use], document, count) for use, document, count in rows)

    def hits(self, limit: int, offset: int = 0, in_order: bool = False) -> list[Hit]:
        """The plainest sentences first, or else in the corpus's order."""
        return list(evidence.hits(self._store, self._filter, limit, offset, in_order))

    def sorted_by(self, side: Side, limit: int, offset: int = 0) -> list[Hit]:
        """In the order of the words before the verb, or after it."""
        return list(self.lines(side, limit, offset))

    def lines(
        self, order: Order | None, limit: int | None = None, offset: int = 0
    ) -> Iterator[Hit]:
        """In the order of `hits` or of `sorted_by`. Each is read when it is needed."""
        if order and order != "corpus":
            return evidence.hits_by_neighbours(self._store, self._filter, order, limit, offset)
        return evidence.hits(self._store, self._filter, limit, offset, order == "corpus")

    def sample(self, size: int, seed: int = 0) -> list[Hit]:
        """Lines drawn at random, in the corpus's order. The same seed draws the same ones."""
        lines = evidence.counts(self._store, self._filter, "NULL")
        total = sum(lines.values())
        places = Random(seed).sample(range(total), min(size, total))
        return evidence.hits_at(self._store, self._filter, places)

    def occurrences(self) -> Iterator[Occurrence]:
        """All that is stored of each clause, in the corpus's order."""
        return evidence.occurrences(with_evidence(self._store), self._filter)

    def best(self) -> Example | None:
        """None in a copy for sharing."""
        return next((hit.example for hit in self.hits(1)), None)

    def examples(self, wanted: int) -> list[Example]:
        """Good ones that differ from each other in their arguments, as far as there are such."""
        chosen: list[Example] = []
        alike: dict[str, Example] = {}
        limit = wanted if wanted < 2 else max(_CANDIDATES, wanted)
        for hit in evidence.hits(self._store, self._filter, limit):
            found, words = hit.example, _arguments(hit.example)
            if all(2 * len(words & _arguments(other)) < max(len(words), 1) for other in chosen):
                chosen.append(found)
            elif all(found.text != other.text for other in chosen):
                alike.setdefault(found.text, found)
            if len(chosen) == wanted:
                break
        return [*chosen, *alike.values()][:wanted]


def with_evidence(store: Store) -> Store:
    if not provenance.build(store).has_evidence:
        raise InputError(
            f"That is counted in sentences, and {store.path} has none. "
            "Build a lexicon from a corpus with `lexbuild induce PATH`."
        )
    return store


def _arguments(example: Example) -> set[str]:
    marked = (mark for mark in example.marks if mark.role == "argument")
    return {example.text[mark.start : mark.end].lower() for mark in marked}
