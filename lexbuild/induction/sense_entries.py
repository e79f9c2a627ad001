"""Describe each of a verb's senses: its structures, its typical words and an example."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from lexbuild.clauses.clause import Construction
from lexbuild.induction.listing import list_structures
from lexbuild.induction.patterns import MAJOR, Pattern, Patterns, Standing
from lexbuild.induction.senses import LEAST_TO_DIVIDE, WHOLE, find_senses, sample_step
from lexbuild.induction.space import Space
from lexbuild.induction.usage import Reading, Usage
from lexbuild.model.notation import RankedStructure
from lexbuild.model.senses import Clue, ClueFinder, SenseModel
from lexbuild.model.structures import is_typical
from lexbuild.model.verb import Filling

_STRUCTURES, _WORDS = 5, 6
# What an example costs, in words of extra length, if it lacks a typical word or the main structure.
_UNTYPICAL = 12


class SenseEntry(NamedTuple):
    clauses: list[int]
    """Their numbers."""
    substitutes: list[tuple[str, float]]
    structures: list[RankedStructure]
    words: list[str]
    example: int


class SenseListing(NamedTuple):
    model: SenseModel
    senses: list[SenseEntry]
    shown: list[tuple[int | None, int | None]]
    """For each clause, its sense and the rank of its structure in that sense."""


def list_senses(
    usage: Usage,
    patterns: Patterns,
    awkwardness: Sequence[int],
    support: int,
    finder: ClueFinder,
    space: Space | None,
) -> SenseListing:
    readings = usage.readings
    listing = SenseListing(WHOLE, [], [(None, None)] * len(readings))
    if space is None or len(readings) < LEAST_TO_DIVIDE:
        return listing

    def clues(r: Reading) -> list[Clue]:
        return finder(r.candidates, r.use.objects, r.use.complement, r.use.gapped, r.sense)

    whole = [n for n, r in enumerate(readings) if r.use.construction != Construction.ATTRIBUTIVE]
    sample = {n: clues(readings[n]) for n in whole[:: sample_step(len(whole))]}
    model, substitutes = find_senses(usage.verb, list(sample.values()), space)
    if not substitutes:
        return listing
    chosen = [model.choose(sample.get(n) or clues(r)) for n, r in enumerate(readings)]
    for sense, verbs in enumerate(substitutes, 1):
        numbers = [number for number, own in enumerate(chosen) if own == sense]
        found, shown = list_structures(usage, _narrowed(patterns, set(numbers)), support)
        structures, unlisted = found[:_STRUCTURES], (sense, None)
        ranks: dict[int | None, tuple[int, int]] = {
            at: (sense, at + 1) for at in range(len(structures))
        }
        for number in numbers:
            listing.shown[number] = ranks.get(shown[number], unlisted)
        typical = _typical(usage, numbers)
        _, example = min(
            (
                awkwardness[n]
                + _UNTYPICAL * (shown[n] != 0)
                + _UNTYPICAL
                * 2
                * all(role.filling not in typical[:3] for role in readings[n].roles),
                n,
            )
            for n in numbers
        )
        words = list(dict.fromkeys(filling.word.lemma for filling in typical))[:_WORDS]
        listing.senses.append(SenseEntry(numbers, verbs, structures, words, example))
    return listing._replace(model=model)


def _narrowed(patterns: Patterns, numbers: set[int]) -> Patterns:
    """To some clauses. A pattern that is marginal for the verb may be a major one among them."""
    narrowed = {}
    for name, (clauses, standing) in patterns.items():
        own = [number for number in clauses if number in numbers]
        if standing is not Standing.MISPARSED:
            share = len(own) / len(numbers)
            needed = share >= (MAJOR / 2 if standing is Standing.NEEDED else 2 * MAJOR)
            standing = Standing.NEEDED if needed else Standing.MISPARSED
        narrowed[name] = Pattern(own, standing)
    return narrowed


def _typical(usage: Usage, numbers: Sequence[int]) -> list[Filling]:
    """The arguments that are typical of these clauses, and rare in the verb's others."""
    readings = [usage.readings[number] for number in numbers]
    own = Counter([role.filling for reading in readings for role in reading.roles])
    scores = {
        filling: usage.typicality(filling, count) * own[filling] / usage.fillings[filling].total
        for filling, count in usage.spread(readings).items()
        if count > 1 and is_typical(filling.word)
    }
    return sorted(scores, key=scores.__getitem__, reverse=True)[: 2 * _WORDS]
