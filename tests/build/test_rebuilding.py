"""A rebuild keeps what the lexicon was given, and does not erase what was done to it."""

import json
import lzma
import os
import shutil
import sqlite3
import stat
import sys
from contextlib import closing
from pathlib import Path

import pytest

import lexbuild
from lexbuild import BuildOptions, LexbuildError, Lexicon, ReadOptions, export
from lexbuild.build.classify import reclassify
from lexbuild.build.recipe import recipe_for
from lexbuild.classes.names import Method
from lexbuild.store.draft import drafting

ROOT = Path(__file__).parents[2]
TEXT = "She bought a boat. We sold the farm."
POST = json.dumps({"text": "They laughed.", "body": TEXT})
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes")


def rebuild(db, name="corpus.txt", **options):
    return lexbuild.induce([db.with_name(name)], db, BuildOptions(jobs=1, **options))


def sql(db, statement):
    with closing(sqlite3.connect(db)) as connection, connection:
        return connection.execute(statement).fetchall()


def dump(db):
    with closing(sqlite3.connect(db)) as connection:
        return list(connection.iterdump())


def verbs(db):
    return {lemma for (lemma,) in sql(db, "SELECT lemma FROM verbs")}


def recipe(db, **options):
    return recipe_for(db, BuildOptions(**options), print)


def as_if_built(db, statements):
    with drafting(db) as draft, closing(sqlite3.connect(db)) as old:
        old.backup(draft.connection)
        draft.connection.executescript(statements)


@pytest.fixture
def format_1(tmp_path):
    (db := tmp_path / "lexicon.db").write_bytes(
        lzma.decompress((ROOT / "tests/data/format-1.db.xz").read_bytes())
    )
    db.with_name("corpus").write_text(TEXT)
    return db


@pytest.fixture
def sample(sample_db, tmp_path):
    return Path(shutil.copy(sample_db, tmp_path))


@pytest.mark.parametrize(
    "options",
    [
        {"read": ReadOptions(lines=True, encoding="cp1252", format="text")},
        {"model": "flat", "max_words": 6, "max_arguments": 2},
        {"verbs": ("buy", "give up"), "min_support": 1, "language": "en"},
    ],
)
def test_a_plain_rebuild_gives_the_same_lexicon(build, options):
    before = dump(db := build(TEXT, **options))
    for _ in range(2):
        assert len(rebuild(db).kept) == 4
        assert dump(db) == before


def test_the_command_keeps_resets_and_replaces(cli, tmp_path):
    def induce(*arguments):
        done = cli("induce", "posts.jsonl", *arguments, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        return done.stderr

    (tmp_path / "posts.jsonl").write_text(POST)
    db = tmp_path / "lexicon.db"
    assert "Keeping" not in induce("--field=body", "--tagger=regex", "--min-support=2")
    assert "lexicon.db: --tagger regex, --min-support 2, --field body." in induce()
    assert verbs(db) == {"buy", "sell"}
    assert "lexicon.db: --tagger regex." in induce("--reset", "field,min-support")
    assert verbs(db) == {"laugh"}


def test_an_option_given_anew_wins_even_if_it_is_the_default(build):
    db = build(POST, "a.jsonl", min_support=5, model="flat", read=ReadOptions(field="body"))
    anew = recipe(db, min_support=3, model="slots", read=ReadOptions(lines=True)).options
    assert (anew.min_support, anew.model, anew.argument_limit) == (3, "slots", 4)
    assert anew.read == ReadOptions(lines=True, field="body")
    assert recipe(db, replace=True).options == BuildOptions(replace=True)
    with pytest.raises(LexbuildError, match="knows no option 'feild'"):
        recipe(db, reset=("feild",))


def test_types_are_kept_without_their_file(build, tmp_path):
    (types := tmp_path / "types.csv").write_text("word,type\nboat,CRAFT\n")
    before = dump(db := build(TEXT, types=types))
    types.unlink()
    rebuild(db)
    assert dump(db) == before
    rebuild(db, reset=("types",))
    assert not sql(db, "SELECT * FROM user_types")


@pytest.mark.parametrize("own", [False, True])
def test_saved_classes_are_kept(tmp_path, own):
    options = BuildOptions(tagger="regex", jobs=1)
    lexbuild.induce([ROOT / "corpus"], db := tmp_path / "x.db", options)
    labels = {"trade": "buy sell pay spend give", "other": "melt jump love die arrive"}
    rows = "".join(f"{v},{name}\n" for name, some in labels.items() for v in some.split())
    (table := tmp_path / "mine.csv").write_text(f"verb,class\n{rows}")
    reclassify(db, table if own else None, method=Method.PUBLISHED, force_choice=True, save=True)
    before = dump(db)
    report = lexbuild.induce([ROOT / "corpus"], db, options)
    assert report.kept[-2:] == ("--method published", "--force-choice")
    assert sorted(dump(db)) == sorted(before)


def test_a_released_lexicon_supplies_its_options(format_1):
    sql(format_1, "INSERT INTO options VALUES ('lines', 'True')")
    assert rebuild(format_1, "corpus", reset=("sql",)).kept == ("--tagger regex", "--lines")


def test_a_missing_model_is_never_replaced_by_a_weaker_tagger(build):
    as_if_built(db := build(TEXT), "UPDATE build SET tagger = 'spacy', tagger_model = 'en_gone'")
    before = db.read_bytes()
    with pytest.raises(LexbuildError, match=r"en_gone|spaCy"):
        rebuild(db)
    assert db.read_bytes() == before
    assert recipe(db, tagger="spacy").options.tagger_model == "en_gone"
    assert recipe(db, language="pt").options.tagger_model is None
    assert rebuild(db, tagger="regex").tagger_model == "builtin"


def test_spacy_is_kept(build, spacy_ready):
    report = rebuild(build(TEXT, tagger="auto", tagger_model="en_core_web_sm"))
    assert report.kept == ("--tagger spacy", "--tagger-model en_core_web_sm")


def test_the_default_tagger_is_nothing_to_keep(build):
    db = build(TEXT, tagger="auto")
    assert recipe(db).kept == ()
    assert recipe(db, language="de").options.value("tagger") == "auto"


def test_regex_is_kept_only_if_it_was_asked_for(build):
    db = build(TEXT)
    assert recipe(db).options.tagger == "regex"
    as_if_built(db, "UPDATE options SET value = 'auto' WHERE name = 'tagger'")
    assert recipe(db).options.value("tagger") == "auto"


@pytest.mark.parametrize("model", ["planted", "./planted"])
def test_a_lexicon_cannot_choose_a_folder_as_its_model(build, tmp_path, monkeypatch, model):
    (tmp_path / "planted").mkdir()
    monkeypatch.chdir(tmp_path)
    as_if_built(db := build(TEXT), f"UPDATE build SET tagger = 'spacy', tagger_model = '{model}'")
    with pytest.raises(LexbuildError, match="--tagger-model"):
        recipe(db)


@pytest.mark.parametrize(
    "edit",
    [
        "UPDATE verbs SET lemma = 'purchase' WHERE lemma = 'buy'",
        "DELETE FROM sentences WHERE id = 1",
        "INSERT INTO labels VALUES ('zorp', 'other')",
    ],
)
@pytest.mark.parametrize("released", [False, True])
def test_edited_rows_need_replace(build, format_1, edit, released):
    db, name = (format_1, "corpus") if released else (build(TEXT), "corpus.txt")
    sql(db, edit)
    before = db.read_bytes()
    with pytest.raises(LexbuildError, match=r"has been edited.*--reset sql.*--replace"):
        rebuild(db, name)
    assert db.read_bytes() == before
    rebuild(db, name, tagger="regex", replace=True)
    assert rebuild(db, name).verbs == 2


def test_copying_and_reading_are_no_edits(build):
    db = build(TEXT)
    copy = shutil.copyfile(db, db.with_name("copy.db"))
    assert sql(copy, "SELECT * FROM verbs")
    sql(copy, "DELETE FROM verbs WHERE 0")
    with Lexicon(copy) as lexicon:
        lexicon.check(TEXT)
    assert rebuild(copy).verbs == 2


def backed_up(db):
    copy = db.with_name("backup.db")
    with closing(sqlite3.connect(db)) as old, closing(sqlite3.connect(copy)) as new:
        old.backup(new)
    return copy


@pytest.fixture
def described(build, tmp_path):
    (types := tmp_path / "types.csv").write_text("word,type\nboat,VESSEL\n")
    (metadata := tmp_path / "metadata.csv").write_text("file,genre\ncorpus.txt,trade\n")
    return build(TEXT, types=types, metadata=metadata)


def is_described(db):
    with Lexicon(db) as lexicon:
        genre = lexicon.documents.metadata(1).get("genre")
        return (lexicon.own_types, genre) == ({"boat": ("VESSEL",)}, "trade")


def test_upkeep_is_no_edit(described):
    for statement in (
        "VACUUM",
        "ANALYZE",
        "CREATE INDEX mine ON words (count DESC)",
        "PRAGMA journal_mode = WAL",
        "UPDATE verbs SET count = count + 1",
        "UPDATE verbs SET count = count - 1",
    ):
        sql(described, statement)
    for db in (backed_up(described), described):
        rebuild(db)
        assert is_described(db)


@pytest.mark.parametrize(
    ("edit", "named"),
    [
        ("UPDATE sentences SET text = 'Mended.' WHERE id = 1", "sentences"),
        ("UPDATE slot_types SET weight = weight + 1e-9", "slot_types"),
        ("DELETE FROM metadata WHERE key = 'folder'", "metadata"),
        ("DROP TABLE example_pairs", "example_pairs"),
        ("DROP VIEW verb_senses", "verb_senses"),
        ("CREATE TRIGGER mine AFTER DELETE ON verbs BEGIN SELECT 1; END", "mine"),
    ],
)
def test_a_backup_hides_no_edit_and_edits_can_be_dropped_alone(described, edit, named):
    sql(described, edit)
    db = backed_up(described)
    with pytest.raises(LexbuildError, match=rf"\({named}\). Give --reset sql"):
        rebuild(db)
    rebuild(db, reset=("sql",))
    assert is_described(db)
    assert rebuild(db).verbs == 2


def test_a_lexicon_without_digests_is_trusted_only_as_it_was_saved(tmp_path):
    db = tmp_path / "lexicon.db"
    db.write_bytes(lzma.decompress((ROOT / "tests/data/format-2.db.xz").read_bytes()))
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus/market.txt").write_text(TEXT)
    with pytest.raises(LexbuildError, match=r"backed up.*--reset sql"):
        rebuild(backed_up(db), "corpus")
    rebuild(db, "corpus")
    with Lexicon(db) as lexicon:
        assert lexicon.documents.metadata(1)["genre"] == "fiction"
        assert lexicon.own_types["aspirin"] == ("DRUG",)


def test_saving_classes_keeps_an_edit_and_its_protection(sample):
    sql(sample, "UPDATE sentences SET text = 'Mended.' WHERE id = 1")
    for forced in (True, False):
        reclassify(sample, force_choice=forced, save=True)
    assert sql(sample, "SELECT text FROM sentences WHERE id = 1") == [("Mended.",)]
    with pytest.raises(LexbuildError, match="has been edited"):
        lexbuild.induce([ROOT / "corpus"], sample)


@pytest.mark.parametrize(
    "edit", ["UPDATE classifications SET label = 'mine'", "DELETE FROM labels WHERE verb = 'melt'"]
)
def test_saving_classes_does_not_erase_edited_classes(sample, edit):
    sql(sample, edit)
    before = sample.read_bytes()
    with pytest.raises(LexbuildError, match="would erase"):
        reclassify(sample, save=True)
    assert sample.read_bytes() == before


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@posix
@pytest.mark.parametrize("wanted", [0o600, 0o640, 0o666])
def test_a_rebuild_keeps_the_mode(build, wanted):
    (db := build(TEXT)).chmod(wanted)
    for replace in (False, True):
        rebuild(db, tagger="regex", replace=replace)
        assert mode(db) == wanted


@posix
@pytest.mark.parametrize(("own", "wanted"), [(0o600, 0o600), (0o440, 0o640), (0o666, 0o644)])
def test_an_export_is_no_more_readable_than_its_lexicon(sample, tmp_path, own, wanted):
    sample.chmod(own)
    (old := tmp_path / "old.csv").write_text("old")
    old.chmod(0o644)
    tables = export.structures_table, export.fillers_table, export.classes_table, export.norms_table
    umask = os.umask(0o022)
    try:
        with Lexicon(sample) as lexicon:
            export.share(lexicon, tmp_path / "copy.db")
            export.save(export.fillers_table(lexicon, ["buy"]), old, replace=True)
            for table in tables:
                export.save(table(lexicon, ["buy"]), tmp_path / f"{table.__name__}.csv")
    finally:
        os.umask(umask)
    assert [mode(path) for path in tmp_path.iterdir() if path != sample] == [wanted] * 6


@posix
def test_an_export_is_private_while_it_is_written(tmp_path):
    def rows():
        yield [oct(mode(path)) for path in tmp_path.iterdir()]

    export.save(export.Table(("mode",), rows()), tmp_path / "x.tsv")
    assert (tmp_path / "x.tsv").read_text() == "mode\n0o700\n"
