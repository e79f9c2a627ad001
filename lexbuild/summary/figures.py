"""The one summariser, which gives what is listed its figures, from any set of labelled clauses."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexbuild.arrays import Floats, Ints, distinct, flags, groups, highest, rows, sums
from lexbuild.model.labelled import NONE
from lexbuild.summary.counts import Counts
from lexbuild.summary.listing import Listed, Listing
from lexbuild.summary.variants import Variant, count_variants

_WORDS, _WORDS_OF_SENSE = 4, 6
# What a sense's example costs, in words of extra length, if it lacks the sense's first structure.
# It costs twice that if it lacks each of the most typical words.
_UNTYPICAL = 12


class StructureFigures(NamedTuple):
    listed: Listed
    probability: float
    support: int
    """Its sentences."""
    passive: float
    """The share of its clauses that are passive."""
    words: tuple[tuple[str, ...], ...]
    """Those that are typical of each argument."""


class SenseFigures(NamedTuple):
    verb: int
    sense: int
    clauses: int
    words: tuple[str, ...]
    example: int
    """The id of a clause."""


@dataclass(frozen=True)
class Summary:
    counts: Counts
    listing: Listing
    structures: list[StructureFigures]
    senses: list[SenseFigures]
    variants: list[tuple[Variant, Variant]]
    """`structures` and `variants` are in the listing's order. One may have no clauses."""


def summarise(counts: Counts, listing: Listing) -> Summary:
    variants = [count_variants(counts.table, each) for each in listing.alternations]
    return Summary(
        counts, listing, _structures(counts, listing), _senses(counts, listing), variants
    )


def _structures(counts: Counts, listing: Listing) -> list[StructureFigures]:
    table, size = counts.table, len(listing.structures)
    is_passive = table.whose_use(lambda use: use.passive)
    clauses, sentences, passives = np.zeros((3, size), int)
    words: dict[tuple[int, str], list[str]] = {}
    for column in ("structure", "expression", "sense_structure"):
        label = table.clauses[column]
        shown = label != NONE
        clauses += np.bincount(label[shown], minlength=size)
        passives += np.bincount(label[shown & is_passive], minlength=size)
        sentences += distinct(label[shown], table.clauses["sentence"][shown], size)
        part, word, score = _typical(counts, label)
        slot = counts.words["slot"][word]
        top = highest(groups(part, slot)[0], score, _WORDS)
        for at, own, number in rows(part[top], slot[top], counts.words["word"][word[top]]):
            words.setdefault((at, table.slots[own]), []).append(table.spelt(number))

    whole = table.clauses[~table.whose_use(lambda use: use.gapped)]
    totals = np.zeros((len(table.verbs), table.clauses["sense"].max(initial=0) + 1), int)
    np.add.at(totals, (whole["verb"], whole["sense"]), 1)
    totals[:, 0] = totals.sum(1)

    found = []
    for at, (count, support, passive) in enumerate(rows(clauses, sentences, passives)):
        listed = listing.structures[at]
        probability = listed.probability or 0.0
        if count and listed.probability is None:
            out_of = totals[listed.verb, listed.sense or 0] if listed.pattern else None
            probability = count / int(out_of or table.sizes[listed.verb])
        typical = tuple(
            tuple(dict.fromkeys(words.get((at, slot), ()))) if filler.isupper() else ()
            for slot, filler in listed.arguments
        )
        found.append(
            StructureFigures(listed, probability, support, passive / (count or 1), typical)
        )
    return found


def _typical(counts: Counts, part: Ints) -> tuple[Ints, Ints, Floats]:
    """A part of the clauses, a row of `counts.words`, and how typical that word is of that part."""
    part, word, spread = counts.spread(part)
    telling = (spread > 1) & flags(bool, counts.table.typical_lemmas)[counts.words["word"][word]]
    return part[telling], word[telling], counts.typicality(word[telling], spread[telling])


def _senses(counts: Counts, listing: Listing) -> list[SenseFigures]:
    table = counts.table
    divided = np.flatnonzero(table.clauses["sense"])
    clauses = table.clauses[divided]
    number, first = groups(clauses["verb"], clauses["sense"])
    part = np.full(len(table.clauses), NONE)
    part[divided] = number

    # A word is typical of a sense only if it is rare in the verb's others.
    sense, word, score = _typical(counts, part)
    key = part[table.dependents["clause"]] * len(counts.words) + counts.word_row
    keys, own = np.unique(key, return_counts=True)
    typical_key = sense * len(counts.words) + word
    score *= own[keys.searchsorted(typical_key)] / counts.words["total"][word]
    words: list[dict[str, None]] = [{} for _ in first]
    top = highest(sense, score, 2 * _WORDS_OF_SENSE)
    for at, lemma in rows(sense[top], counts.words["word"][word[top]]):
        words[at][table.spelt(lemma)] = None

    is_typical = np.isin(key, typical_key[highest(sense, score, _WORDS_OF_SENSE // 2)])
    has_typical = sums(table.dependents["clause"], is_typical, len(part))[divided] > 0
    ranks = np.array([*(each.rank for each in listing.structures), 0])
    costs = clauses["awkwardness"] + np.where(has_typical, 0, 2 * _UNTYPICAL)
    costs += np.where(ranks[clauses["sense_structure"]] == 1, 0, _UNTYPICAL)
    examples = clauses["id"][highest(number, -costs, 1)]
    columns = rows(clauses["verb"][first], clauses["sense"][first], np.bincount(number), examples)
    return [
        SenseFigures(verb, sense, size, tuple(lemmas)[:_WORDS_OF_SENSE], example)
        for (verb, sense, size, example), lemmas in zip(columns, words, strict=True)
    ]
