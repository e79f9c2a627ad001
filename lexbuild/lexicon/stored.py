"""All that can be read from a lexicon. `lexbuild.Lexicon` adds `check` and `search`, which use it.

NumPy and the taggers are imported only by the methods that need them, to keep a query quick.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Self

from lexbuild.clauses.clause import Word, marker
from lexbuild.corpus.passage import Passage
from lexbuild.errors import InputError
from lexbuild.language import Language
from lexbuild.languages import language_of
from lexbuild.lexicon import lookup
from lexbuild.lexicon.catalogue import Catalogue
from lexbuild.lexicon.concordance import Concordance, Selection
from lexbuild.lexicon.conditions import Condition
from lexbuild.lexicon.documents import Documents
from lexbuild.lexicon.entry import Entry
from lexbuild.lexicon.parts import Alternation, Pattern, Sense, Structure
from lexbuild.lexicon.slots import Slot
from lexbuild.model.background import Background
from lexbuild.model.frame_model import Shape
from lexbuild.model.frames import OBJECT
from lexbuild.model.notation import SLOT
from lexbuild.model.verb import Witness
from lexbuild.store import background, corrections, evidence, provenance, repeats, verbs, vocabulary
from lexbuild.store.classes import Classification
from lexbuild.store.common_words import LEAST_SENTENCES
from lexbuild.store.connection import Store
from lexbuild.store.evidence import Example, Hit
from lexbuild.store.opening import ENGLISH, ENGLISH_FILE, open_store
from lexbuild.store.provenance import Build, InputFile
from lexbuild.store.relations import SimilarVerb
from lexbuild.store.subcorpus import Subcorpus
from lexbuild.store.verbs import Verb

if TYPE_CHECKING:
    import sqlite3

    from lexbuild.lexicon.analysis import Analysis, Analyzer

_ENTRIES_KEPT = 4000
_WORDS_KEPT = 50_000


def passages(texts: Iterable[str | Passage]) -> Iterator[Passage]:
    if isinstance(texts, str):
        raise TypeError("This takes several texts. Give a single one to analyze or check.")
    return (Passage(text) if isinstance(text, str) else text for text in texts)


def _narrowed(store: Store, conditions: Sequence[Condition], say: Callable[[str], None]) -> Store:
    if not conditions:
        return store
    try:
        chosen = (whole := Documents(store)).choose(conditions, say)
        return Subcorpus(store, chosen, sum(whole.sizes.get(d, 0) for d in chosen) / whole.words)
    except BaseException:
        store.close()
        raise


class StoredLexicon:
    """A lexicon, open for reading. A verb may be given in any inflection."""

    def __init__(
        self,
        path: str | Path = "lexicon.db",
        *,
        where: Iterable[str] = (),
        tagger: str | None = None,
        tagger_model: str | None = None,
        say: Callable[[str], None] = lambda _: None,
        _store: Store | None = None,
    ) -> None:
        """`path` may be ":english:". New text is read by the lexicon's own tagger by default.

        `where` has conditions such as "genre=fiction". All counts are then of that subcorpus.
        """
        self.path = Path(path)
        self.is_built_in = str(self.path) == ENGLISH
        self.file = ENGLISH_FILE if self.is_built_in else self.path
        self.where = tuple(map(Condition.parse, [where] if isinstance(where, str) else where))
        self._store = store = _narrowed(_store or open_store(self.path), self.where, say)
        self.documents = Documents(store)
        self._tagging = tagger, tagger_model, say
        self.catalogue = Catalogue(store)
        self._entry = lru_cache(_ENTRIES_KEPT)(self._new_entry)
        self.word_count: Callable[[Word], int] = lru_cache(_WORDS_KEPT)(
            lambda word: vocabulary.count(store, word)
        )
        """How many dependents a word heads, over all verbs."""
        self.slots_of: Callable[[Word], dict[str, int]] = lru_cache(_WORDS_KEPT)(
            lambda word: vocabulary.slots_of(store, word)
        )
        """The same by slot."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._store.close()

    @property
    def connection(self) -> sqlite3.Connection:
        """For queries of your own. It is read-only, and its tables are in the present format."""
        return self._store.connection

    @cached_property
    def build(self) -> Build:
        """How the lexicon was made."""
        return provenance.build(self._store)

    @cached_property
    def language(self) -> Language:
        return language_of(self.build.language)

    @cached_property
    def options(self) -> dict[str, list[str]]:
        return provenance.options(self._store)

    @cached_property
    def files(self) -> list[InputFile]:
        return provenance.files(self._store)

    @property
    def words(self) -> int:
        """Of the corpus or the subcorpus."""
        return self.documents.words or self.build.words or 1

    def most_unlisted(self, is_verb: bool = True) -> int:
        """The most uses that a verb, or a way to use one, can have had and yet be left out."""
        if self.build.has_evidence:
            return 0
        return self._rarest - 1 if self.is_built_in and is_verb else LEAST_SENTENCES - 1

    @cached_property
    def _rarest(self) -> int:
        return self.verbs()[-1].count

    @cached_property
    def own_types(self) -> dict[str, tuple[str, ...]]:
        """Those given with `--types`, by word."""
        return provenance.user_types(self._store)

    @cached_property
    def background(self) -> Background:
        """The part of the model that all verbs share."""
        return background.read(self._whole())

    def _whole(self) -> Store:
        if self.where:
            raise InputError(
                "That takes the model, which is of the whole corpus. Leave out --where."
            )
        return self._store

    @contextmanager
    def in_parts(self, parts: Collection[Collection[int]]) -> Iterator[Self]:
        """A lexicon whose counts by document have a repeated sentence once in each of `parts`."""
        if all(map(self.documents.repeating.isdisjoint, parts)):
            yield self
            return
        with type(self)(self.path) as parted:
            repeats.count_once(parted._store, parts)
            yield parted

    def matches(self, verb: str) -> list[Verb]:
        """The entries that a spelling may mean, best first: "found" gives *found*, then *find*."""
        return lookup.matches(self._store, verb)

    def look_up(self, typed: str) -> list[lookup.Match]:
        """What a person may mean, the commonest first. Unlike `verb`, it takes "saw" for *see*.

        It also knows "depend on" and "paid attention". With no match, it raises `UnknownVerb`.
        """
        if found := lookup.meanings(self._store, typed, self.__getitem__):
            return found
        raise lookup.unknown(self._store, typed)

    def meant(self, typed: str) -> lookup.Match:
        """The entry that has just this lemma, or else the first that `look_up` finds."""
        found = self.look_up(typed)
        exact = (each for each in found if each.verb.lemma == typed.strip().lower())
        return next(exact, found[0])

    def verb(self, verb: str) -> Verb:
        """This and the methods below raise `UnknownVerb` if there is no entry."""
        if found := self.matches(verb):
            return found[0]
        raise lookup.unknown(self._store, verb)

    def verbs(self, top: int | None = None, offset: int = 0) -> list[Verb]:
        """The entries, commonest first."""
        return verbs.commonest(self._store, top, offset)

    def done(self) -> list[Verb]:
        """The entries that a person has marked as done, in alphabetical order."""
        return [self[lemma].verb for lemma in corrections.done(self._store)]

    def entry(self, verb: str) -> Entry:
        """All that the lexicon says of a verb."""
        return self._entry(self.verb(verb).lemma)

    def __getitem__(self, lemma: str) -> Entry:
        """The entry that the reader's name for a verb leads to, or an empty one."""
        return self._entry(lemma)

    def _new_entry(self, lemma: str) -> Entry:
        verb = lookup.entry(self._store, lemma) or Verb(0, lemma, 0)
        if isinstance(self._store, Subcorpus):
            self._store.summarise(verb)
        return Entry(self._store, verb, self.documents, lambda: self.background)

    def structures(
        self, verb: str, top: int | None = 10, examples: int = 3, redundant: bool = False
    ) -> list[Structure]:
        """Argument structures, likeliest first. Redundant ones, if wanted, follow the rest."""
        return self.entry(verb).structures(top, examples, redundant)

    def expressions(self, verb: str, top: int | None = 20, examples: int = 3) -> list[Structure]:
        """Idioms and strong collocations, the most strongly associated first."""
        return self.entry(verb).expressions(top, examples)

    def senses(self, verb: str, examples: int = 3, definitions: bool = False) -> list[Sense]:
        """The commonest first. A verb that is not found to have several has none."""
        return self.entry(verb).senses(examples, definitions)

    def patterns(self, verb: str, top: int | None = 10) -> list[Pattern]:
        """Sets of argument slots, commonest first."""
        return self.entry(verb).patterns[:top]

    def slots(self, verb: str, top: int = 8, words: int = 8, adjuncts: bool = False) -> list[Slot]:
        """The busiest argument slots, or adjunct slots, each with its typical words."""
        return self.entry(verb).slots("adjuncts" if adjuncts else "arguments", top, words)

    def classification(self, verb: str) -> Classification | None:
        """The verb's class and the reasons for it. None if the lexicon has no classes."""
        return self.entry(verb).classification

    def alternations(self, verb: str) -> list[Alternation]:
        """The alternations that the corpus shows, each with a pair of sentences."""
        return list(self.entry(verb).alternations)

    def similar(self, verb: str, top: int = 10) -> list[SimilarVerb]:
        """The verbs with the most similar slots and fillers."""
        return self.entry(verb).similar[:top]

    def concordance(
        self,
        verb: str,
        *,
        structure: int | None = None,
        expression: int | str | None = None,
        sense: int | None = None,
        pattern: str | None = None,
        slot: str | None = None,
        word: str | None = None,
        top: int = 20,
        offset: int = 0,
    ) -> list[Example]:
        """The sentences of a structure (by rank), an expression, a pattern, a slot or a sense."""
        entry = self.entry(verb)
        rank = entry.rank_of(expression) if isinstance(expression, str) else expression
        lemma = word and word.lower()
        selection = Selection(structure, rank, pattern, slot=slot, word=lemma, sense=sense)
        return [hit.example for hit in entry.concordance(selection).hits(top, offset)]

    def clauses(self, selection: Selection, verbs: Collection[Verb] | None = None) -> Concordance:
        """Those of several verbs, or of all."""
        return Concordance(self._store, verbs, selection)

    def context(self, hit: Hit, reach: int = 2) -> list[tuple[int, str]]:
        """The sentences with a verb around a line, within its document, each with its id."""
        return evidence.around(self._store, hit, reach)

    def plausibility(self, verb: str, slot: str, word: str) -> float:
        """How well a word suits a slot: above 0 for any words, seen or not."""
        if not SLOT.fullmatch(slot):
            raise InputError(
                f"There is no slot {slot!r}. The slots are subj, obj, iobj, obl, obl:PREPOSITION, "
                "ccomp, xcomp and advmod."
            )
        entry = self[next((found.lemma for found in self.matches(verb)), "")]
        meant = lookup.word(self._store, word)
        similar = [(self[each.verb].fillers, each.similarity) for each in entry.similar]
        own, *others = (
            Witness(fillers.together(slot, meant), fillers.count(slot), weight)
            for fillers, weight in [(entry.fillers, 1.0), *similar]
        )
        return entry.model.plausibility(slot, meant, self.word_count(meant), own, others)

    def word_share(
        self, entry: Entry, slot: str, word: Word, types: Mapping[str, float] | None = None
    ) -> float:
        """P(word | verb, slot). `types` is P(type | verb, slot), if more is known of the clause."""
        model, fillers = entry.model, entry.fillers
        predicted = model.predicted_share(
            word, types or model.type_shares(slot), self.word_count(word)
        )
        return model.word_share(predicted, fillers.together(slot, word), fillers.count(slot))

    def phrase_share(self, entry: Entry, slot: str, word: Word) -> float:
        """As `word_share`, but a noun may favour the slot itself: "at the airport", "in fact"."""
        model, fillers, anywhere = entry.model, entry.fillers, self.word_count(word)
        predicted = model.predicted_share(word, model.type_shares(slot), anywhere)
        usual = model.predicted_share(word, self.background.type_shares_in(slot), anywhere)
        expected = usual * entry.frames.usual(slot) * self.build.clauses
        if "verbs" not in self.options:  # Else only a few verbs' words were counted.
            predicted *= (self.slots_of(word).get(slot, 0) + 2) / (expected + 2)
        return model.word_share(predicted, fillers.together(slot, word), fillers.count(slot))

    def prepositions(
        self, verb: str, noun: str, transitive: bool | None = None
    ) -> dict[str, float]:
        """The ways to attach a noun to a verb, likeliest first. "" stands for a direct object.

        `transitive` says whether the verb has another object, if that is known.
        """
        entry, word = self.entry(verb), lookup.word(self._store, noun)
        rates, slots = entry.frames, [s for s in entry.fillers.counts() if s[:4] == "obl:"]
        shapes = [Shape(each) for each in (False, True) if transitive in (None, each)]
        weights = {slot: sum(rates.of_oblique(shape, slot) for shape in shapes) for slot in slots}
        weights |= {} if transitive else {"obj": entry.frames.evidence(OBJECT).rate}
        weights = {s: rate * self.phrase_share(entry, s, word) for s, rate in weights.items()}
        ranked = sorted(weights, key=weights.__getitem__, reverse=True)
        return {marker(slot): weights[slot] / sum(weights.values()) for slot in ranked}

    def share(self, target: Path, guard: Callable[[], None]) -> None:
        """Write a copy for sharing. `guard` may refuse the target, before and after."""
        from lexbuild.store.draft import drafting
        from lexbuild.store.sharing import copy_model

        guard()
        with drafting(target, made_from=self.file) as draft:
            copy_model(self._whole(), draft)
            guard()

    def analyze(self, text: str) -> Analysis:
        """How the lexicon reads each clause of a text."""
        return next(self.analyze_all([text]))

    def analyze_all(self, texts: Iterable[str | Passage]) -> Iterator[Analysis]:
        """As `analyze`, for a stream of texts, which are tagged in batches."""
        return self.analyzer.analyze(passages(texts))

    @cached_property
    def analyzer(self) -> Analyzer:
        from lexbuild.build.models import stored_model
        from lexbuild.lexicon.analysis import Analyzer

        model = stored_model(self._store)
        return Analyzer(self.build, self.background, self.__getitem__, model, *self._tagging)


@cache
def built_in() -> StoredLexicon:
    """The lexicon of English, shared by all who only consult it."""
    return StoredLexicon(ENGLISH)
