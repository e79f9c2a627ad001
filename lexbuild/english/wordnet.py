"""WordNet 3.0's verb senses, by their keys: `charge%2:32:02::`.

The table has a line for each synset, numbered from 0. Its cells are the members, the broader synset
and the related ones. A member is a key, its count in SemCor, and its share of its verb's uses.
"""

import gzip
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lexbuild.english.spellings import one_spelling
from lexbuild.errors import InputError

TABLE = Path(__file__).with_name("verb_senses.tsv.gz")
OFFENSIVE = Path(__file__).with_name("offensive.txt")
"""A noun on each line."""

_OF_BROADER = 0.5
_SUBSTITUTES = 8
_TELLING = 0.2
"""A verb names a sense only if this share of its uses have that sense."""
_FAMILIAR, _RARER = 3, 25
"""A name needs so many uses in SemCor, and may be only so many times rarer than the verb."""
_VAGUE = 60
"""A synset with more narrower ones, such as *change* or *be*, says nothing of them."""


class Member(NamedTuple):
    key: str
    uses: int
    share: float

    @property
    def verb(self) -> str:
        return verb_of(self.key)


class Synset(NamedTuple):
    number: int
    members: tuple[Member, ...]
    broader: int | None
    related: tuple[int, ...]


def verb_of(key: str) -> str:
    return key.partition("%")[0].replace("_", " ")


@cache
def verbs() -> frozenset[str]:
    return frozenset(map(verb_of, _numbers()))


@cache
def offensive() -> frozenset[str]:
    return frozenset(OFFENSIVE.read_text(encoding="utf-8").split())


def synset_of(key: str) -> Synset | None:
    number = _numbers().get(key)
    return None if number is None else synset(number)


@cache
def synset(number: int) -> Synset:
    members, broader, related = _lines()[number].split("\t")
    cells = (member.split(",") for member in members.split())
    return Synset(
        number,
        tuple(Member(key, int(uses), float(share)) for key, uses, share in cells),
        int(broader) if broader else None,
        tuple(map(int, related.split())),
    )


def substitutes(key: str) -> list[tuple[str, float]]:
    """The other verbs that could stand for a sense, the best first, with scores from 0 to 1.

    A synonym does well if it usually has this meaning. A broader verb does less well.
    """
    if not (own := synset_of(key)):
        return []
    base, scores = verb_of(key).split()[0], {}
    if own.broader is not None and _narrower()[own.broader] <= _VAGUE:
        scores = {m.verb: _OF_BROADER * m.share**0.5 for m in _telling(synset(own.broader), base)}
    scores |= {member.verb: member.share**0.5 for member in _telling(own, base)}
    best = sorted(scores, key=lambda verb: (-scores[verb], verb))[:_SUBSTITUTES]
    return [(verb, round(scores[verb], 3)) for verb in best]


@cache
def name(key: str) -> str | None:
    """A sense's commonest synonyms, or else its broader verb. None if neither would tell it apart.

    It depends on nothing but the key, so a sense keeps its name in any corpus.
    """
    if not (own := synset_of(key)):
        return None
    base = verb_of(key).split()[0]
    uses, fields = _usage()
    least = max(_FAMILIAR, uses[verb_of(key)] / _RARER)

    def is_plain(member: Member) -> bool:
        words = member.verb.split()
        return uses[member.verb] >= least and len(words) < 3 and words[0] != "be"

    synonyms = [m for m in _telling(own, base) if is_plain(m) and (m.uses + 1) * m.share >= 1]
    if synonyms:
        first, *others = synonyms
        close = [each for each in others if each.uses and 3 * each.uses >= first.uses]
        return ", ".join(each.verb for each in [first, *close][:2])
    # All the senses of "accuse" are alike, so it names one that it seldom has.
    alike = [m for m in own.members if fields[m.verb] == {field(key)} and base not in m.verb]
    if own.broader is not None and _narrower()[own.broader] <= _VAGUE:
        alike += [m for m in _telling(synset(own.broader), base) if m.share >= _OF_BROADER]
    return next((each.verb for each in alike if is_plain(each)), None)


def _telling(own: Synset, base: str) -> list[Member]:
    """Its members that mostly mean it, with those first that are often used so."""
    found = [m for m in own.members if m.share >= _TELLING and m.verb.split()[0] != base]
    found = list({one_spelling(each.verb): each for each in reversed(found)}.values())
    return sorted(found, key=lambda each: (-(each.uses + 1) * each.share, each.verb))


def definition(key: str) -> str | None:
    """From the WordNet that the user has installed. lexbuild itself has none of its sentences."""
    if not synset_of(key):
        return None
    try:
        from nltk.corpus import wordnet

        return str(wordnet.lemma_from_key(key).synset().definition())
    except (ImportError, LookupError):
        raise InputError(
            'Definitions need NLTK and its WordNet. In a clone, run: pip install ".[definitions]" '
            "&& python -m nltk.downloader wordnet"
        ) from None


def field(key: str) -> str:
    """The number of its lexicographer's file, such as 38 for verbs of motion."""
    return key.partition("%")[2][2:4]


@cache
def _usage() -> tuple[Counter[str], dict[str, set[str]]]:
    """Each verb's uses in SemCor, and the fields of its senses."""
    uses, fields = Counter[str](), defaultdict(set)
    for number in range(len(_lines())):
        for member in synset(number).members:
            uses[member.verb] += member.uses
            fields[member.verb].add(field(member.key))
    return uses, fields


@cache
def _narrower() -> Counter[int]:
    return Counter(int(broader) for line in _lines() if (broader := line.split("\t")[1]))


@cache
def _lines() -> list[str]:
    return gzip.decompress(TABLE.read_bytes()).decode().splitlines()


@cache
def _numbers() -> dict[str, int]:
    return {
        member.partition(",")[0]: number
        for number, line in enumerate(_lines())
        for member in line.partition("\t")[0].split()
    }
