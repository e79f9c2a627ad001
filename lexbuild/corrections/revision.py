"""Change what an entry lists, and relabel its clauses to match."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lexbuild.arrays import Flags, Ints, Records, flags, rows, sums
from lexbuild.clauses.clause import preposition, slot_order
from lexbuild.corrections.contents import Pattern, folded
from lexbuild.model.labelled import NONE, Labelled
from lexbuild.model.notation import Argument, slots_of
from lexbuild.model.structures import general
from lexbuild.model.types import ANY
from lexbuild.summary.counts import Counts
from lexbuild.summary.listing import Listed, Listing
from lexbuild.summary.patterns import Standing
from lexbuild.summary.phrases import PLACEHOLDERS, describe
from lexbuild.summary.structures import list_by_sense

_LABELS = ("structure", "sense_structure", "expression")
_REACH = 6
"""The words from the verb within which an expression's own are looked for."""


def pattern_of(listed: Listed) -> Pattern:
    return Pattern(dict(listed.arguments))


class Revision:
    """Of one verb. What is listed is known by its label, which stays when others are hidden."""

    def __init__(self, counts: Counts, listing: Listing, texts: Sequence[str]) -> None:
        self._counts, self._table, self._texts = counts, counts.table, texts
        self.listing, self._listed = listing, listing.structures
        self._hidden = set[int]()

    def shown(self) -> list[int]:
        return [at for at in range(len(self._listed)) if at not in self._hidden]

    def structures(self, pattern: Pattern, of_senses: bool = False) -> list[int]:
        """The likeliest first."""
        return [
            at
            for at in self.shown()
            if self._listed[at].pattern and bool(self._listed[at].sense) == of_senses
            if pattern.selects(pattern_of(self._listed[at]))
        ]

    def expression(self, typed: str) -> int | None:
        """That of this text, or else of these words: a rebuild may cite it with another article."""
        texts = {at: text for at in self.shown() if (text := self._listed[at].expression)}
        same = (at for at in texts if folded(texts[at]) == folded(typed))
        alike = (at for at in texts if self._own_words(texts[at]) == self._own_words(folded(typed)))
        return next(same, next(alike, None))

    def _own_words(self, text: str) -> set[str]:
        """Those of an expression, but for its verb and what only stands for other words."""
        verb, lemma = self._table.verbs[0].split(), self._table.language.lemma
        words = {word for word in _words(text) if not {word, lemma(word, "VERB")} & {*verb}}
        return words - PLACEHOLDERS - {"the", "oneself"}

    def clauses(self, at: int) -> Flags:
        return np.asarray(self._table.clauses[self._column(at)] == at)

    def _column(self, at: int) -> str:
        listed = self._listed[at]
        return _LABELS[2 if listed.expression else bool(listed.sense)]

    def change(self, at: int, **values: Any) -> None:
        """Those that are empty change nothing."""
        changed = self._listed[at]._replace(
            **{k: v for k, v in values.items() if v not in ("", None)}
        )
        if changed != self._listed[at]:
            self._listed[at] = changed._replace(edited=True)

    def hide(self, at: int) -> None:
        self._table.clauses[self._column(at)][self.clauses(at)] = NONE
        self._listed[at] = self._listed[at]._replace(edited=None)
        self._hidden.add(at)

    def join(self, at: int, other: Pattern) -> int:
        """Count another pattern's clauses as a structure's. Returns how many there are."""
        taken, clauses = self._showing(other), self._table.clauses
        for each in self.structures(other) + self.structures(other, of_senses=True):
            self.hide(each)
        clauses["structure"][taken] = at
        for each in self.structures(pattern_of(self._listed[at]), of_senses=True):
            clauses["sense_structure"][taken & (clauses["sense"] == self._listed[each].sense)] = (
                each
            )
        self._listed[at] = self._listed[at]._replace(edited=True)
        return int(taken.sum())

    def add_structure(self, pattern: Pattern) -> int:
        table, own = self._table, self._showing(pattern)
        personal = any("subj" in slots_of(use.slots) for use in table.uses)
        slots = slots_of(pattern.written(personal))
        arguments = (Argument(s, pattern.fillers.get(s) or self._filler(own, s)) for s in slots)
        listed = Listed(0, 0, tuple(arguments), pattern.written(personal), edited=True)
        (at,) = self._add(Listing([set()], [listed]), "structure", np.where(own, 0, NONE))
        of_senses = np.isin(table.clauses["sense_structure"], self.structures(pattern, True))
        table.clauses["sense_structure"][own & ~of_senses] = NONE
        return at

    def _showing(self, pattern: Pattern) -> Flags:
        """The clauses with just these slots, even if the model took an oblique for an adjunct."""
        table, dependents = self._table, self._table.dependents
        found = table.whose_use(lambda use: not use.gapped and use.frame.slots <= pattern.slots)
        for slot in pattern.slots:
            fits = flags(slot.__eq__, table.slots)[dependents["slot"]]
            if slot == "xcomp" and pattern.complement:
                fits &= flags(pattern.complement.__eq__, table.types)[dependents["type"]]
            found &= sums(dependents["clause"], fits, len(found)) > 0
        return found

    def _filler(self, clauses: Flags, slot: str) -> str:
        table, dependents = self._table, self._table.dependents
        own = clauses[dependents["clause"]] & flags(slot.__eq__, table.slots)[dependents["slot"]]
        kinds = Counter(general(table.types[type]) for type in dependents["type"][own].tolist())
        return next((kind for kind in sorted(kinds) if 2 * kinds[kind] > kinds.total()), ANY)

    def add_expression(self, text: str) -> int:
        """It takes the clauses that have its words, as dependents or near the verb."""
        table, dependents = self._table, self._table.dependents
        dependents = dependents[flags("subj".__ne__, table.slots)[dependents["slot"]]]
        wanted = self._own_words(text)
        near = [set[str]() for _ in self._texts]
        for clause, slot, word in rows(
            dependents["clause"], dependents["slot"], dependents["word"]
        ):
            near[clause].update(
                _words(f"{preposition(table.slots[slot])} {table.words[word].lemma}")
            )
        for own, sentence, start in zip(near, self._texts, table.clauses["start"], strict=True):
            own.update(_words(sentence[start:])[: _REACH + 1])
            if not table.language.fixed_order:
                own.update(_words(sentence[:start])[-_REACH:])
        has = np.array([bool(wanted) and wanted <= own for own in near])
        for at in self.shown():  # It takes another's clauses only if it says more than that does.
            if (other := self._listed[at].expression) and not self._own_words(other) < wanted:
                has &= ~self.clauses(at)

        fixed = has[dependents["clause"]]
        fixed &= flags(lambda word: word.lemma in wanted, table.words)[dependents["word"]]
        seen = Counter(rows(dependents["slot"][fixed], dependents["word"][fixed]))
        fillers = {"subj": self._filler(has, "subj")}
        for (slot, word), count in seen.items():
            if 2 * count > has.sum():
                fillers[table.slots[slot]] = table.words[word].lemma
        arguments = tuple(Argument(slot, fillers[slot]) for slot in sorted(fillers, key=slot_order))
        listed = Listed(0, 0, arguments, expression=text, edited=True)
        (at,) = self._add(Listing([set()], [listed]), "expression", np.where(has, 0, NONE))
        return at

    def list_by_sense(self, support: int) -> None:
        """Anew, once the clauses have other senses."""
        table, before = self._table, self._table.clauses.copy()
        standings = {use.slots: Standing.MARGINAL for use in table.uses}
        standings |= dict.fromkeys(self.listing.misparsed[0], Standing.MISPARSED)
        for at in self.shown():
            if (listed := self._listed[at]).pattern and listed.sense:
                self.hide(at)
            elif listed.pattern and not listed.redundant:
                standings[listed.pattern] = Standing.NEEDED
        fresh = Listing([set()])
        list_by_sense(self._counts, [standings], fresh, support)
        for at in self._add(fresh, "sense_structure", table.clauses["sense_structure"].copy()):
            self._inherit(at, before)

    def _inherit(self, at: int, before: Records) -> None:
        """Wordings are not stored, so a phrase comes from an induced structure that this holds."""
        own, listed = self.clauses(at), self._listed[at]
        for column in ("sense_structure", "structure"):
            for other, shared in Counter(before[column][own].tolist()).most_common():
                if other != NONE and shared > 0.75 * (before[column] == other).sum():
                    theirs = self._listed[other]
                    listed = listed._replace(phrase=theirs.phrase, usually=theirs.usually)
                    if listed.arguments == theirs.arguments:
                        listed = listed._replace(reading=theirs.reading)
                    self._listed[at] = listed
                    return

    def _add(self, fresh: Listing, column: str, label: Ints) -> list[int]:
        """Put some structures into words, and list them. `label` indexes `fresh`."""
        clauses = self._table.clauses
        alone = clauses.copy()
        for name in _LABELS:
            alone[name] = label if name == column else NONE
        table: Labelled = replace(self._table, clauses=alone)
        describe(Counts(table, self._counts.corpus_dependents), fresh)
        clauses[column] = np.where(label == NONE, clauses[column], label + len(self._listed))
        return list(map(self.listing.add, fresh.structures))

    def finish(self) -> None:
        """File each expression under its commonest sense, and rank each list anew."""
        senses, sizes = (
            self._table.clauses["sense"],
            {n: self.clauses(n).sum() for n in self.shown()},
        )

        def order(at: int) -> tuple[int, ...]:
            listed = self._listed[at]
            if listed.expression:  # One that a person added has no rank yet.
                return 0, not listed.rank, listed.rank
            return listed.redundant, -sizes[at], listed.rank

        ranks = Counter[int | None]()
        for at in sorted(self.shown(), key=order):
            listed = self._listed[at]
            if listed.expression and sizes[at]:
                usual = int(np.bincount(senses[self.clauses(at)]).argmax())
                listed = listed._replace(sense=usual or None)
            if sizes[at] or listed.edited:
                ranks[own := NONE if listed.expression else listed.sense] += 1
                self._listed[at] = listed._replace(rank=ranks[own])
            else:
                self._hidden.add(at)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+(?:['-]\w+)*", text.lower())
