"""Say how a lexicon reads each clause of a text."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from lexbuild.analysis.flat import StoredFlatModel
from lexbuild.analysis.model import Role, StoredModel
from lexbuild.clauses.clause import Clause
from lexbuild.clauses.sentences import ReadSentence, read_pretagged, read_tagged, tag
from lexbuild.corpus.passage import Markup, Passage, Position
from lexbuild.corpus.pretagged import word_position
from lexbuild.corpus.segments import segments
from lexbuild.induction.flat_items import flat_clause
from lexbuild.induction.notation import Argument, in_order, write_structure
from lexbuild.store import provenance
from lexbuild.tagging import registry
from lexbuild.tagging.protocol import Tagger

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
    arguments: tuple[Part, ...]
    adjuncts: tuple[Part, ...]
    sentence: ReadSentence
    clause: Clause
    roles: tuple[Role, ...]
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
    if passage.markup is not Markup.NONE:
        return found.form, start
    return passage.spelling(start, start + len(found.form)), passage.raw_offset(start)


class Analyzer:
    """Loads the tagger once, when it first meets untagged text."""

    def __init__(
        self,
        model: StoredModel,
        tagger: str | None = None,
        tagger_model: str | None = None,
        say: Callable[[str], None] = lambda _: None,
    ) -> None:
        self.model = model
        self._build = provenance.build(model.store)
        self._flat = StoredFlatModel(model.store) if self._build.model == "flat" else None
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
        parts = [list(segments(p.text)) if p.markup is Markup.NONE else [] for p in passages]
        untagged = [segment for some in parts for segment in some]
        answers = iter(tag(self.tagger, untagged) if untagged else ())
        for passage, some in zip(passages, parts, strict=True):
            text = passage.raw
            read = [r for s in some for r in read_tagged(self.tagger, s, next(answers), language)]
            if passage.markup is not Markup.NONE and text.strip():
                read = list(read_pretagged(passage, language))
                text = read[0].segment.text if read else ""
            clauses = [self._clause(passage, r, clause) for r in read for clause in r.clauses]
            yield Analysis(passage, text, tuple(clauses), tuple(read))

    def _clause(self, passage: Passage, sentence: ReadSentence, clause: Clause) -> ClauseAnalysis:
        def part(slot: str, token: int, filler: str) -> Part:
            return Part(slot, *as_typed(passage, sentence, token), filler)

        roles = sorted(self.model.roles(clause), key=lambda role: role.dependent.token)
        parts = {
            r.dependent.token: part(r.dependent.slot, r.dependent.token, r.filler) for r in roles
        }
        if self._flat is None:
            arguments = [parts[role.dependent.token] for role in roles if role.argument]
            listed = in_order(Argument(found.slot, found.filler) for found in arguments)
        else:
            verb = self.model.verb(clause.verb)
            flat = flat_clause(sentence.tokens, clause, self._build.language)
            chosen = self._flat.arguments(verb, flat, clause.token) if verb else []
            # The flat model has no slots, and may choose a word that is not the verb's dependent.
            slots = [parts[c.token].slot if c.token in parts else "obl" for c in chosen]
            arguments = [part(s, c.token, c.filler) for s, c in zip(slots, chosen, strict=True)]
            listed = [Argument("", found.filler) for found in arguments]
        taken = {found.start for found in arguments}
        return ClauseAnalysis(
            clause.verb,
            as_typed(passage, sentence, clause.token)[1],
            write_structure(clause.verb, listed),
            tuple(arguments),
            tuple(found for found in parts.values() if found.start not in taken),
            sentence,
            clause,
            tuple(roles),
        )
