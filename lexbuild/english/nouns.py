"""The types that English nouns and pronouns can have."""

from functools import cache
from importlib import resources

from lexbuild.language import Shares

_PERSON: Shares = (("PERSON", 1.0),)
_EITHER: Shares = (("PERSON", 0.6), ("UNTYPED", 0.4))
_UNTYPED: Shares = (("UNTYPED", 1.0),)

PERSONAL_PRONOUNS = frozenset(
    """
    i me we us you he him she her thou thee ye 's myself ourselves yourself yourselves himself
    herself thyself oneself who whom whoever someone somebody anyone anybody everyone everybody
    nobody
    """.split()
)
OPEN_PRONOUNS = frozenset(
    """
    they them themselves 'em those these some all both each either neither one none other others
    another many few several most any
    """.split()
)
"""These stand for people and things alike."""

_VAGUE_NOUNS = frozenset({"thing", "stuff", "lot", "bit", "something", "way"})


def pronoun_types(word: str) -> Shares:
    if word in PERSONAL_PRONOUNS:
        return _PERSON
    return _EITHER if word in OPEN_PRONOUNS else _UNTYPED


def is_noun(lemma: str) -> bool:
    """Whether WordNet has this common noun."""
    return lemma in _table()


def noun_types(lemma: str) -> Shares:
    """From WordNet; a compound such as "vice-president" goes by its last part."""
    if lemma in PERSONAL_PRONOUNS or lemma in OPEN_PRONOUNS:
        return pronoun_types(lemma)
    if lemma in _VAGUE_NOUNS:
        return _UNTYPED
    table = _table()
    last = lemma.rpartition("-")[2]
    row = table.get(last) or table.get(last.removesuffix("s"))
    if row is None:
        return (("UNTYPED", 0.9), ("PERSON", 0.1))
    pairs = (cell.partition(":") for cell in row.split())
    return tuple((name, float(share or 1)) for name, _, share in pairs)


@cache
def _table() -> dict[str, str]:
    text = resources.files(__package__).joinpath("noun_types.tsv").read_text(encoding="utf-8")
    return dict(line.split("\t") for line in text.splitlines() if not line.startswith("#"))
