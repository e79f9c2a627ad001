"""From what a user typed to a verb or a word of the lexicon."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher, get_close_matches
from operator import itemgetter

from lexbuild.clauses.clause import Word, preposition
from lexbuild.corpus.passage import clean
from lexbuild.english.grammar import POSSESSIVES, word_set
from lexbuild.english.lemmas import lemma_of
from lexbuild.english.nouns import OPEN_PRONOUNS, PERSONAL_PRONOUNS
from lexbuild.english.spellings import spellings
from lexbuild.errors import UnknownVerb
from lexbuild.language import Language
from lexbuild.lexicon.entry import Entry
from lexbuild.store import provenance, verbs, vocabulary
from lexbuild.store.connection import Store
from lexbuild.store.verbs import Verb

_SUGGESTED_FROM = 5000
_SUGGESTIONS = 5
_PLACEHOLDERS = POSSESSIVES | word_set(
    "a an the one's someone's someone somebody something sb sth me us you him it them"
)


@dataclass(frozen=True)
class Match:
    """One thing that typed words may mean: a verb, or one of its slots or expressions."""

    verb: Verb
    count: int
    """Its uses; for an inflected form, only those that are so spelt."""
    slot: str | None = None
    expression: str | None = None

    @property
    def phrase(self) -> str:
        """As a dictionary would cite it."""
        return self.expression or f"{self.verb.lemma} {preposition(self.slot or '')}".strip()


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


def meanings(store: Store, typed: str, entries: Callable[[str], Entry]) -> list[Match]:
    words = _cleaned(typed[:100]).lower().replace("’", "'").split()
    found: list[Match] = []
    for cut in range(len(words), 0, -1):
        head, rest = " ".join(words[:cut]), words[cut:]
        # An alias, such as "rely on" for *rely*, is found again as a verb and its slot.
        for verb in (v for v in matches(store, head) if len(v.lemma.split()) == cut):
            if rest:
                found += _phrases(entries(verb.lemma), rest, provenance.language(store))
            else:
                spelt = (
                    verb.count if verb.lemma == head else verbs.count_of_form(store, verb, words[0])
                )
                found.append(Match(verb, spelt))
    found = [match for match in found if match.count or not match.slot] or found
    found = found or [Match(verb, verb.count) for verb in matches(store, typed)]
    if not found and words[:1] == ["to"] and words[1:]:
        exact = [Match(verb, verb.count) for verb in matches(store, " ".join(words[1:]))[:1]]
        # "To saw" can only be the verb *saw*.
        is_exact = bool(exact) and len(exact[0].verb.lemma.split()) == len(words) - 1
        return exact if is_exact else meanings(store, " ".join(words[1:]), entries)
    if not found and not provenance.language(store).fixed_order:
        found = list(_in_any_order(store, words, entries))
    sound = [match for match in found if not verbs.is_doubtful(store, match.verb)]
    return sorted(sound or found, key=lambda match: -match.count)


def _in_any_order(
    store: Store, words: list[str], entries: Callable[[str], Entry]
) -> Iterator[Match]:
    """For "erinnert" (*sich erinnern*), "se queixa" (*queixar-se*) and "उपयोग किया"."""
    for form in words:
        rest = set(words) - {form}
        for verb in verbs.with_form(store, form):
            if rest <= set(re.split("[ -]", verb.lemma)):
                yield Match(verb, verbs.count_of_form(store, verb, form))
                continue
            for found in entries(verb.lemma).expressions(None, 0):
                if rest <= set((found.expression or "").split()):
                    yield Match(verb, found.support, expression=found.expression)


def _phrases(entry: Entry, rest: list[str], language: Language) -> list[Match]:
    """The verb's expression or preposition that goes on with these words."""
    marker = "_".join(word for word in rest if word not in _PLACEHOLDERS)
    names = {f"obl:{marker}", f"obl:{language.adposition(marker)}"}
    typed, cited = _gist(rest, language), []
    for found in entry.expressions(None, 0):
        own = _gist((found.expression or "").split()[len(entry.lemma.split()) :], language)
        if typed and own[: len(typed)] == typed:
            cited.append(
                (own != typed, Match(entry.verb, found.support, expression=found.expression))
            )
    slots = [slot for slot in entry.fillers.counts() if slot.partition("+")[0] in names]
    if slots and all(goes_on for goes_on, _ in cited):
        return [Match(entry.verb, entry.fillers.count(s, "arguments"), s) for s in slots]
    return [match for goes_on, match in cited if goes_on == min(cited, key=itemgetter(0))[0]]


def _gist(words: list[str], language: Language) -> list[str]:
    """ "Shook his head" and "shake one's head" have the same."""
    return [language.singular(word) for word in words if word not in _PLACEHOLDERS]


def unknown(store: Store, typed: str) -> UnknownVerb:
    chosen = {_base(verb) for verb in provenance.options(store).get("verbs", [])}
    error = LeftOut if chosen and _base(typed) not in chosen else UnknownVerb
    return error(typed, _suggestions(store, typed.lower()[:40]))


def _suggestions(store: Store, typed: str) -> tuple[str, ...]:
    """The verbs with the nearest spellings, and of equally near ones the commonest."""
    lemmas: dict[str, str] = {}
    for spelling, lemma in verbs.commonest_forms(store, 2 * _SUGGESTED_FROM):
        lemmas.setdefault(spelling, lemma)
    lemmas |= {verb.lemma: verb.lemma for verb in verbs.commonest(store, _SUGGESTED_FROM)}
    close = set(get_close_matches(typed, lemmas, _SUGGESTIONS**2, 0.65))
    ranked = sorted(
        (spelling for spelling in lemmas if spelling in close),
        # Letters that were only swapped make the nearest miss of all.
        key=lambda s: (sorted(s) != sorted(typed), -SequenceMatcher(None, s, typed).ratio()),
    )
    return tuple(dict.fromkeys(lemmas[spelling] for spelling in ranked))[:_SUGGESTIONS]


def word(store: Store, typed: str) -> Word:
    """The lemma and kind that a bare word most likely has."""
    spelling, language = _cleaned(typed), provenance.language(store)
    lemma = spelling.lower()
    kinds = vocabulary.kinds(store, lemma)
    names = [kind for kind in kinds if kind.startswith("name")]
    is_listed = lemma in PERSONAL_PRONOUNS or lemma in OPEN_PRONOUNS
    if language.has_dictionary and (is_listed or "pronoun" in kinds[:1]):
        return Word(lemma, "pronoun")
    if "DATE" in kinds and (spelling.istitle() or kinds[0] == "DATE"):
        return Word(lemma, "DATE")
    if lemma.isdecimal():
        return Word(lemma, "DATE" if len(lemma) == len("1900") else "NUMBER")
    if spelling.istitle() and names:
        return Word(lemma, names[0])
    if nouns := [kind for kind in kinds if kind.startswith("noun")]:
        return Word(lemma, nouns[0])
    singular = language.singular(lemma)
    if "noun" in vocabulary.kinds(store, singular):
        return Word(singular, "noun")
    return Word(
        lemma, "adverb" if kinds[:1] == ["adverb"] else "name" if spelling.istitle() else "noun"
    )


def _cleaned(typed: str) -> str:
    return clean(typed.encode(errors="replace").decode())


def _base(typed: str) -> str:
    return lemma_of(typed.strip().lower().partition(" ")[0], "VERB") if typed.strip() else ""
