"""What a worker does with one chunk: tag it, read its clauses, and pack them as integers."""

from dataclasses import dataclass
from functools import cache
from hashlib import blake2b

import numpy as np

from lexbuild.arrays import Records
from lexbuild.clauses.sentences import ReadSentence, read_all, read_pretagged, tag
from lexbuild.clauses.table import (
    ClauseTable,
    Vocabulary,
    tabulate,
)
from lexbuild.corpus.passage import Markup, Passage
from lexbuild.corpus.segments import Segment
from lexbuild.errors import InputError, TaggerError
from lexbuild.induction.flat_items import FlatClause, flat_clause
from lexbuild.tagging import codec
from lexbuild.tagging.protocol import Tagger, is_cached
from lexbuild.tagging.registry import TaggerChoice

BOILERPLATE_WORDS = 8
"""A sentence this long that comes twice is a copy, not a second use."""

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
    shard: ClauseTable
    sentences: Records
    """`digest` is 0 for a sentence too short to be boilerplate."""
    texts: list[str]
    flat: dict[int, FlatClause]
    rejected: list[Rejected]
    tagged: bytes | None
    """A new cache entry."""


@cache
def _tagger(choice: TaggerChoice, fingerprint: str) -> Tagger:
    tagger = choice.load()
    if tagger.fingerprint != fingerprint:
        raise TaggerError(
            f"A worker has another model for the tagger {choice.name!r} ({tagger.fingerprint}, "
            f"not {fingerprint}). Install the same versions on every machine."
        )
    return tagger


def run(job: Job) -> Batch:
    texts = [segment for some in job.segments for segment in some]
    tagged, entry = codec.decode(job.cached) if job.cached else None, None
    if job.tagger:
        tagger = _tagger(job.tagger, job.fingerprint)
        if tagged is None:
            tagged = tag(tagger, texts)
            entry = codec.encode(tagged) if is_cached(tagger) else None
    answers = iter(read_all(tagger, texts, tagged, job.language) if tagged else ())
    sentences: list[ReadSentence] = []
    rows, rejected = [], []
    for index, passage in enumerate(job.passages):
        read = [sentence for _ in job.segments[index] for sentence in next(answers)]
        if passage.markup is not Markup.NONE:
            try:
                read += read_pretagged(passage, job.language)
            except InputError as error:
                rejected.append(Rejected(index, str(error)))
        sentences += read
        rows += [(index, *_describe(passage, sentence)) for sentence in read]
    vocabulary = Vocabulary()
    return Batch(
        vocabulary,
        tabulate(sentences, vocabulary),
        np.array(rows, SENTENCE),
        [sentence.text for sentence in sentences],
        _flat_clauses(sentences, job) if job.flat_words else {},
        rejected,
        entry,
    )


def _describe(passage: Passage, sentence: ReadSentence) -> tuple[int, int, int, int]:
    """A sentence's line, column, words and digest."""
    text, line, column = sentence.text, passage.line, passage.column
    if passage.markup is Markup.NONE:
        position = passage.position(sentence.segment.start + sentence.start)
        line, column = position.line, position.column
    words, digest = text.count(" ") + 1, 0
    if words >= BOILERPLATE_WORDS:
        hashed = blake2b(text.encode(errors="replace"), digest_size=8).digest()
        digest = int.from_bytes(hashed, signed=True)
    return line, column, words, digest


def _flat_clauses(sentences: list[ReadSentence], job: Job) -> dict[int, FlatClause]:
    """The clauses of short sentences, by their row in the table."""
    clauses = ((sentence, clause) for sentence in sentences for clause in sentence.clauses)
    flat = {
        row: flat_clause(sentence.tokens, clause, job.language)
        for row, (sentence, clause) in enumerate(clauses)
        if sentence.text.count(" ") < 2 * job.flat_words
    }
    return {row: clause for row, clause in flat.items() if clause.words <= job.flat_words}
