"""Count a repeated sentence once in a corpus, and once in any part of it that has the sentence.

Only its first sighting goes into the model, and has clauses. Each later document gets a row of
`sentences` and a row of `repeats`. Temporary views lend the clauses to the repeats that are
*credited* to a part.
"""

from collections.abc import Collection, Iterable, Sequence
from json import dumps
from typing import NamedTuple

from lexbuild.store.connection import Store
from lexbuild.store.schema import columns

_CREDIT = """
INSERT OR IGNORE INTO credited
SELECT id, original_id, document, 1 + length(text) - length(replace(text, ' ', '')) FROM (
    SELECT min(sentence_id) AS id, original_id, document
    FROM repeats CROSS JOIN members ON document = document_id
    WHERE (original_document_id, part) NOT IN (SELECT document, part FROM members)
    GROUP BY original_id, part
) CROSS JOIN sentences USING (id)
"""
_LENT = {"sentence_id": "sentence", "document_id": "document"}
_DOCUMENTS = """SELECT id, file_id, line, first_sentence,
    d.words + (SELECT coalesce(sum(words), 0) FROM credited WHERE document = d.id) AS words
FROM main.documents AS d"""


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
            """CREATE TEMP TABLE again (first INTEGER, first_document, document, sentence,
                PRIMARY KEY (first, document)) WITHOUT ROWID"""
        )

    def add(self, sightings: Sequence[Sighting]) -> tuple[list[int], list[int]]:
        """The ids of the sentences that are new to the corpus, and of those that are repeats."""
        given = """WITH given (digest, sentence, document) AS (
            SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'),
                json_extract(value, '$[2]') FROM json_each(?))"""
        query = f"{given} INSERT OR IGNORE INTO seen SELECT * FROM given RETURNING sentence"
        new = self._sentences(query, sightings)
        query = f"""{given} INSERT OR IGNORE INTO again
            SELECT seen.sentence, seen.document, given.document, given.sentence
            FROM given CROSS JOIN seen USING (digest)
            WHERE seen.document != given.document RETURNING sentence"""
        fresh = set(new)
        return new, self._sentences(query, [s for s in sightings if s.sentence not in fresh])

    def _sentences(self, query: str, sightings: Sequence[Sighting]) -> list[int]:
        return [row[0] for row in self._draft.connection.execute(query, [dumps(sightings)])]

    def write(self) -> None:
        """The repeats of the sentences that are stored. Call this when all have been read."""
        self._draft.execute(
            """INSERT INTO main.repeats SELECT sentence, first, document, first_document FROM again
            WHERE sentence IN (SELECT id FROM sentences)"""
        )


def documents(store: Store) -> set[int]:
    """Those that have a repeat."""
    return set(
        store.column("SELECT id FROM documents WHERE id IN (SELECT document_id FROM repeats)")
    )


def texts(store: Store) -> dict[str, int]:
    """Each repeated sentence, with the number of later documents that have it."""
    query = """SELECT text, count(*) FROM repeats JOIN sentences ON sentences.id = original_id
        GROUP BY text"""
    return dict(store.stream(query))


def count_once(store: Store, parts: Iterable[Collection[int]], narrow: bool = False) -> None:
    """Have every query count a sentence once in each of `parts`, which are sets of documents.

    With `narrow`, the other documents are hidden.
    """
    store.connection.executescript(
        """
        CREATE TEMP TABLE members (document INTEGER, part INTEGER, PRIMARY KEY (document, part));
        CREATE TEMP TABLE credited (
            sentence INTEGER PRIMARY KEY, original INTEGER, document INTEGER, words
        );
        CREATE INDEX temp.credited_to ON credited (document);
        CREATE INDEX temp.credited_for ON credited (original);
        """
    )
    members = [(document, number) for number, part in enumerate(parts) for document in part]
    with store.connection:
        store.connection.executemany("INSERT INTO members VALUES (?, ?)", members)
        store.execute(_CREDIT)
        shown = "WHERE {} IN (SELECT document FROM members)" if narrow else ""
        of_shown = shown.format("document_id")
        clauses = f"SELECT {store.columns('clauses')} FROM main.clauses {of_shown}"
        if store.value("SELECT 1 FROM credited LIMIT 1"):
            lent = ", ".join(_LENT.get(name, name) for name in columns()["clauses"])
            clauses += f""" UNION ALL
                SELECT {lent} FROM main.clauses CROSS JOIN credited ON original = sentence_id"""
        store.execute(f"CREATE TEMP VIEW clauses AS {clauses}")
        store.execute(f"CREATE TEMP VIEW documents AS {_DOCUMENTS} {shown.format('id')}")
        store.execute(f"CREATE TEMP VIEW metadata AS SELECT * FROM main.metadata {of_shown}")
