"""The migration from format 1, which rearranged the slots and the evidence."""

import re
from math import sqrt

import numpy as np

from lexbuild.arrays import Numbering
from lexbuild.induction.noise import fit_noise
from lexbuild.language import Language
from lexbuild.model.background import cost
from lexbuild.model.frames import Frame
from lexbuild.model.types import TypeSystem
from lexbuild.store import background, documents, provenance, vocabulary
from lexbuild.store.connection import Store
from lexbuild.store.documents import DocumentRow, from_names

# The tables that changed, each with the number of columns that it had.
_REPLACED = {
    "build": 13,
    "types": 2,
    "word_types": 3,
    "slots": 7,
    "slot_types": 5,
    "collocations": 10,
    "slot_background": 4,
    "slot_odds": 4,
    "clauses": 7,
    "dependents": 5,
    "example_pairs": 3,
    "uses": 12,
    "structures": 8,
    "structure_arguments": 4,
    "class_reasons": 3,
}

_FILL = """
INSERT INTO build SELECT id, version, language, model, tagger, tagger_model, tagger_fingerprint,
    words, sentences, clauses, (SELECT sum(count) FROM old_types), repeated, rejected, has_evidence
FROM old_build;

-- THING, as a type, is now UNTYPED. As a filler it stays.
UPDATE old_collocations SET type = 'UNTYPED' WHERE type = 'THING';
UPDATE old_slot_types SET type = 'UNTYPED' WHERE type = 'THING';
UPDATE old_slot_background SET type = 'UNTYPED' WHERE type = 'THING';
UPDATE old_word_types SET type = 'UNTYPED' WHERE type = 'THING';
UPDATE cue_odds SET cue = 'UNTYPED' WHERE cue = 'THING';
UPDATE features SET name = replace(name, ' THING', ' UNTYPED'),
    description = replace(description, ' THING', ' UNTYPED');

INSERT INTO uses SELECT id, pattern_id, tag, construction, passive, progressive, complement, gapped,
    has_subject, objects, to_phrase, construction IN ('finite', 'infinitive') AND NOT gapped, count
FROM old_uses;

INSERT INTO structures (id, verb_id, rank, structure, pattern_id, probability, support, redundant,
    passive)
SELECT id, verb_id, rank, structure, pattern_id, probability, support, redundant, coalesce((
    SELECT round(1.0 * sum(passive * count) / sum(count), 3) FROM uses
    WHERE uses.pattern_id = s.pattern_id
), 0) FROM old_structures AS s;

INSERT INTO structure_arguments SELECT structure_id, position, slot, a.filler, coalesce((
    SELECT group_concat(lemma, char(9)) FROM (
        SELECT lemma FROM old_slots CROSS JOIN old_collocations AS c ON slot_id = old_slots.id
        CROSS JOIN words ON words.id = word_id
        WHERE old_slots.verb_id = s.verb_id AND name = a.slot AND c.filler = a.filler
            AND lemma != a.filler AND c.arguments > 1 AND kind IN ('noun', 'ADJECTIVE', 'NOMINAL')
        ORDER BY c.arguments DESC, lemma LIMIT 4
    )
), '') FROM old_structure_arguments AS a JOIN old_structures AS s ON s.id = structure_id;

INSERT OR IGNORE INTO types (name) SELECT name FROM old_types;
INSERT INTO slots (name) SELECT slot FROM old_slot_background GROUP BY slot
    ORDER BY sum(arguments + adjuncts) DESC, slot;
CREATE TEMP TABLE moved (old INTEGER PRIMARY KEY, verb_id, slot_id);
INSERT INTO moved SELECT old_slots.id, verb_id, slots.id FROM old_slots JOIN slots USING (name);

INSERT INTO verb_slots SELECT moved.verb_id, slot_id, arguments, adjuncts, rate, bare_rate
FROM old_slots JOIN moved ON old = id;

INSERT INTO collocations SELECT verb_id, moved.slot_id, word_id, types.id, filler = lemma,
    arguments, adjuncts, round(100 * log_dice)
FROM old_collocations AS c JOIN moved ON old = c.slot_id
JOIN types ON name = type JOIN words ON words.id = word_id;

INSERT INTO slot_types SELECT verb_id, moved.slot_id, types.id, fillers.id, weight,
    arguments, adjuncts, transitive, intransitive
FROM (
    SELECT slot_id, type, round(sum(root(arguments + adjuncts)), 2) AS weight,
        sum(transitive) AS transitive, sum(intransitive) AS intransitive
    FROM old_collocations GROUP BY slot_id, type
) AS c CROSS JOIN old_slot_types USING (slot_id, type) JOIN moved ON old = c.slot_id
JOIN types ON types.name = type JOIN types AS fillers ON fillers.name = filler;

-- A lexicon built with --verbs has the words of too few verbs to weigh, so counts stand in.
INSERT INTO slot_background SELECT slot, type, CASE
    WHEN EXISTS (SELECT * FROM options WHERE name = 'verbs') THEN arguments + adjuncts
    ELSE coalesce(weight, 0) END
FROM old_slot_background LEFT JOIN (
    SELECT slots.name AS slot, types.name AS type, sum(weight) AS weight FROM slot_types
    JOIN slots ON slots.id = slot_id JOIN types ON types.id = type_id GROUP BY 1, 2
) USING (slot, type);

INSERT INTO slot_rates SELECT slot, total(arguments) / clauses, total(adjuncts) / clauses,
    a.usual_rate, b.usual_rate, cost(slot) / a.odds, cost(slot) / b.odds
FROM old_slot_background JOIN old_slot_odds AS a USING (slot) JOIN old_slot_odds AS b USING (slot),
    build WHERE NOT a.bare AND b.bare GROUP BY slot;

INSERT INTO word_types SELECT lemma, kind, type, share
FROM words JOIN old_word_types ON word_id = id WHERE count >= 3 AND share < 1;

INSERT INTO clauses (verb_id, awkwardness, id, sentence_id, start, length, use_id, structure_id,
    document_id)
SELECT verb_id, awkwardness, c.id, sentence_id, start, length, use_id, structure_id, file_id
FROM old_clauses AS c JOIN uses ON uses.id = use_id JOIN patterns ON patterns.id = pattern_id
JOIN sentences ON sentences.id = sentence_id
ORDER BY 1, 2, 3;

INSERT INTO dependents SELECT clause_id, start, moved.slot_id, word_id, length, argument, types.id
FROM old_dependents CROSS JOIN old_collocations AS c ON c.id = collocation_id
CROSS JOIN moved ON old = c.slot_id CROSS JOIN types ON name = type;

INSERT INTO class_reasons SELECT verb_id, feature_id, weight, NULL FROM old_class_reasons;

INSERT INTO example_pairs SELECT alternation_id, first_clause_id, second_clause_id
FROM old_example_pairs;
DROP TABLE moved;
"""


def set_aside(store: Store) -> None:
    """Rename the tables that changed. Each takes the user's views and keys along."""
    store.execute("DROP INDEX IF EXISTS uses_by_pattern")
    for table in _REPLACED:
        store.db.rename_table(table, f"old_{table}")


def fill(store: Store) -> None:
    """Move their rows into the new tables."""
    store.connection.create_function("root", 1, sqrt, deterministic=True)
    store.connection.create_function("cost", 1, cost, deterministic=True)
    store.insert("types", enumerate(TypeSystem(Language(), provenance.user_types(store)).names, 1))
    store.connection.executescript(_FILL)
    query = "SELECT sql FROM sqlite_schema WHERE sql NOT NULL AND substr(tbl_name, 1, 4) != 'old_'"
    needed = set(re.findall(r"\w+", " ".join(store.column(query))))
    for table, columns in _REPLACED.items():
        # One that the user refers to, or added a column to, stays as `old_` and its name.
        size = store.value("SELECT count(*) FROM pragma_table_xinfo(?)", f"old_{table}")
        if size == columns and f"old_{table}" not in needed:
            store.db.table(f"old_{table}").drop()
    _estimate_noise(store)
    _files_as_documents(store)
    vocabulary.count_slots(store)


def _files_as_documents(store: Store) -> None:
    files = store.rows("SELECT f.id, name, f.words FROM files AS f, build WHERE has_evidence")
    firsts = dict(store.rows("SELECT file_id, min(id) FROM sentences GROUP BY file_id"))
    first = (store.value("SELECT max(id) FROM sentences") or 0) + 1
    described = zip(files, from_names([name for _, name, _ in files]), strict=True)
    for (file, _, words), metadata in reversed(list(described)):
        first = firsts.get(file, first)
        documents.write(store, [DocumentRow(file, file, 1, first, words, metadata)])


def _estimate_noise(store: Store) -> None:
    frames = Numbering[tuple[str, bool, str, str, bool]]()
    query = """SELECT verb_id, uses.count, slots, passive, complement, construction, plain
        FROM uses JOIN patterns ON patterns.id = pattern_id WHERE NOT gapped"""
    rows = [(row[0], frames[row[2:]], row[1]) for row in store.stream(query)]
    verb, frame, count = np.array(rows, np.int64).reshape(-1, 3).T
    kinds = [Frame.of(frame[0].split(), *frame[1:]) for frame in frames]
    background.write_noise(store, fit_noise(verb, frame, count * 1.0, kinds))
