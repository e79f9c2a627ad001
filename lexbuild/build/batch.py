"""What a worker does with one chunk: tag it, read its clauses, and pack them as integers."""

import gc
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from hashlib import blake2b

import numpy as np
from numpy.lib.recfunctions import unstructured_to_structured
from threadpoolctl import threadpool_limits

from lexbuild.clauses.examples import clause_awkwardness, sentence_awkwardness
from lexbuild.clauses.sentences import ReadSentence, read_pretagged, read_tagged, tag
from lexbuild.corpus.passage import Markup, Passage
from lexbuild.corpus.segments import Segment
from lexbuild.errors import InputError, TaggerError
from lexbuild.induction.arrays import Records
from lexbuild.induction.flat_items import FlatClause, flat_clause
from lexbuild.induction.shards import CLAUSE, DEPENDENT, Shard, Surface, Vocabulary, Word
from lexbuild.tagging import codec
from lexbuild.tagging.protocol import Tagger
from lexbuild.tagging.registry import TaggerChoice

BOILERPLATE_WORDS = 8
"""A sentence this long that comes twice is a copy, not a second use."""

_CLAUSE_FIELDS = len(CLAUSE.descr)
SENTENCE = np.dtype([(name, "i8") for name in ("passage", "line", "column", "words", "digest")])


@dataclass(frozen=True)
class Job:
    """A chunk, and all that is needed to read it. It names no path but the user's model."""

    passages: list[Passage]
    segments: list[list[Segment]]
    """The parts of each passage that are to be tagged."""
    language: str
    tagger: TaggerChoice | None
    fingerprint: str
    cached: bytes | None
    flat_words: int
    """The longest sentence that the flat model reads; 0 if it is not wanted."""


@dataclass(frozen=True)
class Rejected:
    passage: int
    reason: str


@dataclass(frozen=True)
class Batch:
    """A chunk's sentences and clauses, numbered by a vocabulary of its own."""

    vocabulary: Vocabulary
    shard: Shard
    sentences: Records
    """`digest` is 0 for a sentence too short to be boilerplate."""
    texts: list[str]
    flat: dict[int, FlatClause]
    rejected: list[Rejected]
    tagged: bytes | None
    """A new cache entry."""


def run(job: Job) -> Batch:
    # A chunk's tokens form no cycles, so collecting as they are made would only waste time.
    gc.disable()
    try:
        # The cores are already shared among workers, and one thread gives repeatable sums.
        with threadpool_limits(1):
            return _Packer(job).pack()
    finally:
        gc.enable()


@cache
def _tagger(choice: TaggerChoice, fingerprint: str) -> Tagger:
    tagger = choice.load()
    if tagger.fingerprint != fingerprint:
        raise TaggerError(
            f"A worker has another model for the tagger {choice.name!r} ({tagger.fingerprint}, "
            f"not {fingerprint}). Install the same versions on every machine."
        )
    return tagger


def _records(fields: list[int], dtype: np.dtype[np.void]) -> Records:
    table = np.array(fields, np.int64).reshape(-1, len(dtype.descr))
    return np.asarray(unstructured_to_structured(table, dtype))


@dataclass
class _Packer:
    job: Job
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    clauses: list[int] = field(default_factory=list)
    dependents: list[int] = field(default_factory=list)
    sentences: list[int] = field(default_factory=list)
    """These three hold records end to end, which NumPy takes in faster than tuples."""
    texts: list[str] = field(default_factory=list)
    flat: dict[int, FlatClause] = field(default_factory=dict)
    rejected: list[Rejected] = field(default_factory=list)
    tagged: bytes | None = None

    def pack(self) -> Batch:
        for passage, sentence in self._read():
            self._add(passage, sentence)
        shard = Shard(_records(self.clauses, CLAUSE), _records(self.dependents, DEPENDENT))
        sentences = _records(self.sentences, SENTENCE)
        return Batch(
            self.vocabulary, shard, sentences, self.texts, self.flat, self.rejected, self.tagged
        )

    def _read(self) -> Iterator[tuple[int, ReadSentence]]:
        job = self.job
        if job.tagger:
            tagger = _tagger(job.tagger, job.fingerprint)
            tagged = codec.decode(job.cached) if job.cached else None
            if tagged is None:
                tagged = tag(tagger, [segment for some in job.segments for segment in some])
                self.tagged = codec.encode(tagged)
            answers = iter(tagged)
        for index, passage in enumerate(job.passages):
            for segment in job.segments[index]:
                for sentence in read_tagged(tagger, segment, next(answers), job.language):
                    yield index, sentence
            if passage.markup is not Markup.NONE:
                try:
                    yield from ((index, read) for read in read_pretagged(passage, job.language))
                except InputError as error:
                    self.rejected.append(Rejected(index, str(error)))

    def _add(self, index: int, sentence: ReadSentence) -> None:
        passage, text, tokens = self.job.passages[index], sentence.text, sentence.tokens
        origin, number, words = sentence.start, len(self.texts), text.count(" ") + 1
        if passage.markup is Markup.NONE:
            position = passage.position(sentence.segment.start + origin)
            line, column = position.line, position.column
        else:
            line, column = passage.line, passage.column
        digest = 0
        if words >= BOILERPLATE_WORDS:
            hashed = blake2b(text.encode(errors="replace"), digest_size=8).digest()
            digest = int.from_bytes(hashed, signed=True)
        self.texts.append(text)
        self.sentences.extend((index, line, column, words, digest))
        awkwardness = sentence_awkwardness(text, len(tokens)) if sentence.clauses else 0
        slots, lemmas = self.vocabulary.slots, self.vocabulary.words
        for clause in sentence.clauses:
            at, has_subject = len(self.clauses) // _CLAUSE_FIELDS, False
            for dependent in clause.dependents:
                token = tokens[dependent.token]
                has_subject |= dependent.slot == "subj"
                slot, word = slots[dependent.slot], lemmas[Word(dependent.lemma, dependent.kind)]
                self.dependents.extend(
                    (at, slot, word, dependent.place, token.start - origin, len(token.form))
                )
            surface = Surface(
                clause.tag,
                clause.construction,
                clause.passive,
                clause.progressive,
                clause.complement,
                clause.gapped,
                has_subject,
                clause.objects,
                clause.to_phrase,
            )
            token = tokens[clause.token]
            self.clauses.extend(
                (
                    number,
                    self.vocabulary.verbs[clause.verb],
                    self.vocabulary.forms[token.form.lower()],
                    self.vocabulary.surfaces[surface],
                    token.start - origin,
                    len(token.form),
                    awkwardness + clause_awkwardness(sentence, clause),
                )
            )
            if words <= 2 * self.job.flat_words:
                flat = flat_clause(tokens, clause, self.job.language)
                if flat.words <= self.job.flat_words:
                    self.flat[at] = flat
