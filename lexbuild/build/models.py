"""The two ways to find structures. This is the only place that tells them apart.

The slots model is always fitted, since classes, sketches and `check` rest on its counts.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Protocol

import numpy as np

from lexbuild.arrays import Numbering, distinct, rows
from lexbuild.build.options import BuildOptions
from lexbuild.clauses.clause import Clause
from lexbuild.clauses.sentences import ReadSentence
from lexbuild.english.spellings import one_spelling
from lexbuild.errors import InputError
from lexbuild.languages import language_of
from lexbuild.model.em import Trace
from lexbuild.model.flat import FlatClause, FlatParameters, flat_clause
from lexbuild.model.labelled import NONE
from lexbuild.model.notation import Argument
from lexbuild.store import flat, provenance
from lexbuild.store.connection import Store
from lexbuild.summary.counts import Counts
from lexbuild.summary.listing import Listed, Listing
from lexbuild.summary.structures import Standings, list_structures, ranked

Notes = Mapping[tuple[int, int], Any]
"""What a model noted of some clauses, by the sentence's id and the verb's offset."""


class Chosen(NamedTuple):
    """An argument that the flat model has found."""

    token: int
    filler: str


@dataclass(frozen=True)
class Model(Protocol):
    language: str
    most_arguments: int
    most_words: int
    support: int

    def note(self, sentence: ReadSentence, clause: Clause) -> object:
        """What it would learn from a corpus clause that the clause table lacks, or None."""

    def fit(self, notes: Iterable[Notes]) -> tuple["Model", dict[str, Trace]]:
        """Learn from the notes of all verbs."""

    def of_verbs(self, verbs: Sequence[str]) -> "Model":
        """As much of it as some verbs need."""

    def list(self, counts: Counts, standings: Standings, listing: Listing, notes: Notes) -> None:
        """List the structures of some verbs, and label their clauses with them."""

    def read(self, sentence: ReadSentence, clause: Clause) -> Sequence[Chosen] | None:
        """A clause's arguments. None if they are those of the labelled table."""

    def write(self, store: Store) -> None: ...

    def loaded(self, store: Store) -> "Model": ...


@dataclass(frozen=True)
class SlotsModel(Model):
    """All that it knows is in each verb's `VerbModel`."""

    def note(self, sentence: ReadSentence, clause: Clause) -> None:
        return None

    def fit(self, notes: Iterable[Notes]) -> tuple[Model, dict[str, Trace]]:
        return self, {}

    def of_verbs(self, verbs: Sequence[str]) -> Model:
        return self

    def list(self, counts: Counts, standings: Standings, listing: Listing, notes: Notes) -> None:
        list_structures(counts, standings, listing, self.support)

    def read(self, sentence: ReadSentence, clause: Clause) -> None:
        return None

    def write(self, store: Store) -> None:
        return None

    def loaded(self, store: Store) -> Model:
        return self


@dataclass(frozen=True)
class FlatModel(Model):
    parameters: FlatParameters = FlatParameters({}, {}, {})  # noqa: RUF009 (it is frozen)

    def note(self, sentence: ReadSentence, clause: Clause) -> FlatClause | None:
        words = sum(token.upos != "PUNCT" for token in sentence.tokens)
        short = words <= self.most_words
        return flat_clause(sentence.tokens, clause, language_of(self.language)) if short else None

    def fit(self, notes: Iterable[Notes]) -> tuple[Model, dict[str, Trace]]:
        from lexbuild.induction.flat import fit_flat

        if not (clauses := [note for of_verb in notes for note in of_verb.values()]):
            raise InputError(
                f"No sentence with a verb has {self.most_words} words or fewer. "
                "Raise --max-words, or use --model slots."
            )
        parameters, trace = fit_flat(clauses, self.most_arguments, self.support)
        return replace(self, parameters=parameters), {"flat": trace}

    def of_verbs(self, verbs: Sequence[str]) -> Model:
        p = self.parameters
        events = {verb: p.events[verb] for verb in map(one_spelling, verbs) if verb in p.events}
        lengths = {verb: p.lengths[verb] for verb in events}
        return replace(self, parameters=replace(p, events=events, lengths=lengths))

    def list(self, counts: Counts, standings: Standings, listing: Listing, notes: Notes) -> None:
        table, events = counts.table, Numbering[tuple[int, tuple[str, ...]]]()
        clauses = table.clauses
        event = np.full(len(clauses), NONE)
        for at, (verb, *place) in enumerate(
            rows(clauses["verb"], clauses["sentence"], clauses["start"])
        ):
            if note := notes.get((*place,)):
                name = one_spelling(table.verbs[verb])
                if read := self.parameters.read(name, note.items, self.most_arguments):
                    event[at] = events[verb, tuple(filler for _, filler in read)]
        support = distinct(event[event != NONE], clauses["sentence"][event != NONE], len(events))
        drafts, weights = [], []
        for (verb, fillers), sentences in zip(events, support, strict=True):
            probability = self.parameters.events[one_spelling(table.verbs[verb])][fillers]
            arguments = tuple(Argument(f"arg{n}", name) for n, name in enumerate(fillers, 1))
            drafts.append(Listed(verb, 0, arguments, probability=probability))
            weights.append(probability if sentences >= self.support else 0)
        clauses["structure"] = ranked(drafts, weights, listing)[event]

    def read(self, sentence: ReadSentence, clause: Clause) -> Sequence[Chosen]:
        """Of a long sentence, only the words nearest the verb are read."""
        items = flat_clause(sentence.tokens, clause, language_of(self.language)).items
        nearest = sorted(items, key=lambda item: abs(item.token - clause.token))
        window = sorted(nearest[: self.most_words - 1], key=lambda item: item.token)
        read = self.parameters.read(one_spelling(clause.verb), window, self.most_arguments)
        return [Chosen(item.token, filler) for item, filler in read]

    def write(self, store: Store) -> None:
        flat.write(store, self.parameters)

    def loaded(self, store: Store) -> Model:
        return replace(self, parameters=flat.read(store))


_MODELS: dict[str, type[SlotsModel | FlatModel]] = {"slots": SlotsModel, "flat": FlatModel}


def new_model(options: BuildOptions) -> Model:
    limits = options.argument_limit, options.value("max_words"), options.value("min_support")
    return _MODELS[options.value("model")](options.language_code, *limits)


def stored_model(store: Store) -> Model:
    build, options = provenance.build(store), provenance.options(store)
    names = "max_arguments", "max_words", "min_support"
    most, words, support = (int(options.get(name, ["0"])[0]) for name in names)
    return _MODELS[build.model](build.language, most, words, support).loaded(store)
