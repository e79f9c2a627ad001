"""The library's front door. The command line and the browser come through it too."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from lexbuild.check.report import FALSE_DISCOVERIES, CheckOptions, Report
from lexbuild.corpus.passage import Document, Passage
from lexbuild.lexicon.stored import StoredLexicon, passages

if TYPE_CHECKING:
    from lexbuild.check.drift import Drift
    from lexbuild.search import Attraction


class Lexicon(StoredLexicon):
    """A lexicon, open for reading. A verb may be given in any inflection."""

    def search(self, query: str, top: int | None = 20) -> list[Attraction]:
        """The verbs of a construction, such as "obj obl:into=GERUND", the most attracted first."""
        from lexbuild.search import Query, rank

        return rank(Query(self, query), top)

    def check(self, text: str, **options: Unpack[CheckOptions]) -> Report:
        """Whether a text uses its verbs as the corpus does."""
        return next(self.check_all([text], **options))

    def check_all(
        self, texts: Iterable[str | Passage], **options: Unpack[CheckOptions]
    ) -> Iterator[Report]:
        """As `check`, for a stream of texts, which are tagged in batches."""
        from lexbuild.check.checker import Checker

        return Checker(self, options).check(passages(texts))

    def drift(self, texts: Iterable[str], false_discoveries: float = FALSE_DISCOVERIES) -> Drift:
        """What a batch does far more or less often than the corpus. Each text is a document."""
        from lexbuild.check.drift import find_drift

        numbered = (
            ("-", replace(passage, line=number, verbatim=False, document=Document(number)))
            for number, passage in enumerate(passages(texts), 1)
        )
        return find_drift(self, numbered, false_discoveries)
