"""Find objects that are understood, or at least admit that there may be one."""

from lexbuild.clauses.tree import Tree
from lexbuild.english import grammar
from lexbuild.tokens import ROOT


def unexpressed_antecedent(tree: Tree, verb: int) -> int | None:
    """The noun in "the book she wrote", for which no pronoun of the clause stands."""
    tokens = tree.tokens
    if tokens[verb].relation not in ("acl:relcl", "xcomp"):
        return None
    clause = tree.relative_clause(verb)
    if clause is None or tree.child(clause, ("nsubj", "nsubj:pass")) is None:
        return None
    if clause != verb and tree.child(clause, ("obj",)) is not None:
        return None
    antecedent = tokens[clause].head
    for token in tokens[antecedent + 1 : clause]:
        if token.form.lower() in grammar.QUESTION_WORDS or token.form.lower() == "that":
            return antecedent if token.relation == "mark" else None
    return antecedent


def may_have_gap(tree: Tree, verb: int) -> bool:
    """Whether a verb that seems to have no object may have one elsewhere."""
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
    if _shares_with_conjunct(tree, verb):
        return True
    # "What did you try to buy?", "more than we bought", "as she said"
    if any(
        token.form.lower() in grammar.GAP_MARKERS and token.relation != "nsubj"
        for token in tokens[tree.left_edge(top) : verb]
    ):
        return True
    # 'He said: "..."', where the parser has not attached the speech.
    following = [token.form for token in tokens[verb + 1 : verb + 4]]
    return ":" in following or '"' in following[:2]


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
