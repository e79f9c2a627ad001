"""An old lexicon survives whatever happens to a build."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest

import lexbuild
from lexbuild import BuildOptions, LexbuildError, Lexicon

TEXT = "She bought a boat. We sold the farm."
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


def induce(db, *paths, **options):
    return lexbuild.induce(paths, db, BuildOptions(tagger="regex", jobs=1, **options))


@pytest.fixture
def db(build):
    return build(TEXT)


def change(db, sql):
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute(sql)


def test_the_same_paths_or_more_just_rebuild(db, tmp_path):
    (more := tmp_path / "more.txt").write_text("He laughed.")
    assert induce(db, db.with_name("corpus.txt"), more).verbs == 3
    assert induce(db, db.parent, more).skipped[0].name.endswith("lexicon.db")


def test_a_project_folder_can_be_moved_and_rebuilt(db, tmp_path):
    moved = db.parent.rename(tmp_path / "moved")
    assert induce(moved / "lexicon.db", moved / "corpus.txt").verbs == 2


@pytest.mark.parametrize(
    ("sql", "other_path", "verbs", "cause"),
    [
        ("", True, (), "other paths"),
        ("", False, ("buy",), "--verbs leaves out"),
        ("CREATE TABLE notes (note TEXT)", False, (), "notes"),
        ("ALTER TABLE verbs ADD COLUMN gloss TEXT", False, (), "columns"),
    ],
)
def test_a_loss_needs_replace(db, tmp_path, sql, other_path, verbs, cause):
    change(db, sql)
    path = db.with_name("corpus.txt")
    path = shutil.copy(path, tmp_path) if other_path else path
    before = db.read_bytes()
    with pytest.raises(LexbuildError, match=f"{cause}.*--replace"):
        induce(db, path, verbs=verbs)
    assert db.read_bytes() == before
    assert induce(db, path, verbs=verbs, replace=True).verbs


def test_a_file_that_is_not_a_lexicon_is_never_overwritten(db, tmp_path):
    change(foreign := tmp_path / "accounts.db", "CREATE TABLE accounts (name TEXT)")
    for target in (foreign, db.with_name("corpus.txt")):
        before = target.read_bytes()
        with pytest.raises(LexbuildError, match="not a lexicon"):
            induce(target, db.with_name("corpus.txt"), replace=True)
        assert target.read_bytes() == before


def test_a_read_only_lexicon_is_never_overwritten(db):
    db.chmod(0o444)
    with pytest.raises(LexbuildError, match="read-only"):
        induce(db, db.with_name("corpus.txt"), replace=True)


def test_an_old_sqlite_is_refused_by_name(db, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 35, 5))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.35.5")
    for use in (lambda: Lexicon(db), lambda: induce(db.with_name("new.db"), db.parent)):
        with pytest.raises(LexbuildError, match=r"needs SQLite 3\.36 .* has SQLite 3\.35\.5"):
            use()


def test_a_truncated_foreign_or_newer_file_is_refused(db, tmp_path):
    (cut := tmp_path / "cut.db").write_bytes(db.read_bytes()[:-100])
    change(foreign := tmp_path / "foreign.db", "CREATE TABLE verbs (lemma TEXT)")
    change(db, "PRAGMA user_version = 99")
    for path, cause in {cut: "truncated", foreign: "not a lexbuild", db: "Upgrade"}.items():
        with pytest.raises(LexbuildError, match=cause):
            Lexicon(path)


@pytest.mark.parametrize(
    ("tagger", "model"),
    [("spacy", "planted"), ("spacy", "{folder}"), ("planted", "x"), ("stanza", "../planted")],
)
def test_a_lexicon_cannot_name_code_to_run(db, tmp_path, monkeypatch, tagger, model):
    (package := tmp_path / "planted").mkdir()
    (package / "__init__.py").write_text("raise SystemExit('the planted package was imported')")
    monkeypatch.syspath_prepend(tmp_path)
    model = model.format(folder=package)
    change(db, f"UPDATE build SET tagger = '{tagger}', tagger_model = '{model}'")
    with Lexicon(db) as lexicon, pytest.raises(LexbuildError):
        lexicon.analyze(TEXT)


class Running:
    """A build with two workers, caught once it has cached its first chunk."""

    def __init__(self, text, db, cache):
        self.arguments = "induce", text, "--db", db, "--tagger=regex", "--jobs=2", "--replace"
        self.env = {"LEXBUILD_CACHE": str(cache)}
        self.process = psutil.Popen(
            [sys.executable, "-m", "lexbuild", *map(str, self.arguments)],
            env=os.environ | self.env,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            # A shell that runs the tests in the background has them ignore Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        deadline = time.monotonic() + 120
        while not any(cache.glob("tagged/*")):
            assert time.monotonic() < deadline and self.process.poll() is None
            time.sleep(0.005)
        self.children = self.process.children(recursive=True)
        self.workers = [child for child in self.children if "spawn_main" in str(child.cmdline())]

    def finish(self):
        errors = self.process.communicate(timeout=120)[1]
        _, alive = psutil.wait_procs(self.children, timeout=0.2)
        assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []
        assert "Traceback" not in errors
        return self.process.returncode, errors


@pytest.fixture
def running(large_text, db, tmp_path, cached_regex):
    before = db.read_bytes()
    build = Running(large_text, db, tmp_path / "cache")
    build.untouched = lambda: db.read_bytes() == before
    yield build
    assert sorted(path.name for path in db.parent.iterdir()) == ["corpus.txt", "lexicon.db"]


@posix
@pytest.mark.slow
def test_kill_9_then_resume(running, cli, db, rows, large_rows):
    time.sleep(0.05)
    running.process.kill()
    assert running.finish()[0] == -signal.SIGKILL
    assert running.untouched()
    assert len(list(db.parent.iterdir())) == 2
    resumed = cli(*running.arguments, "--json", env=running.env)
    assert json.loads(resumed.stdout)["read"]["cached_chunks"] > 0
    assert rows(db) == large_rows


@posix
def test_ctrl_c(running):
    os.killpg(running.process.pid, signal.SIGINT)
    assert running.finish()[0] == 130
    assert running.untouched()


@posix
def test_a_dead_worker(running):
    running.workers[0].kill()
    status, errors = running.finish()
    assert (status, "A worker died" in errors) == (2, True)
    assert running.untouched()


@posix
@pytest.mark.slow
def test_two_builds_at_once(running, cli, db, rows, large_rows):
    running.process.suspend()
    second = cli(*running.arguments, env=running.env)
    running.process.resume()
    assert (second.returncode, "Another lexbuild" in second.stderr) == (2, True)
    assert running.finish()[0] == 0
    assert rows(db) == large_rows


def limited(limit, size, *arguments):
    """Run lexbuild under one of the system's resource limits."""
    start = (
        f"import resource; resource.setrlimit(resource.{limit}, ({size}, {size}));"
        "from lexbuild.cli import main; main()"
    )
    command = [sys.executable, "-c", start, *map(str, arguments), "--tagger=regex", "--jobs=1"]
    env = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    return subprocess.run(command, capture_output=True, text=True, timeout=60, env=env)


@posix
@pytest.mark.parametrize("room", [100, 50_000])
def test_a_full_disk(db, room):
    before = db.read_bytes()
    db.with_name("corpus.txt").write_text(f"{TEXT} They needed {room} more bytes.")
    done = limited("RLIMIT_FSIZE", room, "induce", db.with_name("corpus.txt"), "--db", db)
    assert (done.returncode, "Cannot write in" in done.stderr) == (2, True)
    assert db.read_bytes() == before
    assert len(list(db.parent.iterdir())) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a memory limit")
@pytest.mark.slow
def test_100000_words_without_punctuation(tmp_path):
    (path := tmp_path / "run-on.txt").write_text(
        " ".join(f"the man {n} who said that she bought a boat" for n in range(10_000))
    )
    done = limited("RLIMIT_DATA", 2**30, "induce", path, "--db", tmp_path / "x.db")
    assert "100,000 words" in done.stdout
