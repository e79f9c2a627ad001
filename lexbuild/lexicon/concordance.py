"""The sentences behind a count."""

from collections.abc import Callable
from dataclasses import dataclass

from lexbuild.model.frames import Use
from lexbuild.store import evidence, structures
from lexbuild.store.connection import Store
from lexbuild.store.evidence import Example, Filter, Hit
from lexbuild.store.slots import Role
from lexbuild.store.verbs import Verb

_CANDIDATES = 20
_CORE = {"obj", "iobj", "xcomp", "ccomp"}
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

    def admits(self, use: Use) -> bool:
        if self.variant is not None:
            wanted, slots = set(self.variant.split()), set(use.slots.split())
            if use.passive or use.gapped or not wanted <= slots or (slots - wanted) & _CORE:
                return False
        if self.pattern is not None and (use.gapped or use.slots != self.pattern):
            return False
        return self.where is None or self.where(use)


class Concordance:
    """It has a line for each clause or, if a slot is selected, for each of its fillers."""

    def __init__(self, store: Store, verb: Verb, selection: Selection) -> None:
        self._store, self._verb, s = store, verb, selection
        self._count, ids = verb.count, None
        if (s.pattern, s.variant, s.where) != (None, None, None):
            uses = structures.numbered_uses(store, verb)
            chosen = dict(row for use, row in uses.items() if s.admits(use))
            self._count, ids = sum(chosen.values()), chosen.keys()
        narrowing = (s.word, s.type, _ARGUMENT[s.role]) if s.slot else ()
        whole, of_sense = (None, s.structure) if s.sense else (s.structure, None)
        self._ranks = whole, s.expression, s.sense, of_sense
        self._filter = Filter(None, *self._ranks, ids, s.slot or None, *narrowing)

    def count(self) -> int:
        if {*self._ranks, self._filter.slot} == {None}:
            return self._count  # The model has this, so it needs no walk through the clauses.
        return evidence.count(self._store, self._verb, self._filter)

    def hits(self, limit: int, offset: int = 0, in_order: bool = False) -> list[Hit]:
        """The plainest sentences first, or else in the corpus's order."""
        return list(evidence.hits(self._store, self._verb, self._filter, limit, offset, in_order))

    def best(self) -> Example | None:
        """None in a copy for sharing."""
        return next((hit.example for hit in self.hits(1)), None)

    def examples(self, wanted: int) -> list[Example]:
        """Good ones that differ from each other in their arguments, as far as there are such."""
        chosen: list[Example] = []
        alike: dict[str, Example] = {}
        limit = wanted if wanted < 2 else max(_CANDIDATES, wanted)
        for hit in evidence.hits(self._store, self._verb, self._filter, limit):
            found, words = hit.example, _arguments(hit.example)
            if all(2 * len(words & _arguments(other)) < max(len(words), 1) for other in chosen):
                chosen.append(found)
            elif all(found.text != other.text for other in chosen):
                alike.setdefault(found.text, found)
            if len(chosen) == wanted:
                break
        return [*chosen, *alike.values()][:wanted]


def _arguments(example: Example) -> set[str]:
    marked = (mark for mark in example.marks if mark.role == "argument")
    return {example.text[mark.start : mark.end].lower() for mark in marked}
