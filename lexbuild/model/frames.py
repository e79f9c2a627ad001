"""A clause's frame, and the yes-or-no questions about it whose rates tell verbs apart."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from lexbuild.clauses.clause import Complement, Construction, Surface
from lexbuild.model.estimates import smoothed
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

    @property
    def bare(self) -> bool:
        return not (self.objects or self.complement)

    def shows(self, variant: str) -> bool:
        """Whether it is active, with an alternation's slots and no other object or complement."""
        wanted, slots = set(slots_of(variant)), set(slots_of(self.slots))
        if self.passive or self.gapped or not wanted <= slots:
            return False
        return (slots - wanted).isdisjoint(("obj", "iobj", "xcomp", "ccomp"))


@lru_cache(maxsize=1 << 14)
def _frame(use: Use) -> Frame:
    return Frame.of(slots_of(use.slots), use.passive, use.complement, use.construction, use.plain)


# Even a language that drops freely shows a subject, or another person, in most tensed clauses.
_USUAL, _PRIOR_CLAUSES, _NEARLY_ALL = 0.3, 2, 0.75

_PERSONAL = (Construction.FINITE, Construction.IMPERATIVE)
_BY_EXPLETIVE = frozenset({Construction.IMPERSONAL})
_BY_VERB = frozenset(Construction).difference(_PERSONAL)


def impersonal(clauses: Iterable[tuple[Surface | Use, int]]) -> frozenset[Construction]:
    """The constructions in which a verb has no subject, from the count of each kind of clause.

    "Há pão" and "compra pão" look alike, but *haver* hardly ever looks otherwise.
    """
    lacking = personal = 0
    for kind, count in clauses:
        if kind.construction in _PERSONAL:
            personal += count
        elif not kind.has_subject and kind.construction == Construction.SUBJECTLESS:
            lacking += count
    share = smoothed(lacking, lacking + personal, _USUAL, _PRIOR_CLAUSES)
    return _BY_VERB if share >= _NEARLY_ALL else _BY_EXPLETIVE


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
