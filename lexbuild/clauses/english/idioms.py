"""Find WordNet's multiword verbs by their words, since parsers make little sense of idioms."""

from collections import defaultdict
from functools import cache

from lexbuild.clauses.tree import Tree
from lexbuild.english import wordnet
from lexbuild.english.grammar import POSSESSIVES
from lexbuild.tokens import Token

_GRAMMATICAL = ("case", "compound:prt", "mark")
"""A verb with one such word is a phrasal verb or a structure: "give up", "look for"."""
_MODIFIERS = ("amod", "compound", "det", "nmod:poss", "nummod")


def idiom_at(tree: Tree, verb: int, direct: int | None) -> str:
    """The longest that follows a verb, or its object: "take it for granted"."""
    tokens = tree.tokens
    if not (by_next := _idioms().get(tokens[verb].lemma.lower())):
        return ""
    starts = [verb + 1]
    if direct is not None and direct > verb:
        starts.append(direct + 1)
    found: tuple[str, ...] = ()
    for start in (at for at in starts if at < len(tokens)):
        for words in by_next.get(_cited(tokens[start]), ()):
            own = tokens[start : start + len(words)]
            if len(words) > len(found) and tuple(map(_cited, own)) == words and _is_whole(own):
                found = words
    return " ".join([tokens[verb].lemma.lower(), *found]) if found else ""


def _cited(token: Token) -> str:
    word = token.form.lower()
    if word in POSSESSIVES and token.relation == "nmod:poss":
        return "one's"
    return "oneself" if word.endswith(("self", "selves")) else word


def _is_whole(words: list[Token]) -> bool:
    """Not "take place mats", and not "do it", which is seldom the idiom that WordNet means."""
    last = words[-1]
    if last.relation in _MODIFIERS:
        return False
    return len(words) > 1 or (
        last.relation not in _GRAMMATICAL and last.upos not in ("ADP", "PRON")
    )


@cache
def _idioms() -> dict[str, dict[str, list[tuple[str, ...]]]]:
    """The words after the verb, by the verb and then by the first of them."""
    found: dict[str, dict[str, list[tuple[str, ...]]]] = {}
    for verb, *words in map(str.split, sorted(wordnet.verbs())):
        if words:
            found.setdefault(verb, defaultdict(list))[words[0]].append(tuple(words))
    return found
