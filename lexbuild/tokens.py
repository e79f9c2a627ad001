"""The tagged token, which taggers and treebanks produce and everything after them reads."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise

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


class Hints(Struct, gc=False, array_like=True):
    """What a tagger may say of a word beyond UD. Each part is optional, and none is final."""

    type: str = ""
    """A noun's type in this context, such as FOOD."""
    confidence: float = 1.0
    """For a verb, the probability that it is one, and has just the dependents that it is given."""
    arguments: dict[int, float] | None = None
    """For a verb, each word's probability of heading one of its arguments, by the word's `start`.

    A word that is left out has next to none.
    """
    sense: str = ""
    """For a verb, a name for its sense, such as one of WordNet's sense keys."""
    vector: bytes = b""
    """For a verb, signed bytes that are alike for uses in the same sense."""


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
    hints: Hints | None = None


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


def word_starts(whole: str, forms: Sequence[str]) -> list[int]:
    """Where each word of a multiword token starts in it: "nela" is em at 0, and ela at 1.

    Words that cannot be told apart start together, as à and le do in "au".
    """
    whole, starts = "".join(letter.lower()[0] for letter in whole), [0]
    for before, form in pairwise(map(str.lower, forms)):
        last = starts[-1]
        shared = max(n for n in range(len(before) + 1) if whole.startswith(before[:n], last))
        rest = last + shared  # Past what is spelt of the word before.
        # A hyphen sets off the "la" of "comprá-la-ia", which a treebank may spell "a".
        set_off = re.compile(rf"(?<=-)\w*{re.escape(form)}\b").search(whole, max(rest, last + 1))
        places = (
            set_off.start() if set_off else -1,
            whole.rfind(form, last + 1),
            whole.find(form[:1], rest),  # "won't" is will and not.
            rest,  # "zum" is zu and dem.
        )
        starts.append(next((at for at in places if last < at < len(whole)), last))
    return starts


def length_in(text: str, sentence: Sentence, index: int) -> int:
    """How much of `text` a word covers, even if it is not spelt there: "dir" of "dir-lhe-ia"."""
    start, form = sentence[index].start, sentence[index].form
    if text.startswith(form, start) or text[start : start + len(form)].lower() == form.lower():
        return len(form)
    end = next((token.start for token in sentence[index:] if token.start > start), len(text))
    letters = re.match(r"[^\s-]+", text[start:end])
    return letters.end() if letters else len(form)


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
