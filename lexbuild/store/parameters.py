"""Read the model's parameters, for applying it to new words and sentences."""

from dataclasses import dataclass

from lexbuild.store.connection import Store


@dataclass(frozen=True)
class Filling:
    """A word or a type in one slot of one verb."""

    type: str
    filler: str
    arguments: int
    adjuncts: int


@dataclass(frozen=True)
class VerbSlot:
    id: int
    arguments: int
    adjuncts: int
    rates: tuple[float, float]
    """In other clauses, and in bare ones."""
    types: dict[str, Filling]


@dataclass(frozen=True)
class WordUse:
    id: int
    count: int
    types: dict[str, float]
    """P(type | word)."""


@dataclass(frozen=True)
class SlotOdds:
    usual_rate: float
    odds: float


def verb_slot(store: Store, verb_id: int, slot: str) -> VerbSlot | None:
    query = """SELECT id, arguments, adjuncts, rate, bare_rate FROM slots
        WHERE verb_id = ? AND name = ?"""
    for number, arguments, adjuncts, rate, bare_rate in store.rows(query, verb_id, slot):
        rows = store.rows(
            "SELECT type, filler, arguments, adjuncts FROM slot_types WHERE slot_id = ?", number
        )
        types = {row[0]: Filling(*row) for row in rows}
        return VerbSlot(number, arguments, adjuncts, (rate, bare_rate), types)
    return None


def word(store: Store, lemma: str, kind: str) -> WordUse | None:
    query = "SELECT id, count FROM words WHERE lemma = ? AND kind = ?"
    for number, count in store.rows(query, lemma, kind):
        shares = store.rows("SELECT type, share FROM word_types WHERE word_id = ?", number)
        return WordUse(number, count, dict(shares))
    return None


def kinds(store: Store, lemma: str) -> list[str]:
    """The kinds of word that a lemma was seen as, commonest first."""
    return store.column("SELECT kind FROM words WHERE lemma = ? ORDER BY count DESC, kind", lemma)


def collocation(store: Store, slot_id: int, word_id: int) -> Filling | None:
    query = """SELECT type, filler, arguments, adjuncts FROM collocations
        WHERE slot_id = ? AND word_id = ?"""
    return next((Filling(*row) for row in store.rows(query, slot_id, word_id)), None)


def type_counts(store: Store) -> dict[str, int]:
    return dict(store.rows("SELECT name, count FROM types"))


def slot_background(store: Store, slot: str) -> dict[str, int]:
    """How often each type fills a slot, over all verbs."""
    query = "SELECT type, arguments + adjuncts FROM slot_background WHERE slot = ?"
    return dict(store.rows(query, slot))


def user_types(store: Store) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for lemma, name in store.rows("SELECT word, type FROM user_types ORDER BY word, type"):
        found[lemma] = (*found.get(lemma, ()), name)
    return found


def slot_odds(store: Store) -> dict[tuple[str, bool], SlotOdds]:
    """By slot, and whether the clause is bare."""
    rows = store.rows("SELECT slot, bare, usual_rate, odds FROM slot_odds")
    return {(slot, bool(bare)): SlotOdds(rate, odds) for slot, bare, rate, odds in rows}


def cue_odds(store: Store, slot: str) -> dict[str, float]:
    return dict(store.rows("SELECT cue, odds FROM cue_odds WHERE slot = ?", slot))


def place_odds(store: Store) -> dict[tuple[bool, str], float]:
    """By whether the dependent is an adverb, and the name of its place."""
    rows = store.rows("SELECT adverb, place, odds FROM place_odds")
    return {(bool(adverb), place): odds for adverb, place, odds in rows}


def flat_events(store: Store, verb_id: int) -> dict[tuple[str, ...], float]:
    rows = store.rows("SELECT fillers, probability FROM flat_events WHERE verb_id = ?", verb_id)
    return {tuple(text.split("\t")) if text else (): probability for text, probability in rows}


def flat_lengths(store: Store, verb_id: int) -> dict[int, float]:
    query = "SELECT extra_words, probability FROM flat_lengths WHERE verb_id = ?"
    return dict(store.rows(query, verb_id))


def flat_word(store: Store, symbol: str) -> float | None:
    found: float | None = store.value("SELECT probability FROM flat_words WHERE word = ?", symbol)
    return found
