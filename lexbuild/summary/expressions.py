"""Find a verb's expressions: the nouns that go with it far more than their types explain."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import log, sqrt

import numpy as np

from lexbuild.arrays import Ints, Records, flags, groups, rows
from lexbuild.clauses.clause import Place, slot_order
from lexbuild.model.labelled import NONE
from lexbuild.model.notation import Argument
from lexbuild.model.structures import general
from lexbuild.model.types import ANY, TEMPORAL
from lexbuild.model.verb import VerbModel
from lexbuild.summary.citations import Sighting, citation
from lexbuild.summary.counts import Counts
from lexbuild.summary.listing import Listed, Listing

_MOST = 30
_LEAST_CLAUSES = 4
# How many times its expected count a noun needs, and the G² of that.
_RATIO, _BEYOND_CHANCE = 4.0, 20.0
# Another slot is part of the expression if this share of its clauses has it, beyond chance.
_USUALLY = 0.25
_BEFORE = (Place.BEFORE, Place.SET_OFF, Place.CONJUNCT)


def list_expressions(
    counts: Counts, models: Sequence[VerbModel], listing: Listing, support: int
) -> None:
    """Each verb's strongest first."""
    table, words, least = counts.table, counts.words, max(support, _LEAST_CLAUSES)
    is_object = flags("obj".__eq__, table.slots)[words["slot"]]
    is_marked = flags(lambda slot: slot.startswith("obl:"), table.slots)[words["slot"]]
    is_time = flags(TEMPORAL.__contains__, table.types)[words["type"]]
    is_word = flags(lambda word: word.is_noun and word.is_spelt_out, table.words)[words["word"]]
    possible = (counts.plain_spread >= least) & is_word & (is_object | is_marked & ~is_time)
    candidates = defaultdict(list)
    for row in np.flatnonzero(possible).tolist():
        candidates[int(words["verb"][row])].append(row)
    for verb, own in candidates.items():
        _Finder(counts, verb, models[verb]).list(own, listing, least)


class _Finder:
    def __init__(self, counts: Counts, verb: int, model: VerbModel) -> None:
        self._counts, self._table, self._verb, self._model = counts, counts.table, verb, model
        own, of_nouns = self._table.clauses_of[verb], self._table.of_nouns
        first, end = of_nouns["clause"].searchsorted([own.start, own.stop])
        self._rows = self._table.dependents_of[verb]
        self._phrases = np.concatenate([self._table.dependents[self._rows], of_nouns[first:end]])

    def list(self, candidates: Sequence[int], listing: Listing, least: int) -> None:
        """`candidates` are rows of `counts.words`."""
        table, words = self._table, self._counts.words
        patterns = {use.slots for use in self._model.frames.uses if not use.gapped}
        real = {s for pattern in patterns - listing.misparsed[self._verb] for s in pattern.split()}
        strengths = {
            row: self._association(row)
            for row in candidates
            if table.slots[words["slot"][row]] in real
        }
        strong = [row for row in strengths if strengths[row] >= _BEYOND_CHANCE]
        dependents, written = table.dependents[self._rows], set()
        for row in sorted(strong, key=lambda row: -strengths[row])[:_MOST]:
            fixed = dependents[(self._counts.word_row[self._rows] == row) & dependents["argument"]]
            fixed = fixed[table.clauses["expression"][fixed["clause"]] == NONE]
            if len(np.unique(table.clauses["sentence"][fixed["clause"]])) < least:
                continue
            arguments, cited = self._completed(fixed)
            if cited not in written:
                written.add(cited)
                listed = Listed(self._verb, len(written), arguments, expression=cited)
                table.clauses["expression"][fixed["clause"]] = listing.add(listed)

    def _association(self, row: int) -> float:
        """G² against what the slot's other words predict, so "eat an apple" is no expression."""
        table, counts, model = self._table, self._counts, self._model
        own, count = counts.words[row], int(counts.plain_spread[row])
        slot, word, anywhere = (
            table.slots[own["slot"]],
            table.words[own["word"]],
            counts.anywhere[row],
        )
        others = model.type_shares(slot, without=(table.types[own["type"]], sqrt(own["total"])))
        share = model.predicted_share(word, others, anywhere)
        expected = max(share, model.background.word_share(anywhere)) * counts.in_slot[row]
        if count < _RATIO * expected:
            return 0
        return float(2 * (count * log(count / expected) - count + expected))

    def _completed(self, fixed: Records) -> tuple[tuple[Argument, ...], str]:
        """The expression with the slots that it usually has, whether verb or noun governs them."""
        table, clauses = self._table, self._table.clauses[fixed["clause"]]
        own, lemma = table.slots[fixed["slot"][0]], table.words[fixed["word"][0]].lemma
        sightings = [
            Sighting(table.wordings[wording], before, table.uses[use])
            for wording, before, use in rows(
                fixed["wording"], fixed["start"] < clauses["start"], clauses["use"]
            )
        ]
        others = self._others(fixed["clause"], own)
        usual = [s for s in sorted(others) if self._is_usual(s, len(others[s]), len(fixed))]
        # The commonest one that may follow: "take part in", not "take part in ... with".
        optional = [slot for slot in usual if slot not in ("subj", "obj", "iobj")]
        kept = {"subj", *usual}.difference(sorted(optional, key=lambda s: -len(others[s]))[1:])
        if 2 * sum("subj" in seen.use.slots for seen in sightings) < len(sightings):  # "há tempo"
            kept.remove("subj")
        arguments = [Argument(slot, _general(others[slot])) for slot in kept]
        arguments.append(Argument(own, lemma))
        arguments.sort(key=lambda a: (slot_order(a.slot)[0], a.slot != own))
        language = self._model.background.system.language
        cited = citation(table.verbs[self._verb], arguments, own, sightings, language)
        return tuple(arguments), cited

    def _others(self, clauses: Ints, own: str) -> Mapping[str, Sequence[str]]:
        """The types in the other slots of some clauses, one for each clause that has the slot."""
        table, phrases = self._table, self._phrases
        phrases = phrases[np.isin(phrases["clause"], clauses) & ~np.isin(phrases["place"], _BEFORE)]
        phrases = phrases[groups(phrases["clause"], phrases["slot"])[1]]
        found = defaultdict(list)
        for slot, type in rows(phrases["slot"], phrases["type"]):
            if (
                table.slots[slot] not in (own, "advmod", "obl")
                and table.types[type] not in TEMPORAL
            ):
                found[table.slots[slot]].append(table.types[type])
        return found

    def _is_usual(self, slot: str, seen: int, clauses: int) -> bool:
        rates = self._model.background.slots.get(slot) if slot.startswith("obl") else None
        chance = 0.0
        if rates:
            with_slot = self._phrases["slot"] == self._table.slots.index(slot)
            others = len(np.unique(self._phrases["clause"][with_slot])) - seen
            elsewhere = others / (self._table.sizes[self._verb] - clauses + 1)
            chance = max(rates.arguments + rates.adjuncts, elsewhere / 2) * clauses
        # Any noun may have an of-phrase, and parsers give few of those to a verb.
        least = _USUALLY * clauses * (1.5 if slot == "obl:of" else 1)
        return seen - chance >= max(least, _LEAST_CLAUSES - 1)


def _general(types: Sequence[str]) -> str:
    commonest = Counter(map(general, types)).most_common(1)
    return commonest[0][0] if commonest and commonest[0][1] >= 0.6 * len(types) else ANY
