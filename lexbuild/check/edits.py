"""Ask which small edit would make a clause far likelier.

A writer means one thing and now and then writes another. So the odds that an edit restores what
was meant are P(edited clause) / P(clause), times the chance of that very slip.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from lexbuild.check.context import Context
from lexbuild.check.observation import ATTESTED, Edit
from lexbuild.check.report import Code
from lexbuild.clauses.clause import Dependent, Word, marker, preposition
from lexbuild.lexicon import Lexicon
from lexbuild.model import frames as traits
from lexbuild.model.attachment import Shape

AnyContext = TypeVar("AnyContext", bound=Context)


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

    @property
    def odds(self) -> float:
        """A way that the corpus often has is no slip, however well the noun suits another."""
        attested = 1 + (_OFTEN * self.written.clauses / self.meant.clauses) ** 2
        return self.slip * self.meant.likelihood / self.written.likelihood / attested


def _word(found: Dependent) -> Word:
    return Word(found.lemma, found.kind)


class Editor(ABC, Generic[AnyContext]):
    """Tries edits of one clause."""

    def __init__(self, lexicon: Lexicon, context: AnyContext) -> None:
        self.lexicon, self.entry = lexicon, context.entry
        self.context: AnyContext = context
        self.rates = context.entry.attachment
        self.shape = Shape(context.frame.transitive, context.frame.complement.broad)

    def propose(self) -> list[Proposal]:
        """The likeliest first."""
        # Rates are of the verb's uses with no gap, and a rare verb may have none.
        if self.context.clause.gapped or not self.rates.total:
            return []
        attested = (proposal for proposal in self._try() if proposal.meant.clauses >= ATTESTED)
        return sorted(attested, key=lambda proposal: -proposal.odds)

    @abstractmethod
    def _try(self) -> Iterator[Proposal]:
        """Every edit that the language allows."""

    def _slip_between(self, written: str, meant: Way) -> float:
        """A slip is between ways of marking what the verb requires, not between adjuncts."""
        required = min(meant.clauses / (self.rates.shapes[self.shape] + 1), 1)
        slip = Slip.OTHER_PREPOSITION * required ** (1 + self.shape.transitive)
        return (Slip.NEEDLESS_PREPOSITION if meant.slot == "obj" else slip) * self._slip_into(
            written
        )

    def _completion(self, noun: str, found: Dependent) -> tuple[Way, Way, float] | None:
        """A phrase after an object, the one that their expression has instead, and that slip."""
        own, support = self.entry.completions.get(noun, (found.slot, 0))
        if any(other.slot == own for other in self.context.clause.dependents):
            return None

        def way(slot: str, count: int, rate: float) -> Way:
            return Way(slot, f"{noun} {marker(slot)}", count, rate * self._filler(slot, found))

        written = way(found.slot, 0, support * self.rates.usual(found.slot) + 0.5)
        slip = Slip.OTHER_PREPOSITION / 2 * self._slip_into(found.slot)
        return written, way(own, support, support), slip

    def _filler(self, slot: str, found: Dependent) -> float:
        return float(self.lexicon.phrase_share(self.entry, slot, _word(found)) ** _OF_NOUN)

    def _oblique(self, shape: Shape, slot: str, found: Dependent) -> Way:
        words = f"{'something ' * shape.transitive}{marker(slot)} something"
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

    def _as_written(self, found: Dependent, token: int) -> Way:
        """After a noun, the phrase may be that noun's, whatever the parser says."""
        context, way = self.context, self._oblique(self.shape, found.slot, found)
        if context.tokens[token - 1].upos not in ("NOUN", "PROPN"):
            return way
        rate = self.rates.of_shape(self.shape, 0)
        rate *= self.rates.of_nouns(found.slot, context.word(token - 1))
        with_any_verb = self.lexicon.phrase_share(self.lexicon[""], found.slot, _word(found))
        return way._replace(likelihood=way.likelihood + rate * with_any_verb**_OF_NOUN)

    def lost_object(self) -> Iterator[Proposal]:
        """As in "The storm destroyed."."""
        context, model = self.context, self.context.model
        if not (context.frame.slots or context.frame.passive) and context.ends_at(context.after):
            alone, direct = model.evidence(traits.ALONE), model.evidence(traits.OBJECT)
            written = Way("obj", "[subject only]", alone.count, alone.rate)
            meant = Way("obj", "something", direct.count, direct.rate)
            code, clear = Code.MISSING_ARGUMENT, context.plainly_bare
            yield Proposal(code, context.at, written, meant, None, clear, Slip.LOST_OBJECT)
