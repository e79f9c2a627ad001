"""The flat model of Pardo and Nunes (2005), and a sentence as it sees one (their section 5).

    P(sentence) = sum over structures A of  event(A) * phi(N | verb) * ew(w1) * ... * ew(wN)

A structure is the verb with some of the sentence's open-class words; the N others are extra.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from math import prod

from lexbuild.clauses.clause import Clause
from lexbuild.english.spellings import one_spelling
from lexbuild.language import Language
from lexbuild.model.types import PERSON, THING
from lexbuild.tokens import Sentence, Token

_OPEN_CLASS = {"ADJ", "ADV", "NOUN", "NUM", "PRON", "PROPN", "VERB"}
_ENTITIES = {PERSON, "ORGANIZATION", "LOCATION", "DATE", "TIME", "MONEY", "NUMBER"}
_PERSON_OR_THING = {"it", "they", "them"}

LEAST_PROBABILITY = 1e-6
"""A rarer structure is dropped, and what was never seen is taken to be this likely."""


@dataclass(frozen=True, slots=True)
class Item:
    """A word, or all the words of one entity."""

    token: int
    symbol: str
    """What `ew` generates when this is an extra word."""
    fillers: tuple[str, ...]
    """What it may be called as an argument; nothing, for a closed-class word."""


@dataclass(frozen=True, slots=True)
class FlatClause:
    verb: str
    items: tuple[Item, ...]
    words: int
    """The length of the sentence, without punctuation."""


@dataclass(frozen=True)
class FlatParameters:
    events: Mapping[str, Mapping[tuple[str, ...], float]]
    """event(fillers | verb), by verb."""
    lengths: Mapping[str, Mapping[int, float]]
    """phi(extra words | verb), by verb."""
    words: Mapping[str, float]
    """ew(symbol)."""

    def read(self, verb: str, items: Sequence[Item], most: int) -> list[tuple[Item, str]]:
        """The arguments of the likeliest reading, each with its filler."""
        events, lengths = self.events.get(verb, {}), self.lengths.get(verb, {})

        def weight(reading: tuple[tuple[int, ...], tuple[str, ...]]) -> float:
            # Dividing by the arguments' ew ranks as multiplying by the extra words' does.
            chosen, fillers = reading
            phi = lengths.get(len(items) - len(chosen), LEAST_PROBABILITY)
            extra = (max(self.words.get(items[at].symbol, 0), LEAST_PROBABILITY) for at in chosen)
            return events[fillers] * phi / prod(extra)

        possible = (reading for reading in readings(items, most) if reading[1] in events)
        chosen, fillers = max(possible, key=weight, default=((), ()))
        return [(items[at], filler) for at, filler in zip(chosen, fillers, strict=True)]


def readings(items: Sequence[Item], most: int) -> Iterator[tuple[tuple[int, ...], tuple[str, ...]]]:
    """Every choice of at most `most` items as arguments, with every way to name them."""
    open_class = [index for index, item in enumerate(items) if item.fillers]
    for size in range(most + 1):
        for chosen in combinations(open_class, size):
            for fillers in product(*[items[index].fillers for index in chosen]):
                yield chosen, fillers


def flat_clause(sentence: Sentence, clause: Clause, language: Language) -> FlatClause:
    """Everything in the sentence but the verb and its particle, in surface order."""
    items: list[Item] = []
    words, particle, previous = 0, clause.particle, ""
    for index, token in enumerate(sentence):
        entity = token.entity if token.entity in _ENTITIES else ""
        if token.upos == "PUNCT" or index == clause.token:
            entity = ""
        elif particle and index > clause.token and token.form.lower() == particle:
            particle = entity = ""
        elif entity and entity == previous:
            items[-1] = _item(index, token, language)
        else:
            items.append(_item(index, token, language))
        words += token.upos != "PUNCT"
        previous = entity
    return FlatClause(one_spelling(clause.verb), tuple(items), words)


def _item(index: int, token: Token, language: Language) -> Item:
    word, form = token.lemma.lower(), token.form.lower()
    if token.entity in _ENTITIES:
        numeric = token.upos in ("NUM", "SYM")
        return Item(index, token.entity, (token.entity,) if numeric else (token.entity, word))
    if token.upos == "NUM":
        return Item(index, "NUMBER", ("NUMBER",))
    if token.upos not in _OPEN_CLASS or "Poss=Yes" in token.feats:
        return Item(index, word, ())
    if token.upos == "PRON" and language.has_dictionary:
        if form in _PERSON_OR_THING:
            return Item(index, THING, (THING, PERSON))
        if language.pronoun_types(form) == ((PERSON, 1.0),):
            return Item(index, PERSON, (PERSON,))
    elif token.upos == "PRON" and "PronType=Prs" in token.feats:
        return Item(index, PERSON, (PERSON,))
    return Item(index, word, (word,))
