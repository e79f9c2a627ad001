"""The spaCy tagger."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib import metadata
from typing import Any

from lexbuild.english.headlines import sentence_case
from lexbuild.errors import TaggerError, TaggerNotReady
from lexbuild.tagging.protocol import Tagger
from lexbuild.tokens import ROOT, Sentence, Token
from lexbuild_spacy.labels import to_ud
from lexbuild_spacy.models import default_name, find_model

_BATCH = 256
# spaCy cuts the stop from these, and then parses it as a noun: "Lee et al. found", "pipe no. 4".
_ABBREVIATION = re.compile(r"\b(?:(?<=et )al\.(?=.)|[Nn]os?\.(?= ?\d))")
_NUMBER = re.compile(r"\bno(?=\. ?\d)")
"""The model has met only "No. 4"."""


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
        self._english = language == "en"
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
            docs = self._pipeline.pipe(map(self._tokenise, texts), batch_size=_BATCH)
            return [list(_sentences(doc, text)) for doc, text in zip(docs, texts, strict=True)]

    def _tokenise(self, text: str) -> Any:
        if not self._english:
            return self._pipeline.make_doc(text)
        doc = self._pipeline.make_doc(_NUMBER.sub("No", sentence_case(text)))
        for match in _ABBREVIATION.finditer(text):
            if (span := doc.char_span(*match.span())) is not None and len(span) == 2:
                with doc.retokenize() as retokenizer:
                    retokenizer.merge(span)
        return doc

    def convert(self, sentence: Sentence) -> Sentence:
        return to_ud(sentence, self._found.labels)


def _sentences(doc: Any, text: str) -> Iterator[Sentence]:
    for span in doc.sents if doc.has_annotation("SENT_START") else [doc[:]]:
        first = span.start
        yield [
            Token(
                text[word.idx : word.idx + len(word)],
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
