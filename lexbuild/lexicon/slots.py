"""What fills one verb's slots: the types, and the typical words."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from unicodedata import category

from lexbuild.clauses.clause import Word
from lexbuild.model.verb import SlotModel
from lexbuild.store import slots as stored
from lexbuild.store.connection import Store
from lexbuild.store.slots import Collocation, Role, TypeCounts
from lexbuild.store.verbs import Verb

# Only this many words are looked up for each one wanted.
_SHORTLIST = 8


@dataclass(frozen=True)
class Collocate:
    word: str
    type: str
    count: int
    log_dice: float
    is_name: bool
    """Or a number: either says less of a verb than a common word does."""


@dataclass(frozen=True)
class SlotType:
    type: str
    count: int


@dataclass(frozen=True)
class Slot:
    slot: str
    count: int
    words: tuple[Collocate, ...]
    """Empty for `ccomp`: the head of a reported clause says nothing of the verb that reports it."""
    types: tuple[SlotType, ...]


class Fillers:
    """A `role` says whether to count arguments, adjuncts or their total."""

    def __init__(self, store: Store, verb: Verb) -> None:
        self._store, self._verb = store, verb

    @cached_property
    def _types(self) -> dict[str, dict[str, stored.SlotType]]:
        return stored.types(self._store, self._verb)

    def models(self) -> dict[str, SlotModel]:
        return stored.models(self._store, self._verb, self._types)

    def type_in(self, slot: str, word: Word) -> str | None:
        found = stored.collocation(self._store, self._verb, slot, word)
        return found.type if found else None

    def by_type(self, slot: str) -> dict[str, TypeCounts]:
        return {name: row.counts for name, row in self._types.get(slot, {}).items()}

    def types(self, slot: str, role: Role = "total") -> dict[str, int]:
        """Commonest first."""
        return _commonest({name: getattr(c, role) for name, c in self.by_type(slot).items()})

    def count(self, slot: str, role: Role = "total") -> int:
        return sum(getattr(row.counts, role) for row in self._types.get(slot, {}).values())

    def counts(self, role: Role = "total") -> dict[str, int]:
        """By slot, busiest first."""
        return _commonest({slot: self.count(slot, role) for slot in self._types})

    def together(self, slot: str, word: Word) -> int:
        """How often a word fills a slot."""
        found = stored.collocation(self._store, self._verb, slot, word)
        return found.total if found else 0

    def collocations(self, slot: str) -> list[tuple[Collocation, str]]:
        """Every word of a slot with what structures call it, commonest first."""
        rows = stored.collocations(self._store, self._verb, slot)
        rows.sort(key=lambda row: (-row.total, row.lemma, row.kind))
        return [(r, r.lemma if r.lexical else self._types[slot][r.type].filler) for r in rows]

    def words(
        self, slot: str, role: Role = "total", type: str | None = None, pronouns: bool = False
    ) -> list[Collocate]:
        """Of one type or of all, commonest first."""
        rows = stored.collocations(self._store, self._verb, slot)
        found = _merged((row for row in rows if type in (None, row.type)), role, pronouns)
        return sorted(found, key=lambda word: (-word.count, word.word))

    def slot(self, slot: str, role: Role, top: int) -> Slot:
        """With its most typical words, by logDice."""
        rows = stored.shortlist(self._store, self._verb, slot, role, top * _SHORTLIST)
        # One chance meeting with a rare word scores highly, but does not make it typical.
        words = [w for w in _merged(rows, role) if w.count > 1 and _says_something(w.word)]
        words.sort(key=lambda word: (word.is_name, -word.log_dice, word.word))
        types = tuple(SlotType(*pair) for pair in self.types(slot, role).items())
        typical = () if slot == "ccomp" else tuple(words[:top])
        return Slot(slot, self.count(slot, role), typical, types)


def _says_something(word: str) -> bool:
    """It has a letter, a digit or a currency's sign."""
    return any(letter.isalnum() or category(letter) == "Sc" for letter in word)


def _commonest(counts: dict[str, int]) -> dict[str, int]:
    return {
        name: counts[name] for name in sorted(counts, key=lambda n: (-counts[n], n)) if counts[name]
    }


def _merged(rows: Iterable[Collocation], role: Role, pronouns: bool = False) -> list[Collocate]:
    """One for each lemma, which the tagger may have given several kinds."""
    by_lemma: dict[str, list[tuple[int, Collocation]]] = defaultdict(list)
    for row in rows:
        if count := getattr(row, role):
            by_lemma[row.lemma].append((count, row))
    found = []
    for lemma, kinds in by_lemma.items():
        if pronouns or all(row.kind != "pronoun" for _, row in kinds):
            main, dice = max(kinds)[1], max(row.log_dice for _, row in kinds)
            is_name = main.kind.startswith(("name", "NUMBER")) or lemma[:1].isdigit()
            found.append(Collocate(lemma, main.type, sum(n for n, _ in kinds), dice, is_name))
    return found
