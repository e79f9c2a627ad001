"""Doubt how a noun is marked, as in "depends of it", "left in Monday" and "wartet auf dem Bus"."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from lexbuild.check.context import Context
from lexbuild.check.doubt import ENOUGH, TELLING, Doubt, Mend, Sign, Way, example, likeliest
from lexbuild.check.report import Code
from lexbuild.clauses.clause import Dependent, Place, Word, marker, preposition
from lexbuild.model import frames as traits
from lexbuild.model.frame_model import Shape
from lexbuild.model.types import NOT_NOMINAL
from lexbuild.tagging.slips import Slip

RIVALS = 3
"""How many of a verb's prepositions are tried, and how many of a noun's."""


def doubts(context: Context) -> Iterator[Doubt]:
    """Also of a phrase that the parser gave to the object, since a slip misleads it."""
    labelled = {role.dependent.token: role for role in context.roles}
    for dependent in context.clause.dependents:
        role = labelled.get(dependent.token)
        found = role.dependent if role else dependent
        if found.slot.startswith("obl:") and (token := context.marker_of(found)) is not None:
            phrase = _Phrase(context, found, token, role.type if role else found.prior.type)
            yield phrase.doubt()
            yield from phrase.in_expression()


class _Phrase:
    def __init__(self, context: Context, found: Dependent, token: int, type: str) -> None:
        """`token` is its marker."""
        self._context, self._found, self._token, self._type = context, found, token, type
        self._word, self._shape = Word(found.lemma, found.kind), Shape.of(context.frame)

    def doubt(self) -> Doubt:
        context, found = self._context, self._found
        by_noun, name = self._by_noun()
        own = context.frames.governed(self._shape)[:RIVALS]
        rivals = dict.fromkeys([*own, *sorted(by_noun, key=lambda s: -by_noun[s])[:RIVALS]])
        mends = {s: self._mend(s, self._oblique(s)) for s in rivals if s != found.slot}
        if found.kind not in NOT_NOMINAL and context.could_be_object(found):
            mends["obj"] = self._mend("obj", self._as_object())
        best = max(mends, key=lambda slot: mends[slot].way.likelihood, default=found.slot)
        doubt = self._doubt(self._as_written(), list(mends.values()), best)
        if best == "obj" or not mends or mends[best].way.clauses > TELLING * doubt.written.clauses:
            return doubt

        # The verb has both prepositions, so it is the noun that speaks against this one.
        def of_noun(slot: str, way: Way) -> Way:
            return Way(f"{marker(slot)} {name}", by_noun.get(slot, 0), way.likelihood)

        written = of_noun(found.slot, doubt.written)
        return replace(
            doubt,
            message=f"'{written.words}' is unusual",
            written=written,
            mends=[m._replace(way=of_noun(s, m.way)) for s, m in mends.items() if s != "obj"],
            total=sum(by_noun.values()),
            chances=f"phrases with {name}",
        )

    def in_expression(self) -> Iterator[Doubt]:
        """As in "take advantage at it"."""
        context, found, direct = self._context, self._found, self._context.role("obj")
        if not direct or found.place is Place.CORE or self._token != direct.dependent.token + 1:
            return
        noun = direct.dependent.lemma
        own, support = context.entry.completions.get(noun, (found.slot, 0))
        if any(other.slot == own for other in context.clause.dependents):
            return

        def way(slot: str, count: int, rate: float) -> Way:
            return Way(f"{context.verb} {noun} {marker(slot)}", count, rate * self._filler(slot))

        written = way(found.slot, 0, support * context.frames.usual(found.slot) + 0.5)
        yield self._doubt(written, [self._mend(own, way(own, support, support))], own)

    def _doubt(self, written: Way, mends: list[Mend], best: str) -> Doubt:
        context, slot = self._context, self._found.slot
        # The phrase may be another verb's.
        if (meant := likeliest(mends)) and context.is_close(self._found):
            mends = [*mends, Mend(meant.way, Sign(context.at, Slip.OTHER_VERB))]
        return Doubt(
            Code.WRONG_PREPOSITION,
            slot,
            self._token,
            f"'{written.words}' is unusual",
            written,
            mends,
            context.frames.total,
            "uses",
            partial(example, context.entry, lambda f: best in f.slots and not f.passive),
        )

    def _mend(self, slot: str, way: Way) -> Mend:
        slip = Slip.NEEDLESS_WORD if slot == "obj" else Slip.OTHER_PREPOSITION
        sign = Sign(self._token, slip, preposition(slot))
        return Mend(way, sign, self._context.reworded(self._found, slot))

    def _by_noun(self) -> tuple[Mapping[str, int], str]:
        """How the noun is marked with any verb or, for a rare one, its type with this verb."""
        context, fillers = self._context, self._context.entry.fillers
        seen = context.lexicon.slots_of(self._word)
        counts = {slot: count for slot, count in seen.items() if slot.startswith("obl:")}
        if sum(counts.values()) >= ENOUGH:
            return counts, context.tokens[self._found.token].form
        slots = (slot for slot in fillers.counts() if slot.startswith("obl:"))
        counts = {slot: fillers.types(slot).get(self._type, 0) for slot in slots}
        return {slot: count for slot, count in counts.items() if count}, self._type

    def _filler(self, slot: str) -> float:
        return self._context.lexicon.phrase_share(self._context.entry, slot, self._word)

    def _oblique(self, slot: str) -> Way:
        rates, shape = self._context.frames, self._shape
        words = f"{self._context.verb} {'something ' * shape.transitive}{marker(slot)} something"
        likelihood = rates.of_oblique(shape, slot) * self._filler(slot)
        return Way(words, rates.count(shape, slot), likelihood)

    def _as_object(self) -> Way:
        """Passives have an object too, but they say nothing of what follows an active verb."""
        active = self._context.frames.evidence(traits.OBJECT)
        likelihood = active.rate * (1 - active.lacking) * self._filler("obj")
        return Way(f"{self._context.verb} something", active.count, likelihood)

    def _as_written(self) -> Way:
        """After a noun, the phrase may be that noun's, whatever the parser says."""
        context, slot, way = self._context, self._found.slot, self._oblique(self._found.slot)
        before = min(self._token, context.tree.left_edge(self._found.token)) - 1
        if before < 0 or context.tokens[before].upos not in ("NOUN", "PROPN"):
            return way
        rate = context.frames.of_shape(self._shape, 0)
        rate *= context.frames.of_nouns(slot, context.word(before))
        with_any_verb = context.lexicon.phrase_share(context.lexicon[""], slot, self._word)
        return way._replace(likelihood=way.likelihood + rate * with_any_verb)
