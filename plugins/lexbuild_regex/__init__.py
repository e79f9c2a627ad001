"""The built-in English tagger: a word list, context rules and patterns, with nothing to download.

It only tags. lexbuild's shallow parser supplies the heads.
"""

from collections.abc import Sequence
from importlib import metadata

from lexbuild.errors import TaggerError
from lexbuild.tagging.protocol import Tagger
from lexbuild.tokens import Sentence
from lexbuild_regex.pipeline import tag


class RegexTagger(Tagger):
    """Gives English text its tokens, lemmas, tags and entities."""

    model = "builtin"
    fingerprint = metadata.version("lexbuild")
    cached = False

    def __init__(self, model: str | None, language: str) -> None:
        if language != "en":
            raise TaggerError(
                f"The regex tagger reads only English, not {language!r}. "
                "Use --tagger spacy or --tagger stanza, or give CoNLL-U files."
            )
        if model not in (None, self.model):
            raise TaggerError(
                f"The regex tagger has no model {model!r}. "
                "Leave out --tagger-model, or name that model's tagger with --tagger."
            )

    def tag(self, texts: Sequence[str]) -> list[list[Sentence]]:
        return tag(texts)
