"""The two ways to find structures. This is the only place that tells them apart.

The slots model is always fitted, since classes, sketches and `check` rest on its counts.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

from lexbuild.build.options import BuildOptions
from lexbuild.clauses.clause import Clause
from lexbuild.clauses.sentences import ReadSentence
from lexbuild.english.spellings import one_spelling
from lexbuild.errors import InputError
from lexbuild.induction.em import Trace
from lexbuild.induction.listing import Listing, described, list_structures, ranked
from lexbuild.induction.patterns import Patterns
from lexbuild.induction.usage import Usage
from lexbuild.model.flat import FlatClause, FlatParameters, flat_clause
from lexbuild.model.notation import Argument
from lexbuild.model.verb import Role, VerbModel
from lexbuild.store import flat, provenance
from lexbuild.store.connection import Store

Notes = Mapping[tuple[int, int], Any]
"""What a model noted of some clauses, by the sentence's id and the verb's offset."""

Chosen = tuple[str, int, str]
"""An argument's slot, token and filler."""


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

    def list(self, usage: Usage, patterns: Patterns, notes: Notes) -> Listing:
        """One verb's structures."""

    def read(
        self, verb: VerbModel, sentence: ReadSentence, clause: Clause, roles: Sequence[Role]
    ) -> tuple[Sequence[Chosen], Sequence[Argument]]:
        """A clause's arguments, and the same as its structure lists them."""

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

    def list(self, usage: Usage, patterns: Patterns, notes: Notes) -> Listing:
        return list_structures(usage, patterns, self.support)

    def read(
        self, verb: VerbModel, sentence: ReadSentence, clause: Clause, roles: Sequence[Role]
    ) -> tuple[Sequence[Chosen], Sequence[Argument]]:
        listed, candidates = verb.structure(roles, clause.gapped), clause.candidates
        fillers = dict(listed)
        slots = ((r.filling.slot, r.number) for r in roles if r.argument and not r.conjunct)
        return [(slot, candidates[at].token, fillers[slot]) for slot, at in slots], listed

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
        return flat_clause(sentence.tokens, clause, self.language) if short else None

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

    def list(self, usage: Usage, patterns: Patterns, notes: Notes) -> Listing:
        clauses, verb = defaultdict(list), one_spelling(usage.verb)
        for number, reading in enumerate(usage.readings):
            note = notes.get((reading.sentence, reading.start))
            read = self.parameters.read(verb, note.items, self.most_arguments) if note else ()
            clauses[tuple(filler for _, filler in read)].append(number)
        found = []
        for fillers, numbers in clauses.items():
            arguments = [Argument(f"arg{number}", name) for number, name in enumerate(fillers, 1)]
            structure = described(usage, arguments, numbers, len(numbers), None)
            if fillers and structure.support >= self.support:
                probability = self.parameters.events[verb][fillers]
                found.append((structure._replace(probability=probability), numbers))
        return ranked(found, len(usage.readings))

    def read(
        self, verb: VerbModel, sentence: ReadSentence, clause: Clause, roles: Sequence[Role]
    ) -> tuple[Sequence[Chosen], Sequence[Argument]]:
        """Of a long sentence, only the words nearest the verb are read."""
        items = flat_clause(sentence.tokens, clause, self.language).items
        nearest = sorted(items, key=lambda item: abs(item.token - clause.token))
        window = sorted(nearest[: self.most_words - 1], key=lambda item: item.token)
        read = self.parameters.read(one_spelling(clause.verb), window, self.most_arguments)
        # It has no slots, and may choose a word that is not the verb's dependent.
        slots = {clause.candidates[role.number].token: role.filling.slot for role in roles}
        chosen = [(slots.get(item.token, "obl"), item.token, filler) for item, filler in read]
        return chosen, [Argument("", filler) for _, filler in read]

    def write(self, store: Store) -> None:
        flat.write(store, self.parameters)

    def loaded(self, store: Store) -> Model:
        return replace(self, parameters=flat.read(store))


_MODELS: dict[str, type[SlotsModel | FlatModel]] = {"slots": SlotsModel, "flat": FlatModel}


def new_model(options: BuildOptions) -> Model:
    limits = options.argument_limit, int(options.max_words), int(options.min_support)
    return _MODELS[options.model](options.language_code, *limits)


def stored_model(store: Store) -> Model:
    build, options = provenance.build(store), provenance.options(store)
    names = "max_arguments", "max_words", "min_support"
    most, words, support = (int(options.get(name, ["0"])[0]) for name in names)
    return _MODELS[build.model](build.language, most, words, support).loaded(store)
