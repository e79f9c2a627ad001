"""Say how a lexicon reads each clause of a text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from msgspec.structs import replace

from lexbuild.arrays import rows, runs
from lexbuild.build.models import Model
from lexbuild.clauses.clause import Clause, Dependent, Place, Word
from lexbuild.clauses.sentences import ReadSentence, pretagged, read_all, read_all_pretagged, tag
from lexbuild.clauses.table import Clauses
from lexbuild.clauses.terms import join_terms, several_words
from lexbuild.corpus import conllu
from lexbuild.corpus.annotation import spelling
from lexbuild.corpus.passage import Markup, Passage, Position
from lexbuild.corpus.pretagged import word_position
from lexbuild.corpus.segments import Segment, segments
from lexbuild.errors import InputError
from lexbuild.lexicon.entry import Entry
from lexbuild.model.background import Background
from lexbuild.model.frames import Use
from lexbuild.model.labelled import Labelled
from lexbuild.model.labelling import label, stored_parameters, with_usual_cases
from lexbuild.model.notation import Argument, in_order, slots_of, write_pattern, write_structure
from lexbuild.model.sense_choice import choose_senses
from lexbuild.model.senses import pin
from lexbuild.model.structures import closest, own_filler
from lexbuild.store.corrections import Verdict
from lexbuild.store.provenance import Build
from lexbuild.tagging import registry
from lexbuild.tagging.protocol import Tagger
from lexbuild.tokens import length_in

_BATCH_CHARACTERS = 50_000


@dataclass(frozen=True)
class Part:
    """An argument or an adjunct."""

    slot: str
    word: str
    """Its head, as it was typed."""
    start: int
    """The head's offset in `Analysis.text`."""
    filler: str


class Role(NamedTuple):
    """An argument or an adjunct, as the model labels it. Conjuncts have none."""

    dependent: Dependent
    argument: bool
    type: str

    @property
    def word(self) -> Word:
        return Word(self.dependent.lemma, self.dependent.kind)


@dataclass(frozen=True)
class ClauseAnalysis:
    verb: str
    start: int
    structure: str
    pattern: str
    sense: int | None
    sense_name: str | None
    arguments: tuple[Part, ...]
    adjuncts: tuple[Part, ...]
    sentence: ReadSentence
    clause: Clause
    use: Use
    roles: tuple[Role, ...]
    """These four are the workings. The roles are the slots model's, whichever is in use."""


@dataclass(frozen=True)
class Analysis:
    """How a lexicon reads one passage."""

    passage: Passage
    text: str
    """The passage as it was typed; for tagged input, its words."""
    clauses: tuple[ClauseAnalysis, ...]
    sentences: tuple[ReadSentence, ...]

    def position(self, sentence: ReadSentence, token: int) -> Position:
        """Where a token stands in its file."""
        offset = sentence.segment.start + sentence.tokens[token].start
        if self.passage.markup is Markup.NONE:
            return self.passage.position(offset)
        return word_position(self.passage, offset)

    def as_dict(self) -> dict[str, Any]:
        clauses = [
            {
                "verb": clause.verb,
                "start": clause.start,
                "structure": clause.structure,
                "sense": clause.sense,
                "sense_name": clause.sense_name,
                "arguments": [vars(part) for part in clause.arguments],
                "adjuncts": [vars(part) for part in clause.adjuncts],
            }
            for clause in self.clauses
        ]
        return {"line": self.passage.line, "text": self.text, "clauses": clauses}


def verdict_on(entry: Entry, clause: Clause, roles: Sequence[Role]) -> Verdict | None:
    """What a person has said of a clause's pattern. That with the most slots decides.

    An oblique counts even as an adjunct, which is what the model makes of an unknown one.
    """
    if clause.gapped or not entry.verdicts:
        return None
    arguments = {role.dependent.slot for role in roles if role.argument}
    types = {role.dependent.slot: role.type for role in roles}
    fitting = (
        each
        for each in entry.verdicts
        if arguments <= set(slots_of(each.slots)) <= {"subj", *types}
        and each.complement in ("", types.get("xcomp"))
    )
    return max(fitting, key=lambda each: len(slots_of(each.slots)), default=None)


def as_typed(passage: Passage, sentence: ReadSentence, token: int) -> tuple[str, int]:
    """A token's spelling in `Analysis.text`, and its offset there."""
    found = sentence.tokens[token]
    start = sentence.segment.start + found.start
    if passage.markup is Markup.CONLLU and f"{token + 1}\t{found.form}\t" not in passage.raw:
        typed = (cells[1] for _, cells in conllu.rows(passage))  # Cleaning has changed it.
        return next((form for form in typed if spelling(form) == found.form), found.form), start
    if passage.markup is not Markup.NONE:
        return found.form, start
    end = start + length_in(sentence.segment.text, sentence.tokens, token)
    return passage.spelling(start, end), passage.raw_offset(start)


class Analyzer:
    """Loads the tagger once, when it first meets untagged text."""

    def __init__(
        self,
        build: Build,
        background: Background,
        entries: Callable[[str], Entry],
        model: Model,
        tagger: str | None = None,
        tagger_model: str | None = None,
        say: Callable[[str], None] = lambda _: None,
    ) -> None:
        self._build, self.entries, self._model = build, entries, model
        self._background, self._terms = background, several_words(background.system.own)
        self._asked = tagger, tagger_model
        self._say = say

    @cached_property
    def tagger(self) -> Tagger:
        build, (name, model) = self._build, self._asked
        if build.tagger and name in (None, build.tagger) and model is None:
            tagger = registry.named_by_lexicon(build.tagger, build.tagger_model, build.language)
            if tagger.fingerprint != build.tagger_fingerprint:
                self._say(f"The lexicon was built with another version of {build.tagger}.")
            return tagger
        choice = registry.chosen_by_user(name or build.tagger or "auto", model, build.language)
        tagger = choice.load()
        if not build.tagger or name == "auto":
            self._say(f"Tagging with {choice.name} ({tagger.model}).")
        return tagger

    def analyze(self, passages: Iterable[Passage]) -> Iterator[Analysis]:
        """One analysis for each passage, in order."""
        return chain.from_iterable(self.batches(passages))

    def batches(self, passages: Iterable[Passage]) -> Iterator[list[Analysis]]:
        """The same, as they are made."""
        batch: list[Passage] = []
        size = 0
        for passage in passages:
            batch.append(passage)
            size += len(passage.raw) + 20
            if size >= _BATCH_CHARACTERS:
                yield from self._batch(batch)
                batch, size = [], 0
        yield from self._batch(batch)

    def _batch(self, passages: list[Passage]) -> Iterator[list[Analysis]]:
        """A malformed sentence is an error only once the passages before it are answered."""
        language, annotated = self._build.language, {}
        for at, passage in enumerate(passages):
            if passage.markup is not Markup.NONE and passage.raw.strip():
                try:
                    annotated[at] = pretagged(passage, language)
                except InputError:
                    yield from self._batch(passages[:at])
                    raise
        trees = read_all_pretagged(list(annotated.values()), language)
        parsed = dict(zip(annotated, trees, strict=True))
        parts = [
            list(segments(p.text, language)) if p.markup is Markup.NONE else [] for p in passages
        ]
        untagged = [segment for some in parts for segment in some]
        answers = iter(self._read(untagged) if untagged else ())
        unlabelled = []
        for at, (passage, some) in enumerate(zip(passages, parts, strict=True)):
            text, read = passage.raw, [sentence for _ in some for sentence in next(answers)]
            if at in parsed:
                read = parsed[at]
                text = read[0].segment.text if read else ""
            join_terms(read, self._terms)
            unlabelled.append(Analysis(passage, text, (), tuple(read)))
        yield self.labelled(unlabelled)

    def _read(self, parts: list[Segment]) -> list[list[ReadSentence]]:
        language = self._build.language
        return read_all(self.tagger, parts, tag(self.tagger, parts, language), language)

    def labelled(self, analyses: Sequence[Analysis]) -> list[Analysis]:
        """The same sentences, as this lexicon labels them. Another may have read them."""
        sentences = [[self._renamed(each) for each in own.sentences] for own in analyses]
        table = self.table(list(chain.from_iterable(sentences)))
        dependents = table.dependents
        columns = (dependents[name] for name in ("candidate", "slot", "argument", "type", "place"))
        labels = list(rows(*columns))
        clauses = zip(
            rows(table.clauses["use"], table.clauses["sense"]),
            runs(dependents["clause"], len(table.clauses)),
            strict=True,
        )

        def analysed(passage: Passage, sentence: ReadSentence, clause: Clause) -> ClauseAnalysis:
            (use, sense), own = next(clauses)
            candidates = clause.candidates
            roles = [
                Role(replace(candidates[at], slot=table.slots[slot]), argument, table.types[type])
                for at, slot, argument, type, place in labels[own]
                if place != Place.CONJUNCT
            ]
            roles.sort(key=lambda role: role.dependent.token)
            return self._clause(passage, sentence, clause, table.uses[use], sense or None, roles)

        return [
            Analysis(
                own.passage,
                own.text,
                tuple(
                    analysed(own.passage, each, clause) for each in read for clause in each.clauses
                ),
                tuple(read),
            )
            for own, read in zip(analyses, sentences, strict=True)
        ]

    def _renamed(self, sentence: ReadSentence) -> ReadSentence:
        """A copy, whose verbs are named as their entries are."""
        clauses = list(map(copy, sentence.clauses))
        for clause in clauses:
            lemma = self.entries(clause.verb).lemma
            if " " in clause.verb and " " not in lemma:
                # "Rely on", read as a phrasal verb, is *rely* with its parts mistaken.
                clause.gapped, clause.plain = True, False
            clause.verb = lemma
        return replace(sentence, clauses=clauses)

    def table(self, sentences: Sequence[ReadSentence]) -> Labelled:
        """The labelled clauses of sentences whose verbs are named as their entries are."""
        clauses = Clauses.read(sentences, self._background.system.language)
        entries = list(map(self.entries, clauses.verbs))
        clauses = with_usual_cases(clauses, [entry.fillers.counts() for entry in entries])
        parameters = stored_parameters(clauses, [each.model for each in entries], self._background)
        table = label(clauses, self._background, parameters)
        choose_senses(table, [entry.sense_model for entry in entries])
        return table

    def _clause(
        self,
        passage: Passage,
        sentence: ReadSentence,
        clause: Clause,
        use: Use,
        sense: int | None,
        roles: Sequence[Role],
    ) -> ClauseAnalysis:
        def part(slot: str, token: int, filler: str) -> Part:
            return Part(slot, *as_typed(passage, sentence, token), filler)

        entry = self.entries(clause.verb)
        if entry.sense_model.rules:
            start = sentence.tokens[clause.token].start - sentence.start
            own_pin = pin(sentence.text, start)
            sense = next((n + 1 for rule, n in entry.sense_model.rules if rule == own_pin), sense)
        verdict = verdict_on(entry, clause, roles)
        counted_as = verdict.structure if verdict else None
        if verdict and counted_as:
            use, own_slots = use._replace(slots=verdict.slots), slots_of(verdict.slots)
            roles = [role._replace(argument=role.dependent.slot in own_slots) for role in roles]

        if (chosen := self._model.read(sentence, clause)) is not None:
            # The flat model has no slots, and may choose a word that is not the verb's dependent.
            slots = {role.dependent.token: role.dependent.slot for role in roles}
            arguments = [part(slots.get(token, "obl"), token, filler) for token, filler in chosen]
            listed = [Argument("", filler) for _, filler in chosen]
        else:
            listed = self._structure(clause.verb, use, [role for role in roles if role.argument])
            fillers, own = dict(listed), (role.dependent for role in roles if role.argument)
            arguments = [part(found.slot, found.token, fillers[found.slot]) for found in own]
        others = (
            part(found.slot, found.token, own_filler(type, found.lemma)) for found, _, type in roles
        )
        taken = {found.start for found in arguments}
        return ClauseAnalysis(
            clause.verb,
            as_typed(passage, sentence, clause.token)[1],
            counted_as or write_structure(clause.verb, listed),
            write_pattern((found.slot for found in arguments), "subj" in slots_of(use.slots)),
            sense,
            entry.sense_names[sense] if sense else None,
            tuple(arguments),
            tuple(found for found in others if found.start not in taken),
            sentence,
            clause,
            use,
            tuple(roles),
        )

    def _structure(self, verb: str, use: Use, arguments: Sequence[Role]) -> list[Argument]:
        """The listed structure that a clause shows or, failing that, its own types."""
        own = {role.dependent.slot: (role.type, role.dependent.lemma) for role in arguments}
        listed = () if use.gapped else self.entries(verb).by_pattern.get(use.slots, ())
        at = closest(listed, own)
        named = {slot: own_filler(*own[slot]) for slot in own} if at is None else dict(listed[at])
        return in_order(
            (Argument(slot, named[slot]) for slot in own), "subj" in slots_of(use.slots)
        )
