import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

SAMPLE = Path(__file__).parents[2] / "corpus/sample"


@pytest.fixture(scope="session")
def large_text(tmp_path_factory):
    """Several chunks' worth: the sample's paragraphs, with their names changed each time round."""
    rng, path = random.Random(0), tmp_path_factory.mktemp("large") / "large.txt"
    text = "\n\n".join(file.read_text(encoding="utf-8") for file in sorted(SAMPLE.glob("*.txt")))
    copies = (text.replace(" the ", f" {name}'s ") for name in rng.sample(_NAMES, 6))
    path.write_text("\n\n".join(copies), encoding="utf-8")
    return path


_NAMES = "Ada Ben Cora Dan Eve Fred Gail Hugh".split()


@pytest.fixture(scope="session")
def rows():
    """Every row of a lexicon, but for those that name its input files."""

    def read(db):
        with closing(sqlite3.connect(db)) as connection:
            named = tuple(
                f'INSERT INTO "{table}"' for table in ("files", "options", "metadata", "digests")
            )
            return [line for line in connection.iterdump() if not line.startswith(named)]

    return read


@pytest.fixture(scope="session")
def large_rows(large_text, rows, cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reference")
    arguments = "induce", large_text, "--tagger=regex", "--jobs=1"
    assert cli(*arguments, cwd=folder, env={"LEXBUILD_CACHE": str(folder)}).returncode == 0
    return rows(folder / "lexicon.db")
