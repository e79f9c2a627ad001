import json
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

import lexbuild
from lexbuild.build.classify import reclassify
from lexbuild.classes.labels import read_labels
from lexbuild.cli import replication
from lexbuild.cli.classify import classify
from lexbuild.errors import InputError, LexiconError

LABELS = {
    "[b]trade": "buy sell pay give offer send",
    "change": "melt boil freeze crack dissolve cool",
}


@pytest.fixture
def labels(tmp_path):
    rows = [f"{verb},{name}" for name, verbs in LABELS.items() for verb in verbs.split()]
    (tmp_path / "mine.csv").write_text("\n".join(["verb,class", *rows, "zorble,change"]))
    return tmp_path / "mine.csv"


def run(db, sql):
    with closing(sqlite3.connect(db)) as connection, connection:
        return connection.execute(sql).fetchall()


def lines(done):
    assert done.returncode == 0, done.stderr
    return {line["verb"]: line for line in map(json.loads, done.stdout.splitlines())}


def test_a_small_corpus_gets_honest_answers(cli, sample_db):
    found = lines(cli("classify", "--json", "--db", sample_db))
    assert len(found) == run(sample_db, "SELECT count(*) FROM verbs WHERE NOT doubtful")[0][0]
    assert {line["class"] for line in found.values() if line["count"] < 10} == {"uncertain"}
    assert found["ask"]["class"] == "other"
    assert found["wander"]["class"] == found["wander"]["listed"] == "manner-of-motion"
    assert run(sample_db, "PRAGMA foreign_key_check") == []


def test_query_explains_the_class(cli, sample_db):
    found = json.loads(cli("query", "melt", "--json", "--db", sample_db).stdout)
    assert found["class"]["likeliest"] == found["class"]["listed"] == "change-of-state"
    assert len(found["class"]["reasons"][0]["means"]) == 6
    assert [alternation["name"] for alternation in found["alternations"]] == ["causative"]
    text = cli("query", "melt", "--details", "--db", sample_db).stdout
    for part in ("listed as change-of-state", "(TRANS)", "causative", found["similar"][0]["verb"]):
        assert part in text


def test_own_labels_are_used_alone_and_nothing_is_written(cli, own_db, labels):
    before = own_db.read_bytes()
    done = cli("classify", "--labels", labels, "--force-choice", "--json", "--db", own_db)
    found = lines(done)
    assert {line["class"] for line in found.values()} == set(LABELS)
    assert (found["spend"]["class"], found["melt"]["class"]) == ("[b]trade", "change")
    assert "zorble" in done.stderr
    assert own_db.read_bytes() == before


def test_saved_labels_stay_with_the_lexicon_and_so_do_the_users_tables(cli, own_db, labels):
    run(own_db, "CREATE TABLE notes AS SELECT 'mine' AS note")
    saved = reclassify(own_db, labels, force_choice=True, save=True)
    labels.unlink()
    assert run(own_db, "SELECT * FROM notes") == [("mine",)]
    assert run(own_db, "SELECT class FROM verb_classes WHERE verb = 'spend'") == [("[b]trade",)]
    assert reclassify(own_db, force_choice=True).members == saved.members
    assert "[b]trade" in cli("query", "spend", "--db", own_db).stdout
    with pytest.raises(LexiconError, match="tables, views or triggers that you added"):
        lexbuild.induce([Path(__file__).parents[2] / "corpus"], own_db)


def test_saving_the_built_in_labels_restores_what_was_built(sample_db, own_db, labels):
    run(own_db, "PRAGMA journal_mode = WAL")
    reclassify(own_db, labels, save=True)
    reclassify(own_db, built_in=True, save=True)
    for table in ("options", "classifier", "labels", "classifications", "class_reasons"):
        query = f"SELECT * FROM {table} ORDER BY 1, 2"
        assert run(own_db, query) == run(sample_db, query)


def test_saving_refuses_to_empty_a_users_column(own_db, labels):
    run(own_db, "ALTER TABLE classifications ADD COLUMN checked")
    before = own_db.read_bytes()
    with pytest.raises(LexiconError, match="columns that you added"):
        reclassify(own_db, labels, save=True)
    assert own_db.read_bytes() == before


def test_the_published_method_borrows_nothing(sample_db):
    result = reclassify(sample_db, method="published")
    assert (len(result.labels.classes), result.classifier.borrowed) == (59, 0)
    assert {member.label for member in result.members if member.count < 10} == {"uncertain"}


def test_the_tables_are_printed_for_own_labels(sample_db, labels, monkeypatch, capsys):
    monkeypatch.setattr(replication, "replicate", partial(replication.replicate, repeats=1))
    classify(labels, tables=True, db=sample_db)
    text = capsys.readouterr().out
    for part in ("Class means", "F [b]trade", "Confusions without ANIM", "clustering"):
        assert part in text


def test_another_language_gets_no_english_answers(build, cli):
    sentence = (
        "1\tEla\tela\tPRON\t_\t_\t2\tnsubj\t_\t_\n2\t{0}\t{0}r\tVERB\t_\t_\t0\troot\t_\t_\n\n"
    )
    text = (sentence.format("corre") + sentence.format("anda")) * 12
    db = build(text, "corpus.conllu", language="pt")
    found = json.loads(cli("query", "correr", "--json", "--db", db).stdout)
    assert (found["class"], found["alternations"]) == (None, [])
    with pytest.raises(InputError, match="--labels"):
        reclassify(db)


def test_a_table_from_a_spreadsheet_reads_as_a_clean_one(tmp_path):
    path = tmp_path / "labels.csv"
    path.write_text("Verb;Class\r\nRun ;Motion\r\nwalk;motion\r\nGive Up;Other\r\n", "utf-8-sig")
    assert read_labels(path) == {"run": "Motion", "walk": "Motion", "give up": "other"}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("run,a\nrun,b", "line 3: 'run' is already 'a'"),
        ("run,a\nwalk,a", "from 2 to"),
        ("run,a\nwalk,Uncertain", "line 3: 'uncertain'"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(tmp_path, rows, message):
    (tmp_path / "labels.csv").write_text(f"verb,class\n{rows}\n")
    with pytest.raises(InputError, match=message):
        read_labels(tmp_path / "labels.csv")


def test_a_misspelt_class_is_named(sample_db, labels, capsys):
    labels.write_text(labels.read_text().replace("sell,[b]trade", "sell,trdae"))
    classify(labels=labels, db=sample_db)
    assert "Too few verbs ever to be claimed: trdae (1)." in capsys.readouterr().err
