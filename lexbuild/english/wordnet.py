"""WordNet 3.0's verb senses, by their keys: `charge%2:32:02::`.

The table has a line for each synset, numbered from 0. Its cells are the members, the broader synset
and the related ones. A member is a key, its count in SemCor, and its share of its verb's uses.
"""

import gzip
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

TABLE = Path(__file__).with_name("verb_senses.tsv.gz")

_OF_BROADER = 0.5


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


def substitutes(verb: str, shares: Mapping[str, float]) -> dict[str, float]:
    """How well other verbs would do, from 0 to 1, in uses that have these shares of senses.

    A synonym does well if it usually has this meaning. A broader verb does less well.
    """
    found: dict[str, float] = defaultdict(float)
    for key, share in shares.items():
        if own := synset_of(key):
            sets = [(own, share)]
            if own.broader is not None:
                sets.append((synset(own.broader), share * _OF_BROADER))
            for each, weight in sets:
                for member in each.members:
                    if member.verb.split()[0] != verb.split()[0]:
                        found[member.verb] += weight * member.share**0.5
    return found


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
