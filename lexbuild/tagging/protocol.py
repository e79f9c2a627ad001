"""The contract between lexbuild and a tagger plugin."""

import re
from collections.abc import Iterable, Sequence
from typing import Protocol

from lexbuild.errors import TaggerError, TaggerNotReady
from lexbuild.languages import language_of
from lexbuild.tokens import Sentence


class Tagger(Protocol):
    """Subclass this, and register the class in the entry-point group `lexbuild.taggers`."""

    model: str
    """The model's name, never a path. A lexicon records it and later asks for it by this name."""

    fingerprint: str
    """Changes whenever `tag` could answer differently. It is part of the cache key."""

    cached: bool = True
    """False for a tagger so fast that reading its answers back would save nothing."""

    wants_hints: bool = True
    """Whether lexbuild's reader should add `Hints` to its English. False if it gives its own."""

    def __init__(self, model: str | None, language: str) -> None:
        """Find the model without loading or downloading it, or raise `TaggerNotReady`.

        `model` is None for the default, the absolute path of a folder that the user chose, or a
        name. A name may come from a stranger's lexicon: look it up only among installed models.
        """

    def tag(self, texts: Sequence[str]) -> Iterable[list[Sentence]]:
        """The sentences of each text, in order. Most texts are one sentence."""

    def convert(self, sentence: Sentence) -> Sentence:
        """Turn the model's own labels into UD. This is never cached, and may work in place."""
        return sentence


def require_builtin_english(tagger: str, model: str | None, language: str) -> None:
    """Refuse what a tagger with one English model, named `builtin`, cannot do."""
    if not language_of(language).has_reader:
        raise TaggerError(
            f"The {tagger} tagger reads only English, not {language!r}. "
            "Use --tagger spacy or --tagger stanza, or give CoNLL-U files."
        )
    if model not in (None, "builtin"):
        raise TaggerError(
            f"The {tagger} tagger has no model {model!r}. "
            "Leave out --tagger-model, or name that model's tagger with --tagger."
        )


def missing_package(model: str, error: ImportError) -> TaggerError:
    """What to raise if loading a model fails on an import, as many a language's tokenizer does."""
    cause: BaseException | None = error
    while cause and not (isinstance(cause, ModuleNotFoundError) and cause.name):
        cause = cause.__cause__ or cause.__context__
    advice = " ".join(str(error).split())
    if not isinstance(cause, ModuleNotFoundError) or not cause.name:
        return TaggerError(f"{model} needs a package that cannot be imported: {advice}")
    # A library's own advice knows the name on PyPI, which may not be the module's.
    module, command = cause.name.partition(".")[0], re.search(r"`(pip install [^`]+)`", advice)
    reason = f"{model} needs the package {module}, which is not installed"
    return TaggerNotReady(reason, command[1] if command else f"pip install {module}")
