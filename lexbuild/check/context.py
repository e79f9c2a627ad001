"""A clause in its sentence, as UD describes it in any language and any word order."""

from lexbuild.check.doubt import Edit
from lexbuild.check.rewording import with_preposition
from lexbuild.clauses.clause import Dependent, Place
from lexbuild.clauses.tree import Tree
from lexbuild.lexicon import StoredLexicon
from lexbuild.lexicon.analysis import ClauseAnalysis, Role
from lexbuild.model.frames import Frame

_STOPS = {".", "!", "?", ";", "。", "।", "۔", "؟"}


class Context:
    def __init__(self, analysis: ClauseAnalysis, tree: Tree, lexicon: StoredLexicon) -> None:
        self.clause = clause = analysis.clause
        self.verb = clause.verb
        self.at = clause.token
        self.lexicon, self.entry = lexicon, lexicon[analysis.verb]
        self.frames, self.roles = self.entry.frames, analysis.roles
        self.sentence, self.tree = analysis.sentence, tree
        self.tokens = tree.tokens
        slots = (role.dependent.slot for role in self.roles if role.argument)
        self.frame = Frame.of(
            slots, clause.passive, clause.complement, clause.construction, clause.plain
        )
        self.after = self.at + 1 + (self.word(self.at + 1) == clause.particle != "")
        """The first token past the verb and a particle next to it."""

    @property
    def is_in_whole_sentence(self) -> bool:
        """It begins and ends as one, and the verb has no capital of a title."""
        text, verb = self.sentence.text.rstrip("\"'”’)"), self.tokens[self.at].form
        is_title = self.at > 0 and verb[0].isupper()
        return not text[:1].islower() and text[-1:] in _STOPS and not is_title

    def role(self, *slots: str) -> Role | None:
        return next((role for role in self.roles if role.dependent.slot in slots), None)

    def word(self, index: int) -> str:
        return self.tokens[index].form.lower() if 0 <= index < len(self.tokens) else ""

    def ends_at(self, index: int) -> bool:
        return index >= len(self.tokens) or self.word(index) in _STOPS

    def spelt(self, start: int, end: int, edit: Edit | None = None) -> list[str]:
        """Some tokens, perhaps edited. Each has the space before it, if there is one."""
        tokens, words = self.tokens, []
        for index in range(start, end):
            if edit and index == edit.start:
                words += [f" {word}" for word in edit.text.split()]
            if not (edit and edit.start <= index < edit.end):
                before = tokens[index - 1]
                joined = index > 0 and before.start + len(before.form) == tokens[index].start
                words.append(" " * (not joined) + tokens[index].form)
        return [words[0].lstrip(), *words[1:]]

    def is_close(self, found: Dependent) -> bool:
        """Whether an oblique stands where an argument would, on either side of the verb."""
        return found.place in (Place.CORE, Place.NEXT, Place.AFTER_OBJECT)

    def marker_of(self, found: Dependent) -> int | None:
        """The word that marks a close oblique: its adposition, or else the noun itself."""
        if self.tokens[found.token].head != self.at or not self.is_close(found):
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

    def could_be_object(self, found: Dependent) -> bool:
        """Whether an oblique could do without its marker."""
        return not self.frame.complete
