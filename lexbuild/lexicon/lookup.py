"""From what a user typed to a verb or a word of the lexicon."""

from difflib import get_close_matches

from lexbuild.clauses.clause import Word
from lexbuild.corpus.passage import clean
from lexbuild.english.lemmas import lemma_of
from lexbuild.english.nouns import OPEN_PRONOUNS, PERSONAL_PRONOUNS
from lexbuild.english.spellings import spellings
from lexbuild.errors import UnknownVerb
from lexbuild.store import provenance, verbs, vocabulary
from lexbuild.store.connection import Store
from lexbuild.store.verbs import Verb

_SUGGESTED_FROM = 5000


class LeftOut(UnknownVerb):
    """The lexicon was built for other verbs."""

    def __str__(self) -> str:
        cause = "It was built with --verbs, which left this one out: add it there and build again."
        return f"{super().__str__()} {cause}"


def entry(store: Store, lemma: str) -> Verb | None:
    """Under this lemma, or under the one that the build or another spelling gave it."""
    if found := verbs.entry(store, lemma):
        return found
    return next(filter(None, (verbs.entry(store, other) for other in spellings(lemma)[1:])), None)


def matches(store: Store, typed: str) -> list[Verb]:
    form, space, particle = _cleaned(typed).lower().partition(" ")
    found = verbs.spelt(store, form, space + particle)
    if not found and form:
        unseen = entry(store, form + space + particle) or entry(
            store, lemma_of(form, "VERB") + space + particle
        )
        return [unseen] if unseen else []
    return found


def unknown(store: Store, typed: str) -> UnknownVerb:
    lemmas = [verb.lemma for verb in verbs.commonest(store, _SUGGESTED_FROM)]
    chosen = {_base(verb) for verb in provenance.options(store).get("verbs", [])}
    error = LeftOut if chosen and _base(typed) not in chosen else UnknownVerb
    return error(typed, tuple(get_close_matches(typed.lower()[:40], lemmas, 5, 0.65)))


def word(store: Store, typed: str, english: bool) -> Word:
    """The lemma and kind that a bare word most likely has."""
    spelling = _cleaned(typed)
    lemma = spelling.lower()
    kinds = vocabulary.kinds(store, lemma)
    names = [kind for kind in kinds if kind.startswith("name")]
    if english and (lemma in PERSONAL_PRONOUNS or lemma in OPEN_PRONOUNS or "pronoun" in kinds[:1]):
        return Word(lemma, "pronoun")
    if spelling.istitle() and names:
        return Word(lemma, names[0])
    if "noun" in kinds:
        return Word(lemma, "noun")
    singular = lemma_of(lemma, "NOUN", "Number=Plur") if english else lemma
    if "noun" in vocabulary.kinds(store, singular):
        return Word(singular, "noun")
    return Word(
        lemma, "adverb" if kinds[:1] == ["adverb"] else "name" if spelling.istitle() else "noun"
    )


def _cleaned(typed: str) -> str:
    return clean(typed.encode(errors="replace").decode())


def _base(typed: str) -> str:
    return lemma_of(typed.strip().lower().partition(" ")[0], "VERB") if typed.strip() else ""
