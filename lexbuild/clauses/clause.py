"""What the clause reader finds: a verb, its dependents and its surface facts."""

from enum import IntEnum, StrEnum
from typing import NamedTuple

from msgspec import Struct, field

from lexbuild.tokens import Hints


class Place(IntEnum):
    """How a dependent stands to its verb. The model learns which places favour arguments."""

    CORE = 0
    """A subject, object or complement: an argument by its very relation."""
    BEFORE = 1
    NEXT = 2
    """Straight after the verb."""
    AFTER_OBJECT = 3
    LATER = 4
    SET_OFF = 5
    """After a comma or a dash."""
    DISPUTED = 6
    """The parser gave it to the object, or took it for a purpose clause. Never an adjunct."""
    CONJUNCT = 7
    """The "Tom" of "Ann and Tom", which shares the role of the candidate before it."""


class Construction(StrEnum):
    FINITE = "finite"
    IMPERATIVE = "imperative"
    INFINITIVE = "infinitive"
    PARTICIPLE = "participle"
    """A clause in -ing or -ed with no tense: "the barn built by monks"."""
    ATTRIBUTIVE = "attributive"
    """A participle before a noun, which has no slots: "melted butter"."""
    IMPERSONAL = "impersonal"
    """A tensed clause with an expletive for its subject: "es gibt Brot"."""
    SUBJECTLESS = "subjectless"
    """The third person singular alone. Its subject is dropped, or there is none: "há pão"."""

    @property
    def tensed(self) -> bool:
        return self in ("finite", "impersonal", "subjectless")


class Complement(StrEnum):
    NONE = ""
    THAT = "that"
    FINITE = "finite"
    """A tensed clause with no "that"."""
    QUESTION = "question"
    QUOTATION = "quotation"
    INFINITIVE = "infinitive"
    BARE = "bare-infinitive"
    """An English one with no "to": "let it go"."""
    GERUND = "gerund"
    PREDICATIVE = "predicative"

    @property
    def broad(self) -> "Complement":
        """The same for all tensed clauses."""
        return Complement.FINITE if self in ("that", "question", "quotation") else self


class Word(NamedTuple):
    lemma: str
    kind: str

    @property
    def is_spelt_out(self) -> bool:
        """It is no figure, mark or lone letter. A script without capitals has words such as 水."""
        first = self.lemma[:1]
        return first.isalpha() and (len(self.lemma) > 1 or not first.islower())

    @property
    def is_noun(self) -> bool:
        """A common noun, whether or not its form shows it to be animate."""
        return self.kind.startswith("noun")


class Surface(NamedTuple):
    """The facts of a `Clause` that do not depend on the model."""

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
    def bare(self) -> bool:
        return not (self.objects or self.complement)


class Prior(NamedTuple):
    """What the tagger made of a dependent, if anything. The model weighs it against the corpus."""

    type: str = ""
    argument: float | None = None
    """The probability that it is one."""


class Dependent(Struct, gc=False):
    """A candidate argument."""

    slot: str
    token: int
    """Index of its head word; for a relative pronoun, of the antecedent."""
    lemma: str
    kind: str
    """`noun`, `noun:TYPE`, `pronoun`, `adverb`, `name`, `name:ENTITY`, `symbol` or a type."""
    place: Place
    prior: Prior = Prior()


class Conjunct(Dependent, kw_only=True):
    """The "Tom" of "Ann and Tom". It has the slot of "Ann"."""

    first: int
    """Index of the first conjunct in `Clause.dependents`."""


class Clause(Struct):
    """One use of a verb, with the passive undone."""

    verb: str
    """The entry: a lemma, with any particle, pronoun or noun that is part of the verb."""
    token: int
    particle: str
    dependents: list[Dependent]
    conjuncts: list[Conjunct]
    tag: str
    """The verb's Penn tag."""
    construction: Construction
    passive: bool
    progressive: bool
    complement: Complement
    gapped: bool
    """Its pattern cannot be told: "a hard book to read"."""
    plain: bool
    """Parsers seldom misread its kind: tensed or infinitive, with its parts in place."""
    mood: str = ""
    """Its modal verb, "not", or both."""
    idiom: str = ""
    """The multiword verb that a dictionary lists: "take for granted"."""
    hints: Hints = field(default_factory=Hints)
    """What the tagger says of the verb."""

    @property
    def candidates(self) -> list[Dependent]:
        """The dependents, each followed by its conjuncts."""
        found = self.dependents.copy() if self.conjuncts else self.dependents
        for conjunct in sorted(self.conjuncts, key=lambda c: (c.first, c.token), reverse=True):
            found.insert(conjunct.first + 1, conjunct)
        return found

    @property
    def objects(self) -> int:
        """An indirect one counts only beside a direct one."""
        slots = [found.slot for found in self.dependents]
        return 1 + ("iobj" in slots) if "obj" in slots else 0

    @property
    def to_phrase(self) -> bool:
        """Whether the parser gave the verb one: "sold it to him", but not "sold the key to it"."""
        for found in self.dependents:
            if found.slot == "obl:to" and found.place is not Place.DISPUTED:
                return True
        return False


_ORDER = ("subj", "iobj", "obj", "advmod", "obl", "xcomp", "ccomp")
_PATH = ("obl:from", "obl:out_of", "obl:off", "obl:to", "obl:into", "obl:onto", "obl:with")


def oblique(adposition: str, case: str) -> str:
    """The slot of a noun that is marked so: `obl:mit`, `obl:Dat`, `obl:in+Acc` or `obl`."""
    return f"obl:{adposition}+{case}".replace(":+", ":").rstrip("+:")


def marker(slot: str) -> str:
    """A slot's preposition and case, as a structure writes them."""
    return slot.partition(":")[2].replace("_", " ")


def preposition(slot: str) -> str:
    """A slot's preposition as it is spelt in text, or nothing. Only a case has a capital."""
    word = marker(slot).partition("+")[0]
    return "" if word[:1].isupper() else word


def slot_order(slot: str) -> tuple[int, int, str]:
    """Sort key for the order in which a structure lists its slots: sources before goals."""
    along_path = _PATH.index(slot) if slot in _PATH else len(_PATH)
    return _ORDER.index(slot.partition(":")[0]), along_path, slot
