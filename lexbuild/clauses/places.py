"""Say how an oblique or an adverb stands to its verb."""

from lexbuild.clauses.clause import Place
from lexbuild.clauses.tree import SUBJECTS, Tree
from lexbuild.english.grammar import word_set

_PAUSES = word_set(", ; : — ( 、 ， ،")
_SLIGHT = word_set("advmod aux aux:pass compound:lvc compound:prt expl expl:pv mark nsubj punct")
"""These may stand between a verb and its argument."""


def place_after(tree: Tree, verb: int, index: int) -> Place:
    """Where arguments follow their verb."""
    if index < verb:
        # "the radar on which she relied" says nothing by standing first.
        return Place.NEXT if tree.is_relative_pronoun(index) else Place.BEFORE
    edge = tree.left_edge(index)
    if tree.tokens[edge].form in _PAUSES or tree.tokens[edge - 1].form in _PAUSES:
        return Place.SET_OFF
    return _beyond(tree, verb, verb, index)


def place_on_either_side(tree: Tree, verb: int, index: int) -> Place:
    """In "weil er auf den Bus wartet", the phrase is as close as in "er wartet auf den Bus"."""
    if index > verb or tree.is_relative_pronoun(index):
        return place_after(tree, verb, index)
    subject, edge = tree.child(verb, SUBJECTS), index
    while (children := tree.children[edge]) and children[-1] > edge:
        edge = children[-1]
    paused = any(token.form in _PAUSES for token in tree.tokens[edge : edge + 2])
    fronted = paused or (subject is not None and subject > index)
    return Place.BEFORE if fronted else _beyond(tree, verb, index, verb)


def _beyond(tree: Tree, verb: int, start: int, end: int) -> Place:
    """By the verb's other dependents between two tokens."""
    place = Place.NEXT
    for sibling in tree.children[verb]:
        if start < sibling < end:
            relation = tree.tokens[sibling].relation
            if relation == "obj" or relation == "iobj":
                place = Place.AFTER_OBJECT
            elif relation not in _SLIGHT:
                return Place.LATER
    return place
