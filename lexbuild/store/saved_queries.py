"""Queries that the browser offers ready-made, as answers and as starting points for one's own."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf, log2, sqrt
from typing import Any

from lexbuild.clauses.clause import slot_order
from lexbuild.corpus.passage import clean
from lexbuild.english.grammar import PREPOSITION_VARIANTS
from lexbuild.english.lemmas import lemma_of
from lexbuild.model.notation import SLOT

_Z = 3.29


def _lowered(typed: object) -> str:
    """SQLite's own lower() knows only ASCII."""
    return clean(str(typed)).lower()


def _slot(typed: object) -> str:
    """From a preposition, with "obl:" or without."""
    marker = _lowered(typed).removeprefix("obl:").replace(" ", "_")
    return f"obl:{PREPOSITION_VARIANTS.get(marker, marker)}"


def _pattern(typed: object) -> str:
    slots = _lowered(typed).replace(",", " ").split()
    return " ".join(sorted((_slot(s) if ":" in s else s for s in slots), key=_place))


def _place(slot: str) -> tuple[int, int, str]:
    return slot_order(slot) if SLOT.fullmatch(slot) else (0, 0, slot)


def _luck(count: Any) -> float:
    """The change in logDice if a count were at the low end of its 99.9% Poisson interval."""
    root = sqrt(count + _Z**2 / 4) - _Z / 2
    return log2(root**2 / count) if count else -inf


SAVED_FUNCTIONS: dict[str, Callable[[object], str | float]] = {
    "luck": _luck,
    "lowered": _lowered,
    "singular": lambda typed: lemma_of(_lowered(typed), "NOUN", "Number=Plur"),
    "as_slot": _slot,
    "as_pattern": _pattern,
}
"""What the queries call, mostly to read a word as the lexicon spells it."""


@dataclass(frozen=True)
class SavedQuery:
    name: str
    title: str
    description: str
    sql: str
    shows_sentences: bool = False


SAVED_QUERIES = (
    SavedQuery(
        "verbs_of_a_word",
        "Which verbs take a word?",
        "Give a word, such as house. The most typical pairings come first, by logDice less "
        "what chance may have added to it. Those that occur once, often by a misreading, are last.",
        """
        SELECT lemma AS verb, name AS slot, sum(arguments) AS arguments,
            sum(adjuncts) AS adjuncts, max(dice) / 100.0 AS log_dice
        FROM collocations
        CROSS JOIN verbs ON verbs.id = verb_id
        CROSS JOIN slots ON slots.id = slot_id
        WHERE NOT doubtful AND +word_id IN (SELECT id FROM words WHERE lemma = (
            SELECT lemma FROM words WHERE lemma IN (lowered(:word), singular(:word))
            ORDER BY count DESC
        ))
        GROUP BY verb_id, slot_id
        ORDER BY sum(arguments + adjuncts) = 1, log_dice + luck(sum(arguments + adjuncts)) DESC
        """,
    ),
    SavedQuery(
        "verbs_of_a_pattern",
        "Which verbs take a pattern?",
        "Give slots, such as subj iobj obj, or subj obj obl:from. The commonest come first.",
        """
        SELECT lemma AS verb, patterns.count AS clauses, verbs.count AS uses,
            round(1.0 * patterns.count / verbs.count, 3) AS share
        FROM patterns JOIN verbs ON verbs.id = verb_id
        WHERE slots = as_pattern(:pattern) COLLATE NOCASE
            AND patterns.count AND NOT noise AND NOT doubtful
        ORDER BY clauses DESC
        """,
    ),
    SavedQuery(
        "verbs_of_a_preposition",
        "Which verbs govern a preposition?",
        "Give a preposition, such as on, or out of. Verbs with ten uses or more, by its share.",
        """
        SELECT lemma AS verb, sum(arguments) AS arguments, sum(adjuncts) AS adjuncts,
            count AS uses, round(1.0 * sum(arguments) / count, 3) AS share
        FROM verb_slots CROSS JOIN verbs ON verbs.id = verb_id
        WHERE count >= 10 AND NOT doubtful AND +slot_id IN (
            SELECT id FROM slots WHERE instr(lowered(name) || '+', as_slot(:preposition) || '+') = 1
        )
        GROUP BY verb_id HAVING sum(arguments)
        ORDER BY share DESC, arguments DESC
        """,
    ),
    SavedQuery(
        "most_passive_verbs",
        "Which verbs are mostly passive?",
        "Verbs with twenty uses or more, by the share of their clauses that are passive.",
        """
        SELECT lemma AS verb, feature_counts.count AS passives, verbs.count AS uses,
            round(1.0 * feature_counts.count / verbs.count, 3) AS share
        FROM verbs CROSS JOIN feature_counts ON verb_id = verbs.id
        WHERE feature_id = (SELECT id FROM features WHERE name = 'passive')
            AND verbs.count >= 20 AND NOT doubtful
        ORDER BY share DESC, passives DESC
        """,
    ),
    SavedQuery(
        "sentences_of_a_verb",
        "All the sentences of a verb",
        "Give a verb, such as buy. Each clause is a row, with its pattern, voice and source.",
        """
        SELECT text AS sentence, substr(text, start + 1, length) AS form, slots AS pattern,
            tag, passive, files.name AS file, line
        FROM verbs
        CROSS JOIN clauses ON clauses.verb_id = verbs.id
        CROSS JOIN uses ON uses.id = use_id
        CROSS JOIN patterns ON patterns.id = pattern_id
        CROSS JOIN sentences ON sentences.id = sentence_id
        CROSS JOIN files ON files.id = file_id
        WHERE verbs.id = (
            SELECT id FROM verbs
            WHERE lemma = lowered(:verb)
                OR id IN (SELECT verb_id FROM verb_aliases WHERE alias = lowered(:verb))
                OR id IN (
                    SELECT verb_id FROM verb_forms JOIN verbs ON verbs.id = verb_id
                    WHERE form || substr(lemma, length(base) + 1) = lowered(:verb)
                )
            ORDER BY doubtful, lemma != lowered(:verb), count DESC
        )
        """,
        shows_sentences=True,
    ),
)
