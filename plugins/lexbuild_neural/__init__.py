"""The trained English tagger that comes with lexbuild. `docs/models.md` describes its models."""

import json
import os
from collections.abc import Sequence
from functools import cached_property
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING

from lexbuild.tagging.protocol import Tagger, require_builtin_english
from lexbuild.tagging.slips import Suspicion
from lexbuild.tokens import Sentence

if TYPE_CHECKING:
    from lexbuild_neural.pipeline import Pipeline
    from lexbuild_neural.proofreader import Proofreader

# Unless it finds this when it is imported, ONNX Runtime reports its use to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

MODEL = Path(__file__).with_name("model")
PROOFREADER = MODEL / "proofreader"


class NeuralTagger(Tagger):
    """Gives English text its tags, trees, entities and hints, in one pass of a small network."""

    model = "builtin"
    wants_hints = False

    def __init__(self, model: str | None, language: str) -> None:
        require_builtin_english("neural", model, language)
        digest = json.loads((MODEL / "labels.json").read_bytes())["digest"]
        self.fingerprint = f"{metadata.version('lexbuild')} {digest}"

    @cached_property
    def _pipeline(self) -> "Pipeline":
        from lexbuild_neural.network import Network
        from lexbuild_neural.pipeline import Pipeline
        from lexbuild_neural.senses import Senses

        return Pipeline(Network(MODEL), Senses.load(MODEL))

    @cached_property
    def _proofreader(self) -> "Proofreader":
        from lexbuild_neural.proofreader import Proofreader

        return Proofreader(PROOFREADER)

    def tag(self, texts: Sequence[str]) -> list[list[Sentence]]:
        return self._pipeline.tag(texts)

    def complete(self, sentences: Sequence[Sentence]) -> None:
        """Add hints to another source's tokens, and a tree where they have none."""
        self._pipeline.read(sentences)

    def proofread(self, words: Sequence[str]) -> list[Suspicion]:
        return self._proofreader.read(words)
