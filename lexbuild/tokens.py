"""The tagged token, which taggers and treebanks produce and everything after them reads."""

from functools import cache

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
    "PER": "PERSON",
    "ORG": "ORGANIZATION",
    **dict.fromkeys(["GPE", "LOC", "FAC"], "LOCATION"),
    **dict.fromkeys(["CARDINAL", "ORDINAL", "PERCENT", "QUANTITY"], "NUMBER"),
}


@cache
def is_ud_relation(relation: str) -> bool:
    return relation.partition(":")[0] in UD_RELATIONS


def entity_type(label: str) -> str:
    """lexbuild's name for an OntoNotes or CoNLL entity label."""
    return _ENTITY_TYPES.get(label, label)
