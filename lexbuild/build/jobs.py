"""Plan a corpus as a stream of jobs."""

from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from lexbuild.build.batch import Job
from lexbuild.build.editions import Editions
from lexbuild.build.models import Model
from lexbuild.build.recipe import Recipe
from lexbuild.build.speakers import Speakers
from lexbuild.clauses.terms import several_words
from lexbuild.corpus.chunks import chunks
from lexbuild.corpus.files import Source
from lexbuild.corpus.language import LanguageTest
from lexbuild.corpus.paragraphs import split_long
from lexbuild.corpus.passage import Document, Markup, Passage
from lexbuild.corpus.readers import Notices, read_passages
from lexbuild.languages import language_of
from lexbuild.tagging import completion, registry
from lexbuild.tagging.cache import Cache
from lexbuild.tagging.protocol import Tagger

_SMALL_FILE = 100_000
_WHOLE_BELOW = 1_000_000


@dataclass(frozen=True)
class Receipt:
    """What stays behind when a job is sent out."""

    sources: list[int]
    """The index of each passage's source."""
    documents: list[tuple[Document, int]]
    """Each passage's document, and its line."""
    cache_key: str
    cached: bool


class Planner:
    """Yields jobs, and leaves a receipt for each in `receipts`."""

    def __init__(
        self,
        sources: Sequence[Source],
        recipe: Recipe,
        model: Model,
        say: Callable[[str], None],
    ) -> None:
        self.sources = sources
        self.options = options = recipe.options
        self._terms = several_words(recipe.types)
        self.cache = Cache.default()
        self.receipts: deque[Receipt] = deque()
        self.choice: registry.TaggerChoice | None = None
        """None until a passage needs tagging, so that a treebank needs no tagger."""
        self.language_test = LanguageTest()
        self._model = model
        self._say = say
        self._notices = Notices(say)
        self.left_out = self._notices.left_out
        self._editions = Editions(sources, self.left_out)
        self._speakers = Speakers(sources, options.read.encoding)
        self._characters = 0
        self._forms = frozenset().union(*map(language_of(model.language).forms, options.verbs))

    @cached_property
    def tagger(self) -> Tagger:
        options = self.options
        choice = registry.chosen_by_user(
            options.value("tagger"), options.tagger_model, options.language_code
        )
        tagger = choice.load()
        registry.remember(choice, tagger.model)
        self.choice = choice
        self._say(f"Tagging with {choice.name} ({tagger.model}).")
        return tagger

    def jobs(self) -> Generator[Job, None, None]:
        # Small files share chunks. A large one has its own, which no other file can disturb.
        numbers = range(len(self.sources))
        for _, run in groupby(numbers, lambda n: self.sources[n].size >= _SMALL_FILE and n + 1):
            origins: deque[int] = deque()
            for chunk in chunks(self._passages(run, origins)):
                yield self._job(chunk, [origins.popleft() for _ in chunk])

    def _passages(self, numbers: Iterator[int], origins: deque[int]) -> Iterator[Passage]:
        read, language = self.options.read, self.options.language_code
        for number in numbers:
            source = self.sources[number]
            passages = read_passages(source, read, language, self._notices)
            passages = self._editions.without_copies(source, passages)
            for whole in self._speakers.described(source, passages):
                for passage in split_long(whole, language):
                    origins.append(number)
                    yield passage

    def _job(self, chunk: list[Passage], sources: list[int]) -> Job:
        texts = [passage.raw for passage in chunk if passage.markup is Markup.NONE]
        # A small corpus is tagged whole, since a sample of it would be too thin a background.
        forms = self._forms if self._characters >= _WHOLE_BELOW else frozenset()
        self._characters += sum(map(len, texts))
        key, fingerprint, cached, choice = "", "", None, None
        if any(map(str.strip, texts)):
            fingerprint, choice = self.tagger.fingerprint, self.choice
            if choice and self.tagger.cached:
                language = self._model.language
                version = completion.fingerprint(self.tagger, language)
                tagger = choice.name, language, version, *sorted(forms)
                cached = self.cache.get(key := self.cache.key(" ".join(tagger), texts))
        documents = [(passage.document, passage.line) for passage in chunk]
        self.receipts.append(Receipt(sources, documents, key, cached is not None))
        test = self.options.language is None
        return Job(chunk, self._model, self._terms, test, forms, choice, fingerprint, cached)
