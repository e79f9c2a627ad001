"""The things that are counted of a verb, in a clause that is read anew and in a lexicon."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from lexbuild.clauses.clause import Construction, marker, oblique
from lexbuild.language import Language
from lexbuild.lexicon import ALL, Entry, Selection
from lexbuild.lexicon.analysis import ClauseAnalysis
from lexbuild.model.frames import Use


class Kind(StrEnum):
    VERB = "verb"
    PATTERN = "pattern"
    PREPOSITION = "preposition"
    VOICE = "voice"
    TYPE = "type"


class Habit(NamedTuple):
    """One thing that a verb may do. With no `name`, it stands for the chances to do any such."""

    verb: str
    kind: Kind
    slot: str = ""
    """For a type."""
    name: str | None = None

    @property
    def chances(self) -> "Habit":
        """A verb's are the words of the text."""
        return WORDS if self.kind is Kind.VERB else self._replace(name=None)

    @property
    def use(self) -> str | None:
        """As `search` would take it."""
        if self.kind is Kind.TYPE:
            return f"{self.slot}={self.name}"
        return None if self.kind is Kind.VERB else self.name

    @property
    def selection(self) -> Selection:
        """Its lines in a concordance of the verb."""
        match self.kind, self.name:
            case Kind.PATTERN, name:
                return Selection(pattern=name, where=lambda use: not use.gapped)
            case Kind.VOICE, name:
                return Selection(where=lambda use: _has_voice(use) and (use.passive or not name))
            case Kind.TYPE, name:
                return Selection(slot=self.slot, type=name)
            case Kind.PREPOSITION, str(slot):
                return Selection(slot=slot)
        return ALL


WORDS = Habit("", Kind.VERB)


def in_clause(clause: ClauseAnalysis, language: Language) -> Iterator[Habit]:
    """With the chances that it gives."""
    yield from _of_use(clause.verb, clause.use)
    for role in clause.roles:
        yield from _of_dependent(clause.verb, role.dependent.slot, role.type)
        yield from in_slot(role.dependent.slot, language)


def in_slot(slot: str, language: Language) -> Iterator[Habit]:
    """A parser takes "compared with" now for a verb and now for a preposition, so both count."""
    first, _, rest = marker(slot).partition(" ")
    if rest and (verb := language.lemma(first, "VERB")) != first:
        yield Habit(verb, Kind.PREPOSITION)
        yield Habit(verb, Kind.PREPOSITION, name=oblique(rest.replace(" ", "_"), ""))


def in_entry(entry: Entry) -> Iterator[tuple[Habit, int]]:
    """The same with counts. A habit may come several times."""
    for use, count in entry.uses.items():
        for habit in _of_use(entry.lemma, use):
            yield habit, count
    for slot in entry.fillers.counts():
        for type, count in entry.fillers.types(slot).items():
            for habit in _of_dependent(entry.lemma, slot, type):
                yield habit, count


def _of_use(verb: str, use: Use) -> Iterator[Habit]:
    yield Habit(verb, Kind.VERB, name=verb)
    yield Habit(verb, Kind.PREPOSITION)
    if not use.gapped:
        yield Habit(verb, Kind.PATTERN)
        yield Habit(verb, Kind.PATTERN, name=use.slots)
    if _has_voice(use):
        yield Habit(verb, Kind.VOICE)
        if use.passive:
            yield Habit(verb, Kind.VOICE, name="passive")


def _of_dependent(verb: str, slot: str, type: str) -> Iterator[Habit]:
    if slot.startswith("obl:"):
        yield Habit(verb, Kind.PREPOSITION, name=slot)
    if slot != "advmod":  # An adverb has one type.
        yield Habit(verb, Kind.TYPE, slot)
        yield Habit(verb, Kind.TYPE, slot, type)


def _has_voice(use: Use) -> bool:
    return use.construction != Construction.ATTRIBUTIVE
