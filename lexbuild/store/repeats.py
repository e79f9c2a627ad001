"""Count a repeated sentence once in a corpus, and once in any part of it that has the sentence.

Only its first sighting goes into the model. Each later document gets a *repeat*: a row of
`sentences`, and a row of `clauses` for each of its clauses, with the id of the first sighting's.
Temporary views hide the repeats, but for those that are *credited* to a part.
"""

from collections.abc import Collection, Iterable, Sequence
from json import dumps
from typing import NamedTuple

from lexbuild.store.connection import Store

# A repeat's awkwardness is the first sighting's, plus `_STEP` times its own document's id.
_STEP = 1 << 32
_IS_REPEAT = f"clauses.awkwardness > {_STEP // 2}"
_REPEATS = f"FROM main.verbs CROSS JOIN main.clauses ON clauses.verb_id = verbs.id AND {_IS_REPEAT}"
_CREDIT = f"""
INSERT OR IGNORE INTO credited
SELECT id, document, 1 + length(text) - length(replace(text, ' ', '')) FROM (
    SELECT min(clauses.sentence_id) AS id, document {_REPEATS}
    CROSS JOIN members ON document = clauses.document_id
    CROSS JOIN main.clauses AS first ON (first.verb_id, first.id) = (clauses.verb_id, clauses.id)
        AND first.awkwardness = clauses.awkwardness - {_STEP} * document
    WHERE NOT EXISTS (
        SELECT * FROM members AS m WHERE (m.document, m.part) = (first.document_id, members.part)
    )
    GROUP BY first.sentence_id, part
) CROSS JOIN sentences USING (id)
"""

CLAUSES = f"""SELECT * FROM main.clauses
WHERE (NOT {_IS_REPEAT} OR sentence_id IN (SELECT sentence FROM credited))"""
DOCUMENTS = """SELECT id, file_id, line, first_sentence,
    d.words + (SELECT coalesce(sum(words), 0) FROM credited WHERE document = d.id) AS words
FROM main.documents AS d"""
"""These two give what counts, once `credit` has been called."""


class Sighting(NamedTuple):
    digest: int
    sentence: int
    document: int


class Sightings:
    """Those of a build, which are kept on disk, not in memory."""

    def __init__(self, draft: Store) -> None:
        self._draft = draft
        draft.execute("CREATE TEMP TABLE seen (digest INTEGER PRIMARY KEY, sentence, document)")
        draft.execute(
            """CREATE TEMP TABLE repeats (first INTEGER, document, sentence,
                PRIMARY KEY (first, document)) WITHOUT ROWID"""
        )

    def add(self, sightings: Sequence[Sighting]) -> tuple[list[int], list[int]]:
        """The ids of the sentences that are new to the corpus, and of those that are repeats."""
        given = """WITH given (digest, sentence, document) AS (
            SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'),
                json_extract(value, '$[2]') FROM json_each(?))"""
        query = f"{given} INSERT OR IGNORE INTO seen SELECT * FROM given RETURNING sentence"
        new = self._sentences(query, sightings)
        query = f"""{given} INSERT OR IGNORE INTO repeats
            SELECT seen.sentence, given.document, given.sentence FROM given CROSS JOIN seen
            USING (digest) WHERE seen.document != given.document RETURNING sentence"""
        fresh = set(new)
        return new, self._sentences(query, [s for s in sightings if s.sentence not in fresh])

    def _sentences(self, query: str, sightings: Sequence[Sighting]) -> list[int]:
        return [row[0] for row in self._draft.connection.execute(query, [dumps(sightings)])]

    def write_clauses(self) -> None:
        """Those of the repeats. Call this when all others are written."""
        self._draft.execute(
            f"""INSERT INTO clauses
            SELECT verb_id, awkwardness + {_STEP} * document, id, sentence, start, length, use_id,
                structure_id, expression_id, sense, sense_structure, document
            FROM clauses CROSS JOIN repeats ON first = sentence_id
            WHERE sentence IN (SELECT id FROM sentences)"""
        )


def documents(store: Store) -> set[int]:
    """Those that have a repeat."""
    return set(
        store.column(f"SELECT id FROM documents WHERE id IN (SELECT document_id {_REPEATS})")
    )


def credit(store: Store, parts: Iterable[Collection[int]]) -> None:
    """Give each part, a set of documents, its first repeat of each sentence that it would lack.

    The caller then makes the temporary views `clauses` and `documents`.
    """
    store.connection.executescript(
        """
        DROP VIEW IF EXISTS temp.clauses;
        DROP VIEW IF EXISTS temp.documents;
        DROP TABLE IF EXISTS temp.credited;
        CREATE TEMP TABLE members (document INTEGER, part, PRIMARY KEY (document, part));
        CREATE TEMP TABLE credited (sentence INTEGER PRIMARY KEY, document INTEGER, words);
        CREATE INDEX temp.credited_to ON credited (document);
        """
    )
    members = [(document, number) for number, part in enumerate(parts) for document in part]
    if members and store.value(f"SELECT 1 {_REPEATS} LIMIT 1"):
        store.connection.executemany("INSERT INTO members VALUES (?, ?)", members)
        store.execute(_CREDIT)
    store.execute("DROP TABLE members")


def count_once(store: Store, parts: Iterable[Collection[int]] = ()) -> None:
    """Have every query count a sentence once in the corpus or, with `parts`, once in each."""
    with store.connection:
        credit(store, parts)
        store.execute(f"CREATE TEMP VIEW clauses AS {CLAUSES}")
        store.execute(f"CREATE TEMP VIEW documents AS {DOCUMENTS}")
