"""What lexbuild may know of a language. By default, it knows only what UD says."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from unicodedata import category

Spellings = tuple[tuple[str, str], ...]
"""Pairs such as `("*re", "*rsi")`, of a verb without a pronoun and with it. The first fit holds."""

Shares = tuple[tuple[str, float], ...]
"""Types, each with its probability."""

OBJECT_CASES = frozenset({"Abs", "Acc", "Gen", "Nom", "NomAcc", "Par"})
_NONE = frozenset[str]()


@dataclass(frozen=True)
class Language:
    has_reader: bool = False
    """lexbuild can cut its text into sentences, parse them, and add hints to another's trees."""
    has_dictionary: bool = False
    """lexbuild lists its words, and the types of its nouns. Otherwise it induces types."""
    has_classes: bool = False
    """lexbuild has labelled verbs, tests for alternations and counting rules for norms."""
    fixed_order: bool = False
    """Whatever goes with a verb, but for its subject, stands after it: "give it up"."""
    needs_subjects: bool = False
    """A tensed verb has a subject unless it gives an order, and no other verb has one."""
    marks_infinitives: bool = False
    """An infinitive has a particle before it, so one without is a sort of its own."""
    passive_participles: bool = False
    """A past participle is passive, unless it follows the auxiliary of the perfect."""
    modals: Mapping[str, str] = field(default_factory=dict)
    """The auxiliaries of possibility and necessity, each with the form by which it is cited."""
    negations: frozenset[str] = _NONE
    """Those that may lack `Polarity=Neg`."""
    features: Mapping[str, str] = field(default_factory=dict)
    """A feature that a pronoun has, by its lemma, though it may not be annotated."""
    contractions: Mapping[str, str] = field(default_factory=dict)
    """The preposition in a word that may be left whole: "au" is *à*."""
    prepositional: Mapping[str, str] = field(default_factory=dict)
    """The preposition that an adverb or a pronoun holds: "darauf" is an oblique with *auf*."""
    two_cases: frozenset[str] | None = None
    """The adpositions whose slots name a case. None means all."""
    object_cases: frozenset[str] = OBJECT_CASES
    """An object in any other case is an oblique: "er hilft dem Mann"."""
    object_markers: frozenset[str] | None = None
    """An object with any other adposition is an oblique: "gosta de café". None means all."""
    focus_markers: frozenset[str] = _NONE
    """These may follow any adposition, and change no slot: the は of "には"."""
    dative: str = ""
    """The preposition that a dative pronoun stands for: "deu-lhe" is "deu a ele"."""
    agent: str = ""
    """The preposition of a passive's agent, if that may be a plain `obl`: "scritto da lei"."""
    passive_auxiliaries: frozenset[str] = _NONE
    """Those that may be a plain `aux`."""
    infinitive_markers: frozenset[str] = _NONE
    """The prepositions among which a verb chooses: "acabar de" is not "acabar por"."""
    marks_animacy: bool = False
    """Every noun for a person has `Animacy=Anim`, so any other is a thing."""
    capitalises_nouns: bool = False
    prefixes: bool = False
    """A particle is written as a prefix: "fängt an" is *anfangen*."""
    reflexive: Spellings = ()
    """If there are none, the pronoun follows as a word: *bát se*."""
    reflexive_objects: bool = False
    """A verb's own reflexive pronoun may be a plain `obj`: "erinnert sich"."""
    clitics: Mapping[str, Spellings] = field(default_factory=dict)
    """Other pronouns that may be part of a verb, by lemma: "c'è" is *esserci*."""
    stem_suffixes: frozenset[str] = _NONE
    case_suffixes: frozenset[str] = _NONE
    verb_ending: str = ""
    """These three are for lemmas that list a word's morphemes: 공부+하+었+다 is 공부하다."""

    @cached_property
    def infinitives(self) -> dict[str, str]:
        """The type of an infinitive with each marker."""
        return {word: f"{word.upper()}+INFINITIVE" for word in self.infinitive_markers}

    def plain(self, entry: str) -> str:
        """An entry without its pronoun: *erinnern* for *sich erinnern*."""
        for spellings in (self.reflexive, *self.clitics.values()):
            entry = respelt(entry, tuple((joined, bare) for bare, joined in spellings))
        return entry

    def lemma(self, form: str, upos: str, feats: str = "") -> str:
        return form

    def singular(self, noun: str) -> str:
        return self.lemma(noun, "NOUN", "Number=Plur")

    def gerund(self, verb: str) -> str:
        return verb

    def is_verb(self, lemma: str) -> bool:
        """With no dictionary, any word of letters, their marks and what joins them may be one."""
        return all(category(char)[0] in "LM" or char in "-'\u200c\u200d" for char in lemma)

    def is_standard(self, word: str) -> bool:
        """False for dialect, an old form or a misprint."""
        return True

    def is_presentable(self, lemma: str) -> bool:
        """Whether an entry may show a word as typical. A slur or a stray syllable may not be."""
        return True

    def spelling(self, verb: str) -> str:
        """The same for all the ways to spell one verb."""
        return verb

    def family(self, verb: str) -> str:
        """The same for all the entries that may prove to be one."""
        return verb

    def forms(self, verb: str) -> frozenset[str]:
        """Every word that may be a form of a verb. Empty if they cannot be foretold."""
        return frozenset()

    def adposition(self, word: str) -> str:
        """The spelling that names its slot."""
        return word

    def noun_types(self, lemma: str) -> Shares:
        """Empty if there is no dictionary."""
        return ()

    def pronoun_types(self, word: str) -> Shares:
        """Empty if there is no dictionary."""
        return ()


def respelt(verb: str, spellings: Spellings) -> str:
    for old, new in spellings:
        start, _, end = old.partition("*")
        if verb.startswith(start) and verb.endswith(end):
            return new.replace("*", verb.removeprefix(start).removesuffix(end))
    return verb
