"""Find the subject or the object that a verb lacks, with the tagger's help if it gives any."""

from lexbuild.clauses.gaps import may_have_gap
from lexbuild.clauses.tree import Tree
from lexbuild.english import grammar
from lexbuild.tokens import ROOT

_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM")
_BOUND = ("conj", "xcomp")
"""Grammar settles these verbs' subjects. In "Walking home, the rain began", it only suggests."""


def understood_subject(tree: Tree, verb: int, bare: bool) -> int | None:
    """A `bare` verb has no object or complement. In "a book to read", the distant word is one."""
    by_rule, token = tree.understood_subject(verb), tree.tokens[verb]
    if not token.hints or token.hints.arguments is None:
        return by_rule
    likely = {
        index: chance
        for index, other in enumerate(tree.tokens)
        if (chance := token.hints.arguments.get(other.start, 0)) > 0.5
    }
    if by_rule in likely:
        return by_rule
    distant = [
        index
        for index in likely
        if tree.tokens[index].upos in _NOMINAL and not _is_under(tree, index, verb)
    ]
    if distant and not (bare and may_have_gap(tree, verb)):
        return max(distant, key=likely.__getitem__)
    return by_rule if token.relation in _BOUND else None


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


def _is_under(tree: Tree, index: int, verb: int) -> bool:
    while index not in (verb, ROOT):
        index = tree.tokens[index].head
    return index == verb
