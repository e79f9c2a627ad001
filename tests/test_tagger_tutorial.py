"""Follow docs/writing-a-tagger.md: write its files, install its package and run its commands."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

PAGE = (Path(__file__).parents[1] / "docs/writing-a-tagger.md").read_text(encoding="utf-8")
FILES = re.findall(r"^`(\S+)`:\n\n```\w+\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)
COMMANDS = re.search(r"```sh\n(.*?)```", PAGE, re.DOTALL)[1].splitlines()


@pytest.fixture
def run(tmp_path):
    """Run a command as a module, in a folder that holds the page's files."""
    for name, content in FILES:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content, encoding="utf-8")
    own = {"PYTHONPATH": str(tmp_path / "site"), "LEXBUILD_CACHE": str(tmp_path / "cache")}

    def run(command):
        result = subprocess.run(
            [sys.executable, "-m", *command.split()],
            cwd=tmp_path,
            env=os.environ | own,
            capture_output=True,
            encoding="utf-8",
        )
        assert result.returncode == 0, result.stderr
        return result.stdout

    return run


def test_the_tutorial_tagger_installs_and_builds_a_lexicon(run):
    install, taggers, induce, query = COMMANDS
    run(f"{install} --target site --no-deps --no-build-isolation --no-index")
    assert re.search(r"toy +ready +suffixes", run(taggers))
    run(induce)
    entry = json.loads(run(f"{query} --json"))
    assert entry["count"] == 4
    subject, thing = entry["structures"][0]["arguments"]
    assert (subject["slot"], subject["filler"], thing["slot"]) == ("subj", "PERSON", "obj")
    assert thing["filler"] in ("fence", "ARTIFACT")
