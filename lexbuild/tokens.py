"""The tagged token, which taggers and treebanks produce and everything after them reads."""

from functools import cache, lru_cache

from msgspec import Struct

ROOT = -1
"""The `head` of a token that depends on no other."""

UD_RELATIONS = frozenset(
    """
    acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse
    dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis
    punct reparandum root vocative xcomp
    """.split()
)
"""The 37 universal relations of UD version 2. A subtype adds a colon and a name: `obl:agent`."""


# One is made for every word, and a Struct is made several times faster than a dataclass.
class Token(Struct, gc=False):
    """A word or punctuation mark, described in the terms of Universal Dependencies."""

    form: str
    start: int
    """Offset of `form`, in characters, in the text that was tagged."""
    lemma: str
    upos: str
    feats: str = ""
    """UD features as CoNLL-U writes them: `Tense=Past|VerbForm=Part`."""
    entity: str = ""
    """PERSON, ORGANIZATION, LOCATION, DATE, TIME, MONEY, NUMBER, or an OntoNotes label."""
    head: int = ROOT
    """Index of the head in the sentence, from 0."""
    relation: str = ""
    """UD relation to the head. A tagger with no parser leaves it empty on every token."""


Sentence = list[Token]

_ENTITY_TYPES = {
    label: name
    for name, labels in {
        "PERSON": "NEP PER PERS PERSNAME PERSON PRS PS",
        "ORGANIZATION": "GPE_ORG NEO OG ORG ORGANISATION ORGANIZATION ORGNAME",
        "LOCATION": "FAC FACILITY GEOGNAME GPE GPE_LOC LC LOC LOCATION NEL PLACENAME",
        "DATE": "DATE DATETIME DT NED PERIOD",
        "TIME": "NETI TI TIME TME",
        "MONEY": "MON MONEY",
        "NUMBER": "CARDINAL MSR NEN NUM NUMERIC_VALUE ORDINAL PERCENT QT QUANTITY",
    }.items()
    for label in labels.split()
}


@cache
def is_ud_relation(relation: str) -> bool:
    return relation.partition(":")[0] in UD_RELATIONS


def entity_type(label: str) -> str:
    """lexbuild's name for an entity label of OntoNotes, CoNLL or a language's own scheme."""
    return _ENTITY_TYPES.get(label.upper(), label)


@lru_cache(maxsize=1 << 16)
def feature(feats: str, name: str) -> tuple[str, ...]:
    """A feature's values: two for `PronType=Dem,Rel`, and none if it is absent."""
    values = f"|{feats}".partition(f"|{name}=")[2].partition("|")[0]
    return tuple(values.split(",")) if values else ()


def with_feature(feats: str, name: str, value: str) -> str:
    """With this value in place of any other."""
    others = (pair for pair in feats.split("|") if pair and not pair.startswith(f"{name}="))
    return "|".join(sorted([*others, f"{name}={value}"], key=str.lower))
