"""The library's front door. The command line and the browser come through it too.

NumPy and the taggers are imported only by the methods that need them, to keep a query quick.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from lexbuild.check.report import THRESHOLD, Report
from lexbuild.corpus.passage import Passage
from lexbuild.store import alternations, classes, evidence, provenance, similar, sketch, verbs
from lexbuild.store.alternations import Alternation
from lexbuild.store.classes import Classification
from lexbuild.store.connection import Store
from lexbuild.store.evidence import Example, Selection
from lexbuild.store.provenance import Build
from lexbuild.store.similar import SimilarVerb
from lexbuild.store.sketch import Pattern, Slot, Structure
from lexbuild.store.verbs import Verb

if TYPE_CHECKING:
    from lexbuild.analysis.analyzer import Analysis, Analyzer
    from lexbuild.analysis.model import StoredModel
    from lexbuild.check.judge import Judge


def _passages(texts: Iterable[str | Passage]) -> Iterator[Passage]:
    if isinstance(texts, str):
        raise TypeError("This takes several texts. Give a single one to analyze or check.")
    return (Passage(text) if isinstance(text, str) else text for text in texts)


class Lexicon:
    """A lexicon, open for reading. A verb may be given in any inflection."""

    def __init__(
        self,
        path: str | Path = "lexicon.db",
        *,
        tagger: str | None = None,
        tagger_model: str | None = None,
        say: Callable[[str], None] = lambda _: None,
    ) -> None:
        """The tagger that reads new text is the lexicon's own, unless one is given here."""
        self.store = Store.open(Path(path))
        self._tagging = tagger, tagger_model, say

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.store.close()

    @cached_property
    def build(self) -> Build:
        """How the lexicon was made."""
        return provenance.build(self.store)

    def verb(self, verb: str) -> Verb:
        """The entry. This and the methods below raise `UnknownVerb` if there is none."""
        return verbs.find(self.store, verb)

    def verbs(self, top: int | None = None) -> list[Verb]:
        """The entries, commonest first."""
        return verbs.commonest(self.store, top)

    def structures(
        self, verb: str, top: int | None = 10, examples: int = 3, redundant: bool = False
    ) -> list[Structure]:
        """Argument structures, likeliest first. Redundant ones, if wanted, follow the rest."""
        return sketch.structures(self.store, self.verb(verb), top, examples, redundant)

    def patterns(self, verb: str, top: int | None = 10) -> list[Pattern]:
        """Sets of argument slots, commonest first."""
        return sketch.patterns(self.store, self.verb(verb), top)

    def slots(self, verb: str, top: int = 8, words: int = 8, adjuncts: bool = False) -> list[Slot]:
        """The busiest argument slots, or adjunct slots, each with its typical words."""
        return sketch.slots(self.store, self.verb(verb), top, words, adjuncts)

    def classification(self, verb: str) -> Classification | None:
        """The verb's class and the reasons for it. None if the lexicon has no classes."""
        return classes.classification(self.store, self.verb(verb))

    def alternations(self, verb: str) -> list[Alternation]:
        """The alternations that the corpus shows, each with a pair of sentences."""
        return alternations.alternations(self.store, self.verb(verb))

    def similar(self, verb: str, top: int = 10) -> list[SimilarVerb]:
        """The verbs with the most similar slots and fillers."""
        return similar.similar_verbs(self.store, self.verb(verb), top)

    def concordance(
        self,
        verb: str,
        *,
        structure: int | None = None,
        pattern: str | None = None,
        slot: str | None = None,
        word: str | None = None,
        top: int = 20,
        offset: int = 0,
    ) -> list[Example]:
        """The sentences of a structure (by rank), a pattern, a slot or a word in that slot."""
        selection = Selection(self.verb(verb).id, structure, pattern, slot, word and word.lower())
        return evidence.concordance(self.store, selection, top, offset)

    def plausibility(self, verb: str, slot: str, word: str) -> float:
        """How well a word suits a slot: above 0 for any words, seen or not."""
        from lexbuild.analysis.plausibility import plausibility

        return plausibility(self.model, verb, slot, word)

    def analyze(self, text: str) -> Analysis:
        """How the lexicon reads each clause of a text."""
        return next(self.analyze_all([text]))

    def analyze_all(self, texts: Iterable[str | Passage]) -> Iterator[Analysis]:
        """As `analyze`, for a stream of texts, which are tagged in batches."""
        return self.analyzer.analyze(_passages(texts))

    def check(
        self,
        text: str,
        *,
        threshold: float = THRESHOLD,
        ignore: Iterable[str] = (),
        ignore_verbs: Iterable[str] = (),
    ) -> Report:
        """Whether a text uses its verbs as the corpus does. `ignore` takes the findings' codes."""
        return next(
            self.check_all([text], threshold=threshold, ignore=ignore, ignore_verbs=ignore_verbs)
        )

    def check_all(
        self,
        texts: Iterable[str | Passage],
        *,
        threshold: float = THRESHOLD,
        ignore: Iterable[str] = (),
        ignore_verbs: Iterable[str] = (),
    ) -> Iterator[Report]:
        """As `check`, for a stream of texts, which are tagged in batches."""
        from lexbuild.check.checker import Checker

        checker = Checker(self.analyzer, self._judge, threshold, ignore, ignore_verbs)
        return checker.check(_passages(texts))

    @cached_property
    def _judge(self) -> Judge:
        from lexbuild.check.judge import Judge

        return Judge(self.model)

    @cached_property
    def model(self) -> StoredModel:
        from lexbuild.analysis.model import StoredModel

        return StoredModel(self.store)

    @cached_property
    def analyzer(self) -> Analyzer:
        from lexbuild.analysis.analyzer import Analyzer

        return Analyzer(self.model, *self._tagging)
