"""Ask the sentence whether a clause can be taken at its word.

A parser's errors are not spread evenly. Each question here sets aside a construction in which
good text often looks wrong, so that a finding comes only from a plain clause.
"""

from typing import NamedTuple

from lexbuild.clauses.clause import Construction, Dependent, Place
from lexbuild.clauses.tree import SUBJECTS, Tree
from lexbuild.english import grammar
from lexbuild.lexicon import Entry
from lexbuild.lexicon.analysis import ClauseAnalysis
from lexbuild.model.frames import Frame
from lexbuild.model.types import TEMPORAL
from lexbuild.tokens import ROOT

_STOPS = {".", "!", "?", ";"}
_QUOTES = {'"', "'", "``", "''", "«", "»", ":"}
_MEASURES = {*TEMPORAL, "NUMBER", "MONEY"}
_EXTRACTORS = grammar.QUESTION_WORDS | grammar.GAP_MARKERS | _QUOTES
_OPENERS = ("advmod", "aux", "cc", "obl", "punct")
_DETERMINERS = ("det", "nmod:poss", "nummod")


class Role(NamedTuple):
    dependent: Dependent
    argument: bool
    type: str


class Context:
    """A clause in its sentence."""

    def __init__(self, analysis: ClauseAnalysis, tree: Tree, entry: Entry) -> None:
        self.clause = clause = analysis.clause
        self.verb = clause.verb
        self.at = clause.token
        self.entry, self.model = entry, entry.model
        self.roles = [
            Role(d, r.argument, r.filling.type) for d, r in analysis.roles if not r.conjunct
        ]
        self.tree = tree
        self.tokens = tree.tokens
        slots = (role.dependent.slot for role in self.roles if role.argument)
        self.frame = Frame.of(
            slots, clause.passive, clause.complement, clause.construction, clause.plain
        )
        self.after = self.at + 1 + (self.word(self.at + 1) == clause.particle != "")
        """The first token past the verb and a particle next to it."""

    def role(self, *slots: str) -> Role | None:
        return next((role for role in self.roles if role.dependent.slot in slots), None)

    def word(self, index: int) -> str:
        return self.tokens[index].form.lower() if 0 <= index < len(self.tokens) else ""

    def ends_at(self, index: int) -> bool:
        if index < len(self.tokens):
            return self.word(index) in _STOPS
        # With no stop, "Ships destroyed" is a headline, but "The storm destroyed" is a sentence.
        return any(token.upos in ("AUX", "DET", "PRON") for token in self.tokens[: self.at])

    @property
    def nothing_follows(self) -> bool:
        """What comes after the verb cannot be an object that the parser has lost."""
        if self.ends_at(self.after):
            return True
        first = (role for role in self.roles if self.follows_verb(role.dependent.token))
        if not any(role.dependent.slot.startswith("obl:") for role in first):
            return False
        if self.role("obl:by"):  # "the energy absorbed by the sea" is a passive.
            return False
        # "added to the list a new name", "said in May that ...", "took up to a week"
        rest = (self.tokens[i] for i in self.tree.children[self.at] if i > self.at)
        plain = all(t.relation in ("obl", "punct", "compound:prt") for t in rest)
        later = self.tokens[self.after :]
        return plain and not any(
            t.upos in ("NUM", "VERB", "AUX") or t.form in _QUOTES for t in later
        )

    @property
    def plain_statement(self) -> bool:
        """It must spell out its arguments, as a question, an order or a short answer need not."""
        tokens, subject = self.tokens, self.role("subj")
        if subject is None or self.may_have_gap or any(token.form == "?" for token in tokens):
            return False
        if self.tree.english and self.verb in ("do", "have"):  # "Yes, I have."
            return False
        if (
            self.clause.tag not in ("VBD", "VBN")
            or self.tree.child(self.at, ("aux", "mark")) is not None
        ):
            return True
        # A passive may hide in "Passport needed." and "Two were sunk and a third destroyed."
        index = subject.dependent.token
        if tokens[index].upos == "PRON":
            return True
        full = tokens[index].upos == "PROPN" or self._determined(index)
        return full and tokens[self.at].head == ROOT

    def follows_verb(self, index: int) -> bool:
        return self.tree.left_edge(index) == self.after

    @property
    def surely_a_verb(self) -> bool:
        """Something before it says so: a subject, an auxiliary or "to"."""
        if self.clause.construction is Construction.INFINITIVE:
            return self.tree.child(self.at, ("mark",)) is not None
        helper = self.tree.child(self.at, (*SUBJECTS, "aux", "aux:pass"))
        adjective = self.tree.child(self.at, ("cop",)) is not None  # "she is shocked"
        return helper is not None and helper < self.at and not adjective

    @property
    def may_have_gap(self) -> bool:
        """Something earlier may be the missing argument: "What did it destroy?"."""
        tokens, top = self.tokens, self.at
        while tokens[top].head != ROOT:
            relation, head = tokens[top].relation, tokens[top].head
            # "the town that it destroyed", "It is hard to put down.", "Use it if you like."
            if relation not in ("xcomp", "conj", "ccomp") or tokens[head].upos != "VERB":
                return True
            if head > top:  # "It failed, she said."
                return True
            top = head
        subject = self.tree.child(top, SUBJECTS)
        edge = 0 if subject is None else self.tree.left_edge(subject)
        fronted = (tokens[i] for i in self.tree.children[top] if i < edge)
        if any(token.relation not in _OPENERS for token in fronted):  # "That part I like."
            return True
        if not self.tree.english:  # A pronoun before the verb may be a clitic or a question word.
            return any(tokens[i].upos == "PRON" and i != subject for i in range(self.at))
        return any(self.word(index) in _EXTRACTORS for index in range(self.at))

    def plain_object(self, role: Role) -> bool:
        """A full noun phrase straight after the verb, and no measure: not "slept two hours"."""
        index = role.dependent.token
        if role.type in _MEASURES or not self.follows_verb(index):
            return False
        named = self.tokens[index].upos in ("PROPN", "PRON")
        modified = self.tokens[index].upos == "NOUN" and index > self.after
        if not (named or modified or self._determined(index)):
            return False
        # In '"Go," cried Ann' and "there remains a doubt", the noun is the subject.
        return self.word(self.at - 1) not in (",", "there", *_QUOTES)

    def may_be_predicate(self, role: Role) -> bool:
        """An indefinite can describe the subject: "He died a hero", "They seem good plans"."""
        index = role.dependent.token
        determiner = self.tree.child(index, _DETERMINERS)
        indefinite = determiner is None or self.word(determiner) in ("a", "an", "no")
        return indefinite and self.tokens[index].upos == "NOUN"

    def plain_noun(self, role: Role) -> bool:
        """A common noun that means what its types say, in its usual place beside this verb."""
        index = role.dependent.token
        token = self.tokens[index]
        if role.dependent.kind != "noun" or token.head != self.at or not self._determined(index):
            return False
        # "the Bears", "five-year-olds", "the family of the victim", "the dog and its owner"
        if not (token.form.isalpha() and token.form.islower()) and index > 0:
            return False
        if self.word(index - 1) == "-" or self.tree.child(index, ("nmod", "conj")) is not None:
            return False
        if role.dependent.slot == "obj" and not self.frame.passive:
            return self.plain_object(role) and self.role("xcomp", "iobj") is None
        return index < self.at or token.relation == "obl:agent"

    def preposition_of(self, role: Role) -> int | None:
        """The token that introduces an oblique that follows the verb closely."""
        dependent = role.dependent
        if dependent.token < self.at or dependent.place not in (Place.NEXT, Place.AFTER_OBJECT):
            return None
        return self.tree.child(dependent.token, ("case", "mark"))

    def _determined(self, index: int) -> bool:
        """A bare singular is often part of an idiom, or no noun: "by hand", "smiled farewell"."""
        token = self.tokens[index]
        counted = "Number=Plur" in token.feats or self.tree.child(index, _DETERMINERS) is not None
        return token.upos == "NOUN" and counted
