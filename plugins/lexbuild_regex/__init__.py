"""The built-in English tagger: a word list, context rules and patterns, with nothing to download.

It only tags. lexbuild's shallow parser supplies the heads.
"""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from lexbuild.english import abbreviations, lemmas, penn
from lexbuild.errors import TaggerError
from lexbuild.tagging.protocol import Tagger
from lexbuild.tokens import Sentence
from lexbuild_regex.pipeline import tag


class RegexTagger(Tagger):
    """Gives English text its tokens, lemmas, tags and entities."""

    model = "builtin"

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
        self.fingerprint = _fingerprint()

    def tag(self, texts: Sequence[str]) -> list[list[Sentence]]:
        return tag(texts)


def _fingerprint() -> str:
    """A hash of all the code and tables that decide a tag."""
    own = sorted(path for path in Path(__file__).parent.iterdir() if path.suffix in (".py", ".gz"))
    borrowed = [Path(str(module.__file__)) for module in (abbreviations, lemmas, penn)]
    digest = hashlib.sha256()
    for path in [*own, *borrowed, lemmas.TABLE]:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
