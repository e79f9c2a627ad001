"""Queries that the browser offers ready-made, as answers and as starting points for one's own."""

from dataclasses import dataclass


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
        "Give a lemma, such as house. The most typical pairings come first.",
        """
        SELECT lemma AS verb, name AS slot, arguments, adjuncts, dice / 100.0 AS log_dice
        FROM collocations
        CROSS JOIN verbs ON verbs.id = verb_id
        CROSS JOIN slots ON slots.id = slot_id
        WHERE +word_id IN (SELECT id FROM words WHERE lemma = lower(trim(:word))) AND NOT doubtful
        ORDER BY arguments + adjuncts < 2, dice DESC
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
        WHERE slots = lower(trim(:pattern)) AND patterns.count AND NOT noise AND NOT doubtful
        ORDER BY clauses DESC
        """,
    ),
    SavedQuery(
        "verbs_of_a_preposition",
        "Which verbs govern a preposition?",
        "Give a preposition, such as on, or out of. Verbs with ten uses or more, by its share.",
        """
        SELECT lemma AS verb, arguments, adjuncts, count AS uses,
            round(1.0 * arguments / count, 3) AS share
        FROM slots JOIN verb_slots ON slot_id = slots.id JOIN verbs ON verbs.id = verb_id
        WHERE name = 'obl:' || replace(lower(trim(:preposition)), ' ', '_')
            AND arguments AND count >= 10 AND NOT doubtful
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
        "Give a lemma, such as buy. Each clause is a row, with its pattern, voice and source.",
        """
        SELECT text AS sentence, substr(text, start + 1, length) AS form, slots AS pattern,
            tag, passive, files.name AS file, line
        FROM verbs
        CROSS JOIN clauses ON clauses.verb_id = verbs.id
        CROSS JOIN uses ON uses.id = use_id
        CROSS JOIN patterns ON patterns.id = pattern_id
        CROSS JOIN sentences ON sentences.id = sentence_id
        CROSS JOIN files ON files.id = file_id
        WHERE lemma = lower(trim(:verb))
        """,
        shows_sentences=True,
    ),
)
