"""Build a lexicon with stanza, and read text with it, from the command line."""

import json
import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

CORPUS = "Mary bought a house. Tom bought a boat in Paris. The boat was sold by Mary.\n"


def test_induce_then_analyze(tiny_models, tmp_path):
    def lexbuild(*arguments, cache="cache"):
        own = {"LEXBUILD_CACHE": str(tmp_path / cache), "STANZA_RESOURCES_DIR": str(tmp_path)}
        return subprocess.run(
            [sys.executable, "-m", "lexbuild", *arguments, "--db", "tiny.db"],
            cwd=tmp_path,
            env=os.environ | own,
            capture_output=True,
            encoding="utf-8",
        )

    (tmp_path / "corpus.txt").write_text(CORPUS)
    (tmp_path / "new.txt").write_text("Tom didn't buy the house.\n")
    built = lexbuild(
        "induce", "corpus.txt", "--tagger", "stanza", "--tagger-model", tiny_models, "--jobs", "1"
    )
    assert built.returncode == 0, built.stderr

    # The lexicon holds no path, so on another machine it has to ask for the folder.
    lost = lexbuild("analyze", "new.txt", cache="elsewhere")
    assert lost.returncode == 2
    assert "--tagger-model" in lost.stderr

    read = lexbuild("analyze", "new.txt", "--lines", "--json")
    assert read.returncode == 0, read.stderr
    [clause] = json.loads(read.stdout)["clauses"]
    assert (clause["verb"], clause["start"]) == ("buy", 11)
    slots = [(s["slot"], s["word"], s["start"]) for s in clause["arguments"] + clause["adjuncts"]]
    assert sorted(slots) == [("obj", "house", 19), ("subj", "Tom", 0)]
