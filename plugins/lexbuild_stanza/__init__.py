"""The stanza tagger."""

from collections.abc import Sequence
from functools import cached_property
from importlib import metadata
from typing import TYPE_CHECKING

from lexbuild.errors import TaggerError, TaggerNotReady
from lexbuild.tagging.protocol import Tagger, missing_package
from lexbuild.tokens import Sentence, entity_type
from lexbuild_stanza.models import download_command, find_package

if TYPE_CHECKING:
    from lexbuild_stanza.pipeline import Pipeline


class StanzaTagger(Tagger):
    """Tags, parses and finds entities with a stanza package, in any of its languages."""

    def __init__(self, model: str | None, language: str) -> None:
        try:
            version = metadata.version("stanza")
        except metadata.PackageNotFoundError:
            raise TaggerNotReady(
                "stanza is not installed",
                f"pip install stanza && {download_command(language, model)}",
            ) from None
        self.model, self._package = find_package(model, language)
        self.fingerprint = f"{version} {self._package.digest()}"

    @cached_property
    def _pipeline(self) -> "Pipeline":
        try:
            from lexbuild_stanza.pipeline import Pipeline

            return Pipeline(self._package)
        except ImportError as error:
            raise missing_package(f"The stanza package {self._package.name!r}", error) from error
        except Exception as error:  # Unpickling a damaged file can raise nearly anything.
            cause = str(error).strip().partition("\n")[0] or type(error).__name__
            raise TaggerError(
                f"stanza cannot load the package {self._package.name!r} in "
                f"{self._package.folder} ({cause}). If a file is damaged, download it again."
            ) from error

    def tag(self, texts: Sequence[str]) -> list[list[Sentence]]:
        return self._pipeline.tag(texts)

    def convert(self, sentence: Sentence) -> Sentence:
        for token in sentence:
            # "B-ORG" begins an organisation, and "O" is outside any entity.
            token.entity = entity_type(token.entity.partition("-")[2])
        return sentence
