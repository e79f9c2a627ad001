"""Turn any model's labels into UD's."""

from collections.abc import Callable
from functools import cache

from lexbuild.tokens import Sentence, entity_type, is_ud_relation
from lexbuild_spacy.clearnlp import from_clearnlp
from lexbuild_spacy.multiwords import from_merged
from lexbuild_spacy.tiger import from_tiger

_SCHEMES: dict[str, Callable[[Sentence], None]] = {
    "obj": from_merged,
    "pobj": from_clearnlp,
    "oa": from_tiger,
}
"""Each is known by one of its labels."""


def is_convertible(labels: frozenset[str], language: str) -> bool:
    """Chinese models have a `pobj` too, in a scheme of their own."""
    return "obj" in labels or {"en": "pobj", "de": "oa"}.get(language) in labels


def to_ud(sentence: Sentence, labels: frozenset[str]) -> Sentence:
    """`labels` are all those that the model's parser can give."""
    for label, convert in _SCHEMES.items():
        if label in labels:
            convert(sentence)
            break
    strays = _strays(labels)
    for token in sentence:
        if token.relation in strays:
            token.relation = "root" if token.relation == "ROOT" else "dep"
        if token.entity:
            token.entity = entity_type(token.entity)
    return sentence


@cache
def _strays(labels: frozenset[str]) -> frozenset[str]:
    """A treebank's stray label, which UD lacks, says nothing that lexbuild reads."""
    return frozenset(label for label in labels if not is_ud_relation(label))
