"""Say how a lexicon reads each clause of a text."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from lexbuild.build.models import Model
from lexbuild.clauses.clause import Clause, Dependent, Word
from lexbuild.clauses.sentences import ReadSentence, read_all, read_pretagged, tag
from lexbuild.clauses.terms import join_terms, several_words
from lexbuild.corpus import conllu
from lexbuild.corpus.annotation import spelling
from lexbuild.corpus.passage import Markup, Passage, Position
from lexbuild.corpus.pretagged import word_position
from lexbuild.corpus.segments import Segment, segments
from lexbuild.lexicon.entry import Entry
from lexbuild.model.notation import write_pattern, write_structure
from lexbuild.model.senses import ClueFinder
from lexbuild.model.types import TypeSystem
from lexbuild.model.verb import Role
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


@dataclass(frozen=True)
class ClauseAnalysis:
    verb: str
    start: int
    structure: str
    pattern: str
    sense: int | None
    arguments: tuple[Part, ...]
    adjuncts: tuple[Part, ...]
    sentence: ReadSentence
    clause: Clause
    roles: tuple[tuple[Dependent, Role], ...]
    """These three are the workings. The roles are the slots model's, whichever is in use."""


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
                "arguments": [vars(part) for part in clause.arguments],
                "adjuncts": [vars(part) for part in clause.adjuncts],
            }
            for clause in self.clauses
        ]
        return {"line": self.passage.line, "text": self.text, "clauses": clauses}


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
        system: TypeSystem,
        entries: Callable[[str], Entry],
        model: Model,
        tagger: str | None = None,
        tagger_model: str | None = None,
        say: Callable[[str], None] = lambda _: None,
    ) -> None:
        self._build, self.entries, self._model = build, entries, model
        self._terms, self._finder = several_words(system.own), ClueFinder(system)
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
        """One analysis for each passage, in order. The passages are read a batch at a time."""
        batch: list[Passage] = []
        size = 0
        for passage in passages:
            batch.append(passage)
            size += len(passage.raw) + 20
            if size >= _BATCH_CHARACTERS:
                yield from self._batch(batch)
                batch, size = [], 0
        yield from self._batch(batch)

    def _batch(self, passages: list[Passage]) -> Iterator[Analysis]:
        language = self._build.language
        parts = [
            list(segments(p.text, language)) if p.markup is Markup.NONE else [] for p in passages
        ]
        untagged = [segment for some in parts for segment in some]
        answers = iter(self._read(untagged) if untagged else ())
        for passage, some in zip(passages, parts, strict=True):
            text = passage.raw
            read = [sentence for _ in some for sentence in next(answers)]
            if passage.markup is not Markup.NONE and text.strip():
                read = read_pretagged(passage, language)
                text = read[0].segment.text if read else ""
            join_terms(read, self._terms)
            clauses = [self.clause(passage, r, clause) for r in read for clause in r.clauses]
            yield Analysis(passage, text, tuple(clauses), tuple(read))

    def _read(self, parts: list[Segment]) -> list[list[ReadSentence]]:
        language = self._build.language
        return read_all(self.tagger, parts, tag(self.tagger, parts, language), language)

    def clause(self, passage: Passage, sentence: ReadSentence, clause: Clause) -> ClauseAnalysis:
        def part(slot: str, token: int, filler: str) -> Part:
            return Part(slot, *as_typed(passage, sentence, token), filler)

        candidates, entry = clause.candidates, self.entries(clause.verb)
        # "Rely on", read as a phrasal verb, is *rely* with its parts mistaken.
        clause.gapped |= " " in clause.verb and " " not in entry.lemma
        clause.verb = entry.lemma
        seen = [(d.slot, Word(d.lemma, d.kind), d.place) for d in candidates]
        clues = self._finder(seen, clause.objects, clause.complement, clause.gapped, clause.sense)
        model = entry.model.of_construction(clause.construction)
        priors = [found.prior for found in candidates]
        read = model.read(seen, priors, not (clause.objects or clause.complement))
        roles = sorted(((candidates[r.number], r) for r in read), key=lambda pair: pair[0].token)
        chosen, listed = self._model.read(model, sentence, clause, read)
        arguments = [part(*each) for each in sorted(chosen, key=lambda each: each[1])]
        others = [
            part(found.slot, found.token, role.filling.name)
            for found, role in roles
            if not role.conjunct
        ]
        taken = {found.start for found in arguments}
        return ClauseAnalysis(
            clause.verb,
            as_typed(passage, sentence, clause.token)[1],
            write_structure(clause.verb, listed),
            write_pattern((found.slot for found in arguments), model.personal),
            entry.sense_model.choose(clues),
            tuple(arguments),
            tuple(found for found in others if found.start not in taken),
            sentence,
            clause,
            tuple(roles),
        )
