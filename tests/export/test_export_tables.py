import csv
import io
import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexbuild import Lexicon, UnknownVerb, export
from lexbuild.errors import InputError
from lexbuild.export import Format, Table
from lexbuild.export.verb_lists import read_verbs


def records(table):
    return [json.loads(line) for line in export.lines(table, Format.JSONL)]


def parsed(table, format):
    written = io.StringIO("".join(export.lines(table, format)), newline="")
    return list(csv.reader(written, delimiter="," if format is Format.CSV else "\t"))


@pytest.mark.parametrize(
    ("table", "source"),
    [
        (export.structures_table, "verb_structures JOIN verbs ON lemma = verb WHERE NOT doubtful"),
        (export.expressions_table, "verb_expressions"),
        (export.fillers_table, "verb_fillers"),
        (export.classes_table, "verbs WHERE NOT doubtful"),
    ],
)
@pytest.mark.parametrize("format", Format)
def test_every_row_is_written(sample_db, tmp_path, table, source, format):
    path = tmp_path / f"out.{format}"
    with Lexicon(sample_db) as lexicon:
        rows = export.save(table(lexicon), path)
        assert rows == lexicon._store.value(f"SELECT count(*) FROM {source}") > 0
    assert path.read_bytes().count(b"\n") == rows + (format is not Format.JSONL)
    assert list(tmp_path.iterdir()) == [path]


def test_structures_are_those_of_a_query(sample_db):
    with Lexicon(sample_db) as lexicon:
        rows = records(export.structures_table(lexicon, ["Bought", "buy"]))
        expected = lexicon.structures("buy", top=None, examples=1, redundant=True)
        with pytest.raises(UnknownVerb):
            export.structures_table(lexicon, ["buy", "zorb"])
    for row, s in zip(rows, expected, strict=True):
        assert (row["structure"], row["support"]) == (s.structure, s.support)
        assert row["probability"] == pytest.approx(s.probability, rel=1e-5)
        assert row["arguments"] == [{"slot": a.slot, "filler": a.filler} for a in s.arguments]
        assert (row["example"], row["line"]) == (s.examples[0].text, s.examples[0].line)


def test_classes_are_those_of_the_views(sample_db):
    with Lexicon(sample_db) as lexicon:
        rows = {row["verb"]: row for row in records(export.classes_table(lexicon))}
        labels = lexicon._store.rows("SELECT verb, class, listed FROM verb_classes")
        values = lexicon._store.rows("SELECT verb, value FROM verb_features WHERE feature = 'PASS'")
        found = lexicon._store.rows("SELECT verb, alternation FROM verb_alternations")
    assert labels and values and found
    assert all((rows[verb]["class"], rows[verb]["listed"]) == (a, b) for verb, a, b in labels)
    assert all(rows[verb]["PASS"] == value for verb, value in values)
    assert all(name in rows[verb]["alternations"].split() for verb, name in found)


@pytest.mark.parametrize("format", [Format.CSV, Format.TSV])
@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("=+-@'\" \t\r\n,;aé1"))
def test_text_is_no_formula_and_can_be_recovered(format, text):
    _, (cell, number) = parsed(Table(("a", "b"), [(text, -1.5)]), format)
    assert not cell.lstrip().startswith(tuple("=+-@"))
    assert (cell.removeprefix("'"), number) == (text, "-1.5")


def test_json_is_not_escaped():
    assert records(Table(("a", "b"), [("=1+1", None)])) == [{"a": "=1+1", "b": None}]


def test_a_file_is_replaced_only_if_nothing_is_lost(tmp_path):
    path, table = tmp_path / "out.tsv", Table(("word",), [("café",)])
    export.save(table, path)
    export.save(table, path)
    path.write_text("word\tmy notes\n")
    path.chmod(0o600)
    with pytest.raises(InputError, match="--replace"):
        export.save(table, path)
    assert path.read_text() == "word\tmy notes\n"
    export.save(table, path, replace=True, bom=True)
    assert path.read_bytes() == "word\ncafé\n".encode("utf-8-sig")
    assert path.stat().st_mode & 0o777 == 0o600
    assert list(tmp_path.iterdir()) == [path]


def test_an_interrupted_export_changes_nothing(tmp_path):
    def rows():
        yield ("new",)
        raise KeyboardInterrupt

    (path := tmp_path / "out.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        export.save(Table(("word",), rows()), path, replace=True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_no_export_replaces_a_database(build):
    db = build("She bought a house.")
    (link := db.with_name("link.csv")).symlink_to(db)
    (twin := db.with_name("twin.csv")).hardlink_to(db)
    with closing(sqlite3.connect(notes := db.with_name("notes.csv"))) as connection:
        connection.execute("CREATE TABLE notes (text)")
    before = {path: path.read_bytes() for path in db.parent.iterdir()}
    with Lexicon(db) as lexicon:
        for target in (db, link, twin, notes, db.with_name("lexicon.db-journal"), db.parent):
            with pytest.raises(InputError, match=r"database|regular file"):
                export.save(export.fillers_table(lexicon), target, Format.CSV, replace=True)
            with pytest.raises(InputError, match=r"database|regular file"):
                export.share(lexicon, target, replace=True)
    assert {path: path.read_bytes() for path in db.parent.iterdir()} == before


@pytest.mark.parametrize(
    "content",
    [
        b"buy\ngive up\n",
        b"\xef\xbb\xbfBuy \r\n\r\nto give\xc2\xa0up",
        b"buy, give up",
        b"# stimuli\nbuy,\ngive up,\n",
        b'"item","Verb"\n1,"buy"\n2,"give up"\n',
        b"lemma;bias\nbuy;0,5\ngive up;0,1\n",
        "verb\tnote\r\nbuy\t\r\ngive up\tx\r\n".encode("utf-16"),
    ],
)
def test_lists_as_users_save_them(tmp_path, content):
    (path := tmp_path / "verbs.txt").write_bytes(content)
    assert read_verbs(path) == ["buy", "give up"]


@pytest.mark.parametrize(
    ("content", "message"),
    [("", "names no verb"), ("buy,DO\nsay,SC", "several columns"), ("buy\n2. say", "line 2")],
)
def test_doubtful_lists_are_refused(tmp_path, content, message):
    (path := tmp_path / "verbs.txt").write_text(content)
    with pytest.raises(InputError, match=message):
        read_verbs(path)


def test_command(sample_db, tmp_path, cli):
    def run(*args):
        return cli("export", *args, "--db", sample_db, cwd=tmp_path)

    summary = json.loads(run("fillers", "--verbs", "buy,gave up", "-o", "f.TSV", "--json").stdout)
    printed = run("fillers", "--verbs", "buy", "--verbs", "give up", "--format", "tsv").stdout
    assert printed == (tmp_path / "f.TSV").read_text(encoding="utf-8")
    assert summary == {"file": "f.TSV", "rows": printed.count("\n") - 1}
    done = run("norms", "--verbs", "saw", "--json")
    assert json.loads(done.stdout)["verb"] == "saw" and "form of see" in done.stderr
    for args, status, hint in (
        (["structures", "--verbs", "buy,byu", "-o", "s.csv"], 1, "Did you mean"),
        (["structures", "-o", "s.xlsx"], 2, "--format"),
        (["lexicon"], 2, "-o"),
    ):
        done = run(*args)
        assert (done.returncode, done.stdout) == (status, "") and hint in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["f.TSV"]


def test_a_reader_may_stop_early(sample_db):
    command = [sys.executable, "-m", "lexbuild", "export", "fillers", "--db", sample_db]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b'"verb"')
        process.stdout.close()
        assert process.stderr.read() == b""
