"""Let the built-in reader add what another source of English lacks: hints, and perhaps heads."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cache
from typing import Protocol, cast

from lexbuild.languages import language_of
from lexbuild.tagging.protocol import Tagger
from lexbuild.tagging.registry import READER, TaggerChoice
from lexbuild.tagging.slips import Suspicion
from lexbuild.tokens import Sentence


class _Reader(Protocol):
    fingerprint: str

    def complete(self, sentences: Sequence[Sentence]) -> None:
        """Add hints in place, and a tree if there is none."""

    def proofread(self, words: Sequence[str]) -> list[Suspicion]: ...


@cache
def _reader() -> _Reader:
    return cast(_Reader, TaggerChoice(READER, None, "en").load())


def complete(sentences: Iterable[Sentence]) -> None:
    """Only a sentence with a verb has any use for it."""
    if wanted := [own for own in sentences if any(token.upos == "VERB" for token in own)]:
        _reader().complete(wanted)


def proofread(words: Sequence[str]) -> list[Suspicion]:
    """Each word of an English sentence comes with the space before it, if it has one."""
    return _reader().proofread(words)


def _needs_hints(tagger: Tagger, language: str) -> bool:
    return tagger.wants_hints and language_of(language).has_reader


def add_hints(tagger: Tagger, sentences: Iterable[Sentence], language: str) -> None:
    """To a parser's own answers, before they are converted, so that the cache keeps both."""
    if not _needs_hints(tagger, language):
        return
    parsed = [sentence for sentence in sentences if sentence and sentence[0].relation]
    converted = [tagger.convert(list(map(copy, sentence))) for sentence in parsed]
    complete(converted)
    for sentence, seen in zip(parsed, converted, strict=True):
        hints = {token.start: token.hints for token in seen}
        for token in sentence:
            token.hints = hints.get(token.start)


def fingerprint(tagger: Tagger, language: str) -> str:
    """It changes whenever a tagger's answers could, with the hints that they are given."""
    if _needs_hints(tagger, language):
        return f"{tagger.fingerprint} {_reader().fingerprint}"
    return tagger.fingerprint
