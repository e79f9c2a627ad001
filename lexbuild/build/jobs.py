"""Plan a corpus as a stream of jobs."""

import re
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from zlib import crc32

from lexbuild.build.batch import Job
from lexbuild.build.options import BuildOptions
from lexbuild.corpus.chunks import chunks
from lexbuild.corpus.files import Source
from lexbuild.corpus.language import LanguageTest, stretches
from lexbuild.corpus.paragraphs import split_long
from lexbuild.corpus.passage import Markup, Passage
from lexbuild.corpus.readers import Notices, read_passages
from lexbuild.corpus.segments import Segment, segments
from lexbuild.english.lemmas import verb_forms
from lexbuild.tagging import registry
from lexbuild.tagging.cache import Cache
from lexbuild.tagging.protocol import Tagger

BACKGROUND_SAMPLE = 25
"""With --verbs, one in this many of the other sentences is tagged, as the background."""

_SMALL_FILE = 100_000
_WHOLE_BELOW = 1_000_000
_LETTERS = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True)
class Receipt:
    """What stays behind when a job is sent out."""

    sources: list[int]
    """The index of each passage's source."""
    cache_key: str
    cached: bool


class Planner:
    """Yields jobs, and leaves a receipt for each in `receipts`."""

    def __init__(
        self, sources: Sequence[Source], options: BuildOptions, say: Callable[[str], None]
    ) -> None:
        self.sources = sources
        self.options = options
        self.cache = Cache.default()
        self.receipts: deque[Receipt] = deque()
        self.choice: registry.TaggerChoice | None = None
        """None until a passage needs tagging, so that a treebank needs no tagger."""
        self._say = say
        self._notices = Notices(say)
        self._characters = 0
        bases = [verb.split()[0] for verb in options.verbs if options.language_code == "en"]
        self._forms = {form for base in bases for form in verb_forms(base.rpartition("-")[2])}

    @cached_property
    def tagger(self) -> Tagger:
        options = self.options
        choice = registry.chosen_by_user(
            options.tagger, options.tagger_model, options.language_code
        )
        tagger = choice.load()
        registry.remember(choice, tagger.model)
        self.choice = choice
        self._say(f"Tagging with {choice.name} ({tagger.model}).")
        return tagger

    def jobs(self) -> Generator[Job, None, None]:
        # Small files share chunks. A large one has its own, which no other file can disturb.
        numbers, language = range(len(self.sources)), LanguageTest()
        for _, run in groupby(numbers, lambda n: self.sources[n].size >= _SMALL_FILE and n + 1):
            origins: deque[int] = deque()
            for chunk in chunks(self._passages(run, origins)):
                sources = [origins.popleft() for _ in chunk]
                if self.options.language is None:
                    language.add(stretches(chunk), [self.sources[n].name for n in sources])
                yield self._job(chunk, sources)
        language.finish()

    def _passages(self, numbers: Iterator[int], origins: deque[int]) -> Iterator[Passage]:
        read, language = self.options.read, self.options.language_code
        for number in numbers:
            for whole in read_passages(self.sources[number], read, language, self._notices):
                for passage in split_long(whole):
                    origins.append(number)
                    yield passage

    def _job(self, chunk: list[Passage], sources: list[int]) -> Job:
        parts = [self._wanted(passage) for passage in chunk]
        language, key, fingerprint, cached = self.options.language_code, "", "", None
        if texts := [segment.text for some in parts for segment in some]:
            fingerprint = self.tagger.fingerprint
            assert self.choice
            key = self.cache.key(f"{self.choice.name} {language} {fingerprint}", texts)
            cached = self.cache.get(key)
        self.receipts.append(Receipt(sources, key, cached is not None))
        flat_words = self.options.max_words if self.options.model == "flat" else 0
        choice = self.choice if texts else None
        return Job(chunk, parts, language, choice, fingerprint, cached, flat_words)

    def _wanted(self, passage: Passage) -> list[Segment]:
        if passage.markup is not Markup.NONE:
            return []
        # A small corpus is tagged whole, since a sample of it would be too thin a background.
        self._characters += len(passage.text)
        if not self._forms or self._characters < _WHOLE_BELOW:
            return list(segments(passage.text))
        return [
            segment
            for segment in segments(passage.text)
            if not self._forms.isdisjoint(_LETTERS.findall(segment.text.lower()))
            or crc32(segment.text.encode(errors="replace")) % BACKGROUND_SAMPLE == 0
        ]
