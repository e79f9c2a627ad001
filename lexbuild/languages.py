"""What a language's treebanks and parsers leave unsaid, as data.

A language with no row here is read by UD's guidelines alone.
"""

from lexbuild.english.grammar import word_set
from lexbuild.english.language import English
from lexbuild.language import OBJECT_CASES, Language, Spellings

_NONE = frozenset[str]()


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
        capitalises_nouns=True,
        prefixes=True,
        reflexive=(("*", "sich *"),),
        reflexive_objects=True,
    ),
    "en": English(),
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
    "ka": Language(object_cases=OBJECT_CASES | {"Dat"}),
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
    """All that depends on the language asks what this returns, and never compares codes."""
    return LANGUAGES.get(code, _UNKNOWN)
