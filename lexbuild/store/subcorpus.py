"""Narrow an open lexicon to some of its documents, without writing to its file.

SQLite looks for a name among temporary tables first. So those made here stand in for the stored
ones, and every other query of this package reads the subcorpus without knowing it.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from json import dumps

from lexbuild.clauses.clause import Word
from lexbuild.model.estimates import log_dice, typicality
from lexbuild.model.structures import TYPICAL_KINDS
from lexbuild.store import repeats
from lexbuild.store.connection import Store
from lexbuild.store.verbs import Verb

_RECOUNTED = {
    "uses": "pattern_id",
    "patterns": "verb_id",
    "structures": "verb_id",
    "structure_arguments": "structure_id",
    "senses": "verb_id",
    "slot_types": "verb_id",
    "collocations": "verb_id, slot_id, word_id",
}
"""The tables that are filled a verb at a time, with the columns by which they are searched."""

_NARROW = f"""
CREATE TEMP VIEW documents AS {repeats.DOCUMENTS} WHERE id IN chosen;
CREATE TEMP VIEW metadata AS SELECT * FROM main.metadata WHERE document_id IN chosen;
CREATE TEMP VIEW clauses AS {repeats.CLAUSES} AND document_id IN chosen;
CREATE TEMP TABLE verbs (id INTEGER PRIMARY KEY, lemma UNIQUE, base, count, doubtful);
INSERT INTO verbs SELECT id, lemma, base, (SELECT count(*) FROM clauses WHERE verb_id = v.id),
    doubtful FROM main.verbs AS v;
CREATE INDEX temp.verbs_by_base ON verbs (base);
CREATE TEMP TABLE counted (verb_id INTEGER PRIMARY KEY);
CREATE TEMP TABLE shown (id, clause_id, sentence_id, passive, total);
"""

_FILLED = """FROM clauses CROSS JOIN dependents ON clause_id = clauses.id WHERE verb_id = :verb"""
_OWN = "FROM clauses CROSS JOIN main.uses AS u ON u.id = use_id"
_RECOUNT = f"""
INSERT INTO uses SELECT u.id, pattern_id, tag, construction, passive, progressive, complement,
    gapped, has_subject, objects, to_phrase, plain, count(*)
{_OWN} WHERE verb_id = :verb GROUP BY u.id;

INSERT INTO patterns SELECT id, verb_id, slots,
    (SELECT coalesce(sum(count), 0) FROM uses WHERE pattern_id = p.id AND NOT gapped), noise
FROM main.patterns AS p WHERE verb_id = :verb;

INSERT INTO senses SELECT s.verb_id, sense, count(*), fitted, words,
    (SELECT id FROM clauses WHERE verb_id = :verb AND sense = s.sense ORDER BY awkwardness, id)
FROM clauses CROSS JOIN main.senses AS s USING (verb_id, sense)
WHERE verb_id = :verb GROUP BY sense;

INSERT INTO slot_types SELECT t.verb_id, slot_id, type_id, filler_id, weight, own, others, 0, 0
FROM (SELECT slot_id, type_id, sum(argument) AS own, sum(NOT argument) AS others {_FILLED}
    GROUP BY 1, 2)
CROSS JOIN main.slot_types AS t USING (slot_id, type_id) WHERE t.verb_id = :verb;

INSERT INTO collocations SELECT c.verb_id, slot_id, word_id, type_id, lexical, own, others,
    round(100 * log_dice(own + others, sum(own + others) OVER (PARTITION BY slot_id), count))
FROM (SELECT slot_id, word_id, sum(argument) AS own, sum(NOT argument) AS others {_FILLED}
    GROUP BY 1, 2)
CROSS JOIN main.collocations AS c USING (slot_id, word_id) CROSS JOIN words ON words.id = word_id
WHERE c.verb_id = :verb;

DELETE FROM shown;

INSERT INTO shown SELECT structure_id, clauses.id, sentence_id, passive, sum(NOT gapped) OVER ()
{_OWN} WHERE verb_id = :verb
UNION ALL SELECT expression_id, clauses.id, sentence_id, passive,
    (SELECT count FROM verbs WHERE id = :verb)
{_OWN} WHERE verb_id = :verb AND expression_id NOT NULL
UNION ALL SELECT s.id, clauses.id, sentence_id, u.passive,
    sum(NOT gapped) OVER (PARTITION BY clauses.sense)
{_OWN} LEFT JOIN (SELECT * FROM main.structures WHERE verb_id = :verb AND sense NOT NULL LIMIT -1)
    AS s ON (s.sense, rank) = (clauses.sense, sense_structure)
WHERE clauses.verb_id = :verb AND clauses.sense NOT NULL;

INSERT INTO structures SELECT id, verb_id, rank, structure, pattern_id, 1.0 * count(*) / total,
    count(DISTINCT sentence_id), redundant, round(avg(shown.passive), 3), expression, sense
FROM shown CROSS JOIN main.structures USING (id) GROUP BY id;

INSERT INTO structure_arguments
WITH typical AS MATERIALIZED (
    SELECT shown.id, name, lemma, row_number() OVER (
        PARTITION BY shown.id, name ORDER BY typicality(count(*), count) DESC, lemma
    ) AS place
    FROM shown CROSS JOIN dependents USING (clause_id) CROSS JOIN words ON words.id = word_id
    CROSS JOIN slots ON slots.id = slot_id
    WHERE shown.id NOT NULL AND argument AND kind IN {TYPICAL_KINDS} AND is_spelt_out(lemma)
    GROUP BY shown.id, slot_id, word_id HAVING count(*) > 1
), words_of AS MATERIALIZED (
    SELECT id AS structure_id, name AS slot, group_concat(lemma, char(9)) AS found FROM typical
    WHERE place <= 4 GROUP BY id, name
)
SELECT structure_id, position, slot, filler, iif(is_type(filler), coalesce(found, ''), '')
FROM structures CROSS JOIN main.structure_arguments ON structure_id = id
LEFT JOIN words_of USING (structure_id, slot) WHERE verb_id = :verb
"""


class Subcorpus(Store):
    def __init__(self, whole: Store, documents: Collection[int], share: float) -> None:
        """This takes over the connection. `share` is the documents' share of the corpus's words."""
        super().__init__(whole.connection, whole.path)
        define = partial(self.connection.create_function, deterministic=True)
        # Counting every word's uses anew would take seconds, so they are taken in proportion.
        define("log_dice", 3, lambda n, slot, word: log_dice(n, slot, max(word * share, n)))
        define("typicality", 2, typicality)
        define("is_spelt_out", 1, lambda lemma: Word(lemma, "").is_spelt_out)
        define("is_type", 1, str.isupper)
        with self._writing():
            self.execute("PRAGMA temp_store = MEMORY")
            self.execute("CREATE TEMP TABLE chosen (id INTEGER PRIMARY KEY)")
            self.execute("INSERT INTO chosen SELECT value FROM json_each(?)", dumps([*documents]))
            repeats.credit(self, [documents])
            self.connection.executescript(_NARROW)
            for table, key in _RECOUNTED.items():
                own = f"SELECT {self.columns(table)} FROM main.{table} LIMIT 0"
                self.execute(f"CREATE TEMP TABLE {table} AS {own}")
                self.execute(f"CREATE INDEX temp.{table}_of_a_verb ON {table} ({key})")

    def recount(self, verb: Verb) -> None:
        """Call this before reading a verb's entry. Its ranks stay those of the whole corpus."""
        if not self.value("SELECT 1 FROM counted WHERE verb_id = ?", verb.id):
            with self._writing():
                self.execute("INSERT INTO counted VALUES (?)", verb.id)
                for statement in _RECOUNT.split(";"):
                    self.connection.execute(statement, {"verb": verb.id})

    @contextmanager
    def _writing(self) -> Iterator[None]:
        self.execute("PRAGMA query_only = OFF")
        try:
            with self.connection:
                yield
        finally:
            self.execute("PRAGMA query_only = ON")
