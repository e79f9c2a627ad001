"""The verbs that Britain and America spell differently, and the inflections of words."""

import re
from functools import lru_cache

from lexbuild.english.hyphens import is_word
from lexbuild.english.lemmas import irregular_plurals, is_verb, listed_verbs

# Each pair gives a verb only if the word list has the result: "realise", but not "surprise".
_ENDINGS = [
    (re.compile(british), american)
    for british, american in {
        r"(?<=..[^aeiou][iy])se$": "ze",
        r"(?<=[^aeiouf][aeiou][^aeiou])our$|(?<=...[^aeiouft])our$": "or",
        r"(?<=...[tv])re$": "er",
        r"(?<=...[^aeiou][io]l)$": "l",
    }.items()
]
_IRREGULAR = {"practise": "practice", "licence": "license", "plough": "plow", "mould": "mold"}
_PRODUCTIVE = re.compile(r"(?<=...(?:al|ar|an|ic|il|im|in|on))ise$")


@lru_cache(maxsize=1 << 15)
def one_spelling(verb: str) -> str:
    """The same for *realise* and *realize*, with or without a particle."""
    base, space, particle = verb.partition(" ")
    others = (ending.sub(american, base) for ending, american in _ENDINGS)
    listed = next((other for other in others if other != base and is_verb(other)), None)
    coined = base if is_verb(base) else _PRODUCTIVE.sub("ize", base)
    return _IRREGULAR.get(base, listed or coined) + space + particle


def spellings(verb: str) -> list[str]:
    """This one first, and then the others."""
    base, space, particle = verb.partition(" ")
    usual = one_spelling(base)
    alike = {
        other for other in listed_verbs() if other[:2] == base[:2] and one_spelling(other) == usual
    }
    alike |= {usual, re.sub("ize$", "ise", usual)}
    return [verb, *(other + space + particle for other in sorted(alike - {base}))]


def plural(noun: str) -> str:
    if irregular := irregular_plurals().get(noun):
        return irregular
    if re.search("[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return noun + ("es" if noun.endswith(("s", "x", "z", "ch", "sh")) else "s")


def third_person(verb: str) -> str:
    """ "Gives up" for *give up*."""
    base, space, particle = verb.partition(" ")
    if base in ("be", "have"):
        return {"be": "is", "have": "has"}[base] + space + particle
    if re.search("[^aeiou]y$", base):
        return f"{base[:-1]}ies{space}{particle}"
    return base + ("es" if re.search("(s|x|z|ch|sh|[^o]o)$", base) else "s") + space + particle


def gerund(verb: str) -> str:
    doubled = verb + verb[-1] + "ing"
    if re.search("[^aeiou][aeiou][^aeiouwxy]$", verb) and is_word(doubled):
        return doubled
    if verb.endswith("ie"):
        return f"{verb[:-2]}ying"
    return re.sub("(?<=.[^eoy])e$", "", verb) + "ing"
