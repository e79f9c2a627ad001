"""Find a verb's expressions: those that a dictionary lists, and those that the corpus shows.

The corpus shows one where a word goes with the verb far more than its type explains, and the pair
has the signs of an idiom.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import log, sqrt
from typing import NamedTuple

import numpy as np

from lexbuild.arrays import Ints, Records, flags, groups, rows
from lexbuild.clauses.clause import Place, preposition, slot_order
from lexbuild.english.grammar import PARTICLES, SPATIAL_PREPOSITIONS
from lexbuild.model.notation import Argument
from lexbuild.model.structures import general
from lexbuild.model.types import ANY, TEMPORAL
from lexbuild.model.verb import VerbModel
from lexbuild.summary.citations import Sighting, citation, opening
from lexbuild.summary.counts import Counts
from lexbuild.summary.idiomaticity import is_idiomatic
from lexbuild.summary.listing import Listed, Listing

_MOST = 40
_LEAST_CLAUSES = 4
# How many times its expected count a word needs, and the G² of that.
_RATIO, _BEYOND_CHANCE = 4.0, 20.0
_RATIO_IF_LISTED = 20.0
"""What a dictionary's expression is taken to have, so as to rank it."""
_GOVERNS = 0.15
"""The share of a phrasal verb's clauses from which their preposition belongs to it."""
# Another slot is part of the expression if this share of its clauses has it, beyond chance.
_USUALLY = 0.35
_BEFORE = (Place.BEFORE, Place.SET_OFF, Place.CONJUNCT)
_ARTICLES = frozenset({"a", "an", "the", "one's", "someone", "something"})


class _Candidate(NamedTuple):
    strength: float
    clauses: Ints
    fixed: Records | None = None
    """The dependents that are its word, if it is made of one."""
    cited: str = ""
    """Otherwise, its words."""


def list_expressions(
    counts: Counts, models: Sequence[VerbModel], listing: Listing, support: int
) -> None:
    """Each verb's strongest first."""
    table, words, least = counts.table, counts.words, max(support, _LEAST_CLAUSES)
    slot, word = words["slot"], words["word"]
    is_object = flags("obj".__eq__, table.slots)[slot]
    is_marked = flags(lambda name: name.startswith("obl:"), table.slots)[slot]
    is_marked &= ~flags(TEMPORAL.__contains__, table.types)[words["type"]]
    possible = table.is_noun[word] & (is_object | is_marked) & (counts.plain_spread >= least)
    if table.language.fixed_order:
        is_predicate = flags(lambda each: each.kind == "ADJECTIVE", table.words)[word]
        possible |= is_predicate & (counts.plain_spread >= least)
        is_particle = flags(lambda w: w.kind == "adverb" and w.lemma in PARTICLES, table.words)[
            word
        ]
        possible |= is_particle & (words["total"] >= least)
    candidates = defaultdict(list)
    for row in np.flatnonzero(possible & flags(bool, table.typical_lemmas)[word]).tolist():
        candidates[int(words["verb"][row])].append(row)
    is_idiom = flags(bool, table.idioms)[table.clauses["idiom"]]
    idioms = np.bincount(table.clauses["verb"][is_idiom], minlength=len(table.verbs))
    for verb, lemma in enumerate(table.verbs):
        if (
            verb in candidates
            or idioms[verb] >= least
            or (" " in lemma and table.sizes[verb] >= least)
        ):
            _Finder(counts, verb, models[verb], least).list(candidates[verb], listing)


class _Finder:
    def __init__(self, counts: Counts, verb: int, model: VerbModel, least: int) -> None:
        self._counts, self._table, self._verb, self._model = counts, counts.table, verb, model
        self._lemma, self._least = counts.table.verbs[verb], least
        own, of_nouns = self._table.clauses_of[verb], self._table.of_nouns
        first, end = of_nouns["clause"].searchsorted([own.start, own.stop])
        self._rows = self._table.dependents_of[verb]
        self._phrases = np.concatenate([self._table.dependents[self._rows], of_nouns[first:end]])

    def list(self, words: Sequence[int], listing: Listing) -> None:
        """`words` are the rows of `counts.words` that may be fixed."""
        table, labels = self._table, self._table.clauses["expression"]
        patterns = {use.slots for use in self._model.frames.uses if not use.gapped}
        real = {s for pattern in patterns - listing.misparsed[self._verb] for s in pattern.split()}
        shown = sorted(self._shown(words, real | {"advmod"}), key=lambda each: -each.strength)
        found: list[tuple[float, Listed, Ints]] = []
        taken = np.zeros(0, int)
        for candidate in [*self._listed(), *shown, *self._governed(real)]:
            clauses = np.setdiff1d(candidate.clauses, taken)
            # One that shares most of its clauses with another is a variant of that.
            if 2 * len(clauses) <= len(candidate.clauses) or not self._is_supported(clauses):
                continue
            arguments, cited = self._completed(candidate, clauses)
            is_new = all(_gist(cited) != _gist(other.expression or "") for _, other, _ in found)
            if cited and is_new and self._as_phrasal_verb(cited) < len(clauses):
                sense = int(np.bincount(table.clauses["sense"][clauses]).argmax()) or None
                listed = Listed(self._verb, 0, arguments, sense=sense, expression=cited)
                found.append((candidate.strength, listed, clauses))
                taken = np.union1d(taken, clauses)
        found.sort(key=lambda each: -each[0])
        for rank, (_, listed, clauses) in enumerate(found[:_MOST], 1):
            labels[clauses] = listing.add(listed._replace(rank=rank))

    def _as_phrasal_verb(self, cited: str) -> int:
        """How many clauses have these words as a verb with an entry of its own."""
        table = self._table
        return int(table.sizes[table.verbs.index(cited)]) if cited in table.verbs else 0

    def _is_supported(self, clauses: Ints) -> bool:
        return len(np.unique(self._table.clauses["sentence"][clauses])) >= self._least

    def _listed(self) -> Iterator[_Candidate]:
        table, own = self._table, self._table.clauses_of[self._verb]
        idiom = table.clauses["idiom"][own]
        for cited, number in sorted((table.idioms[n], n) for n in np.unique(idiom).tolist()):
            if cited.startswith(f"{self._lemma} "):
                clauses = own.start + np.flatnonzero(idiom == number)
                yield _Candidate(2 * len(clauses) * log(_RATIO_IF_LISTED), clauses, cited=cited)

    def _shown(self, words: Sequence[int], real: set[str]) -> Iterator[_Candidate]:
        table, counts = self._table, self._counts
        dependents = table.dependents[self._rows]
        for row in words:
            slot = table.slots[counts.words["slot"][row]]
            fixed = dependents[counts.word_row[self._rows] == row]
            if slot == "advmod":  # Whether it is an argument is beside the point.
                fixed = fixed[np.isin(fixed["place"], (Place.NEXT, Place.AFTER_OBJECT))]
                strength = self._association(row, len(fixed))
            else:
                fixed = fixed[fixed["argument"]]
                strength = self._association(row, int(counts.plain_spread[row]))
            if slot not in real or strength < _BEYOND_CHANCE:
                continue
            if is_idiomatic(counts, row, fixed, strength):
                yield _Candidate(strength, np.unique(fixed["clause"]), fixed)

    def _governed(self, real: set[str]) -> Iterator[_Candidate]:
        """A phrasal verb with a preposition that says nothing of place: "put up with"."""
        table, own = self._table, self._table.clauses_of[self._verb]
        if " " not in self._lemma or not table.language.fixed_order:
            return
        patterns = np.array([table.uses[use].slots for use in table.clauses["use"][own]])
        for slot in sorted(real):
            if (
                preposition(slot)
                and preposition(slot).replace(" ", "_") not in SPATIAL_PREPOSITIONS
            ):
                clauses = own.start + np.flatnonzero(patterns == f"subj {slot}")
                if len(clauses) >= _GOVERNS * len(patterns):
                    cited = f"{self._lemma} {preposition(slot)}"
                    yield _Candidate(2 * len(clauses) * log(_RATIO), clauses, cited=cited)

    def _association(self, row: int, count: int) -> float:
        """G² against what the slot's other words predict, so "eat an apple" is no expression."""
        table, counts, model = self._table, self._counts, self._model
        own, anywhere = counts.words[row], counts.anywhere[row]
        slot, word = table.slots[own["slot"]], table.words[own["word"]]
        others = model.type_shares(slot, without=(table.types[own["type"]], sqrt(own["total"])))
        share = model.predicted_share(word, others, anywhere)
        expected = max(share, model.background.word_share(anywhere)) * counts.in_slot[row]
        if count < _RATIO * expected:
            return 0
        return float(2 * (count * log(count / expected) - count + expected))

    def _completed(self, candidate: _Candidate, clauses: Ints) -> tuple[tuple[Argument, ...], str]:
        """With the slots that it usually has, whether the verb or a noun governs them."""
        table = self._table
        phrases = self._phrases[np.isin(self._phrases["clause"], clauses)]
        if candidate.fixed is None:
            fixed = self._fixed_words(phrases, candidate.cited, len(clauses))
        else:
            first = candidate.fixed[0]
            fixed = {table.slots[first["slot"]]: table.words[first["word"]].lemma}
        others = {s: types for s, types in self._others(phrases).items() if s not in fixed}
        usual = [s for s in sorted(others) if self._is_usual(s, len(others[s]), len(clauses))]
        # The commonest one that may follow: "take part in", not "take part in ... with".
        optional = [slot for slot in usual if slot not in ("subj", "obj")]
        kept = {"subj", *usual}.difference(sorted(optional, key=lambda s: -len(others[s]))[1:])
        uses = [table.uses[use] for use in table.clauses["use"][clauses].tolist()]
        if 2 * sum("subj" in use.slots for use in uses) < len(uses):  # "há tempo"
            kept.remove("subj")
        arguments = [Argument(slot, _general(others.get(slot, ()))) for slot in kept]
        arguments += map(Argument._make, fixed.items())
        arguments.sort(key=lambda a: (slot_order(a.slot)[0], a.slot not in fixed, a.slot))
        if candidate.fixed is None:
            return tuple(arguments), _continued(candidate.cited, arguments[-1], fixed)
        own = candidate.fixed[np.isin(candidate.fixed["clause"], clauses)]
        of_verb = table.clauses[own["clause"]]
        columns = rows(own["wording"], own["start"] < of_verb["start"], of_verb["use"])
        seen = [Sighting(table.cited(n), before, table.uses[use]) for n, before, use in columns]
        if not any(each.wording for each in seen):
            return tuple(arguments), ""
        (slot,) = fixed
        return tuple(arguments), citation(self._lemma, arguments, slot, seen, table.language)

    def _fixed_words(self, phrases: Records, cited: str, clauses: int) -> dict[str, str]:
        """The words of a citation that most of its clauses have in a slot, by that slot."""
        table, words = self._table, set(cited.split()[1:])
        words |= set(map(table.language.singular, words))
        seen = Counter(rows(phrases["slot"], phrases["word"]))
        return {
            table.slots[slot]: table.words[word].lemma
            for (slot, word), count in seen.items()
            if 2 * count > clauses and table.words[word].lemma in words
        }

    def _others(self, phrases: Records) -> Mapping[str, Sequence[str]]:
        """The types in each slot of some clauses, one for each clause that has the slot."""
        table, phrases = self._table, phrases[~np.isin(phrases["place"], _BEFORE)]
        phrases = phrases[groups(phrases["clause"], phrases["slot"])[1]]
        found = defaultdict(list)
        for slot, type in rows(phrases["slot"], phrases["type"]):
            if table.slots[slot] not in ("advmod", "obl") and table.types[type] not in TEMPORAL:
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
        return seen - chance >= max(_USUALLY * clauses, _LEAST_CLAUSES - 1)


def _continued(cited: str, last: Argument, fixed: Mapping[str, str]) -> str:
    """ "Look forward" goes on with "to", unless its words already hold that."""
    word = "" if last.slot in (*fixed, "subj", "obj", "iobj") else opening(last)
    held = cited.replace(" upon", " on").split()
    return cited if not word or set(word.split()) & set(held) else f"{cited} {word}"


def _gist(cited: str) -> list[str]:
    """What two wordings of one expression share."""
    return [word.removesuffix("s") for word in cited.split() if word not in _ARTICLES][:3]


def _general(types: Sequence[str]) -> str:
    commonest = Counter(map(general, types)).most_common(1)
    return commonest[0][0] if commonest and commonest[0][1] >= 0.6 * len(types) else ANY
