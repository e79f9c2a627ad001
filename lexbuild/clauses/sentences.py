"""The one way from passages to clauses, for building a lexicon and for reading against it."""

import re
from collections.abc import Sequence
from itertools import chain
from operator import attrgetter

from msgspec import Struct

from lexbuild.clauses.clause import Clause
from lexbuild.clauses.quotations import rejoined
from lexbuild.clauses.reader import read_clauses
from lexbuild.corpus.annotation import Pretagged
from lexbuild.corpus.passage import Passage
from lexbuild.corpus.pretagged import parse_pretagged
from lexbuild.corpus.segments import Segment
from lexbuild.errors import InputError, TaggerError
from lexbuild.languages import language_of
from lexbuild.tagging.completion import add_hints, complete
from lexbuild.tagging.protocol import Tagger
from lexbuild.tokens import Sentence, is_ud_relation, length_in

_RELATION = attrgetter("relation")
_AFTER_CLITIC = re.compile(r"-\w+$")
"""The verb of "dir-lhe-ia" ends after its last word does."""
_ONLY_ENGLISH = "lexbuild can supply heads only for English, so other languages need a parser."


class ReadSentence(Struct):
    tokens: Sentence
    """A sentence with no verb may have no heads."""
    clauses: list[Clause]
    segment: Segment
    """The text that the tokens' offsets index."""
    start: int
    text: str
    """The sentence's own part of the segment, from `start` on."""


def tag(tagger: Tagger, segments: Sequence[Segment], language: str) -> list[list[Sentence]]:
    """What the tagger says of each segment, in its model's own labels."""
    if not segments:
        return []
    tagged = [list(sentences) for sentences in tagger.tag([segment.text for segment in segments])]
    if len(tagged) != len(segments):
        raise TaggerError(f"The tagger was given {len(segments)} texts and answered {len(tagged)}.")
    add_hints(tagger, (sentence for text in tagged for sentence in text), language)
    return tagged


def read_all(
    tagger: Tagger, segments: Sequence[Segment], tagged: Sequence[list[Sentence]], language: str
) -> list[list[ReadSentence]]:
    """Each segment's sentences. Raises `TaggerError` if an answer cannot be understood."""
    # Each step runs for all the sentences in turn, which keeps its code in the processor's caches.
    texts = [rejoined(list(map(tagger.convert, filter(None, text)))) for text in tagged]
    sentences = [sentence for text in texts for sentence in text]
    for sentence in sentences:
        _check_labels(tagger, sentence, language)
        _fill_lemmas(sentence, language)
    complete(sentence for sentence in sentences if not sentence[0].relation)
    return [
        [_read(sentence, segment, language) for sentence in text]
        for segment, text in zip(segments, texts, strict=True)
    ]


def read_tagged(
    tagger: Tagger, segment: Segment, sentences: list[Sentence], language: str
) -> list[ReadSentence]:
    """One segment's sentences. For many segments, `read_all` is faster."""
    return read_all(tagger, [segment], [sentences], language)[0]


def pretagged(passage: Passage, language: str) -> Pretagged:
    """Of CoNLL-U or word/TAG text. Raises `InputError` for a malformed sentence."""
    parsed = parse_pretagged(passage)
    headless = any(own and not own[0].relation for own in parsed.sentences)
    if headless and not language_of(language).has_reader:
        raise InputError(f"line {passage.line}: the sentence has no heads. {_ONLY_ENGLISH}")
    return parsed


def read_all_pretagged(passages: Sequence[Pretagged], language: str) -> list[list[ReadSentence]]:
    """Each passage's sentences."""
    sentences = [sentence for parsed in passages for sentence in parsed.sentences if sentence]
    with_trees = [sentence for sentence in sentences if sentence[0].relation]
    for sentence in sentences:
        _fill_lemmas(sentence, language)
    if language_of(language).has_reader:
        complete(sentences)
    for token in chain.from_iterable(with_trees):
        if token.hints:
            token.hints.confidence = 1.0  # A treebank's own tree is not doubted.
    return [
        [_read(own, Segment(0, parsed.text), language) for own in parsed.sentences if own]
        for parsed in passages
    ]


def read_pretagged(passage: Passage, language: str) -> list[ReadSentence]:
    """One passage's sentences. For many passages, `read_all_pretagged` is faster."""
    return read_all_pretagged([pretagged(passage, language)], language)[0]


def _check_labels(tagger: Tagger, sentence: Sentence, language: str) -> None:
    if not sentence[0].relation:
        if not language_of(language).has_reader:
            raise TaggerError(f"The tagger's model {tagger.model} gives no heads. {_ONLY_ENGLISH}")
    elif not all(map(is_ud_relation, relations := set(map(_RELATION, sentence)))):
        foreign = [relation for relation in relations if not is_ud_relation(relation)]
        raise TaggerError(
            f"The tagger's model {tagger.model} gives relations that are not those of Universal "
            f"Dependencies 2: {', '.join(map(repr, sorted(foreign)))}. Use another model or tagger."
        )


def _fill_lemmas(sentence: Sentence, language: str) -> None:
    for token in sentence:
        if not token.lemma:
            token.lemma = language_of(language).lemma(token.form, token.upos, token.feats)


def _read(sentence: Sentence, segment: Segment, language: str) -> ReadSentence:
    start = sentence[0].start
    end = sentence[-1].start + length_in(segment.text, sentence, len(sentence) - 1)
    if ending := _AFTER_CLITIC.match(segment.text, end):
        end = ending.end()
    text = segment.text[start:end]
    return ReadSentence(sentence, read_clauses(sentence, language), segment, start, text)
