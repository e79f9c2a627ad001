"""The yes-or-no questions about a clause's frame whose rates tell verbs apart."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from lexbuild.clauses.clause import Complement, Construction


class Frame(NamedTuple):
    """A clause's argument slots, without the subject, and the surface facts that go with them."""

    slots: frozenset[str]
    passive: bool
    complement: Complement
    construction: Construction

    @classmethod
    def of(
        cls, slots: Iterable[str], passive: bool, complement: Complement, how: Construction
    ) -> "Frame":
        return cls(frozenset(slots) - {"subj"}, passive, complement, how)

    @property
    def transitive(self) -> bool:
        return "obj" in self.slots

    @property
    def complete(self) -> bool:
        """It has an object or a complement clause."""
        return not self.slots.isdisjoint(("obj", "xcomp", "ccomp"))

    @property
    def true_passive(self) -> bool:
        """A bare participle is left out: it is too often a mistagged past tense."""
        return self.passive and self.construction is not Construction.PARTICIPLE


Question = Callable[[Frame], bool]


@dataclass(frozen=True)
class Trait:
    has: Question
    among: Question
    """The clauses in which the question arises."""
    usual: float
    """Its rate with a verb of which nothing is known."""
    floor: float
    """The rate that misparses can give it with a verb that never has it."""
    described: str
    chances: str = "uses"
    """These two word the evidence: "an object" in 3 of 900 "uses"."""


def _any(_: Frame) -> bool:
    return True


def _active(frame: Frame) -> bool:
    return not frame.passive


def _tensed(frame: Frame) -> bool:
    return not frame.passive and frame.construction is Construction.FINITE


OBJECT = Trait(lambda f: f.transitive, _active, 0.55, 0.1, "an object", "active uses")
SECOND_OBJECT = Trait(lambda f: "iobj" in f.slots, _any, 0.015, 0.012, "two objects")
PASSIVE = Trait(lambda f: f.true_passive and f.transitive, _any, 0.12, 0.02, "a passive")
ANY_PASSIVE = Trait(lambda f: f.passive, _any, 0.15, 0.0, "a passive or its participle")
NO_OBJECT = Trait(lambda f: not f.complete, _tensed, 0.35, 0.045, "no object", "active tensed uses")
BARE = Trait(lambda f: not f.slots, _tensed, 0.2, 0.045, "only a subject", "active tensed uses")
QUOTATION = Trait(lambda f: f.complement is Complement.QUOTATION, _any, 0.01, 0.0, "a quotation")


def _complement(described: str, floor: float, *sorts: Complement) -> dict[Complement, Trait]:
    return dict.fromkeys(
        sorts, Trait(lambda f: f.complement in sorts, _any, 0.03, floor, described)
    )


_CLAUSES = (Complement.THAT, Complement.FINITE, Complement.QUESTION, Complement.QUOTATION)
COMPLEMENTS = {
    **_complement("a clause", 0.015, *_CLAUSES),
    **_complement("an infinitive", 0.02, Complement.INFINITIVE),
    **_complement("a gerund", 0.008, Complement.GERUND),
    **_complement("a predicate", 0.015, Complement.PREDICATIVE),
}
