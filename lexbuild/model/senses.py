"""What in a clause hints at its verb's sense, and which sense the hints point to."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import log
from typing import NamedTuple

from lexbuild.clauses.clause import Complement, Place, Word
from lexbuild.model.estimates import smoothed
from lexbuild.model.structures import is_typical
from lexbuild.model.types import TypeSystem

LONE = "lone"
"""The subject of a clause with no object or complement, which is often what undergoes the event."""
NOUN = "noun"
"""Any slot but an agent's, so that "the ice melted" and "melt the ice" share a clue."""
FRAME = "frame"
CORE = "core"
SENSE = "sense"
"""The tagger's own choice among the verb's senses."""

_CLOSE = frozenset({Place.NEXT, Place.AFTER_OBJECT})
_AFAR = frozenset({Place.BEFORE, Place.SET_OFF, Place.DISPUTED})


class Clue(NamedTuple):
    """Voice and tense give none, so no sense can rest on them."""

    slot: str
    """A slot, or one of `LONE`, `NOUN`, `FRAME`, `CORE` and `SENSE`."""
    filler: str
    """A lemma in lower case, a type in upper case, a frame's parts, or a sense's name."""

    @property
    def is_frame(self) -> bool:
        return self.slot in (FRAME, CORE)

    @property
    def is_word(self) -> bool:
        return not (self.is_frame or self.filler.isupper())

    @property
    def weight(self) -> float:
        """Under 1 where two clues say much the same. The tagger's sense sums up a whole clause."""
        if self.slot == SENSE:
            return 2.0
        return 0.5 if self.slot == NOUN else 0.7 if self.is_frame else 1.0


class ClueFinder:
    """It asks nothing of a fitted model, so verbs can be compared before any is fitted."""

    def __init__(self, system: TypeSystem) -> None:
        self._system = system
        self._of_word = lru_cache(maxsize=1 << 16)(self._new_of_word)

    def __call__(
        self,
        candidates: Iterable[tuple[str, Word, Place]],
        objects: int,
        complement: str,
        gapped: bool,
        sense: str = "",
    ) -> list[Clue]:
        clues = [Clue(SENSE, sense)] if sense else []
        oblique, bare = "", not (objects or complement)
        for slot, word, place in candidates:
            if place not in _AFAR:
                clues += self._of_word(LONE if bare and slot == "subj" else slot, word)
                if not oblique and place in _CLOSE and slot.startswith("obl:"):
                    oblique = slot
        return clues if gapped else clues + _of_frame(objects, complement, oblique)

    def _new_of_word(self, slot: str, word: Word) -> tuple[Clue, ...]:
        clues = [Clue(slot, word.lemma)] * is_typical(word)
        if clues and word.is_noun and slot != "subj":
            clues.append(Clue(NOUN, word.lemma))
        if word.kind != "adverb":
            type, _ = max(self._system.candidates(word), key=lambda pair: pair[1])
            clues.append(Clue(slot, "CLAUSE" if slot == "ccomp" else type))
        return tuple(clues)


@lru_cache(maxsize=1 << 12)
def _of_frame(objects: int, complement: str, oblique: str) -> list[Clue]:
    core = ["subj", *["obj", "iobj"][:objects]]
    core += [Complement(complement).broad.value] * bool(complement)
    return [Clue(CORE, " ".join(core)), Clue(FRAME, " ".join([*core, oblique]).rstrip())]


@dataclass(frozen=True)
class SenseModel:
    """A naive Bayes mixture. A verb that has one sense has no `sizes`."""

    sizes: Sequence[int]
    """Of each sense, in the clauses that it was fitted to."""
    counts: Mapping[Clue, Sequence[int]]
    """How many of those have each clue."""

    @cached_property
    def _logs(self) -> tuple[list[float], dict[Clue, list[float]]]:
        """log P(sense), and what each clue adds: log P(sense | clue) / P(sense)."""
        shares = [size / sum(self.sizes) for size in self.sizes]
        return list(map(log, shares)), {
            clue: [
                clue.weight * log(smoothed(count, sum(counts), share, 1) / share)
                for count, share in zip(counts, shares, strict=True)
            ]
            for clue, counts in self.counts.items()
        }

    def choose(self, clues: Iterable[Clue]) -> int | None:
        """The number of a clause's likeliest sense, from 1."""
        if not self.sizes:
            return None
        prior, logs = self._logs
        scores = list(map(sum, zip(prior, *filter(None, map(logs.get, clues)), strict=True)))
        return scores.index(max(scores)) + 1
