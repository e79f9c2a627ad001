"""A clause in an English sentence, whose word order says where an edit goes."""

from lexbuild.check.context import Context
from lexbuild.check.doubt import Edit
from lexbuild.check.english.inflection import made_active, made_passive
from lexbuild.clauses.clause import Dependent, Place, preposition
from lexbuild.model.background import AFTER_HOST
from lexbuild.tokens import ROOT


class EnglishContext(Context):
    def is_close(self, found: Dependent) -> bool:
        return found.token > self.at and found.place in (Place.NEXT, *AFTER_HOST)

    def marker_of(self, found: Dependent) -> int | None:
        """The preposition of any oblique. In "of 12% of sales", it is the first."""
        marker, index = None, found.token
        while index not in (self.at, ROOT):
            case = self.tree.child(index, ("case", "mark"))
            if case is not None and self.word(case) == preposition(found.slot):
                marker = case
            index = self.tokens[index].head
        return marker if index == self.at else None

    def reworded(self, found: Dependent, slot: str) -> Edit | None:
        if not preposition(found.slot):
            follows = found.token >= self.after and not self.frame.passive
            return Edit(self.after, self.after, preposition(slot)) if follows else None
        token = self.marker_of(found)
        return None if token is None else Edit(token, token + 1, preposition(slot))

    def in_other_voice(self) -> Edit | None:
        return made_active(self) if self.frame.passive else made_passive(self)

    def could_be_object(self, found: Dependent) -> bool:
        """A clause with no subject often drops its object too: "Serve with rice"."""
        is_next = self.marker_of(found) == self.after
        return is_next and not self.frame.transitive and self.role("subj") is not None
