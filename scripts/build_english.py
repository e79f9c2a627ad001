"""Write lexbuild/english/lexicon.db.zst, the built-in lexicon.

python -m scripts.build_english LEXICON [FOLDER...]

With folders, LEXICON is first built from them. CREDITS.md says what they hold.
"""

import re
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from xopen import xopen

import lexbuild
from lexbuild.store.opening import ENGLISH_FILE

MOST_BYTES = 15_000_000

# A copy for sharing has no sentence and no name. What follows only makes it smaller.
_THIN = """
DELETE FROM verbs WHERE doubtful OR count < 25;
DELETE FROM collocations WHERE arguments < 2 AND adjuncts < 3;
DELETE FROM collocations WHERE slot_id = (SELECT id FROM slots WHERE name = 'ccomp');
DELETE FROM word_slots WHERE count < 3;
DELETE FROM similarities WHERE rank > 8;
DELETE FROM structures WHERE redundant;
DELETE FROM sense_clues WHERE (verb_id, slot, filler) IN (
    SELECT verb_id, slot, filler FROM sense_clues GROUP BY 1, 2, 3 HAVING sum(count) < 5
);
DELETE FROM words WHERE count < 5;
DELETE FROM sense_verbs WHERE rank > 6;
DELETE FROM verb_slots WHERE arguments = 0 AND adjuncts < 2;
DELETE FROM slot_types AS t WHERE NOT EXISTS (
    SELECT * FROM verb_slots WHERE verb_id = t.verb_id AND slot_id = t.slot_id
);

-- A type that a slot has once is counted as UNTYPED, so that the slot's total stays whole.
CREATE TEMP TABLE once AS SELECT verb_id, slot_id, (SELECT id FROM types WHERE name = 'UNTYPED'),
    (SELECT id FROM types WHERE name = 'THING'), sum(weight), sum(arguments), sum(adjuncts),
    sum(transitive), sum(intransitive)
FROM slot_types WHERE is_folded(arguments + adjuncts, slot_id, type_id) GROUP BY 1, 2;
DELETE FROM slot_types WHERE is_folded(arguments + adjuncts, slot_id, type_id);
INSERT INTO slot_types SELECT * FROM once;

-- The obliques of a rare pattern are counted as adjuncts would be.
CREATE TEMP TABLE moved (rare INTEGER PRIMARY KEY, core INTEGER);
INSERT INTO moved SELECT rare.id, core.id FROM patterns AS rare
JOIN patterns AS core ON core.verb_id = rare.verb_id AND core.slots = core(rare.slots)
WHERE rare.count < 3 AND rare.id != core.id;
UPDATE uses SET pattern_id = core FROM moved WHERE rare = pattern_id;
DELETE FROM patterns WHERE id IN (SELECT rare FROM moved);
UPDATE patterns SET count = (
    SELECT total(count) FROM uses WHERE pattern_id = patterns.id AND NOT gapped
);

UPDATE collocations SET dice = round(dice / 20.0) * 20;
UPDATE slot_types SET weight = round(weight);
UPDATE verb_slots SET rate = printf('%.2g', rate), bare_rate = printf('%.2g', bare_rate);
UPDATE structures SET probability = round(probability, 3), passive = round(passive, 2);
UPDATE word_types SET share = max(round(share, 3), 0.001);
UPDATE host_rates SET factor = printf('%.2g', factor);
UPDATE cue_odds SET odds = printf('%.2g', odds);
UPDATE similarities SET similarity = round(similarity, 2);
UPDATE class_reasons SET weight = round(weight, 2);

-- Only the features need the verb's form, and they are counted already.
CREATE TEMP TABLE merged AS SELECT NULL, pattern_id, '', construction, passive, 0, complement,
    gapped, 1, objects, to_phrase, plain, sum(count) FROM uses GROUP BY 2, 4, 5, 7, 8, 10, 11, 12;
DELETE FROM uses;
INSERT INTO uses SELECT * FROM merged;
"""


def thin(connection: sqlite3.Connection) -> None:
    (untyped,) = connection.execute("SELECT id FROM types WHERE name = 'UNTYPED'").fetchone()
    obliques = {id for (id,) in connection.execute("SELECT id FROM slots WHERE name LIKE 'obl%'")}
    connection.create_function(
        "is_folded",
        3,
        lambda count, slot, type: slot in obliques and (count < 2 or type == untyped),
    )
    connection.create_function("core", 1, lambda slots: re.sub(r" (?:obl|advmod)\S*", "", slots))
    connection.executescript(_THIN)
    query = """SELECT t.name, "from", "to", "table" FROM sqlite_schema AS t,
        pragma_foreign_key_list(t.name) ORDER BY t.rowid"""
    for key in connection.execute(query).fetchall():
        connection.execute("DELETE FROM {} WHERE {} NOT IN (SELECT {} FROM {})".format(*key))
    connection.commit()
    connection.execute("VACUUM")


def main(source: Path, folders: list[Path]) -> None:
    if folders:
        lexbuild.induce(folders, source, lexbuild.BuildOptions("neural"))
    with tempfile.TemporaryDirectory() as folder:
        copy, packed = Path(folder, "copy.db"), Path(folder, "copy.db.zst")
        with lexbuild.Lexicon(source) as lexicon:
            lexicon.share(copy, lambda: None)
        with closing(sqlite3.connect(copy)) as connection:
            thin(connection)
        with xopen(packed, "wb", compresslevel=19, threads=0) as file:
            file.write(copy.read_bytes())
        if (size := packed.stat().st_size) > MOST_BYTES:
            sys.exit(f"It takes {size:,} bytes, and may take {MOST_BYTES:,}.")
        ENGLISH_FILE.write_bytes(packed.read_bytes())
    print(f"{ENGLISH_FILE.name}: {size:,} bytes")


if __name__ == "__main__":
    main(Path(sys.argv[1]), list(map(Path, sys.argv[2:])))
