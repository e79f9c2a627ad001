"""English, as the rest of lexbuild asks about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from lexbuild.english import nouns, wordnet
from lexbuild.english.grammar import PREPOSITION_VARIANTS, word_set
from lexbuild.english.hyphens import is_word
from lexbuild.english.lemmas import is_verb, lemma_of, verb_forms
from lexbuild.english.spellings import gerund, one_spelling, spellings
from lexbuild.language import Language, Shares

_ARCHAIC = word_set("thou thee thy thine ye hath doth shalt wilt ere nay yer ter wot unto")
_SHORTEST, _SHORTEST_TERM = 3, 5
_MODALS = {
    **{word: word for word in ("may", "might", "must", "should", "will", "would")},
    **dict.fromkeys(["ca", "can", "cannot", "could"], "can"),
    "wo": "will",
}


@dataclass(frozen=True)
class English(Language):
    has_reader: bool = True
    has_dictionary: bool = True
    has_classes: bool = True
    fixed_order: bool = True
    needs_subjects: bool = True
    marks_infinitives: bool = True
    passive_participles: bool = True
    agent: str = "by"
    modals: Mapping[str, str] = field(default_factory=_MODALS.copy)
    negations: frozenset[str] = frozenset(
        {"barely", "cannot", "hardly", "n't", "never", "not", "scarcely"}
    )

    def lemma(self, form: str, upos: str, feats: str = "") -> str:
        return lemma_of(form, upos, feats)

    def gerund(self, verb: str) -> str:
        return gerund(verb)

    def is_verb(self, lemma: str) -> bool:
        return is_verb(lemma)

    def is_standard(self, word: str) -> bool:
        word = word.removesuffix("'s")
        if word.lower() in _ARCHAIC:
            return False
        return not word.islower() or is_word(word)

    def is_presentable(self, lemma: str) -> bool:
        # A long word that no dictionary has is more often a term than a slip.
        is_real = len(lemma) >= (_SHORTEST if is_word(lemma) else _SHORTEST_TERM) or is_verb(lemma)
        return is_real and lemma not in wordnet.offensive()

    def spelling(self, verb: str) -> str:
        return one_spelling(verb)

    def family(self, verb: str) -> str:
        return one_spelling(verb.partition(" ")[0])

    def forms(self, verb: str) -> frozenset[str]:
        # "Co-write" inflects as "write" does.
        stems = (other.rpartition("-")[2] for other in spellings(verb.split()[0]))
        return frozenset().union(*map(verb_forms, stems))

    def adposition(self, word: str) -> str:
        return PREPOSITION_VARIANTS.get(word, word)

    def noun_types(self, lemma: str) -> Shares:
        return nouns.noun_types(lemma)

    def pronoun_types(self, word: str) -> Shares:
        return nouns.pronoun_types(word)
