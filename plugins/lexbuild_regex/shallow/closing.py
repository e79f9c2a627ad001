"""Join a sentence's clauses into one tree, once all its phrases have been read."""

from lexbuild_regex.shallow import wordsets
from lexbuild_regex.shallow.state import NONE, Clause, State


def close(state: State) -> int:
    """Attach each clause and what it had kept waiting. Returns the root, or NONE."""
    heads, relations = state.heads, state.relations
    root = NONE
    for clause in state.clauses:
        if clause.verb == NONE:
            _choose_head(clause)
        verb = clause.verb
        if verb == NONE:
            continue
        if clause.gap != NONE:
            _fill_gap(state, clause)
        if clause.subject != NONE:
            heads[clause.subject] = verb
            relations[clause.subject] = "nsubj:pass" if clause.passive else "nsubj"
        for word, relation in clause.early:
            heads[word] = verb
            relations[word] = relation
        head = clause.head.verb if isinstance(clause.head, Clause) else clause.head
        if head == NONE:
            head = root
        if head == NONE:
            root = verb
        elif head == root and clause.reports and _lacks_speech(clause):  # "Go," she said.
            state.attach(root, verb, "ccomp")
            root = verb
        else:
            heads[verb] = head
            relations[verb] = clause.relation
    for clause in state.clauses:
        if clause.predicate != NONE:
            _demote_copula(state, clause)
            if root == clause.verb:
                root = clause.predicate
    return root


def _choose_head(clause: Clause) -> None:
    """A clause that never got a verb, such as a heading, is headed by what it has."""
    if clause.subject != NONE:
        clause.verb, clause.subject = clause.subject, NONE
    elif clause.gap != NONE:
        clause.verb, clause.gap = clause.gap, NONE
    elif clause.early:
        clause.verb = clause.early.pop()[0]


def _fill_gap(state: State, clause: Clause) -> None:
    if clause.stranded != NONE:  # the radar that he relied on
        state.attach(clause.stranded, clause.gap, "case")
        relation = "obl"
    elif clause.object != NONE and clause.lemma in wordsets.GIVING:
        relation = "dep"
        if state.letters[clause.object] in "oep":  # the book that she gave him
            state.relations[clause.object], relation = "iobj", "obj"
    elif clause.object != NONE or clause.passive or clause.complete or clause.lemma == "be":
        relation = "dep"
    else:  # the book that she wrote
        relation = "obj"
    state.attach(clause.gap, clause.verb, relation)


def _lacks_speech(clause: Clause) -> bool:
    if clause.complete or clause.passive:
        return False
    if clause.object != NONE:
        return clause.lemma in wordsets.TELLING
    return clause.lemma in wordsets.SAYING or clause.lemma in wordsets.THINKING


def _demote_copula(state: State, clause: Clause) -> None:
    """In UD "she is ill" is headed by *ill*."""
    verb, predicate = clause.verb, clause.predicate
    state.attach(predicate, state.heads[verb], state.relations[verb])
    state.heads[:] = [predicate if head == verb else head for head in state.heads]
    state.attach(verb, predicate, "cop")
