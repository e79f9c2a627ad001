"""Count the verbs' features."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

import numpy as np

from lexbuild.arrays import Ints, Numbers, flags, groups, ranges, rows
from lexbuild.classes import wordlists
from lexbuild.classes.features import (
    FAMILY,
    LONE_SUBJECTS,
    OBJECTS,
    OF_FIELDS,
    OF_UD_USES,
    OF_USES,
    SUBJECTS,
)
from lexbuild.clauses.clause import Word
from lexbuild.english import wordnet
from lexbuild.language import Language
from lexbuild.model.frames import Use
from lexbuild.model.types import ANIMATE, PERSON
from lexbuild.summary.counts import Counts

_OF_WORDS = {
    **{("subj", word): ["ANIM"] for word in wordlists.PRONOUNS},
    **{("advmod", word): ["VOL"] for word in wordlists.VOLITIONAL_ADVERBS},
    **{("advmod", word): [name] for name, words in wordlists.ADVERBS.items() for word in words},
}
"""The features that a word in a slot adds to."""


def relatives(verb: str) -> Iterator[tuple[Word, str]]:
    """The words that may be derived from a verb, each with the feature that counts it."""
    yield Word(verb, "noun"), "related noun"
    yield Word(verb, "ADJECTIVE"), "related adjective"
    for suffix in wordlists.NOUN_SUFFIXES:
        for noun in wordlists.derived_nouns(verb, suffix):
            yield Word(noun, "noun"), f"noun in -{suffix}"


def count_features(
    counts: Counts, names: Sequence[str], language: Language, word_counts: Mapping[Word, int]
) -> Ints:
    """Verbs by features. `word_counts` says how often the corpus has the verbs' `relatives`."""
    table, uses, words, types = counts.table, counts.uses, counts.words, counts.types
    columns = {name: column for column, name in enumerate(names)}
    found = np.zeros((len(table.verbs), len(names)), np.int32)

    def add(
        verb: Ints, count: Numbers, features: Callable[..., Iterable[str]], *keys: Ints
    ) -> None:
        """Each row adds its count to the `features` of its keys."""
        number, first = groups(*keys)
        own = [
            [columns[name] for name in features(*key) if name in columns]
            for key in rows(*(key[first] for key in keys))
        ]
        sizes = np.array(list(map(len, own)), int)
        taken, row = ranges((sizes.cumsum() - sizes)[number], sizes[number])
        column = np.array([column for some in own for column in some], int)[taken]
        np.add.at(found, (verb[row], column), count[row])

    def of_use(use: int) -> Iterable[str]:
        return _of_use(table.uses[use], language.has_classes)

    def of_dependent(slot: int, type: int) -> Iterable[str]:
        return _of_dependent(table.slots[slot], table.types[type])

    def of_word(slot: int, word: int) -> Iterable[str]:
        if language.has_classes:
            return _OF_WORDS.get((table.slots[slot], table.words[word].lemma), ())
        # The reader has found it a personal pronoun.
        return ["ANIM"] if (table.slots[slot], table.words[word].kind) == ("subj", PERSON) else []

    def of_sense(sense: int) -> Iterable[str]:
        feature = OF_FIELDS.get(wordnet.field(table.tagged_senses[sense]))
        return [feature.name] if feature else []

    add(
        table.clauses["verb"],
        np.ones(len(table.clauses), int),
        of_sense,
        table.clauses["tagged_sense"],
    )
    add(uses["verb"], uses["count"], of_use, uses["use"])
    add(types["verb"], types["total"], of_dependent, types["slot"], types["type"])
    add(words["verb"], words["total"], of_word, words["slot"], words["word"])
    is_subject = flags("subj".__eq__, table.slots)
    subjects = types[is_subject[types["slot"]]]
    verb, type = subjects["verb"], subjects["type"]
    add(verb, subjects["transitive"], lambda n: _of_type(SUBJECTS, table.types[n]), type)
    add(verb, subjects["intransitive"], lambda n: _of_type(LONE_SUBJECTS, table.types[n]), type)

    # These are intersections of multisets. "It" can be anything, so pronouns are left out.
    nouns = words[~flags(lambda word: word.kind == "pronoun", table.words)[words["word"]]]
    pair = groups(nouns["verb"], nouns["word"])[0]
    is_object = flags("obj".__eq__, table.slots)[nouns["slot"]]
    as_object = np.bincount(pair, np.where(is_object, nouns["arguments"], 0))[pair].astype(int)
    as_object[~is_subject[nouns["slot"]]] = 0
    for name, column in (("CAUS", "arguments"), ("like objects", "intransitive")):
        np.add.at(found[:, columns[name]], nouns["verb"], np.minimum(nouns[column], as_object))

    if FAMILY in columns:
        found[:, columns[FAMILY]] = table.sizes
        for number, lemma in enumerate(table.verbs):
            for word, name in relatives(lemma):
                if word in word_counts:
                    found[number, [columns[name], columns[FAMILY]]] += word_counts[word]
    return found


@lru_cache(maxsize=1 << 14)
def _of_use(use: Use, own_tests: bool) -> tuple[str, ...]:
    tests = OF_USES if own_tests else OF_UD_USES
    return tuple(feature.name for feature, holds in tests.items() if holds(use))


@lru_cache(maxsize=1 << 12)
def _of_dependent(slot: str, type: str) -> tuple[str, ...]:
    if slot in ("subj", "obj"):
        return "subjects and objects", *_of_type(OBJECTS if slot == "obj" else "subjects", type)
    oblique = [f"obliques {type}"] if slot.startswith("obl") else []
    return slot, *oblique


def _of_type(position: str, type: str) -> tuple[str, ...]:
    animate = [f"animate {position}"] if type in ANIMATE else []
    return position, f"{position} {type}", *animate
