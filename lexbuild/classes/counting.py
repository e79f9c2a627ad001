"""Count one verb's features."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache

from lexbuild.classes import wordlists
from lexbuild.classes.features import FAMILY, LONE_SUBJECTS, OBJECTS, OF_UD_USES, OF_USES, SUBJECTS
from lexbuild.clauses.clause import Word
from lexbuild.induction.usage import Usage
from lexbuild.model.frames import Use
from lexbuild.model.types import ANIMATE, PERSON

_OF_WORDS: dict[tuple[str, str], list[str]] = defaultdict(list)
"""The features that a word in a slot adds to."""
for _slot, _lists in {
    "subj": {"ANIM": wordlists.PRONOUNS, **wordlists.SUBJECT_PRONOUNS},
    "obj": wordlists.OBJECT_PRONOUNS,
    "advmod": {"VOL": wordlists.VOLITIONAL_ADVERBS, **wordlists.ADVERBS},
}.items():
    for _name, _words in _lists.items():
        for _word in _words:
            _OF_WORDS[_slot, _word].append(_name)


def relatives(verb: str) -> Iterator[tuple[Word, str]]:
    """The words that may be derived from a verb, each with the feature that counts it."""
    yield Word(verb, "noun"), "related noun"
    yield Word(verb, "ADJECTIVE"), "related adjective"
    for suffix in wordlists.NOUN_SUFFIXES:
        for noun in wordlists.derived_nouns(verb, suffix):
            yield Word(noun, "noun"), f"noun in -{suffix}"


def count_features(usage: Usage, word_counts: Mapping[Word, int]) -> Counter[str]:
    """`word_counts` says how often the corpus has the verb's `relatives`."""
    found = Counter({FAMILY: usage.model.count})
    english = usage.model.background.system.language == "en"

    def add(names: tuple[str, ...] | list[str], count: int) -> None:
        for name in names if count else ():
            found[name] = found.get(name, 0) + count

    for use, count in usage.uses.items():
        add(_of_use(use, english), count)
    for (slot, type), counts in usage.types.items():
        add(_of_dependent(slot, type), counts.total)
        if slot == "subj":
            add(_of_type(SUBJECTS, type), counts.transitive)
            add(_of_type(LONE_SUBJECTS, type), counts.intransitive)
    objects = {f.word: counts.arguments for f, counts in usage.fillings.items() if f.slot == "obj"}
    for filling, counts in usage.fillings.items():
        slot, word = filling.slot, filling.word
        if not english and word.kind == PERSON:  # The reader has found it a personal pronoun.
            add(["ANIM"] * (slot == "subj"), counts.total)
            continue
        if english and (slot, word.lemma) in _OF_WORDS:
            add(_OF_WORDS[slot, word.lemma], counts.total)
        # These are intersections of multisets. "It" can be anything, so pronouns are left out.
        if slot == "subj" and word in objects and word.kind != "pronoun":
            found["CAUS"] += min(counts.arguments, objects[word])
            found["like objects"] += min(counts.intransitive, objects[word])
    for word, name in relatives(usage.verb):
        add((name, FAMILY), word_counts.get(word, 0))
    return found


@lru_cache(maxsize=1 << 14)
def _of_use(use: Use, english: bool) -> tuple[str, ...]:
    tests = OF_USES if english else OF_UD_USES
    return tuple(feature.name for feature, holds in tests.items() if holds(use))


@lru_cache(maxsize=1 << 12)
def _of_dependent(slot: str, type: str) -> tuple[str, ...]:
    if slot in ("subj", "obj"):
        return "subjects and objects", *_of_type(OBJECTS if slot == "obj" else "subjects", type)
    oblique = [f"obliques {type}"] if slot.startswith("obl") else []
    return slot, *oblique, *(["path"] if slot in wordlists.PATHS else [])


def _of_type(position: str, type: str) -> tuple[str, ...]:
    animate = [f"animate {position}"] if type in ANIMATE else []
    return position, f"{position} {type}", *animate
