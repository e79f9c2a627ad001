"""Count how a verb is used, in terms that mean the same in any lexicon.

Each lexicon draws its own line between arguments and adjuncts, so these counts take both.
"""

from collections import Counter
from dataclasses import dataclass

from lexbuild.store.connection import Store
from lexbuild.store.verbs import Verb


@dataclass(frozen=True)
class SlotUse:
    slot: str
    count: int
    arguments: int


@dataclass(frozen=True)
class WordUse:
    word: str
    count: int
    log_dice: float
    is_name: bool
    """Or a number: either says less of a verb than a common word does."""


def patterns(store: Store, verb: Verb) -> Counter[str]:
    """Clauses with no gap, by pattern, with those that are put down to misparses."""
    query = "SELECT slots, count FROM patterns WHERE verb_id = ? AND count"
    return Counter(dict(store.stream(query, verb.id)))


def slots(store: Store, verb: Verb) -> list[SlotUse]:
    query = """SELECT name, arguments + adjuncts, arguments FROM slots
        WHERE verb_id = ? AND arguments + adjuncts"""
    return [SlotUse(*row) for row in store.stream(query, verb.id)]


def types(store: Store, verb: Verb, slot: str) -> Counter[str]:
    query = """
        SELECT type, slot_types.arguments + slot_types.adjuncts
        FROM slots CROSS JOIN slot_types ON slot_id = slots.id WHERE verb_id = ? AND name = ?
    """
    return Counter(dict(store.stream(query, verb.id, slot)))


def words(store: Store, verb: Verb, slot: str, type: str | None = None) -> list[WordUse]:
    """The words in a slot, or those of one type, commonest first and without pronouns."""
    query = """
        SELECT lemma, sum(n) AS total, max(log_dice),
            2 * sum(n * (kind LIKE 'name%' OR kind = 'NUMBER' OR lemma GLOB '[0-9]*')) > sum(n)
        FROM (
            SELECT word_id, log_dice, collocations.arguments + collocations.adjuncts AS n
            FROM slots CROSS JOIN collocations ON slot_id = slots.id
            WHERE verb_id = ?1 AND name = ?2 AND (?3 IS NULL OR type = ?3)
        ) CROSS JOIN words ON words.id = word_id
        GROUP BY lemma HAVING NOT max(kind = 'pronoun') ORDER BY total DESC, lemma
    """
    return [WordUse(*row) for row in store.stream(query, verb.id, slot, type)]
