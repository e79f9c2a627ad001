"""A lexicon stored by an earlier release opens, whole. Never rebuild the stored files."""

import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import lexbuild
from lexbuild import Lexicon, export
from lexbuild.store.connection import APPLICATION_ID, FORMAT
from lexbuild.store.schema import schema

DATA = Path(__file__).parent / "data"


def unpacked(name, folder):
    db = folder / "lexicon.db"
    db.write_bytes(lzma.decompress((DATA / f"{name}.db.xz").read_bytes()))
    return db


@pytest.fixture
def format_1(tmp_path):
    return unpacked("format-1", tmp_path)


@pytest.fixture
def format_2(tmp_path):
    return unpacked("format-2", tmp_path)


def test_format_1_opens(format_1):
    with Lexicon(format_1) as lexicon:
        assert (lexicon.build.words, lexicon.build.clauses) == (1678, 282)
        assert (len(lexicon.verbs()), lexicon.verb("bought").count) == (104, 70)
        structure = lexicon.structures("buy")[2]
        assert structure.structure == "buy(PERSON, ARTIFACT, from PERSON)"
        assert (structure.support, len(lexicon.concordance("buy", top=99))) == (6, 70)
        first = lexicon.concordance("buy", structure=1)[0]
        assert (first.file, first.line, first.column) == ("corpus/market.txt", 15, 233)
        assert lexicon.patterns("buy")[0].count == 30
        assert lexicon.classification("buy").listed == "other"
        assert next(export.norms(lexicon, ["buy"])).counts["double_object"] == 6
        assert lexicon.plausibility("buy", "obj", "lamp") > lexicon.plausibility(
            "buy", "obj", "joy"
        )
        assert lexicon.check("She bought a lamp.").verdict == "ok"


def test_every_verb_count_structure_and_sentence_is_there(format_1):
    with closing(sqlite3.connect(format_1)) as old:
        views = old.execute("SELECT name FROM sqlite_schema WHERE type = 'view'").fetchall()
    queries = [
        *(f"SELECT * FROM {view}" for (view,) in views),
        *(f"SELECT * FROM {table}" for table in ("verbs", "sentences", "labels", "files")),
        "SELECT id, pattern_id, tag, passive, complement, gapped, objects, count FROM uses",
        "SELECT id, sentence_id, start, length, use_id, structure_id FROM clauses",
        "SELECT clause_id, start, length, argument FROM dependents",
    ]
    with closing(sqlite3.connect(format_1)) as old, Lexicon(format_1) as lexicon:
        for query in queries:
            # The type that was called THING, like the filler, is now UNTYPED.
            width = len(old.execute(query).description)  # A view may have gained columns.
            rows = (row[:width] for row in lexicon.connection.execute(query))
            found = [repr(row).replace("UNTYPED", "THING") for row in rows]
            assert sorted(found) == sorted(map(repr, old.execute(query))), query


def test_it_is_read_as_it_was_built(format_1):
    with Lexicon(format_1) as lexicon:
        for structure in lexicon.structures("buy"):
            read = lexicon.analyze(structure.examples[0].text).clauses
            assert structure.structure in [clause.structure for clause in read]


def test_a_migrated_lexicon_has_the_present_schema(format_1):
    query = """SELECT m.name, c.name, c.type, c."notnull", c.pk
        FROM sqlite_schema AS m, pragma_table_info(m.name) AS c ORDER BY m.name, c.cid"""
    with closing(sqlite3.connect(":memory:")) as fresh, Lexicon(format_1) as lexicon:
        fresh.executescript(schema())
        marks = fresh.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
        assert marks == (APPLICATION_ID, FORMAT)
        assert lexicon.connection.execute(query).fetchall() == fresh.execute(query).fetchall()
        assert lexicon.connection.execute("PRAGMA foreign_key_check").fetchall() == []


def test_the_users_tables_views_and_columns_come_along(format_1):
    with closing(sqlite3.connect(format_1)) as connection:
        connection.executescript(
            """
            CREATE TABLE notes AS SELECT id AS clause, start AS was FROM clauses;
            CREATE VIEW bought AS SELECT structure FROM verb_structures WHERE verb = 'buy';
            CREATE TABLE noise AS SELECT 'mine' AS whose;
            CREATE VIEW heard AS SELECT whose FROM noise;
            CREATE VIEW senses AS SELECT count(DISTINCT verb_id) > 0 AS any FROM slots;
            ALTER TABLE verbs ADD COLUMN gloss DEFAULT 'a verb';
            ALTER TABLE clauses ADD COLUMN checked DEFAULT 'yes';
            """
        )
    with Lexicon(format_1) as lexicon:
        found = lexicon.connection.execute(
            """SELECT (SELECT count(*) FROM notes JOIN clauses ON id = clause AND start = was),
                (SELECT count(*) > 0 FROM bought), (SELECT whose FROM your_noise),
                (SELECT gloss FROM verbs), (SELECT checked FROM old_clauses)"""
        )
        assert found.fetchone() == (282, 1, "mine", "a verb", "yes")
        views = lexicon.connection.execute("SELECT * FROM heard, your_senses")
        assert views.fetchall() == [("mine", 1)]


@pytest.mark.parametrize("cache", ["cache", "lexicon.db/cannot-be-made"])
def test_opening_writes_nothing_beside_it(format_1, tmp_path_factory, monkeypatch, cache):
    home = tmp_path_factory.mktemp("home")
    (home / "lexicon.db").touch()
    monkeypatch.setenv("LEXBUILD_CACHE", str(home / cache))
    before = (
        format_1.read_bytes(),
        list(format_1.parent.iterdir()),
        format_1.parent.stat().st_mtime_ns,
    )
    format_1.parent.chmod(0o500)
    for _ in range(2):
        with Lexicon(format_1) as lexicon:
            assert lexicon.verb("buy").count == 70
            with pytest.raises(sqlite3.OperationalError, match="readonly"):
                lexicon.connection.execute("DELETE FROM verbs")
    format_1.parent.chmod(0o700)
    after = (
        format_1.read_bytes(),
        list(format_1.parent.iterdir()),
        format_1.parent.stat().st_mtime_ns,
    )
    assert after == before
    assert len(list(home.glob("cache/migrated/*.db"))) == (cache == "cache")


def test_an_edit_is_seen_and_the_copy_can_be_cleared(format_1, cli, tmp_path):
    def count():
        done = cli("query", "buy", "--json", "--db", format_1, env=env)
        return json.loads(done.stdout)["count"]

    env = {"LEXBUILD_CACHE": str(tmp_path / "cache")}
    assert count() == 70
    with closing(sqlite3.connect(format_1)) as connection:
        connection.executescript("UPDATE verbs SET count = 71 WHERE lemma = 'buy'")
    assert count() == 71
    assert cli("clear-cache", env=env).returncode == 0
    assert not list(tmp_path.glob("cache/migrated/*"))


def test_a_copy_for_sharing_opens_and_can_be_shared_safely(tmp_path):
    with Lexicon(unpacked("format-1-shared", tmp_path)) as lexicon:
        assert not lexicon.build.has_evidence
        assert lexicon.structures("buy")[2].structure == "buy(PERSON, ARTIFACT, from PERSON)"
        assert lexicon.check("She bought a lamp.").verdict == "ok"
        export.share(lexicon, tmp_path / "again.db")
    with Lexicon(tmp_path / "again.db") as again:
        assert not again.connection.execute(
            "SELECT * FROM words WHERE kind LIKE 'name%'"
        ).fetchall()
        assert again.check("She bought a lamp.").verdict == "ok"


def test_a_flat_lexicon_with_saved_classes_opens(tmp_path):
    with Lexicon(unpacked("format-1-flat", tmp_path)) as lexicon:
        first = lexicon.structures("buy")[0]
        assert first.structure in [
            c.structure for c in lexicon.analyze(first.examples[0].text).clauses
        ]
        assert lexicon.classification("buy").listed == "trade"


def test_format_2_opens_with_its_documents_metadata_and_types(format_2):
    with Lexicon(format_2) as lexicon:
        assert (lexicon.build.words, lexicon.build.clauses) == (2801, 458)
        assert (len(lexicon.verbs()), lexicon.verb("bought").count) == (151, 87)
        structure = lexicon.structures("buy")[1]
        assert (structure.structure, structure.support) == ("buy(PERSON, THING, from PERSON)", 19)
        assert lexicon.own_types == {"aspirin": ("DRUG",), "cough syrup": ("DRUG",)}
        assert lexicon["prescribe"].fillers.types("obj") == {"DRUG": 2}
        assert lexicon.documents.sizes == {1: 2781, 2: 12, 3: 8}
        assert lexicon.documents.metadata(3) == {
            "date": "2020-03-15",
            "file": "notes.jsonl",
            "folder": "corpus",
            "genre": "clinical",
            "id": "n2",
            "year": "2020",
        }
        assert lexicon.check("She bought a lamp.").verdict == "ok"
    with Lexicon(format_2, where=["genre=clinical", "year<2000"]) as lexicon:
        (example,) = lexicon.concordance("buy")
        assert example.text == "She bought aspirin at the market."
        assert (example.file, example.line) == ("corpus/notes.jsonl", 1)


@pytest.mark.parametrize("name", ["format-2", "format-2-shared"])
def test_every_row_of_format_2_is_there(tmp_path, name):
    db = unpacked(name, tmp_path)
    with closing(sqlite3.connect(db)) as old, Lexicon(db) as lexicon:
        query = """SELECT m.name, group_concat(c.name) FROM sqlite_schema AS m,
            pragma_table_info(m.name) AS c GROUP BY m.name"""
        tables = dict(old.execute(query))
        assert {"documents", "user_metadata", "user_types", "verb_structures"} <= tables.keys()
        for table, columns in tables.items():
            query = f"SELECT {columns} FROM {table}"
            found = lexicon.connection.execute(query)
            assert sorted(map(repr, found)) == sorted(map(repr, old.execute(query))), table
        assert lexicon.structures("buy")[0].structure == "buy(PERSON, THING)"


@pytest.mark.parametrize("older", ["format_1", "format_2"])
def test_an_older_lexicon_takes_corrections(older, request, tmp_path):
    db = request.getfixturevalue(older)
    with Lexicon(db) as lexicon:
        verb = lexicon.verbs(1)[0]
    (tmp_path / f"{verb.lemma}.toml").write_text('[[sense]]\nname = "mine"\npatterns = ["obj"]')
    lexbuild.apply(tmp_path, db)
    with Lexicon(db) as lexicon:
        assert [(s.name, s.count) for s in lexicon.senses(verb.lemma)] == [("mine", verb.count)]
