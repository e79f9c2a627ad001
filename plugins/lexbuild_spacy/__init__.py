"""The spaCy tagger."""

from collections.abc import Sequence
from functools import cached_property
from importlib import metadata
from typing import TYPE_CHECKING

from lexbuild.errors import TaggerError, TaggerNotReady
from lexbuild.tagging.protocol import Tagger, missing_package
from lexbuild.tokens import Sentence
from lexbuild_spacy.labels import to_ud
from lexbuild_spacy.models import default_name, find_model

if TYPE_CHECKING:
    from lexbuild_spacy.pipeline import Pipeline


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
    def _pipeline(self) -> "Pipeline":
        from lexbuild_spacy.pipeline import Pipeline

        try:
            return Pipeline(self._found.folder)
        except ImportError as error:
            raise missing_package(f"The spaCy model {self.model}", error) from error
        except (OSError, ValueError) as error:
            raise TaggerError(f"spaCy cannot load {self._found.folder}: {error}") from error

    def tag(self, texts: Sequence[str]) -> list[list[Sentence]]:
        return self._pipeline.tag(texts)

    def convert(self, sentence: Sentence) -> Sentence:
        return to_ud(sentence, self._found.labels)
