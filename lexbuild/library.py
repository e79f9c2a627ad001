"""The library's front door. The command line and the browser come through it too."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Unpack

from lexbuild.check.report import CheckOptions, Report
from lexbuild.corpus.passage import Passage
from lexbuild.lexicon.stored import StoredLexicon, passages

if TYPE_CHECKING:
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
