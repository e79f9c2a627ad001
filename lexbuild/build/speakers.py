"""Give speeches the details of their speakers, where TEI lists those in a file of its own."""

import re
from collections import ChainMap, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import PurePath

from lexbuild.corpus.documents import describe
from lexbuild.corpus.elements import element, xml_events
from lexbuild.corpus.files import Source
from lexbuild.corpus.passage import Passage
from lexbuild.corpus.tei_header import speakers

_PEOPLE = re.compile(r"(?:\s*+<[?!][^<>]*+>)*+\s*+<(?:listPerson\b|teiCorpus\b[^<>]*XInclude)")
"""The start of a file that may describe the speakers of others."""


class Speakers:
    """A list serves the files in its own folder and below. The nearest is asked first."""

    def __init__(self, sources: Sequence[Source], encoding: str | None) -> None:
        self._lists: dict[PurePath, dict[str, dict[str, object]]] = defaultdict(dict)
        for source in sources:
            if source.sha256 and ".xml" in PurePath(source.name.lower()).suffixes:
                with source.open(encoding) as text:
                    if _PEOPLE.match(text.head):
                        people = speakers(element(xml_events(text)))
                        self._lists[PurePath(source.name).parent] |= people

    def described(self, source: Source, passages: Iterable[Passage]) -> Iterator[Passage]:
        folders = [folder for folder in PurePath(source.name).parents if folder in self._lists]
        if not folders:
            yield from passages
            return
        people = ChainMap(*(self._lists[folder] for folder in folders))
        for document, run in groupby(passages, lambda passage: passage.document):
            own = dict(document.metadata)
            details = people.get(own.get("speaker", ""), {})
            added = [(key, value) for key, value in details.items() if key not in own]
            fuller = describe(document.number, [*document.metadata, *added])
            yield from (replace(passage, document=fuller) for passage in run)
