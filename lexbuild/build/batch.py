"""What a worker does with one chunk: tag it, read its clauses, and pack them as integers."""

import re
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from zlib import crc32

import numpy as np

from lexbuild.arrays import Records
from lexbuild.build.models import Model
from lexbuild.clauses.sentences import ReadSentence, pretagged, read_all, read_all_pretagged, tag
from lexbuild.clauses.table import ClauseTable, Vocabulary, tabulate
from lexbuild.clauses.terms import join_terms
from lexbuild.corpus.language import Stretch, stretches
from lexbuild.corpus.left_out import Cause, LeftOut
from lexbuild.corpus.passage import Markup, Passage
from lexbuild.corpus.pretagged import words_of
from lexbuild.corpus.segments import Segment, segments
from lexbuild.errors import InputError, TaggerError
from lexbuild.language import Language
from lexbuild.languages import language_of
from lexbuild.tagging import codec
from lexbuild.tagging.protocol import Tagger
from lexbuild.tagging.registry import TaggerChoice
from lexbuild.tokens import Sentence

BOILERPLATE_WORDS = 8
"""A sentence this long that comes twice is a copy, not a second use."""

BACKGROUND_SAMPLE = 25
"""With --verbs, one in this many of the other sentences is tagged, as the background."""

SENTENCE = np.dtype([(name, "i8") for name in ("passage", "line", "column", "words", "digest")])

_LETTERS = re.compile(r"[^\W\d_]+")
_UNSPACED = re.compile(r"[\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
"""Thai, Lao, Tibetan and Burmese; Khmer; kana; Han."""


@dataclass(frozen=True)
class Job:
    """A chunk, and all that is needed to read it. It names no path but the user's model."""

    passages: list[Passage]
    model: Model
    terms: frozenset[str]
    """The user's terms of several words."""
    test_language: bool
    forms: frozenset[str]
    """If there are any, only the sentences with one of them, and a sample, are tagged."""
    tagger: TaggerChoice | None
    fingerprint: str
    cached: bytes | None


@dataclass(frozen=True)
class Rejected:
    passage: int
    reason: str


@dataclass(frozen=True)
class Batch:
    """A chunk's sentences and clauses, numbered by a vocabulary of its own."""

    vocabulary: Vocabulary
    table: ClauseTable
    sentences: Records
    """Those that were not tagged come last. `digest` is 0 for one too short to be boilerplate."""
    texts: list[str]
    notes: dict[int, object]
    """The model's, by the clause's row."""
    rejected: list[Rejected]
    left_out: LeftOut
    stretches: list[Stretch]
    tagged: bytes | None
    """A new cache entry."""


def run(job: Job) -> Batch:
    wanted: list[list[Segment]] = [[] for _ in job.passages]
    rows, passed_over, language = [], [], job.model.language
    for index, passage in enumerate(job.passages):
        for segment in segments(passage.text, language) if passage.markup is Markup.NONE else ():
            if not job.forms or _is_wanted(segment.text, job.forms):
                wanted[index].append(segment)
            else:
                passed_over.append((index, 0, 0, *_size(segment.text, segment.text.count(" ") + 1)))
    tagger = _tagger(job.tagger, job.fingerprint) if job.tagger else None
    parts = [segment for some in wanted for segment in some]
    tagged, entry = _tag(tagger, parts, language, job.cached) if tagger else ([], None)

    answers = iter(read_all(tagger, parts, tagged, language) if tagger else ())
    sentences: list[ReadSentence] = []
    annotated, rejected = _read_annotated(job.passages, language)
    left_out = LeftOut()
    for index, passage in enumerate(job.passages):
        first = len(sentences)
        if passage.markup is Markup.NONE:
            left_out[Cause.REFERENCES] += passage.words_in_references
        elif index in annotated:
            sentences += annotated[index]
        else:
            left_out.add(Cause.MALFORMED, words_of(passage))
        for _ in wanted[index]:
            sentences += next(answers)
        rows += [
            (index, *_place(passage, s), *_size(s.text, words_in(s, language_of(language))))
            for s in sentences[first:]
        ]

    join_terms(sentences, job.terms)
    vocabulary = Vocabulary()
    notes = enumerate(job.model.note(s, clause) for s in sentences for clause in s.clauses)
    return Batch(
        vocabulary,
        tabulate(sentences, vocabulary, language_of(language)),
        np.array(rows + passed_over, SENTENCE),
        [sentence.text if sentence.clauses else "" for sentence in sentences],
        {row: note for row, note in notes if note},
        rejected,
        left_out,
        stretches(job.passages) if job.test_language else [],
        entry,
    )


def _read_annotated(
    passages: list[Passage], language: str
) -> tuple[dict[int, list[ReadSentence]], list[Rejected]]:
    """The sentences of each passage that came tagged, by its index; and the malformed ones."""
    parsed, rejected = {}, []
    for index, passage in enumerate(passages):
        if passage.markup is not Markup.NONE:
            try:
                parsed[index] = pretagged(passage, language)
            except InputError as error:
                rejected.append(Rejected(index, str(error)))
    read = read_all_pretagged(list(parsed.values()), language)
    return dict(zip(parsed, read, strict=True)), rejected


def _is_wanted(text: str, forms: frozenset[str]) -> bool:
    sampled = crc32(text.encode(errors="replace")) % BACKGROUND_SAMPLE == 0
    return sampled or not forms.isdisjoint(_LETTERS.findall(text.lower()))


@cache
def _tagger(choice: TaggerChoice, fingerprint: str) -> Tagger:
    tagger = choice.load()
    if tagger.fingerprint != fingerprint:
        raise TaggerError(
            f"A worker has another model for the tagger {choice.name!r} ({tagger.fingerprint}, "
            f"not {fingerprint}). Install the same versions on every machine."
        )
    return tagger


def _tag(
    tagger: Tagger, parts: list[Segment], language: str, cached: bytes | None
) -> tuple[list[list[Sentence]], bytes | None]:
    """The tagger's answers, and a cache entry if they are new.

    An entry is found by the text as it was typed, and says which segments it answers. So a change
    to cleaning or to segments never meets a stale one.
    """
    if not tagger.cached:
        return tag(tagger, parts, language), None
    asked = blake2b("\n".join(part.text for part in parts).encode(errors="replace")).digest()
    if cached and cached.startswith(asked) and (old := codec.decode(cached[len(asked) :])):
        return old, None
    tagged = tag(tagger, parts, language)
    return tagged, asked + codec.encode(tagged)


def _place(passage: Passage, sentence: ReadSentence) -> tuple[int, int]:
    if passage.markup is not Markup.NONE:
        return passage.line, passage.column
    position = passage.position(sentence.segment.start + sentence.start)
    return position.line, position.column


def words_in(sentence: ReadSentence, language: Language) -> int:
    """Spaces part them, except in a script that has none."""
    if not language.has_reader and _UNSPACED.search(sentence.text):
        return sum(token.upos != "PUNCT" for token in sentence.tokens)
    return sentence.text.count(" ") + 1


def _size(text: str, words: int) -> tuple[int, int]:
    """A sentence's words, and its digest."""
    if words < BOILERPLATE_WORDS:
        return words, 0
    digest = blake2b(text.encode(errors="replace"), digest_size=8).digest()
    return words, int.from_bytes(digest, signed=True)
