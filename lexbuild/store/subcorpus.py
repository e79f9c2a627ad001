"""Narrow an open lexicon to some of its documents, without writing to its file.

SQLite looks for a name among temporary tables first. So those made here stand in for the stored
ones, and every other query of this package reads the subcorpus without knowing it.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from lexbuild.store import provenance, repeats
from lexbuild.store.connection import Store
from lexbuild.store.verbs import Verb

_VERBS = """
CREATE TEMP TABLE verbs (id INTEGER PRIMARY KEY, lemma UNIQUE, base, count, doubtful);
INSERT INTO verbs SELECT id, lemma, base, coalesce(own, 0), doubtful FROM main.verbs
LEFT JOIN (SELECT verb_id, count(*) AS own FROM clauses GROUP BY verb_id) ON verb_id = id;
CREATE INDEX temp.verbs_by_base ON verbs (base);
"""

_SUMMARISED = {
    "patterns": "verb_id",
    "uses": "pattern_id",
    "structures": "verb_id",
    "structure_arguments": "structure_id",
    "senses": "verb_id",
    "slot_types": "verb_id",
    "collocations": "verb_id, slot_id, word_id",
    "alternations": "verb_id",
    "example_pairs": "alternation_id",
}
"""The tables that a summary fills, with the columns by which they are searched."""


class Subcorpus(Store):
    def __init__(self, whole: Store, documents: Collection[int], share: float) -> None:
        """This takes over the connection. `share` is the documents' share of the corpus's words."""
        super().__init__(whole.connection, whole.path)
        self._share, self._summarised, self._next_id = share, set[int](), 1
        with self._writing():
            self.execute("PRAGMA temp_store = MEMORY")
            repeats.count_once(self, [documents], narrow=True)
            self.connection.executescript(_VERBS)
            for table, key in _SUMMARISED.items():
                own = f"SELECT {self.columns(table)} FROM main.{table} LIMIT 0"
                self.execute(f"CREATE TEMP TABLE {table} AS {own}")
                self.execute(f"CREATE INDEX temp.{table}_of_a_verb ON {table} ({key})")

    def summarise(self, verb: Verb) -> None:
        """Call this before reading a verb's entry. Its ranks stay those of the whole corpus."""
        from lexbuild.store import labelled, summaries
        from lexbuild.summary.counts import Counts
        from lexbuild.summary.figures import summarise

        if not verb.count or verb.id in self._summarised:
            return
        # Counting every word's uses anew would take seconds, so they are taken in proportion.
        table, listing, ids = labelled.read(self, verb, self._next_id, self._share)
        counts = Counts(table, round(provenance.build(self).dependents * self._share))
        with self._writing():
            summaries.write(self, summarise(counts, listing), ids)
        self._summarised.add(verb.id)
        self._next_id += verb.count + len(listing.structures) + len(listing.alternations)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        self.execute("PRAGMA query_only = OFF")
        try:
            with self.connection:
                yield
        finally:
            self.execute("PRAGMA query_only = ON")
