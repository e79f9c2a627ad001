"""Ask which small edit would make a clause far likelier.

A writer means one thing and now and then writes another. So the odds that an edit restores what
was meant are P(edited clause) / P(clause), times the chance of that very slip.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from lexbuild.check.context import Context
from lexbuild.check.observation import ATTESTED, Edit
from lexbuild.check.report import Code
from lexbuild.clauses.clause import Dependent, Place, Word, marker, preposition
from lexbuild.lexicon import StoredLexicon
from lexbuild.model import frames as traits
from lexbuild.model.frame_model import Shape
from lexbuild.model.frames import Trait
from lexbuild.model.noise import LIKELY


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
RIVALS = 3
_OFTEN = 6
# What a corpus shows of a noun holds less well in another genre than what it shows of a frame.
_OF_NOUN = 0.6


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
    trait: Trait | None = None
    """What the clause surely shows. It is a fault, whatever was meant, if the verb lacks that."""

    @property
    def odds(self) -> float:
        """A way that the corpus often has is no slip, however well the noun suits another."""
        if self.meant.clauses < ATTESTED:
            return 0.0
        attested = 1 + (_OFTEN * self.written.clauses / self.meant.clauses) ** 2
        return self.slip * self.meant.likelihood / self.written.likelihood / attested


def _word(found: Dependent) -> Word:
    return Word(found.lemma, found.kind)


def likeliest_first(proposals: Iterable[Proposal]) -> list[Proposal]:
    """If a word's best cannot be worded, a lesser one is no fix."""
    found = sorted(proposals, key=lambda p: -p.odds)
    best = {proposal.token: proposal for proposal in reversed(found)}
    return [p if best[p.token].edit else replace(p, edit=None) for p in found]


class Editor:
    """Weighs the ways to mark a noun of one clause, in any language."""

    def __init__(self, lexicon: StoredLexicon, context: Context) -> None:
        self.lexicon, self.context, self.entry = lexicon, context, context.entry
        self.rates, self.shape = context.frames, Shape.of(context.frame)

    def proposals(self) -> Iterator[Proposal]:
        """For the obliques."""
        context, direct = self.context, self.context.role("obj")
        for found in context.clause.dependents:
            own = next(
                (r.dependent for r in context.roles if r.dependent.token == found.token), found
            )
            if own.slot.startswith("obl:"):
                yield from self._oblique_edits(own)
                if direct and own.place is not Place.CORE:
                    yield from self._expression(direct.dependent, own)

    def _oblique_edits(self, found: Dependent) -> Iterator[Proposal]:
        """As in "depends of the weather", "discussed about it" and "wartet auf dem Bus"."""
        context, shape = self.context, self.shape
        if (token := context.marker_of(found)) is None:
            return
        if context.tree.language.fixed_order and context.word(token) != preposition(found.slot):
            return
        rivals = self._rivals(shape, found, self.rates.count(shape, found.slot))
        meant = [self._oblique(shape, slot, found) for slot in rivals]
        if context.could_be_object(found) and self.rates.evidence(traits.OBJECT).lacking < LIKELY:
            meant.append(self.as_object(found))
        if not meant:
            return
        written, clear = self._as_written(found), context.plain_phrase(found)
        for way in meant:
            edit, slip = context.reworded(found, way.slot), self._slip_between(found.slot, way)
            yield Proposal(Code.WRONG_PREPOSITION, token, written, way, edit, clear, slip)

    def as_obliques(self, found: Dependent) -> list[Way]:
        """The verb's likelier ways to mark its object."""
        bare = self.shape._replace(transitive=False)
        seen = min(self.rates.shapes[self.shape], self.rates.evidence(traits.OBJECT).count)
        return [self._oblique(bare, slot, found) for slot in self._rivals(bare, found, seen)]

    def _expression(self, direct: Dependent, found: Dependent) -> Iterator[Proposal]:
        """As in "take advantage at it", where the phrase may have been given to the noun."""
        context, token = self.context, direct.token + 1
        own, support = self.entry.completions.get(direct.lemma, (found.slot, 0))
        has_own = any(other.slot == own for other in context.clause.dependents)
        if has_own or context.tree.child(found.token, ("case", "mark")) != token:
            return

        def way(slot: str, count: int, rate: float) -> Way:
            words = f"{direct.lemma} {marker(slot)}"
            return Way(slot, words, count, rate * self._filler(slot, found))

        written = way(found.slot, 0, support * self.rates.usual(found.slot) + 0.5)
        slip = Slip.OTHER_PREPOSITION / 2 * self._slip_into(found.slot)
        meant, edit = way(own, support, support), context.reworded(found, own)
        yield Proposal(Code.WRONG_PREPOSITION, token, written, meant, edit, True, slip)

    def _slip_between(self, written: str, meant: Way) -> float:
        """A slip is between ways of marking what the verb requires, not between adjuncts."""
        required = min(meant.clauses / (self.rates.shapes[self.shape] + 1), 1)
        slip = Slip.OTHER_PREPOSITION * required ** (1 + self.shape.transitive)
        return (Slip.NEEDLESS_PREPOSITION if meant.slot == "obj" else slip) * self._slip_into(
            written
        )

    def _filler(self, slot: str, found: Dependent) -> float:
        return float(self.lexicon.phrase_share(self.entry, slot, _word(found)) ** _OF_NOUN)

    def _oblique(self, shape: Shape, slot: str, found: Dependent) -> Way:
        words = f"{'something ' * shape.transitive}{marker(slot)} something"
        likelihood = self.rates.of_oblique(shape, slot) * self._filler(slot, found)
        return Way(slot, words, self.rates.count(shape, slot), likelihood)

    def as_object(self, found: Dependent) -> Way:
        """Passives have an object too, but they say nothing of what follows an active verb."""
        shape = self.shape._replace(transitive=True)
        active = self.context.frames.evidence(traits.OBJECT)
        rate = min(self.rates.of_shape(shape, 0.05), active.rate + 0.001)
        count = min(self.rates.shapes[shape], active.count)
        return Way("obj", "something", count, rate * self._filler("obj", found))

    def _slip_into(self, slot: str) -> float:
        rates = self.lexicon.background.slots.get(slot)
        return min(rates.arguments / _COMMON_PREPOSITION, 1) ** 2 if rates else 0.0

    def _rivals(self, shape: Shape, besides: Dependent, written: float) -> list[str]:
        """The verb's own prepositions that it has more often than what was `written`."""
        own, tokens = self.rates.governed(shape)[:RIVALS], self.context.tokens
        # "depends of course on the wind", "limits the scope of it to those"
        later = {token.form.lower() for token in tokens[besides.token :] if token.upos == "ADP"}
        others = (r for r in self.context.roles if r.argument and r.dependent is not besides)
        if any(role.dependent.slot in own for role in others):
            return []
        absent = (slot for slot in own if preposition(slot) not in later)
        return [
            s for s in absent if self.rates.count(shape, s) > written and not self.context.role(s)
        ]

    def _as_written(self, found: Dependent) -> Way:
        """After a noun, the phrase may be that noun's, whatever the parser says."""
        context, way = self.context, self._oblique(self.shape, found.slot, found)
        token = context.tree.left_edge(found.token)
        if not token or context.tokens[token - 1].upos not in ("NOUN", "PROPN"):
            return way
        rate = self.rates.of_shape(self.shape, 0)
        rate *= self.rates.of_nouns(found.slot, context.word(token - 1))
        with_any_verb = self.lexicon.phrase_share(self.lexicon[""], found.slot, _word(found))
        return way._replace(likelihood=way.likelihood + rate * with_any_verb**_OF_NOUN)
