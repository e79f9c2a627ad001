"""The manual's commands and code run, and its links lead somewhere."""

import json
import os
import re
import runpy
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from lexbuild.store.draft import drafting

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
BLOCK = re.compile(
    r"^```(sh|python|console|sql|toml(?=\n# edits/))\n(.*?)^```", re.MULTILINE | re.DOTALL
)
# These have tests of their own, or need a real corpus.
ELSEWHERE = {
    "README.md",
    "browser.md",
    "figures.md",
    "writing-a-tagger.md",
}
RUNNABLE = [
    page for page in PAGES if page.name not in ELSEWHERE and BLOCK.search(page.read_text("utf-8"))
]
GOOD = "She bought a house. He sold the farm. They arrived at the station."


@pytest.fixture
def workspace(tmp_path, sample_db):
    """The repository's root after the README's first command, with the files that pages name."""
    shutil.copytree(ROOT / "corpus", tmp_path / "corpus")
    for name in ("lexicon.db", "other.db"):
        shutil.copy(sample_db, tmp_path / name)
    with drafting(tmp_path / "lexicon.db") as draft, closing(sqlite3.connect(sample_db)) as built:
        built.backup(draft.connection)
        draft.connection.execute("UPDATE options SET value = 'corpus' WHERE name = 'path'")
        draft.connection.execute("UPDATE options SET value = 'auto' WHERE name = 'tagger'")
    labels = {"trade": "buy sell pay spend", "other": "melt jump love die"}
    table = "".join(f"{v},{name}\n" for name, verbs in labels.items() for v in verbs.split())
    for name in ("mine.csv", "my-classes.csv"):
        (tmp_path / name).write_text(f"verb,class\n{table}")
    for name in ("approved.jsonl", "generated.jsonl"):
        (tmp_path / name).write_text(json.dumps({"output": GOOD}))
    return tmp_path


def run(command, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    env = os.environ | {"PATH": path, "LEXBUILD_CACHE": str(folder / ".cache")}
    done = subprocess.run(command, shell=True, cwd=folder, env=env, capture_output=True, text=True)
    found_something = done.returncode == 1 and "Flagged" in done.stderr
    assert done.returncode == 0 or found_something, f"{command}\n{done.stdout}{done.stderr}"
    return done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="the manual uses a POSIX shell")
@pytest.mark.parametrize("page", RUNNABLE, ids=lambda page: page.name)
@pytest.mark.slow
def test_commands_and_code_run(page, workspace):
    for language, block in BLOCK.findall(page.read_text("utf-8")):
        if language == "sql":
            with closing(sqlite3.connect(workspace / "lexicon.db")) as connection:
                assert all(connection.execute(query).fetchall() for query in block.splitlines())
            continue
        if language == "toml":
            with (workspace / block.split()[1]).open("a") as file:
                file.write(block)
            continue
        if language == "python":
            (workspace / "shared.db").unlink(missing_ok=True)
            (workspace / "example.py").write_text(block)
            run("python example.py", workspace)
            continue
        lines = block.splitlines()
        commands = (
            [line[2:] for line in lines if line[:2] == "$ "] if language == "console" else lines
        )
        output = "".join(run(c, workspace) for c in commands if "lexbuild serve" not in c)
        if language == "console":
            assert lines[len(commands)] in output.splitlines()


def test_the_command_reference_is_current():
    reference = runpy.run_path(ROOT / "scripts/cli_reference.py")["reference"]
    assert (ROOT / "docs/cli.md").read_text("utf-8") == reference()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
