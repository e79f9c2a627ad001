"""Read what a verb takes: its structures, its patterns and the words in its slots."""

from dataclasses import dataclass
from functools import cache

from lexbuild.clauses.clause import slot_order
from lexbuild.store import evidence
from lexbuild.store.connection import Store
from lexbuild.store.evidence import Example, Selection
from lexbuild.store.verbs import Verb

_TYPE_WORDS = 4
_CONTENT_WORD = "(kind IN ('noun', 'adverb', 'ADJECTIVE', 'NOMINAL') OR kind LIKE 'name%')"


@dataclass(frozen=True)
class StructureArgument:
    slot: str
    filler: str
    words: tuple[str, ...]
    """For a type, its commonest words in this slot."""


@dataclass(frozen=True)
class Structure:
    rank: int
    structure: str
    probability: float
    support: int
    arguments: tuple[StructureArgument, ...]
    examples: tuple[Example, ...]


@dataclass(frozen=True)
class Pattern:
    slots: str
    count: int
    share: float
    """Of the verb's clauses that have no gap."""


@dataclass(frozen=True)
class Collocate:
    word: str
    type: str
    count: int
    log_dice: float


@dataclass(frozen=True)
class Slot:
    slot: str
    count: int
    words: tuple[Collocate, ...]


def structures(store: Store, verb: Verb, top: int | None, examples: int) -> list[Structure]:
    @cache
    def argument(slot: str, filler: str) -> StructureArgument:
        words = store.column(
            f"""
            SELECT lemma FROM slots
            CROSS JOIN collocations ON slot_id = slots.id CROSS JOIN words ON words.id = word_id
            WHERE verb_id = ? AND name = ? AND filler = ? AND collocations.arguments
                AND lemma != filler AND {_CONTENT_WORD}
            GROUP BY lemma ORDER BY max(kind) LIKE 'name%', sum(collocations.arguments) DESC, lemma
            LIMIT {_TYPE_WORDS}
            """,
            verb.id,
            slot,
            filler,
        )
        return StructureArgument(slot, filler, tuple(words))

    rows = store.rows(
        """SELECT id, rank, structure, probability, support FROM structures
        WHERE verb_id = ? ORDER BY rank LIMIT ?""",
        verb.id,
        -1 if top is None else top,
    )
    parts = "SELECT slot, filler FROM structure_arguments WHERE structure_id = ? ORDER BY position"
    return [
        Structure(
            rank,
            text,
            probability,
            support,
            tuple(argument(*row) for row in store.rows(parts, number)),
            tuple(evidence.examples(store, Selection(verb.id, structure=rank), examples)),
        )
        for number, rank, text, probability, support in rows
    ]


def patterns(store: Store, verb: Verb, top: int | None) -> list[Pattern]:
    rows = store.rows(
        """SELECT slots, count, 1.0 * count / sum(count) OVER (), noise FROM patterns
        WHERE verb_id = ? AND count ORDER BY count DESC, slots""",
        verb.id,
    )
    return [Pattern(slots, count, share) for slots, count, share, noise in rows if not noise][:top]


def slots(store: Store, verb: Verb, top: int, words: int, adjuncts: bool = False) -> list[Slot]:
    """The `top` busiest slots, each with its most typical words by logDice."""
    role = "adjuncts" if adjuncts else "arguments"
    rows = store.rows(
        f"""SELECT id, name, {role} FROM slots
        WHERE verb_id = ? AND {role} ORDER BY {role} DESC, name LIMIT ?""",
        verb.id,
        top,
    )
    # One chance meeting with a rare word scores highly, so words seen twice come first.
    typical = f"""
        SELECT lemma, type, sum({role}) AS n, max(log_dice) AS score
        FROM collocations CROSS JOIN words ON words.id = word_id
        WHERE slot_id = ? AND {role} AND kind != 'pronoun'
        GROUP BY lemma ORDER BY n < 2, kind LIKE 'name%', score DESC, lemma LIMIT ?
    """
    if not adjuncts:
        rows.sort(key=lambda row: slot_order(row[1]))
    return [
        Slot(name, count, tuple(Collocate(*row) for row in store.rows(typical, number, words)))
        for number, name, count in rows
    ]
