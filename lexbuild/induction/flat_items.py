"""A sentence as the flat model sees it (Pardo and Nunes 2005, section 5)."""

from dataclasses import dataclass

from lexbuild.clauses.clause import Clause
from lexbuild.english.nouns import PERSONAL_PRONOUNS
from lexbuild.induction.types import PERSON, THING
from lexbuild.tokens import Sentence, Token

_OPEN_CLASS = {"ADJ", "ADV", "NOUN", "NUM", "PRON", "PROPN", "VERB"}
_ENTITIES = {PERSON, "ORGANIZATION", "LOCATION", "DATE", "TIME", "MONEY", "NUMBER"}
_PERSON_OR_THING = {"it", "they", "them"}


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


def flat_clause(sentence: Sentence, clause: Clause, language: str) -> FlatClause:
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
    return FlatClause(clause.verb, tuple(items), words)


def _item(index: int, token: Token, language: str) -> Item:
    word, form = token.lemma.lower(), token.form.lower()
    if token.entity in _ENTITIES:
        numeric = token.upos in ("NUM", "SYM")
        return Item(index, token.entity, (token.entity,) if numeric else (token.entity, word))
    if token.upos == "NUM":
        return Item(index, "NUMBER", ("NUMBER",))
    if token.upos not in _OPEN_CLASS or "Poss=Yes" in token.feats:
        return Item(index, word, ())
    if token.upos == "PRON" and language == "en":
        if form in _PERSON_OR_THING:
            return Item(index, THING, (THING, PERSON))
        if form in PERSONAL_PRONOUNS:
            return Item(index, PERSON, (PERSON,))
    elif token.upos == "PRON" and "PronType=Prs" in token.feats:
        return Item(index, PERSON, (PERSON,))
    return Item(index, word, (word,))
