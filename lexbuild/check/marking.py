"""Ask whether a noun would be far likelier with another case or adposition, in any language."""

from collections.abc import Iterator
from dataclasses import replace
from unicodedata import normalize

from lexbuild.check.context import Context, Role, is_measure
from lexbuild.check.edits import Editor, Proposal, Slip
from lexbuild.check.observation import Edit
from lexbuild.check.report import Code
from lexbuild.clauses.clause import Dependent, Place, preposition
from lexbuild.clauses.languages import language_of
from lexbuild.model import frames as traits
from lexbuild.model.noise import LIKELY
from lexbuild.model.types import NOT_NOMINAL
from lexbuild.tokens import feature

_MAY_FUSE = ("ADP", "ADV", "DET", "PRON")
"""A preposition may be contracted with these: "de" and "o" are "do"."""


class MarkingEditor(Editor[Context]):
    def propose(self) -> list[Proposal]:
        """If the likeliest edit of a word cannot be worded, a lesser one is no fix."""
        found = super().propose()
        best = {proposal.token: proposal for proposal in reversed(found)}
        return [p if best[p.token] is p else replace(p, edit=None) for p in found]

    def _try(self) -> Iterator[Proposal]:
        context = self.context
        for role in context.roles:
            found = role.dependent
            measure = is_measure(role) or found.lemma[:1].isdigit()
            if measure or context.tokens[found.token].head != context.at:
                continue
            if found.slot.startswith("obl:") and context.is_close(found):
                yield from self._oblique_edits(found)
            elif found.slot == "obj" and not context.frame.passive:
                yield from self._object_edits(role)
        yield from self._expression()
        yield from self.lost_object()

    def _oblique_edits(self, found: Dependent) -> Iterator[Proposal]:
        """As in "depende em sorte" and "wartet auf dem Bus"."""
        context, shape = self.context, self.shape
        marker = context.tree.child(found.token, ("case", "mark"))
        rivals = self._rivals(shape, found, self.rates.count(shape, found.slot))
        meant = [self._oblique(shape, slot, found) for slot in rivals]
        takes_objects = context.model.evidence(traits.OBJECT).lacking < LIKELY
        if takes_objects and not (context.frame.complete or found.kind in NOT_NOMINAL):
            meant.append(self._object(found))
        edge = context.tree.left_edge(found.token)
        written = self._as_written(found, edge) if edge else self._oblique(shape, found.slot, found)
        # A passive's agent may have any preposition, and a gap may be what the verb requires.
        clear = not context.frame.passive and (shape.transitive or not context.may_have_gap)
        for way in meant:
            token, edit = found.token if marker is None else marker, self._edit(found, way.slot)
            slip = self._slip_between(found.slot, way)
            yield Proposal(Code.WRONG_PREPOSITION, token, written, way, edit, clear, slip)

    def _object_edits(self, role: Role) -> Iterator[Proposal]:
        """As in "gosta café" and "hilft den Mann"."""
        context, found, bare = self.context, role.dependent, self.shape._replace(transitive=False)
        seen = min(self.rates.shapes[self.shape], context.model.evidence(traits.OBJECT).count)
        for slot in self._rivals(bare, found, seen):
            ways = self._object(found), self._oblique(bare, slot, found)
            edit, clear = self._edit(found, slot), context.plain_object(role)
            code, slip = Code.UNATTESTED_PATTERN, Slip.LOST_PREPOSITION
            yield Proposal(code, found.token, *ways, edit, clear, slip)

    def _expression(self) -> Iterator[Proposal]:
        """As in "faz parte em tudo", where the phrase may have been given to the noun."""
        context, direct = self.context, self.context.role("obj")
        for found in context.clause.dependents:
            marker = context.tree.child(found.token, ("case",))
            follows = direct is not None and marker == direct.dependent.token + 1
            if not (direct and marker and follows) or found.place is Place.CORE:
                continue
            if completion := self._completion(direct.dependent.lemma, found):
                written, meant, slip = completion
                edit = self._edit(found, meant.slot)
                yield Proposal(Code.WRONG_PREPOSITION, marker, written, meant, edit, True, slip)

    def _edit(self, found: Dependent, slot: str) -> Edit | None:
        """Only where a preposition can change and leave the other words as they are.

        That takes a language whose contractions are known, and whose nouns have no case.
        """
        context, language = self.context, language_of(self.lexicon.build.language)
        old, new = preposition(found.slot), preposition(slot)
        if not language.contractions or language.two_cases is None or language.two_cases:
            return None
        start = context.tree.left_edge(found.token)
        end = start + bool(old)
        if start < context.at or end > found.token or (old and not self._stands_alone(start, old)):
            return None
        head, following = context.tokens[found.token], context.tokens[end]
        if head.upos == "PRON" or feature(head.feats, "Case") or " " in new:
            return None
        if new in language.contractions.values() and following.upos in _MAY_FUSE:
            return None
        elides = any(word.endswith("'") for word in language.contractions)  # "de eau" is "d'eau".
        if elides and normalize("NFD", following.form.lower())[0] in "aehiouyœ":
            return None
        return Edit(start, end, new) if new or slot == "obj" else None

    def _stands_alone(self, index: int, word: str) -> bool:
        sentence = self.context.sentence
        first, second = sentence.tokens[index : index + 2]
        typed = sentence.segment.text[first.start : second.start].lower()
        # A treebank's "de o" may stand for a contraction.
        return typed == f"{word} " and not (
            word in language_of(self.lexicon.build.language).contractions.values()
            and second.upos in _MAY_FUSE
        )
