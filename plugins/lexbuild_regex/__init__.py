"""The fast fallback for English: a word list, context rules, patterns and a shallow parser."""

from collections.abc import Sequence
from importlib import metadata

from lexbuild.tagging.protocol import Tagger, require_builtin_english
from lexbuild.tokens import Sentence
from lexbuild_regex import shallow
from lexbuild_regex.pipeline import tag
from lexbuild_regex.sentence_repairs import mend


class RegexTagger(Tagger):
    """Gives English text its tokens, lemmas, tags and entities, and heads where there is a verb."""

    model = "builtin"
    fingerprint = metadata.version("lexbuild")
    cached = False
    wants_hints = False

    def __init__(self, model: str | None, language: str) -> None:
        require_builtin_english("regex", model, language)

    def tag(self, texts: Sequence[str]) -> list[list[Sentence]]:
        tagged = tag(texts)
        sentences = [sentence for text in tagged for sentence in text]
        for sentence in sentences:
            mend(sentence)
        shallow.parse(*[s for s in sentences if any(token.upos == "VERB" for token in s)])
        return tagged
