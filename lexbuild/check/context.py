"""Ask the sentence whether a clause can be taken at its word.

A parser's errors are not spread evenly. Each question here sets aside a construction in which
good text often looks wrong, so that a finding comes only from a plain clause.
"""

from lexbuild.check.observation import Edit
from lexbuild.check.rewording import with_preposition
from lexbuild.clauses.clause import Dependent, Place
from lexbuild.clauses.tree import SUBJECTS, Tree
from lexbuild.lexicon import Entry
from lexbuild.lexicon.analysis import ClauseAnalysis, Role
from lexbuild.model.frames import Frame
from lexbuild.model.types import NOT_NOMINAL, TEMPORAL
from lexbuild.tokens import ROOT, feature

QUOTES = {'"', "'", "``", "''", "«", "»", ":"}
DETERMINERS = ("det", "nmod:poss", "nummod")
_STOPS = {".", "!", "?", ";", "。", "।", "۔", "؟"}
_OPENERS = ("advmod", "aux", "cc", "obl", "punct")
_NO_OBJECT = (*SUBJECTS, *_OPENERS, "mark")
"""A dependent with any other relation may be an object that the parser has mislabelled."""


def is_measure(role: Role) -> bool:
    return role.type in TEMPORAL or role.dependent.kind in ("NUMBER", "MONEY")


class Context:
    """A clause in its sentence, as UD describes it in any language and any word order."""

    def __init__(self, analysis: ClauseAnalysis, tree: Tree, entry: Entry) -> None:
        self.clause = clause = analysis.clause
        self.verb = clause.verb
        self.at = clause.token
        self.entry, self.frames, self.roles = entry, entry.frames, analysis.roles
        self.sentence, self.tree = analysis.sentence, tree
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
            # The dot of ".profile" ends nothing.
            return self.word(index) in _STOPS and (
                self.word(index) == ";" or not self.word(index + 1)[:1].isalnum()
            )
        # With no stop, "Ships destroyed" is a headline, but "The storm destroyed" is a sentence.
        return any(token.upos in ("AUX", "DET", "PRON") for token in self.tokens[: self.at])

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
        return any(self._may_be_extracted(index, subject) for index in range(self.at))

    def _may_be_extracted(self, index: int, subject: int | None) -> bool:
        """A pronoun before the verb may be a clitic or a question word."""
        return self.word(index) in QUOTES or (
            self.tokens[index].upos == "PRON" and index != subject
        )

    @property
    def surely_a_verb(self) -> bool:
        return self.clause.plain

    @property
    def plainly_bare(self) -> bool:
        """A statement with no object, in which none can have been lost or left to be understood."""
        tokens = self.tokens
        if not self.clause.construction.tensed or self.may_have_gap:
            return False
        if any(token.form in ("?", "؟") for token in tokens):
            return False
        for index in self.tree.children[self.at]:
            token = tokens[index]
            if token.relation not in _NO_OBJECT or (token.relation in SUBJECTS and index > self.at):
                return False
        # A phrase with no marker may be the object, and so may a noun that ends up elsewhere.
        return self.role("obl") is None and (self.ends_at(self.after) or self._ends_plainly())

    def _ends_plainly(self) -> bool:
        """With one phrase after the verb, which has a marker."""
        later = [r for r in self.roles if r.dependent.token > self.at]
        if len(later) != 1 or not later[0].dependent.slot.startswith("obl:"):
            return False
        return self.ends_at(later[0].dependent.token + 1) and not is_measure(later[0])

    def is_close(self, found: Dependent) -> bool:
        """Whether an oblique stands where an argument would, on either side of the verb."""
        return found.place in (Place.CORE, Place.NEXT, Place.AFTER_OBJECT)

    def marker_of(self, found: Dependent) -> int | None:
        """The word that marks a close oblique: its adposition, or else the noun itself."""
        is_own = self.tokens[found.token].head == self.at and self.is_close(found)
        if not is_own or found.lemma[:1].isdigit() or found.kind in ("DATE", "NUMBER", "MONEY"):
            return None
        marker = self.tree.child(found.token, ("case", "mark"))
        return found.token if marker is None else marker

    def reworded(self, found: Dependent, slot: str) -> Edit | None:
        """The edit that puts a noun in another slot, if it can be worded."""
        edit = with_preposition(self.sentence, self.tree, found, slot)
        return edit if edit and edit.start > self.at else None

    def in_other_voice(self) -> Edit | None:
        """The verb made active if it is passive, and otherwise passive, if that can be worded."""
        return None

    def plain_phrase(self, found: Dependent) -> bool:
        """A passive's agent may have any preposition, and a gap may be what the verb requires."""
        return not self.frame.passive and (self.frame.transitive or not self.may_have_gap)

    def could_be_object(self, found: Dependent) -> bool:
        """Whether an oblique could do without its marker."""
        return not (self.frame.complete or found.kind in NOT_NOMINAL)

    def could_be_oblique(self, role: Role) -> bool:
        """Whether an object could take a marker."""
        return self.tokens[role.dependent.token].head == self.at

    def true_object(self, role: Role) -> bool:
        return self.plain_object(role)

    def plain_object(self, role: Role) -> bool:
        """The verb's own, and no measure. A parser may take a subject for one: "chegou o trem"."""
        token = self.tokens[role.dependent.token]
        if token.head != self.at or is_measure(role) or self.frame.passive:
            return False
        # A clitic seldom shows whether it is a direct object.
        if token.upos not in ("NOUN", "PROPN") and feature(token.feats, "Case") != ("Acc",):
            return False
        feats = self.tokens[self.tree.inflected(self.at)].feats
        return self.role("subj") is not None or feature(feats, "Person") in (("1",), ("2",))

    def plain_objects(self, first: Role, second: Role) -> bool:
        """Whether a clause surely has two. Few parsers tell an indirect object from an oblique."""
        return False

    def goes_with_any_verb(self, role: Role) -> bool:
        """A cognate or a reflexive object."""
        found = role.dependent
        return found.lemma == self.verb or bool(feature(self.tokens[found.token].feats, "Reflex"))

    def may_be_predicate(self, role: Role) -> bool:
        """An indefinite can describe the subject: "morreu herói"."""
        index = role.dependent.token
        determiner = self.tree.child(index, DETERMINERS)
        indefinite = determiner is None or "Definite=Ind" in self.tokens[determiner].feats
        return indefinite and self.tokens[index].upos == "NOUN"

    def plain_noun(self, role: Role) -> bool:
        """A common noun whose type is more than the corpus's guess."""
        found = role.dependent
        if found.lemma not in self.frames.background.system.own and ":" not in found.kind:
            return False
        modified = self.tree.child(found.token, ("nmod", "conj")) is not None
        return role.word.is_noun and self.tokens[found.token].head == self.at and not modified
