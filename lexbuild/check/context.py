"""Ask the sentence whether a clause can be taken at its word.

A parser's errors are not spread evenly. Each question here sets aside a construction in which
good text often looks wrong, so that a finding comes only from a plain clause.
"""

from lexbuild.analysis.analyzer import ClauseAnalysis
from lexbuild.analysis.model import Role
from lexbuild.check.traits import Frame
from lexbuild.clauses.clause import Construction, Place
from lexbuild.clauses.tree import SUBJECTS, Tree
from lexbuild.english import grammar
from lexbuild.english.lemmas import is_verb
from lexbuild.induction.types import TEMPORAL
from lexbuild.tokens import ROOT

_STOPS = {".", "!", "?", ";"}
_QUOTES = {'"', "'", "``", "''", "«", "»", ":"}
_MEASURES = {*TEMPORAL, "NUMBER", "MONEY"}
_EXTRACTORS = grammar.QUESTION_WORDS | grammar.GAP_MARKERS


class Context:
    """A clause in its sentence."""

    def __init__(self, analysis: ClauseAnalysis, tree: Tree) -> None:
        self.clause = clause = analysis.clause
        self.verb = clause.verb
        self.at = clause.token
        self.roles = analysis.roles
        self.tree = tree
        self.tokens = tree.tokens
        slots = (role.dependent.slot for role in self.roles if role.argument)
        self.frame = Frame.of(slots, clause.passive, clause.complement, clause.construction)

    def role(self, *slots: str) -> Role | None:
        return next((role for role in self.roles if role.dependent.slot in slots), None)

    def word(self, index: int) -> str:
        return self.tokens[index].form.lower() if 0 <= index < len(self.tokens) else ""

    @property
    def after(self) -> int:
        """The first token past the verb and a particle next to it."""
        return self.at + 1 + (self.word(self.at + 1) == self.clause.particle != "")

    def ends_at(self, index: int) -> bool:
        return index >= len(self.tokens) or self.word(index) in _STOPS

    @property
    def surely_a_verb(self) -> bool:
        """It has a subject or an auxiliary before it: not the noun of "the bus stops list"."""
        helper = self.tree.child(self.at, (*SUBJECTS, "aux", "aux:pass"))
        if helper is None:
            return self.clause.construction is Construction.INFINITIVE
        known = not self.tree.english or is_verb(self.tokens[self.at].lemma)
        return helper < self.at and known

    @property
    def may_have_gap(self) -> bool:
        """Something earlier may be the missing argument: "What did it destroy?"."""
        if not self.tree.english:
            return self.tokens[self.at].head != ROOT or self.word(len(self.tokens) - 1) == "?"
        top = self.at
        while self.tokens[top].relation in ("xcomp", "conj") and self.tokens[top].head != ROOT:
            top = self.tokens[top].head
            if self.tokens[top].upos != "VERB":  # "a hard book to put down"
                return True
        if self.tokens[top].relation not in ("root", "advcl", "parataxis"):
            return True
        return any(self.word(i) in _EXTRACTORS or self.word(i) in _QUOTES for i in range(self.at))

    def plain_object(self, role: Role) -> bool:
        """A noun phrase straight after the verb, and no measure: not "slept two hours"."""
        index = role.dependent.token
        if index < self.at or role.type in _MEASURES or self.tree.left_edge(index) != self.after:
            return False
        if self.tokens[index].upos not in ("NOUN", "PROPN", "PRON"):
            return False
        # In '"Go," cried Ann' and "there remains a doubt", the noun is the subject.
        subject = self.role("subj")
        inverted = subject is None or self.word(self.at - 1) in (",", "there", *_QUOTES)
        return not inverted

    def preposition_of(self, role: Role) -> int | None:
        """The token that introduces an oblique that follows the verb closely."""
        dependent = role.dependent
        if dependent.token < self.at or dependent.place not in (Place.NEXT, Place.AFTER_OBJECT):
            return None
        return self.tree.child(dependent.token, ("case", "mark"))
