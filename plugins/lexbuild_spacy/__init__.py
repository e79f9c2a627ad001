"""The spaCy tagger."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib import metadata
from typing import Any

from lexbuild.errors import TaggerError, TaggerNotReady
from lexbuild.tagging.protocol import Tagger
from lexbuild.tokens import ROOT, Sentence, Token
from lexbuild_spacy.labels import to_ud
from lexbuild_spacy.models import default_name, find_model

_BATCH = 256


class SpacyTagger(Tagger):
    """Tags, parses and finds entities with any spaCy pipeline."""

    def __init__(self, model: str | None, language: str) -> None:
        try:
            version = metadata.version("spacy")
        except metadata.PackageNotFoundError:
            raise TaggerNotReady(
                "spaCy is not installed",
                f"pip install spacy && python -m spacy download {default_name(language)}",
            ) from None
        self._found = find_model(model, language)
        self.model = self._found.name
        self.fingerprint = f"{version} {self._found.digest}"

    @cached_property
    def _pipeline(self) -> Any:
        import spacy
        from thinc.api import NumpyOps, set_current_ops

        if not spacy.prefer_gpu():
            # NumPy's BLAS is faster than the BLIS that spaCy bundles.
            set_current_ops(NumpyOps(use_blis=False))
        try:
            return spacy.load(self._found.folder)
        except (OSError, ValueError) as error:
            raise TaggerError(f"spaCy cannot load {self._found.folder}: {error}") from error

    def tag(self, texts: Sequence[str]) -> list[list[Sentence]]:
        # Outside a memory zone, the vocabulary keeps every word that it has ever met.
        with self._pipeline.memory_zone():
            return [list(_sentences(doc)) for doc in self._pipeline.pipe(texts, batch_size=_BATCH)]

    def convert(self, sentence: Sentence) -> Sentence:
        return to_ud(sentence, self._found.uses_clear_labels)


def _sentences(doc: Any) -> Iterator[Sentence]:
    for span in doc.sents if doc.has_annotation("SENT_START") else [doc[:]]:
        first = span.start
        yield [
            Token(
                word.text,
                word.idx,
                word.lemma_,
                word.pos_,
                str(word.morph),
                word.ent_type_,
                ROOT if word.head.i == word.i else word.head.i - first,
                word.dep_,
            )
            for word in span
        ]
