"""Find the further members of a coordinated filler: "Tom" in "Ann and Tom bought a house"."""

from collections.abc import Callable, Iterator

from lexbuild.clauses.clause import Conjunct, Dependent, Place
from lexbuild.clauses.tree import SUBJECTS, Tree

_NOMINAL = {"NOUN", "PROPN", "PRON", "NUM", "SYM"}


def conjuncts(
    tree: Tree,
    verb: int,
    dependents: list[Dependent],
    phrase: Callable[[str, int, Place], Dependent],
) -> list[Conjunct]:
    """Those of each nominal dependent of a verb."""
    found = []
    for number, first in enumerate(dependents):
        if not _is_modified_noun(tree, first.token) or first.slot == "ccomp":
            continue
        for index in _joined_to(tree, tree.meant(first.token), first.token):
            # In "the man who left and his wife", the wife did not leave.
            if (index < verb) == (first.token < verb):
                other = phrase(first.slot, index, first.place)
                kind = first.kind if first.slot == "xcomp" else other.kind
                found.append(
                    Conjunct(first.slot, index, other.lemma, kind, Place.CONJUNCT, first=number)
                )
    return found


def _is_modified_noun(tree: Tree, index: int) -> bool:
    """Whether a word is a noun with something after it that could be, or hold, a conjunct."""
    children = tree.children[index]
    return bool(children) and children[-1] > index and tree.tokens[index].upos in _NOMINAL


def _joined_to(tree: Tree, meant: int, first: int) -> Iterator[int]:
    """UD hangs each conjunct on the first, and spaCy on the one before."""
    heads = [first] if meant == first else [first, meant]
    for head in heads:
        for index in tree.children[head]:
            token = tree.tokens[index]
            if token.relation != "conj" or token.upos not in _NOMINAL:
                continue
            # Neither "Ann and Tom is her son" nor "from Rome and by train" fills one slot twice.
            is_clause = tree.child(index, ("cop", *SUBJECTS)) is not None
            own = tree.preposition(index)
            if not is_clause and (not own or own == tree.preposition(first)):
                heads.append(index)
                yield index
