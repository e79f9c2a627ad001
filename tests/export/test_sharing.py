import json
import shutil
import sqlite3
from contextlib import closing

import pytest

import lexbuild
from lexbuild import Lexicon, export
from lexbuild.compare import compare_verbs
from lexbuild.errors import InputError, LexiconError
from lexbuild.store.draft import Draft
from lexbuild.store.sharing import evidence_tables

SENTENCE = "She bought a house from the bank."
EVIDENCE = {"sentences", "clauses", "dependents", "example_pairs"}


@pytest.fixture(scope="module")
def shared(sample_db, tmp_path_factory):
    """The copy of a lexicon in which its user has left sentences in every way."""
    folder = tmp_path_factory.mktemp("shared")
    shutil.copy(sample_db, folder / "full.db")
    with closing(sqlite3.connect(folder / "full.db")) as connection:
        connection.executescript(
            """
            PRAGMA secure_delete = OFF;
            CREATE TABLE favourites AS SELECT text FROM sentences;
            CREATE VIEW secret AS SELECT 1;
            ALTER TABLE verbs ADD COLUMN note;
            UPDATE verbs SET note = (SELECT text FROM sentences WHERE id = verbs.id);
            UPDATE files SET name = 'C:\\Users\\secret\\a.txt' WHERE id = 1;
            CREATE TABLE dropped AS SELECT text FROM sentences;
            DROP TABLE dropped;
            """
        )
    with Lexicon(folder / "full.db") as lexicon:
        export.share(lexicon, folder / "shared.db")
    return folder / "shared.db"


def test_no_sentence_or_folder_is_in_its_bytes(sample_db, shared):
    content = shared.read_bytes()
    with Lexicon(sample_db) as full, Lexicon(shared) as copy:
        sentences = full.store.column("SELECT text FROM sentences WHERE text LIKE '% % %'")
        assert not [text for text in sentences if text.encode() in content]
        assert copy.store.value("PRAGMA freelist_count") == 0
        assert copy.store.value("PRAGMA integrity_check") == "ok"
        assert copy.store.rows("PRAGMA foreign_key_check") == []
        assert not copy.build.has_evidence
    for private in (b"/corpus", b"sample/", b"Users", b"VIEW secret", b"favourites"):
        assert private not in content
    assert b"farm.txt" in content
    assert len(content) < sample_db.stat().st_size


def test_the_model_is_whole(sample_db, shared):
    with Lexicon(sample_db) as full, Lexicon(shared) as copy:
        schema = "SELECT name, sql FROM sqlite_schema ORDER BY name"
        assert copy.store.rows(schema) == full.store.rows(schema)
        for table in full.store.column("SELECT name FROM sqlite_schema WHERE type = 'table'"):
            if table not in ("build", "files", "options"):
                expected = [] if table in EVIDENCE else full.store.rows(f"SELECT * FROM {table}")
                assert copy.store.rows(f"SELECT * FROM {table}") == expected
        assert list(export.norms(copy)) == list(export.norms(full))
        assert compare_verbs(copy, "buy", "sell") == compare_verbs(full, "buy", "sell")


def test_evidence_follows_from_the_schema():
    with closing((draft := Draft()).connection):
        draft.create()
        draft.connection.executescript(
            """
            CREATE TABLE glosses (id INTEGER PRIMARY KEY REFERENCES clauses (id), text TEXT);
            CREATE TABLE senses (name TEXT, best_clause_id INTEGER REFERENCES clauses (id));
            """
        )
        assert evidence_tables(draft) == EVIDENCE | {"glosses"}


def test_commands_read_it(sample_db, shared, cli):
    def answer(db, *args):
        done = cli(*args, "--json", "--db", db, stdin=SENTENCE)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    with Lexicon(sample_db) as full:
        analysis, structures = full.analyze(SENTENCE).as_dict(), full.structures("buy")
    assert answer(shared, "analyze", "-", "--lines") == {"file": "-", **analysis}
    assert answer(shared, "check", "-", "--lines") == answer(sample_db, "check", "-", "--lines")
    found = [(s["structure"], s["examples"]) for s in answer(shared, "query", "buy")["structures"]]
    assert found == [(s.structure, []) for s in structures]
    assert not answer(shared, "info")["has_evidence"]


def test_it_neither_replaces_nor_is_replaced_unasked(build):
    db = build("She bought a house.")
    (copy := db.with_name("copy.db")).write_text("notes")
    with Lexicon(db) as lexicon:
        with pytest.raises(InputError, match="--replace"):
            export.share(lexicon, copy)
        export.share(lexicon, copy, replace=True)
    with pytest.raises(LexiconError, match="--replace"):
        lexbuild.induce([db.with_name("corpus.txt")], copy, lexbuild.BuildOptions(tagger="regex"))
