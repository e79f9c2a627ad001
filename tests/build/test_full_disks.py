"""A full disk is named. Each is a real one, a small tmpfs, in a mount namespace of its own."""

import os
import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

UNSHARE = "unshare", "--map-root-user", "--mount"
MOUNT = 'mount -t tmpfs -o size="$1" tmpfs "$0" && shift && exec "$@"'


def with_disk(folder, size, *command, env=None):
    return subprocess.run(
        [*UNSHARE, "sh", "-c", MOUNT, folder, size, *command],
        env=os.environ | (env or {}),
        capture_output=True,
        text=True,
        timeout=200,
    )


@pytest.fixture
def folders(tmp_path):
    found = {name: tmp_path / name for name in ("target", "cache", "sqlite")}
    for folder in found.values():
        folder.mkdir()
    if not shutil.which("unshare") or with_disk(tmp_path, "4k", "true").returncode:
        pytest.skip("no tmpfs can be mounted here")
    return found


def run(folders, full, size, *arguments):
    env = {"LEXBUILD_CACHE": str(folders["cache"]), "SQLITE_TMPDIR": str(folders["sqlite"])}
    done = with_disk(folders[full], size, sys.executable, "-m", "lexbuild", *arguments, env=env)
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    message = done.stderr.splitlines()[-1]
    assert [name for name, folder in folders.items() if str(folder) in message] == [full]
    assert "full" in message or "No space" in message


@pytest.mark.parametrize(
    ("full", "size"),
    [("cache", "4k"), ("target", "4k"), ("target", "200k")],
    ids=["cache", "scratch", "target"],
)
@pytest.mark.usefixtures("cached_regex")
def test_a_build(folders, large_text, tmp_path, full, size):
    (text := tmp_path / "some.txt").write_bytes(large_text.read_bytes()[:10_000])
    db = folders["target"] / "x.db"
    run(folders, full, size, "induce", text, "--tagger=regex", "--jobs=1", "--db", db)


def test_sqlites_temporary_folder(folders, sample_db, large_text):
    """A draft is kept there once it outgrows SQLite's memory."""
    (db := folders["target"] / "x.db").write_bytes(before := sample_db.read_bytes())
    run(folders, "sqlite", "4k", "induce", large_text, "--tagger=regex", "--replace", "--db", db)
    assert db.read_bytes() == before


def test_an_export(folders, sample_db):
    output = folders["target"] / "x.csv"
    run(folders, "target", "4k", "export", "fillers", "-o", output, "--db", sample_db)
