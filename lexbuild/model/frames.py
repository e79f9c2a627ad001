"""A clause's frame, and the yes-or-no questions about it whose rates tell verbs apart."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from lexbuild.clauses.clause import Complement, Construction
from lexbuild.model.notation import slots_of


class Frame(NamedTuple):
    """A clause's argument slots, without the subject, and the surface facts that go with them."""

    slots: frozenset[str]
    passive: bool
    complement: Complement
    construction: Construction
    plain: bool

    @classmethod
    def of(
        cls, slots: Iterable[str], passive: bool, complement: str, how: str, plain: bool
    ) -> "Frame":
        slots = frozenset(slots) - {"subj"}
        if "xcomp" in slots and not complement:  # The parser took it for a purpose clause.
            complement = Complement.INFINITIVE
        return cls(slots, bool(passive), Complement(complement), Construction(how), bool(plain))

    @property
    def transitive(self) -> bool:
        return "obj" in self.slots

    @property
    def ditransitive(self) -> bool:
        return "iobj" in self.slots and "obj" in self.slots

    @property
    def complete(self) -> bool:
        """It has an object or a complement clause."""
        return not self.slots.isdisjoint(("obj", "xcomp", "ccomp"))


class Use(NamedTuple):
    """A kind of clause. `slots`, its pattern, is the model's finding; the rest is its `Surface`."""

    slots: str
    tag: str
    construction: str
    passive: bool
    progressive: bool
    complement: str
    gapped: bool
    has_subject: bool
    objects: int
    to_phrase: bool
    plain: bool

    @property
    def frame(self) -> Frame:
        return _frame(self)


@lru_cache(maxsize=1 << 14)
def _frame(use: Use) -> Frame:
    return Frame.of(slots_of(use.slots), use.passive, use.complement, use.construction, use.plain)


Question = Callable[[Frame], bool]


@dataclass(frozen=True, eq=False)
class Trait:
    name: str
    """Such as "an object"."""
    has: Question
    lacking: float
    """The share of a language's verbs that surely lack it. Theirs are the parser's errors."""
    among: Question = lambda frame: frame.plain
    """The clauses that count as evidence. Parsers err ten times as often in others."""
    chances: str = "plain uses"
    """What to call those."""
    presupposes: "Trait | None" = None
    """A verb that lacks that trait is expected to lack this one."""


def _tensed_or_passive(frame: Frame) -> bool:
    """A parser takes some passives for actives with no object, so they too are chances to err."""
    return frame.plain and (frame.passive or frame.construction.tensed)


def _without(name: str, missing: Question) -> Trait:
    return Trait(
        name,
        lambda f: missing(f) and not f.passive,
        0.3,
        _tensed_or_passive,
        "plain tensed uses",
    )


def _complement(name: str, *sorts: Complement) -> dict[Complement, Trait]:
    return dict.fromkeys(sorts, Trait(name, lambda f: f.complement in sorts, 0.9))


OBJECT = Trait(
    "an object",
    lambda f: f.transitive,
    0.1,
    lambda f: f.plain and not f.passive,
    "plain active uses",
)
SECOND_OBJECT = Trait("two objects", lambda f: f.ditransitive, 0.9)
PASSIVE = Trait(
    "a passive",
    lambda f: f.passive and f.transitive,
    0.2,
    presupposes=OBJECT,
)
NO_OBJECT = _without("no object", lambda f: not f.complete)
ALONE = _without("only a subject", lambda f: not f.slots)
QUOTATION = Trait("a quotation", lambda f: f.complement is Complement.QUOTATION, 0.9)

_CLAUSES = (Complement.THAT, Complement.FINITE, Complement.QUESTION, Complement.QUOTATION)
COMPLEMENTS = {
    **_complement("a clause", *_CLAUSES),
    **_complement("an infinitive", Complement.INFINITIVE, Complement.BARE),
    **_complement("a gerund", Complement.GERUND),
    **_complement("a predicate", Complement.PREDICATIVE),
}
TRAITS = (
    *(OBJECT, SECOND_OBJECT, PASSIVE, NO_OBJECT, ALONE, QUOTATION),
    *dict.fromkeys(COMPLEMENTS.values()),
)
