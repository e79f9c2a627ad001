"""Admit that a verb which seems to have no object may have one elsewhere."""

from lexbuild.clauses.tree import Tree
from lexbuild.tokens import ROOT


def may_have_gap(tree: Tree, verb: int) -> bool:
    tokens, top = tree.tokens, verb
    while tokens[top].relation in ("xcomp", "advcl", "ccomp") and tokens[top].head != ROOT:
        if tokens[top].relation != "xcomp" and "Inf" not in tokens[top].feats:
            break
        if tokens[top].relation == "ccomp" and tree.is_finite(top):
            break
        top = tokens[top].head
        if tokens[top].upos != "VERB":  # "hard to read"
            return True
    if tokens[top].relation.startswith("acl") and not tree.is_finite(top):
        return "Inf" in tokens[verb].feats  # "a book to read"
    if _modifies_its_object(tree, verb) or _shares_with_conjunct(tree, verb):
        return True
    # "What did you try to buy?", "more than we bought", "as she said"
    before = range(tree.left_edge(top), verb)
    if any(tree.marks_gap(index) and tokens[index].relation != "nsubj" for index in before):
        return True
    # 'He said: "..."', where the parser has not attached the speech.
    following = [token.form for token in tokens[verb + 1 : verb + 4]]
    return ":" in following or '"' in following[:2]


def _modifies_its_object(tree: Tree, verb: int) -> bool:
    """No pronoun says what the noun is to the clause: "彼が書いた本"."""
    before = range(tree.left_edge(verb), verb)
    modifies = tree.tokens[verb].relation.startswith("acl")
    return modifies and not any(
        tree.is_relative_pronoun(i) or tree.is_question_word(i) for i in before
    )


def _shares_with_conjunct(tree: Tree, verb: int) -> bool:
    tokens, token = tree.tokens, tree.tokens[verb]
    # "was seized and destroyed", with the second verb tagged as active
    conjoined = token.relation == "conj" and tree.child(verb, ("nsubj", "aux")) is None
    if conjoined and tree.child(token.head, ("aux:pass",)) is not None:
        return True
    # "buys, repairs and sells clocks"
    for index in range(verb + 1, len(tokens)):
        if tokens[index].relation not in ("conj", "cc", "punct"):
            break
        if tokens[index].upos == "VERB" and tree.child(index, ("obj",)) is not None:
            return True
    return False
