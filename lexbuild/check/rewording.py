"""Word the change of a noun's marking, in a language whose word order says little."""

from unicodedata import normalize

from lexbuild.check.doubt import Edit
from lexbuild.clauses.clause import Dependent, preposition
from lexbuild.clauses.sentences import ReadSentence
from lexbuild.clauses.tree import Tree
from lexbuild.tokens import feature

_MAY_FUSE = ("ADP", "ADV", "DET", "PRON")
"""A preposition may be contracted with these: "de" and "o" are "do"."""


def with_preposition(
    sentence: ReadSentence, tree: Tree, found: Dependent, slot: str
) -> Edit | None:
    """Only where a preposition can change and leave the other words as they are.

    That takes a language whose contractions are known, and whose nouns have no case.
    """
    language, old, new = tree.language, preposition(found.slot), preposition(slot)
    if not language.contractions or language.two_cases is None or language.two_cases:
        return None
    start = tree.left_edge(found.token)
    end = start + bool(old)
    if end > found.token:
        return None
    head, following = tree.tokens[found.token], tree.tokens[end]
    if (
        old
        and sentence.segment.text[tree.tokens[start].start : following.start].lower() != f"{old} "
    ):
        return None
    if head.upos == "PRON" or feature(head.feats, "Case") or " " in new:
        return None
    # A treebank's "de o" may stand for a contraction.
    if following.upos in _MAY_FUSE and not {old, new}.isdisjoint(language.contractions.values()):
        return None
    elides = any(word.endswith("'") for word in language.contractions)  # "de eau" is "d'eau".
    if elides and normalize("NFD", following.form.lower())[0] in "aehiouyœ":
        return None
    return Edit(start, end, new) if new or slot == "obj" else None
