"""A lexicon stored by an earlier release opens, whole. Never rebuild the stored files."""

import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from lexbuild import Lexicon, export
from lexbuild.store.connection import APPLICATION_ID, FORMAT
from lexbuild.store.draft import schema

DATA = Path(__file__).parent / "data"


@pytest.fixture
def format_1(tmp_path):
    db = tmp_path / "lexicon.db"
    db.write_bytes(lzma.decompress((DATA / "format-1.db.xz").read_bytes()))
    return db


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


def test_the_schema_changes_only_with_a_new_format(tmp_path):
    def shape(connection):
        return connection.execute(
            """SELECT m.name, c.name, c.type, c."notnull", c.pk
            FROM sqlite_schema AS m, pragma_table_info(m.name) AS c
            WHERE m.type = 'table' ORDER BY m.name, c.cid"""
        ).fetchall()

    stored = tmp_path / "newest.db"
    stored.write_bytes(lzma.decompress((DATA / f"format-{FORMAT}.db.xz").read_bytes()))
    with closing(sqlite3.connect(":memory:")) as fresh, closing(sqlite3.connect(stored)) as old:
        fresh.executescript(schema())
        marks = fresh.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
        assert marks == (APPLICATION_ID, FORMAT)
        assert shape(fresh) == shape(old)
