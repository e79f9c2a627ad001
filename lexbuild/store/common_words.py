"""Find the words of a lexicon that are plainly common ones, which a copy for sharing may name."""

import re
from dataclasses import dataclass
from functools import partial

from lexbuild.clauses.clause import Word
from lexbuild.english.function_words import FUNCTION_WORDS
from lexbuild.english.grammar import PARTICLES
from lexbuild.english.lemmas import is_verb
from lexbuild.english.nouns import is_noun
from lexbuild.language import Language
from lexbuild.store import provenance
from lexbuild.store.connection import Store

LEAST_SENTENCES = 3

_SPELT_OUT = re.compile(r"'?(?:[^\W\d_]|[\u0300-\u1cff])+(?:[-' ](?:[^\W\d_]|[\u0300-\u1cff])+)*")
_NEVER_COMMON = re.compile(r"name.*|PERSON|DATE|MONEY|NUMBER")

# Each groups the clauses or dependents that speak for something, so that sentences can be counted.
_SIGHTINGS = {
    "word": """SELECT word_id FROM clauses CROSS JOIN sentences ON sentences.id = sentence_id
        CROSS JOIN dependents AS d ON clause_id = clauses.id CROSS JOIN words ON words.id = word_id
        WHERE common(lemma, kind, text, d.start, d.length) GROUP BY word_id""",
    "base": """SELECT base FROM clauses CROSS JOIN sentences ON sentences.id = sentence_id
        CROSS JOIN verbs ON verbs.id = verb_id
        WHERE common(base, 'verb', text, start, length) GROUP BY base""",
    "verb": "SELECT verb_id FROM clauses GROUP BY verb_id",
    "form": """SELECT lowered(substr(text, start + 1, length)) FROM clauses
        CROSS JOIN sentences ON sentences.id = sentence_id GROUP BY 1""",
    "slot": """SELECT slot_id FROM clauses CROSS JOIN dependents ON clause_id = clauses.id
        GROUP BY slot_id""",
}
# A lexicon that is itself a copy has only its counts to go by.
_COUNTS = {
    "word": "SELECT id FROM words WHERE count >= ?1 AND common(lemma, kind, lemma, 0, 999)",
    "base": """SELECT base FROM verbs WHERE common(base, 'verb', base, 0, 999)
        GROUP BY base HAVING sum(count) >= ?1""",
    "verb": "SELECT id FROM verbs WHERE count >= ?1",
    "form": "SELECT DISTINCT form FROM verb_forms WHERE count >= ?1",
    "slot": "SELECT slot_id FROM verb_slots GROUP BY 1 HAVING sum(arguments + adjuncts) >= ?1",
}


@dataclass(frozen=True)
class CommonWords:
    words: frozenset[Word]
    verbs: frozenset[str]
    bases: frozenset[str]
    forms: frozenset[str]
    slots: frozenset[str]


def common_words(store: Store) -> CommonWords:
    build, language = provenance.build(store), provenance.language(store)
    store.connection.create_function("common", 5, partial(_is_common, language))
    store.connection.create_function("lowered", 1, str.lower)

    def seen(name: str) -> frozenset[object]:
        counted = f"{_SIGHTINGS[name]} HAVING count(DISTINCT sentence_id) >= ?"
        query = counted if build.has_evidence else _COUNTS[name]
        return frozenset(store.column(query, LEAST_SENTENCES))

    word_ids, verb_ids, slot_ids, bases = seen("word"), seen("verb"), seen("slot"), seen("base")
    words = store.stream("SELECT id, lemma, kind FROM words")
    # A rare phrasal or reflexive verb may go with its base, but not a rare compound with a noun.
    harmless, plain = bases | FUNCTION_WORDS | PARTICLES, language.plain
    verbs = {
        lemma: base
        for number, lemma, base in store.stream("SELECT id, lemma, base FROM verbs")
        if base in bases and (number in verb_ids or harmless.issuperset(plain(lemma).split()))
    }
    slots = store.stream("SELECT id, name FROM slots")
    return CommonWords(
        frozenset(Word(lemma, kind) for number, lemma, kind in words if number in word_ids),
        frozenset(verbs),
        frozenset(verbs.values()),
        frozenset(map(str, seen("form"))),
        frozenset(name for number, name in slots if number in slot_ids or "obl:" not in name),
    )


def _is_common(
    language: Language, lemma: str, kind: str, sentence: str, start: int, size: int
) -> bool:
    """Whether this is no name, number or address. A tagger's word for that is not enough."""
    if kind == "DATE" and language.has_dictionary:  # "Monday" and "March" are nobody's secret.
        return lemma.isalpha() and is_noun(lemma)
    if _NEVER_COMMON.fullmatch(kind) or not _SPELT_OUT.fullmatch(lemma):
        return False
    if kind == "pronoun":  # English gives "I" a capital.
        return True
    parts, has_capitals = lemma.split(), sentence != sentence.lower()
    if len(parts) > 1 and kind == "noun":
        # The user's term is a noun whatever the tagger said, and any of its words may be a name.
        typed = re.findall(r"[\w'-]+", sentence)
        capitalised = {word.lower() for word in typed if word != word.lower()}
        if any(word.startswith(part) for word in capitalised for part in parts):
            return False
        if not has_capitals:
            return language.has_dictionary and all(map(_is_listed, parts))
    if language.capitalises_nouns and Word(lemma, kind).is_noun:
        return True
    word = sentence[start : start + size]
    # Where nothing has a capital, its absence says nothing, and only a dictionary can tell.
    trusted = has_capitals or not language.has_dictionary or kind == "adverb" or _is_listed(lemma)
    return trusted and word == word.lower()


def _is_listed(lemma: str) -> bool:
    return is_noun(lemma) or is_verb(lemma)
