"""The parts of an entry. Their fields are the keys of its JSON."""

from dataclasses import dataclass

from lexbuild.store.evidence import Example
from lexbuild.store.relations import SimilarVerb

_USUALLY = 0.6


@dataclass(frozen=True)
class StructureArgument:
    slot: str
    filler: str
    words: tuple[str, ...]
    """For a type, the words that are typical of it in this structure."""


@dataclass(frozen=True)
class Structure:
    rank: int
    structure: str
    probability: float
    support: int
    arguments: tuple[StructureArgument, ...]
    examples: tuple[Example, ...]
    redundant: bool
    """Whether it is marginal: rare, or a likelier one with an added adjunct. These rank last."""
    passive: float
    """The share of its clauses that are passive."""
    expression: str | None
    """The citation form, if it is an expression: "take advantage of"."""
    documents: int | None
    dispersion: float | None
    """These two are its `Spread`."""
    reading: str | None = None
    """In plain words: "someone charges someone with something"."""
    phrase: str | None = None
    """In words that occur together: "charge a suspect with murder"."""
    usually: str | None = None
    """What nearly all its clauses have: a modal verb such as "can", "not", or both."""
    definition: str | None = None
    edited: bool = False
    """Whether a person added or changed it."""

    @property
    def usually_passive(self) -> bool:
        return self.passive >= _USUALLY

    @property
    def note(self) -> str:
        """As in "usually passive". Empty if nothing is usual."""
        notes = ["passive"] if self.usually_passive else []
        notes += [f'with "{self.usually}"'] if self.usually else []
        return f"usually {' and '.join(notes)}" if notes else ""


@dataclass(frozen=True)
class Sense:
    sense: int
    """From 1: the commonest first, or in the order of the corrections."""
    count: int
    share: float
    like: tuple[str, ...]
    """Its label: the verbs that could best replace the verb in this sense."""
    words: tuple[str, ...]
    example: Example | None
    """None in a copy for sharing."""
    structures: tuple[Structure, ...]
    """Their probabilities are within the sense."""
    similar: tuple[SimilarVerb, ...]
    label: str | None
    """Its class, or `uncertain`. None if the lexicon's classifier does not judge senses."""
    name: str | None = None
    """Its commonest synonyms or its broader verb. None if it has no good one."""
    definition: str | None = None
    """A person's, or else WordNet's if that was asked for."""
    expressions: tuple[Structure, ...] = ()
    examples: tuple[Example, ...] = ()
    """Those that a person chose, or else `example`."""
    key: str | None = None
    """WordNet's, if it stands for one of its senses."""
    edited: bool = False
    """Whether a person added or changed it."""


@dataclass(frozen=True)
class Roles:
    """Who does what, in one pattern of a verb that has a class."""

    label: str
    pattern: str
    roles: tuple[str, ...]
    """Of each slot in turn."""
    senses: tuple[int, ...]
    """Those that have the class, if the verb has several."""


@dataclass(frozen=True)
class Pattern:
    slots: str
    count: int
    share: float
    """Of the verb's clauses that have no gap."""


@dataclass(frozen=True)
class Variant:
    slots: str
    count: int
    example: Example | None
    """None in a copy for sharing."""


@dataclass(frozen=True)
class Alternation:
    name: str
    variants: tuple[Variant, Variant]
