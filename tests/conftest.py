import itertools
import multiprocessing
import os
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import lexbuild
from lexbuild.tagging.registry import status

ROOT = Path(__file__).parent.parent
_PRELOADED = [
    *("lexbuild.cli", "lexbuild.building", "lexbuild.check.checker", "lexbuild_regex"),
    *("sklearn.linear_model", "sqlite_utils"),
]


@pytest.fixture(scope="session", autouse=True)
def isolated_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXBUILD_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def sample_db(tmp_path_factory, isolated_cache):
    db = tmp_path_factory.mktemp("sample") / "lexicon.db"
    lexbuild.induce([ROOT / "corpus"], db, lexbuild.BuildOptions(tagger="regex", jobs=1))
    return db


@pytest.fixture(scope="session")
def english():
    with lexbuild.Lexicon(":english:") as lexicon:
        yield lexicon


@pytest.fixture(scope="session")
def cli(tmp_path_factory):
    """The command, in a process of its own. Forking spares it the seconds that imports take."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_PRELOADED)

    def run(*args, stdin=None, cwd=None, env=None):
        arguments, environment = list(map(str, args)), os.environ | (env or {})
        # Only a new interpreter heeds these.
        if environment.keys() & {"PYTHONPATH", "PYTHONIOENCODING", "TMPDIR"}:
            return subprocess.run(
                [sys.executable, "-m", "lexbuild", *arguments],
                input=stdin,
                cwd=cwd,
                env={"PYTHONIOENCODING": "utf-8"} | environment,
                capture_output=True,
                encoding="utf-8",
                timeout=300,
            )
        folder = tmp_path_factory.mktemp("streams")
        streams = {name: folder / name for name in ("stdin", "stdout", "stderr")}
        for name, path in streams.items():
            path.write_bytes((stdin or "").encode() if name == "stdin" else b"")
        request = {"request": (arguments, cwd or Path.cwd(), environment, streams)}
        process = context.Process(
            target=runpy.run_path, args=(str(ROOT / "tests/forked.py"), request)
        )
        process.start()
        process.join(300)
        process.kill()
        output = (streams[name].read_text("utf-8") for name in ("stdout", "stderr"))
        return subprocess.CompletedProcess(arguments, process.exitcode, *output)

    return run


@pytest.fixture
def build(tmp_path):
    numbers = itertools.count()

    def run(text, name="corpus.txt", **options):
        folder = tmp_path / f"build-{next(numbers)}"
        folder.mkdir()
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        options = lexbuild.BuildOptions(**{"tagger": "regex", "jobs": 1} | options)
        lexbuild.induce([folder / name], folder / "lexicon.db", options)
        return folder / "lexicon.db"

    return run


@pytest.fixture
def cached_regex(tmp_path_factory, monkeypatch):
    """Has the regex tagger cached, here and in new processes, to test the cache quickly."""
    folder = tmp_path_factory.mktemp("site")
    (folder / "sitecustomize.py").write_text(
        "import lexbuild_regex\nlexbuild_regex.RegexTagger.cached = True\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    monkeypatch.setattr("lexbuild_regex.RegexTagger.cached", True)


@pytest.fixture(scope="session")
def spacy_ready():
    if not (found := status("spacy", "en")).ready:
        pytest.skip(found.reason)


def pytest_sessionfinish(session):
    """CI installs every optional part, so a skip there means that something went untested."""
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and os.environ.get("LEXBUILD_NO_SKIPS"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
