"""What a language's treebanks and parsers leave unsaid, as data.

A language with no row here is read by UD's guidelines alone.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from lexbuild.english.grammar import word_set

Spellings = tuple[tuple[str, str], ...]
"""Pairs such as `("*re", "*rsi")`, of a verb without a pronoun and with it. The first fit holds."""

_OBJECT_CASES = word_set("Abs Acc Gen Nom NomAcc Par")
_NONE = frozenset[str]()


@dataclass(frozen=True)
class Language:
    features: Mapping[str, str] = field(default_factory=dict)
    """A feature that a pronoun has, by its lemma, though it may not be annotated."""
    contractions: Mapping[str, str] = field(default_factory=dict)
    """The preposition in a word that may be left whole: "au" is *à*."""
    prepositional: Mapping[str, str] = field(default_factory=dict)
    """The preposition that an adverb or a pronoun holds: "darauf" is an oblique with *auf*."""
    two_cases: frozenset[str] | None = None
    """The adpositions whose slots name a case. None means all."""
    object_cases: frozenset[str] = _OBJECT_CASES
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


def respelt(verb: str, spellings: Spellings) -> str:
    for old, new in spellings:
        start, _, end = old.partition("*")
        if verb.startswith(start) and verb.endswith(end):
            return new.replace("*", verb.removeprefix(start).removesuffix(end))
    return verb


def _each(**groups: str) -> dict[str, str]:
    """From `de="do da"` to `{"do": "de", "da": "de"}`."""
    return {word: value for value, words in groups.items() for word in words.split()}


def _pronouns(**groups: str) -> dict[str, str]:
    features = {
        "relative": "PronType=Rel",
        "reflexive": "Reflex=Yes",
        "human": "Animacy=Hum",
        "thing": "Animacy=Inan",
    }
    return {word: features[kind] for word, kind in _each(**groups).items()}


def _italian(clitic: str) -> Spellings:
    """*Lavare* gives *lavarsi*, and *porre* gives *porsi*."""
    shortened = [(f"*{stem}re", f"*{stem}{clitic}") for stem in ("por", "dur", "trar")]
    return *shortened, ("*re", f"*r{clitic}")


_GERMAN_TWO_CASES = "an auf hinter in neben über unter vor zwischen"
_NO_CASES = Language(two_cases=_NONE)
_NORDIC = Language(two_cases=_NONE, reflexive=(("*", "* sig"),))
_NORWEGIAN = Language(two_cases=_NONE, reflexive=(("*", "* seg"),))

LANGUAGES = {
    **dict.fromkeys(["ar", "bg", "el", "fa", "fi", "ga", "he", "hi", "ro", "tr", "ur"], _NO_CASES),
    **dict.fromkeys(["be", "uk"], Language(marks_animacy=True)),
    **dict.fromkeys(["da", "sv"], _NORDIC),
    **dict.fromkeys(["nb", "nn", "no"], _NORWEGIAN),
    "ca": Language(
        contractions=_each(a="al als", de="del dels", per="pel pels"),
        two_cases=_NONE,
        object_markers=word_set("a"),
        dative="a",
        infinitive_markers=word_set("a de en per"),
        reflexive=(("*r", "*r-se"), ("*", "*'s")),
    ),
    "de": Language(
        features=_pronouns(human="jemand man niemand wer"),
        contractions=_each(an="am ans", bei="beim", von="vom", zu="zum zur")
        | {"im": "in", "ins": "in"},
        prepositional={
            f"{start}{'r' * (word[0] in 'aiuü')}{word}": word
            for start in ("da", "wo")
            for word in f"{_GERMAN_TWO_CASES} aus bei durch für gegen mit nach um von zu".split()
        },
        two_cases=word_set(_GERMAN_TWO_CASES),
        object_cases=word_set("Acc Nom"),
        prefixes=True,
        reflexive=(("*", "sich *"),),
        reflexive_objects=True,
    ),
    "es": Language(
        contractions=_each(a="al", de="del"),
        two_cases=_NONE,
        object_markers=word_set("a"),
        dative="a",
        infinitive_markers=word_set("a con de en por que"),
        reflexive=(("*", "*se"),),
    ),
    "fr": Language(
        features=_pronouns(reflexive="se soi", human="on"),
        contractions=_each(à="au aux", de="des du d'"),
        prepositional=_each(de="dont en"),
        two_cases=_NONE,
        dative="à",
        infinitive_markers=word_set("à de par"),
        reflexive=(*((f"{first}*", f"s'{first}*") for first in "aâeéêhiou"), ("*", "se *")),
        clitics={"y": (("*", "y *"),)},
    ),
    "hu": Language(two_cases=_NONE, prefixes=True),
    "it": Language(
        features=_pronouns(relative="che cui quale", reflexive="se si sé", thing="ci ne"),
        contractions={"ad": "a"}
        | {
            stem + article: word
            for stem, word in {"a": "a", "da": "da", "de": "di", "ne": "in", "su": "su"}.items()
            for article in "gli i l ll' lla lle llo".split()
        },
        prepositional=_each(di="ne"),
        two_cases=_NONE,
        dative="a",
        agent="da",
        infinitive_markers=word_set("a da di per"),
        reflexive=_italian("si"),
        clitics={"ci": _italian("ci")},
    ),
    "ja": Language(
        features=_pronouns(human="あなた 俺 僕 君 彼 彼女 我々 私 誰"),
        focus_markers=word_set("こそ さえ しか だけ など は も"),
        passive_auxiliaries=word_set("られる れる"),
    ),
    "ka": Language(object_cases=_OBJECT_CASES | {"Dat"}),
    "ko": Language(
        features=_pronouns(human="그 그녀 나 너 우리 저"),
        stem_suffixes=word_set("당하 되 받 시키 이 하"),
        case_suffixes=word_set("과 까지 께 로 로서 보다 부터 에 에게 에서 와 으로 으로서 한테"),
        verb_ending="다",
    ),
    "nl": Language(two_cases=_NONE, prefixes=True, reflexive=(("*", "zich *"),)),
    "pt": Language(
        features=_pronouns(reflexive="se", human="alguém ninguém quem"),
        contractions=_each(
            a="ao aos à às",
            de="da das do dos",
            em="na nas no nos num numa",
            por="pela pelas pelo pelos",
        ),
        two_cases=_NONE,
        object_markers=_NONE,
        dative="a",
        infinitive_markers=word_set("a de em para por que"),
        reflexive=(("*", "*-se"),),
        reflexive_objects=True,
    ),
    "ru": Language(
        features=_pronouns(relative="который"),
        contractions=_each(в="во", к="ко", о="об обо", с="со"),
        two_cases=word_set("в за на о по под с"),
        marks_animacy=True,
    ),
    "zh": Language(features=_pronouns(thing="它 它們 它们")),
}

_UNKNOWN = Language()


def language_of(code: str) -> Language:
    return LANGUAGES.get(code, _UNKNOWN)
