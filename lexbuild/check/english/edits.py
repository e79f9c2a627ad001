"""The edits that might mend an English clause, each with its words."""

from collections.abc import Iterator

from lexbuild.check.edits import RIVALS, Editor, Proposal, Slip, Way
from lexbuild.check.english import inflection
from lexbuild.check.english.context import EnglishContext
from lexbuild.check.frames import plain_passive
from lexbuild.check.observation import Edit
from lexbuild.check.report import Code
from lexbuild.clauses.clause import Complement, Construction, Dependent, preposition
from lexbuild.model import frames as traits
from lexbuild.model.attachment import Shape
from lexbuild.model.noise import LIKELY
from lexbuild.model.types import NOT_NOMINAL, PERSON

# Where a verb could end its clause, a purpose or a participle follows it this often.
_LOOSE_CLAUSE = 0.03
_COMPLEMENTS = {Complement.INFINITIVE: "to do", Complement.BARE: "do", Complement.GERUND: "doing"}


class EnglishEditor(Editor[EnglishContext]):
    def _try(self) -> Iterator[Proposal]:
        yield from self.prepositions()
        yield from self.expression()
        yield from self.object()
        yield from self.recipient()
        yield from self.lost_object()
        yield from self.complement()
        yield from self.voice()

    def prepositions(self) -> Iterator[Proposal]:
        """As in "depends of the weather" and "discussed about the budget"."""
        context, rates, shape = self.context, self.rates, self.shape
        for found in context.clause.dependents:
            token = context.preposition_of(found)
            if token is None or found.slot != f"obl:{context.word(token)}":
                continue
            rivals = self._rivals(shape, found, rates.count(shape, found.slot))
            meant = [self._oblique(shape, slot, found) for slot in rivals]
            if self._could_be_object(found, token):
                meant.append(self._object(found))
            if not meant:
                continue
            written, clear = self._as_written(found, token), context.plain_phrase(found)
            for way in meant:
                edit = Edit(token, token + 1, preposition(way.slot))
                slip = self._slip_between(found.slot, way)
                yield Proposal(Code.WRONG_PREPOSITION, token, written, way, edit, clear, slip)

    def _could_be_object(self, found: Dependent, token: int) -> bool:
        context = self.context
        if self.shape.transitive or token != context.after or found.kind in NOT_NOMINAL:
            return False
        # "Add about three cups."; and an instruction may leave its object out: "Serve with rice."
        measure = context.tokens[token + 1].upos == "NUM"
        if measure or context.clause.construction is Construction.IMPERATIVE:
            return False
        return context.model.evidence(traits.OBJECT).lacking < LIKELY

    def expression(self) -> Iterator[Proposal]:
        """As in "take advantage at it", where the phrase may have been given to the noun."""
        context, direct = self.context, self.context.role("obj")
        if direct is None:
            return
        noun, token = direct.dependent.lemma, direct.dependent.token + 1
        phrases = {found.slot: found for found in reversed(context.clause.dependents)}
        if not (found := phrases.get(f"obl:{context.word(token)}")):
            return
        if completion := self._completion(noun, found):
            written, meant, slip = completion
            edit = Edit(token, token + 1, preposition(meant.slot))
            yield Proposal(Code.WRONG_PREPOSITION, token, written, meant, edit, True, slip)

    def object(self) -> Iterator[Proposal]:
        """As in "listen music"."""
        context, role = self.context, self.context.role("obj")
        if role is None or context.frame.passive or not context.follows_verb(role.dependent.token):
            return
        found, bare = role.dependent, self.shape._replace(transitive=False)
        seen = min(self.rates.shapes[self.shape], context.model.evidence(traits.OBJECT).count)
        for slot in self._rivals(bare, found, seen):
            ways = self._object(found), self._oblique(bare, slot, found)
            edit, clear = context.insertion(preposition(slot)), context.true_object(role)
            code, slip = Code.UNATTESTED_PATTERN, Slip.LOST_PREPOSITION
            yield Proposal(code, found.token, *ways, edit, clear, slip)

    def recipient(self) -> Iterator[Proposal]:
        """As in "explain me the rule"."""
        context, role = self.context, self.context.role("iobj")
        if role and role.type == PERSON and context.follows_verb(role.dependent.token):
            two = context.model.evidence(traits.SECOND_OBJECT)
            written = Way("iobj", "someone something", two.count, two.rate)
            people = self.entry.fillers.types("obl:to").get(PERSON, 0)
            meant = Way("obl:to", "something to someone", people, people / self.entry.count)
            edit, token = context.insertion("to"), role.dependent.token
            clear = role.dependent.kind == "pronoun"
            yield Proposal(
                Code.UNATTESTED_PATTERN, token, written, meant, edit, clear, Slip.LOST_PREPOSITION
            )

    def complement(self) -> Iterator[Proposal]:
        """As in "enjoy to read", "hope seeing you", "succeed to open it" and "made me to cry"."""
        context, rates = self.context, self.rates
        if not (after := context.verb_after) or after[0] not in _COMPLEMENTS:
            return
        shape, span = Shape(self.shape.transitive, after[0]), after[1:]
        if shape.complement is Complement.BARE and not self.lexicon.catalogue.has_bare_infinitives:
            return
        lemma, bare = context.tokens[span[1] - 1].lemma.lower(), Shape(shape.transitive)
        gerund, someone = inflection.gerund(self.lexicon[lemma]), "someone " * shape.transitive
        usual = context.model.background.noise[traits.COMPLEMENTS[shape.complement].name].usual
        loose = (
            _LOOSE_CLAUSE
            * rates.unfinished(bare)
            * (shape.complement is Complement.GERUND or not context.clause.complement)
        )
        words, rate = someone + _COMPLEMENTS[shape.complement], rates.of_shape(shape, usual) + loose
        written = Way("xcomp", words, rates.shapes[shape], rate)

        spelt = zip(_COMPLEMENTS, (f"to {lemma}", lemma, gerund), strict=True)
        options = [
            ("xcomp", _COMPLEMENTS[sort], text, rates.shapes[shape._replace(complement=sort)])
            for sort, text in spelt
            if sort is not shape.complement
        ]
        for slot in rates.governed(bare)[:RIVALS]:
            if gerund and (seen := self.entry.fillers.by_type(slot).get("GERUND")):
                count = (
                    seen.arguments - seen.intransitive if shape.transitive else seen.intransitive
                )
                word = preposition(slot)
                options.append((slot, f"{word} doing", f"{word} {gerund}", count))
        clear = not context.may_have_gap
        for slot, words, text, count in options:
            if text:
                meant = Way(slot, someone + words, count, count / rates.total)
                yield Proposal(
                    Code.UNATTESTED_PATTERN,
                    span[0],
                    written,
                    meant,
                    Edit(*span, text),
                    clear,
                    Slip.OTHER_COMPLEMENT,
                )

    def voice(self) -> Iterator[Proposal]:
        """As in "she was arrived" and "the city locates in the north"."""
        context, model = self.context, self.context.model
        passive, bare = model.evidence(traits.PASSIVE), model.evidence(traits.NO_OBJECT)
        in_passive = Way("obj", "in the passive", passive.count, passive.rate)
        in_active = Way("obj", "with no object", bare.count, bare.rate)
        if context.frame.passive and (edit := inflection.made_active(context)):
            code = Code.IMPOSSIBLE_PASSIVE
            yield Proposal(
                code,
                context.at,
                in_passive,
                in_active,
                edit,
                plain_passive(context),
                Slip.OTHER_VOICE,
            )
        elif not (context.frame.complete or context.frame.passive) and context.frame.slots:
            subject = context.role("subj")
            if subject and subject.type != PERSON and (edit := inflection.made_passive(context)):
                code = Code.MISSING_ARGUMENT
                yield Proposal(
                    code,
                    context.at,
                    in_active,
                    in_passive,
                    edit,
                    context.plainly_bare,
                    Slip.OTHER_VOICE,
                )
