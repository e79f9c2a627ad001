"""Count the features of every verb of a lexicon."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from scipy import sparse

from lexbuild.arrays import Floats, Numbering
from lexbuild.classes import wordlists
from lexbuild.classes.features import (
    FAMILY,
    LONE_SUBJECTS,
    OBJECTS,
    OF_USES,
    SUBJECTS,
    Feature,
    define,
)
from lexbuild.induction.types import ANIMATE
from lexbuild.store import counts, provenance
from lexbuild.store.connection import Store

_Source = tuple[counts.Tally, Callable[..., list[str]]]
"""A tally, and a function from what it counts to the features that this adds to."""


@dataclass(frozen=True)
class FeatureTable:
    verbs: tuple[str, ...]
    features: tuple[Feature, ...]
    counts: Floats
    """Verbs by features."""

    @cached_property
    def rows(self) -> dict[str, int]:
        return {verb: row for row, verb in enumerate(self.verbs)}

    @cached_property
    def columns(self) -> dict[str, int]:
        return {feature.name: column for column, feature in enumerate(self.features)}

    @property
    def bases(self) -> Floats:
        """What each count is out of."""
        return self.counts[:, [self.columns[feature.base] for feature in self.features]]

    @property
    def values(self) -> Floats:
        """Relative frequencies, or NaN where the base is 0."""
        with np.errstate(invalid="ignore"):
            return self.counts / self.bases

    def __getitem__(self, feature: str) -> Floats:
        return self.counts[:, self.columns[feature]]

    def __add__(self, other: "FeatureTable") -> "FeatureTable":
        joined = np.concatenate([self.counts, other.counts])
        return FeatureTable(self.verbs + other.verbs, self.features, joined)

    def of(self, verbs: Sequence[str]) -> "FeatureTable":
        rows = [self.rows[verb] for verb in verbs]
        return FeatureTable(tuple(verbs), self.features, self.counts[rows])

    def used(self, least: int) -> set[str]:
        """The verbs with at least so many uses."""
        return {self.verbs[row] for row in np.flatnonzero(self["uses"] >= least).tolist()}


def count_features(store: Store) -> FeatureTable:
    """From the model's tables. There is a row for each entry, in the order of ids."""
    return _add_up(store, _sources(store))


def stored_features(store: Store) -> FeatureTable:
    """As `count_features`, but from the counts that the build stored, which is quicker."""
    return _add_up(store, iter([(counts.stored_features(store), lambda name: [name])]))


def _add_up(store: Store, sources: Iterator[_Source]) -> FeatureTable:
    entries, english = counts.entries(store), provenance.build(store).language == "en"
    obliques = wordlists.OBLIQUES if english else counts.obliques(store, len(wordlists.OBLIQUES))
    features = define(obliques)
    column = {feature.name: number for number, feature in enumerate(features)}
    ids = np.array([entry.id for entry in entries])
    table = sparse.csr_array((len(entries), len(features)))
    for tally, names in sources:
        kinds = Numbering[tuple[Any, ...]]()
        rows = chain.from_iterable((row[0], row[1], kinds[row[2:]]) for row in tally)
        verb, count, kind = np.fromiter(rows, np.int64).reshape(-1, 3).T
        seen = sparse.csr_array((count, (ids.searchsorted(verb), kind)), (len(ids), len(kinds)))
        pairs = [(n, column[f]) for key, n in kinds.items() for f in names(*key) if f in column]
        cells = np.ones(len(pairs)), np.array(pairs, np.intp).reshape(-1, 2).T
        table += seen @ sparse.csr_array(cells, (len(kinds), len(features)))
    return FeatureTable(tuple(entry.lemma for entry in entries), features, table.toarray())


def _sources(store: Store) -> Iterator[_Source]:
    yield counts.uses(store), _of_use
    yield counts.slot_types(store), _of_dependent
    yield counts.subjects(store, transitive=True), lambda filler: _of_type(SUBJECTS, filler)
    yield counts.subjects(store, transitive=False), lambda filler: _of_type(LONE_SUBJECTS, filler)
    yield _overlaps(store), lambda name: [name]
    yield _relatives(store), lambda name: [name, FAMILY] if name else [FAMILY]
    yield _words(store, "subj", {"ANIM": wordlists.PRONOUNS, **wordlists.SUBJECT_PRONOUNS})
    yield _words(store, "obj", wordlists.OBJECT_PRONOUNS)
    yield _words(store, "advmod", {"VOL": wordlists.VOLITIONAL_ADVERBS, **wordlists.ADVERBS})


def _of_use(*fields: Any) -> list[str]:
    use = counts.Use(*fields)
    return [feature.name for feature, holds in OF_USES.items() if holds(use)]


def _of_dependent(slot: str, filler: str) -> list[str]:
    if slot in ("subj", "obj"):
        return ["subjects and objects", *_of_type(OBJECTS if slot == "obj" else "subjects", filler)]
    oblique = [f"obliques {filler}"] if slot.startswith("obl") else []
    return [slot, *oblique, *(["path"] if slot in wordlists.PATHS else [])]


def _of_type(position: str, filler: str) -> list[str]:
    animate = [f"animate {position}"] if filler in ANIMATE else []
    return [position, f"{position} {filler}", *animate]


def _overlaps(store: Store) -> counts.Tally:
    for verb, of_all, of_intransitive in counts.overlaps(store):
        yield verb, of_all, "CAUS"
        yield verb, of_intransitive, "like objects"


def _relatives(store: Store) -> counts.Tally:
    nouns, adjectives = (counts.word_counts(store, kind) for kind in ("noun", "ADJECTIVE"))
    for verb_id, verb, uses, _ in counts.entries(store):
        yield verb_id, uses, ""
        yield verb_id, nouns[verb], "related noun"
        yield verb_id, adjectives[verb], "related adjective"
        for suffix in wordlists.NOUN_SUFFIXES:
            for noun in wordlists.derived_nouns(verb, suffix) & nouns.keys():
                yield verb_id, nouns[noun], f"noun in -{suffix}"


def _words(store: Store, slot: str, lists: Mapping[str, Sequence[str]]) -> _Source:
    wanted = {word for words in lists.values() for word in words}
    tally = counts.slot_words(store, slot, wanted)
    return tally, lambda word: [name for name, words in lists.items() if word in words]
