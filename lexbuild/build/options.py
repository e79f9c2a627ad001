"""What a build is asked to do."""

import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

from lexbuild.corpus.options import ReadOptions
from lexbuild.errors import InputError
from lexbuild.languages import language_of

Model = Literal["slots", "flat"]
ARGUMENT_LIMITS = {"slots": 4, "flat": 3}
DEFAULTS = {"tagger": "auto", "model": "slots", "min_support": 3, "max_words": 10}


@dataclass(frozen=True)
class BuildOptions:
    """The options of `lexbuild induce`, under the same names.

    One that is None is the old lexicon's, in a rebuild, or else the default.
    """

    tagger: str | None = None
    tagger_model: str | None = None
    model: Model | None = None
    language: str | None = None
    """None means English, and refuses a corpus that plainly is not."""
    verbs: tuple[str, ...] = ()
    """The entries to write; all of them, if empty."""
    types: Path | None = None
    """A table with the columns `word` and `type`."""
    min_support: int | None = None
    max_arguments: int | None = None
    """4 for the slots model and 3 for the flat model, unless given."""
    max_words: int | None = None
    """The longest sentence that the flat model reads."""
    read: ReadOptions = field(default_factory=ReadOptions)
    jobs: int | None = None
    scheduler: str | None = None
    replace: bool = False
    reset: tuple[str, ...] = ()
    """The options that a rebuild is not to keep, such as "lines"; or "sql", for edits in SQL."""
    metadata: Path | None = None
    """A table with a row for each file or document."""
    edits: Path | None = None
    """A folder of corrections."""

    def __post_init__(self) -> None:
        if isinstance(self.verbs, str):
            raise TypeError('verbs is a sequence of verbs, such as ("buy", "sell").')
        if isinstance(self.reset, str):
            raise TypeError('reset is a sequence of names, such as ("lines",).')
        given = {self._entry(verb) for verb in self.verbs if verb.strip()}
        if self.verbs and not given:
            raise InputError("--verbs names no verb. Write it as --verbs buy,sell")
        object.__setattr__(self, "verbs", tuple(sorted(given)))
        if not re.fullmatch("[a-z]{2,3}", self.language_code):
            raise InputError(f"Give --language as a code, such as en or pt, not {self.language!r}.")
        if self.value("model") not in ARGUMENT_LIMITS:
            raise InputError(f"There is no model {self.model!r}. Choose slots or flat.")
        limits = self.min_support, self.argument_limit, self.max_words, self.jobs
        if any(limit is not None and limit < 1 for limit in limits):
            raise InputError("Limits and --jobs must be at least 1.")
        # The readings of a sentence number about (2 * words) ** arguments.
        if self.model == "flat" and (self.value("max_words") > 20 or self.argument_limit > 4):
            raise InputError("The flat model allows at most --max-words 20 and --max-arguments 4.")

    def _entry(self, typed: str) -> str:
        """ "Gave up" names the entry *give up*, but "found" names *found*."""
        first, *particle = typed.lower().split()
        language = language_of(self.language_code)
        lemma = language.lemma(first, "VERB")
        if language.is_verb(lemma) and not language.is_verb(first):
            first = lemma
        return " ".join([first, *particle])

    def value(self, name: str) -> Any:
        """That of one of the `DEFAULTS`."""
        return DEFAULTS[name] if getattr(self, name) is None else getattr(self, name)

    def recorded(self) -> list[tuple[str, str]]:
        """The names and values that shape a lexicon, besides its model and the tagger's."""
        values = asdict(self.read) | {
            "tagger": self.value("tagger"),
            "language": self.language and self.language_code,
            "min_support": self.value("min_support"),
            "max_arguments": self.argument_limit,
            "max_words": self.value("max_words") if self.model == "flat" else None,
        }
        given = [(name, str(value)) for name, value in values.items() if value]
        return [*given, *(("verbs", verb) for verb in self.verbs)]

    @property
    def reset_names(self) -> set[str]:
        return {name.strip(" -").replace("-", "_") for name in self.reset}

    @property
    def argument_limit(self) -> int:
        return (
            ARGUMENT_LIMITS[self.value("model")]
            if self.max_arguments is None
            else self.max_arguments
        )

    @property
    def language_code(self) -> str:
        """Without any region: en-US is en."""
        return re.split("[-_]", self.language or "en")[0].lower()
