"""Which types a filler could have, before the corpus has chosen among them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from unicodedata import category

from lexbuild.clauses.clause import Word
from lexbuild.english.grammar import word_set
from lexbuild.language import Language, Shares
from lexbuild.languages import LANGUAGES

PERSON = "PERSON"
THING = "THING"
"""As a filler, anything but a person."""
ANY = "ANY"
"""As a filler, a person or a thing."""
UNTYPED = "UNTYPED"
"""The type of a vague or unknown word: "it", "stuff"."""
NOUN = "NOUN"
"""Outside English, a noun or name that may be a person or a thing."""
ADVERB = "ADVERB"

ANIMATE = frozenset({PERSON, "ORGANIZATION", "ANIMAL"})
CONCRETE = word_set(
    "ARTIFACT BODY_PART BUILDING CLOTHING FOOD LOCATION NATURE PLANT SUBSTANCE VEHICLE"
)
ABSTRACT = word_set("ASSET DISEASE EVENT FEELING IDEA MESSAGE MONEY QUALITY STATE TIME")
TEMPORAL = frozenset({"DATE", "TIME"})
_PREDICATES = word_set("ADJECTIVE ADVERB CLAUSE GERUND INFINITIVE NOMINAL QUESTION QUOTATION")
INFINITIVES = frozenset({"INFINITIVE"}).union(
    *(each.infinitives.values() for each in LANGUAGES.values())
)
NOT_NOMINAL = _PREDICATES | INFINITIVES
NEVER_THING = frozenset({PERSON, NOUN, *NOT_NOMINAL})
_BUILT_IN = (
    ANIMATE | CONCRETE | ABSTRACT | TEMPORAL | _PREDICATES | {THING, ANY, UNTYPED, NOUN, "NUMBER"}
)

_NAMES = {PERSON: 0.45, "ORGANIZATION": 0.15, "LOCATION": 0.15, UNTYPED: 0.25}
# Entity taggers often take a person for a firm or a town, so their label is strong, not final.
_TRUST = {PERSON: 0.85, "ORGANIZATION": 0.5, "LOCATION": 0.8}
_TAGGER_RIGHT = 0.8
"""About how often the reader gives a noun of SemCor its right type."""
PEOPLE = 0.2
"""The share of nouns that are for people, before their uses are seen."""
_ETC = "ETC"


def class_name(members: Sequence[str]) -> str:
    """Its end gives it capitals in any script, and they tell a type from a word: `水/茶/ETC`."""
    return "/".join([*members, _ETC]).upper()


def named_members(type: str) -> list[str]:
    """The words in the name of an induced class, in capitals. Any other type has none."""
    return type.split("/")[:-1]


def can_name_class(word: Word) -> bool:
    letters = all(category(char)[0] in "LM" for char in word.lemma.replace("-", ""))
    return letters and word.is_spelt_out and class_name([word.lemma]).isupper()


@dataclass(frozen=True)
class TypeSystem:
    """The built-in or induced types of a language, under the user's own."""

    language: Language
    own: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The user's types for each lower-case word."""
    induced: Mapping[str, str] = field(default_factory=dict)
    """Outside English, a common noun's type: a class, PERSON, or UNTYPED for any other thing."""

    @property
    def names(self) -> list[str]:
        infinitives = self.language.infinitives.values()
        return sorted(_BUILT_IN.union(infinitives, self.induced.values(), *self.own.values()))

    @cached_property
    def _tells_people(self) -> bool:
        """Then the slot of an unknown word may decide whether it is one."""
        return not {PERSON, UNTYPED}.isdisjoint(self.induced.values())

    def candidates(self, word: Word) -> Shares:
        lemma, kind = word
        if kind == "adverb":
            return ((ADVERB, 1.0),)
        if kind == "pronoun":
            return self.language.pronoun_types(lemma) or self._unknown(kind)
        if kind.isupper():
            return ((kind, 1.0),)
        if lemma in self.own:
            return tuple((name, 1 / len(self.own[lemma])) for name in self.own[lemma])
        if kind == "symbol":
            return ((UNTYPED, 1.0),)
        label = kind.partition(":")[2]
        if not self.language.has_dictionary:
            known = label or (kind == "noun" and self.induced.get(lemma))
            return ((known, 1.0),) if known else self._unknown(kind)
        if kind == "noun":
            return self.language.noun_types(lemma)
        trust = _TRUST.get(label, 0.0)
        return tuple((t, (1 - trust) * p + trust * (t == label)) for t, p in _NAMES.items())

    def with_votes(self, word: Word, shares: Shares, votes: Mapping[str, float]) -> Shares:
        """A word's types, once the tagger has given it each type so often.

        The user's types are final, and so is having none, as "stuff" has.
        """
        final = word.lemma in self.own or shares == ((UNTYPED, 1.0),)
        if final or not votes or not word.kind.startswith(("noun", "name")):
            return shares
        mixed = {name: (1 - _TAGGER_RIGHT) * share for name, share in shares}
        total = sum(votes.values())
        for name, count in votes.items():
            if name in _BUILT_IN:
                mixed[name] = mixed.get(name, 0) + _TAGGER_RIGHT * count / total
        return tuple(mixed.items())

    def _unknown(self, kind: str) -> Shares:
        if not self._tells_people:
            return ((NOUN, 1.0),)
        if kind == "noun" and self.language.marks_animacy:
            return ((UNTYPED, 1.0),)
        people = _NAMES[PERSON] if kind == "name" else PEOPLE
        return (NOUN, 1 - people), (PERSON, people)
