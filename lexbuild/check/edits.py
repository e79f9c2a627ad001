"""Ask which small edit would make a clause far likelier.

A writer means one thing and now and then writes another. So the odds that an edit restores what
was meant are P(edited clause) / P(clause), times the chance of that very slip.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lexbuild.check import inflection
from lexbuild.check.context import Context
from lexbuild.check.frames import plain_passive, plainly_bare
from lexbuild.check.observation import ATTESTED, Edit
from lexbuild.check.report import Code
from lexbuild.clauses.clause import Complement, Construction, Dependent, Word, preposition
from lexbuild.lexicon import Lexicon
from lexbuild.model import frames as traits
from lexbuild.model.attachment import Shape
from lexbuild.model.noise import LIKELY
from lexbuild.model.types import NOT_NOMINAL, PERSON


class Slip:
    """The odds of each slip, over those of a misparse that looks the same.

    Each is set so that its false alarms come about once in 3,000 sentences of good text.
    """

    OTHER_PREPOSITION = 0.25
    NEEDLESS_PREPOSITION = 0.017
    LOST_PREPOSITION = 0.6
    OTHER_COMPLEMENT = 0.2
    OTHER_VOICE = 0.4
    LOST_OBJECT = 0.3


# Writers slip into the prepositions that many verbs govern. They choose "beneath".
_COMMON_PREPOSITION = 0.006
_RIVALS = 3
_OFTEN = 6
# What a corpus shows of a noun holds less well in another genre than what it shows of a frame.
_OF_NOUN = 0.6
# Where a verb could end its clause, a purpose or a participle follows it this often.
_LOOSE_CLAUSE = 0.03
_COMPLEMENTS = {Complement.INFINITIVE: "to do", Complement.BARE: "do", Complement.GERUND: "doing"}


class Way(NamedTuple):
    """A way for a verb to go on."""

    slot: str
    words: str
    """As a dictionary writes it: "of something"."""
    clauses: float
    """How many the corpus has."""
    likelihood: float


@dataclass(frozen=True)
class Proposal:
    code: Code
    token: int
    """The word to mark."""
    written: Way
    meant: Way
    edit: Edit | None
    """None if only the writer knows the words."""
    clear: bool
    """False if the parse is of an unreliable sort."""
    slip: float

    @property
    def odds(self) -> float:
        """A way that the corpus often has is no slip, however well the noun suits another."""
        attested = 1 + (_OFTEN * self.written.clauses / self.meant.clauses) ** 2
        return self.slip * self.meant.likelihood / self.written.likelihood / attested


def propose(lexicon: Lexicon, context: Context) -> list[Proposal]:
    """The likeliest first."""
    if context.clause.gapped or not context.entry.count:
        return []
    editor = _Editor(lexicon, context)
    found = [
        *editor.prepositions(),
        *editor.expression(),
        *editor.object(),
        *editor.recipient(),
        *editor.lost_object(),
    ]
    if context.tree.english:
        found += [*editor.complement(), *editor.voice()]
    attested = (proposal for proposal in found if proposal.meant.clauses >= ATTESTED)
    return sorted(attested, key=lambda proposal: -proposal.odds)


def _word(found: Dependent) -> Word:
    return Word(found.lemma, found.kind)


class _Editor:
    def __init__(self, lexicon: Lexicon, context: Context) -> None:
        self.lexicon, self.context, self.entry = lexicon, context, context.entry
        self.rates = context.entry.attachment
        self.shape = Shape(context.frame.transitive, context.frame.complement.broad)

    def _filler(self, slot: str, found: Dependent) -> float:
        return float(self.lexicon.phrase_share(self.entry, slot, _word(found)) ** _OF_NOUN)

    def _oblique(self, shape: Shape, slot: str, found: Dependent) -> Way:
        words = f"{'something ' * shape.transitive}{preposition(slot)} something"
        likelihood = self.rates.of_oblique(shape, slot) * self._filler(slot, found)
        return Way(slot, words, self.rates.count(shape, slot), likelihood)

    def _object(self, found: Dependent) -> Way:
        """Passives have an object too, but they say nothing of what follows an active verb."""
        shape = self.shape._replace(transitive=True)
        active = self.context.model.evidence(traits.OBJECT)
        rate = min(self.rates.of_shape(shape, 0.05), active.rate + 0.001)
        count = min(self.rates.shapes[shape], active.count)
        return Way("obj", "something", count, rate * self._filler("obj", found))

    def _slip_into(self, slot: str) -> float:
        rates = self.lexicon.background.slots.get(slot)
        return min(rates.arguments / _COMMON_PREPOSITION, 1) ** 2 if rates else 0.0

    def _rivals(self, shape: Shape, besides: Dependent, written: float) -> list[str]:
        """The verb's own prepositions that it has more often than what was `written`."""
        own, tokens = self.rates.governed(shape)[:_RIVALS], self.context.tokens
        # "depends of course on the wind", "limits the scope of it to those"
        later = {token.form.lower() for token in tokens[besides.token :] if token.upos == "ADP"}
        others = (r for r in self.context.roles if r.argument and r.dependent is not besides)
        if any(role.dependent.slot in own for role in others):
            return []
        absent = (slot for slot in own if preposition(slot) not in later)
        return [
            s for s in absent if self.rates.count(shape, s) > written and not self.context.role(s)
        ]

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
                # A slip is between ways of marking what the verb requires, not between adjuncts.
                required = min(way.clauses / (rates.shapes[shape] + 1), 1) ** (1 + shape.transitive)
                slip = Slip.OTHER_PREPOSITION * required if edit.text else Slip.NEEDLESS_PREPOSITION
                slip *= self._slip_into(found.slot)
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

    def _as_written(self, found: Dependent, token: int) -> Way:
        """After a noun, the phrase may be that noun's, whatever the parser says."""
        context, way = self.context, self._oblique(self.shape, found.slot, found)
        if context.tokens[token - 1].upos not in ("NOUN", "PROPN"):
            return way
        rate = self.rates.of_shape(self.shape, 0)
        rate *= self.rates.of_nouns(found.slot, context.word(token - 1))
        with_any_verb = self.lexicon.phrase_share(self.lexicon[""], found.slot, _word(found))
        return way._replace(likelihood=way.likelihood + rate * with_any_verb**_OF_NOUN)

    def expression(self) -> Iterator[Proposal]:
        """As in "take advantage at it", where the phrase may have been given to the noun."""
        context, direct = self.context, self.context.role("obj")
        if direct is None:
            return
        noun, token = direct.dependent.lemma, direct.dependent.token + 1
        phrases = {found.slot: found for found in reversed(context.clause.dependents)}
        if not (found := phrases.get(f"obl:{context.word(token)}")):
            return
        own, support = self.entry.completions.get(noun, (found.slot, 0))

        def way(slot: str, count: int, rate: float) -> Way:
            return Way(slot, f"{noun} {preposition(slot)}", count, rate * self._filler(slot, found))

        if own not in phrases:
            written = way(found.slot, 0, support * self.rates.usual(found.slot) + 0.5)
            meant, edit = way(own, support, support), Edit(token, token + 1, preposition(own))
            slip = Slip.OTHER_PREPOSITION / 2 * self._slip_into(found.slot)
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

    def lost_object(self) -> Iterator[Proposal]:
        """As in "The storm destroyed."."""
        context, model = self.context, self.context.model
        if not (context.frame.slots or context.frame.passive) and context.ends_at(context.after):
            alone, direct = model.evidence(traits.ALONE), model.evidence(traits.OBJECT)
            written = Way("obj", "[subject only]", alone.count, alone.rate)
            meant = Way("obj", "something", direct.count, direct.rate)
            code, clear = Code.MISSING_ARGUMENT, plainly_bare(context)
            yield Proposal(code, context.at, written, meant, None, clear, Slip.LOST_OBJECT)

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
        for slot in rates.governed(bare)[:_RIVALS]:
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
                    plainly_bare(context),
                    Slip.OTHER_VOICE,
                )
