"""Read what a verb takes: its structures, its patterns and the words in its slots."""

from dataclasses import dataclass, replace
from functools import cache

from lexbuild.clauses.clause import slot_order
from lexbuild.store import evidence
from lexbuild.store.connection import Store
from lexbuild.store.evidence import Example, Selection
from lexbuild.store.verbs import Verb

_TYPE_WORDS = 4
# A slot of *say* has thousands of words. Only this many for each one wanted are looked up.
_SHORTLIST = 8
_CONTENT_WORD = "(kind IN ('noun', 'adverb', 'ADJECTIVE', 'NOMINAL') OR kind LIKE 'name%')"
# What to count, by the parameter `argument`.
_COUNT = {True: "arguments", False: "adjuncts", None: "arguments + adjuncts"}
_PARTS = "SELECT slot, filler FROM structure_arguments WHERE structure_id = ? ORDER BY position"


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
    redundant: bool
    """Whether likelier structures show its pattern and its sorts of filler. These rank last."""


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
    """Empty for `ccomp`: the head of a reported clause says nothing of the verb that reports it."""


@dataclass(frozen=True)
class SlotType:
    type: str
    count: int


def structures(
    store: Store, verb: Verb, top: int | None, examples: int, redundant: bool
) -> list[Structure]:
    @cache
    def argument(slot: str, filler: str) -> StructureArgument:
        glossed = filler.isupper() and slot != "ccomp"
        return StructureArgument(slot, filler, _gloss(store, verb, slot, filler) if glossed else ())

    rows = store.rows(
        """SELECT id, rank, structure, probability, support, redundant FROM structures
        WHERE verb_id = ? AND redundant <= ? ORDER BY rank LIMIT ?""",
        verb.id,
        redundant,
        -1 if top is None else top,
    )
    return [
        Structure(
            rank,
            text,
            probability,
            support,
            tuple(argument(*row) for row in store.rows(_PARTS, number)),
            tuple(evidence.examples(store, Selection(verb.id, structure=rank), examples)),
            bool(repeats),
        )
        for number, rank, text, probability, support, repeats in rows
    ]


def _gloss(store: Store, verb: Verb, slot: str, filler: str) -> tuple[str, ...]:
    query = f"""
        SELECT lemma FROM (
            SELECT word_id, arguments FROM collocations
            WHERE slot_id = (SELECT id FROM slots WHERE verb_id = ? AND name = ?)
                AND arguments AND filler = ?
            ORDER BY arguments DESC, word_id LIMIT {2 * _SHORTLIST * _TYPE_WORDS}
        ) CROSS JOIN words ON words.id = word_id
        WHERE {_CONTENT_WORD} GROUP BY lemma
        ORDER BY max(kind) LIKE 'name%', sum(arguments) DESC, lemma LIMIT {_TYPE_WORDS}
    """
    return tuple(store.column(query, verb.id, slot, filler))


def patterns(store: Store, verb: Verb, top: int | None) -> list[Pattern]:
    rows = store.rows(
        """SELECT slots, count, 1.0 * count / sum(count) OVER (), noise FROM patterns
        WHERE verb_id = ? AND count ORDER BY count DESC, slots""",
        verb.id,
    )
    return [Pattern(slots, count, share) for slots, count, share, noise in rows if not noise][:top]


def slots(store: Store, verb: Verb, top: int, words: int, adjuncts: bool = False) -> list[Slot]:
    """The `top` busiest slots, each with its most typical words by logDice."""
    busiest = slot_counts(store, verb, not adjuncts)[:top]
    if not adjuncts:
        busiest.sort(key=lambda slot: slot_order(slot.slot))
    return [with_words(store, verb, slot, not adjuncts, words) for slot in busiest]


def slot_counts(store: Store, verb: Verb, argument: bool | None) -> list[Slot]:
    """Slots without their words, busiest first: by arguments, adjuncts or, for None, both."""
    query = f"""SELECT name, {_COUNT[argument]} AS n FROM slots
        WHERE verb_id = ? AND n ORDER BY n DESC, name"""
    return [Slot(name, count, ()) for name, count in store.rows(query, verb.id)]


def with_words(store: Store, verb: Verb, slot: Slot, argument: bool, top: int) -> Slot:
    if slot.slot == "ccomp":
        return slot
    role = _COUNT[argument]
    slot_id = store.value("SELECT id FROM slots WHERE verb_id = ? AND name = ?", verb.id, slot.slot)
    # One chance meeting with a rare word scores highly, so words seen twice come first.
    query = f"""
        SELECT lemma, type, sum({role}) AS n, max(log_dice) AS score
        FROM words CROSS JOIN collocations ON slot_id = ?1 AND word_id = words.id
        WHERE {role} AND lemma IN (
            SELECT lemma FROM (
                SELECT word_id FROM collocations WHERE slot_id = ?1 AND {role} >= ?2
                ORDER BY {role} < 2, log_dice DESC, word_id LIMIT ?3 * {_SHORTLIST}
            ) CROSS JOIN words ON words.id = word_id
        )
        GROUP BY lemma HAVING NOT sum(kind = 'pronoun')
        ORDER BY n < 2, kind LIKE 'name%', score DESC, lemma LIMIT ?3
    """
    rows = store.rows(query, slot_id, 2, top)
    if len(rows) < top:
        rows = store.rows(query, slot_id, 1, top)
    return replace(slot, words=tuple(Collocate(*row) for row in rows))


def slot_types(store: Store, verb: Verb, slot: str, argument: bool | None) -> list[SlotType]:
    """The types in a slot, commonest first."""
    query = f"""
        SELECT type, {_COUNT[argument]} AS n FROM slot_types
        WHERE slot_id = (SELECT id FROM slots WHERE verb_id = ? AND name = ?) AND n
        ORDER BY n DESC, type
    """
    return [SlotType(*row) for row in store.rows(query, verb.id, slot)]


def slot_words(
    store: Store, verb: Verb, slot: str, argument: bool | None, type: str | None, top: int
) -> list[Collocate]:
    """The commonest words in a slot, of one type or of all. Pronouns count too."""
    query = f"""
        SELECT lemma, type, sum({_COUNT[argument]}) AS n, max(log_dice)
        FROM collocations CROSS JOIN words ON words.id = word_id
        WHERE slot_id = (SELECT id FROM slots WHERE verb_id = ?1 AND name = ?2)
            AND {_COUNT[argument]} AND (?3 IS NULL OR type = ?3)
        GROUP BY lemma ORDER BY n DESC, lemma LIMIT ?4
    """
    return [Collocate(*row) for row in store.rows(query, verb.id, slot, type, top)]


def structure(store: Store, verb: Verb, written: str) -> Structure | None:
    """The structure that is written so, without glosses or examples."""
    query = """SELECT id, rank, structure, probability, support, redundant FROM structures
        WHERE verb_id = ? AND structure = ? ORDER BY rank"""
    for number, rank, text, probability, support, redundant in store.rows(query, verb.id, written):
        parts = tuple(StructureArgument(s, filler, ()) for s, filler in store.rows(_PARTS, number))
        return Structure(rank, text, probability, support, parts, (), bool(redundant))
    return None
