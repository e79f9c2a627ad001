import shutil
from pathlib import Path

import pytest

import lexbuild

SAMPLE = Path(__file__).parent.parent.parent / "corpus" / "sample"
GENRES = {"home": ["family", "farm", "kitchen"], "work": ["business", "market", "workshop"]}


@pytest.fixture(scope="session")
def genres_db(tmp_path_factory, isolated_cache):
    """Two folders of three files. Each file has a year, from 1990, in the order of `GENRES`."""
    root, rows = tmp_path_factory.mktemp("genres"), ["File;Year;Text Type"]
    for genre, names in GENRES.items():
        (root / "corpus" / genre).mkdir(parents=True)
        for name in names:
            shutil.copy(SAMPLE / f"{name}.txt", root / "corpus" / genre)
            rows.append(f"{name};{1989 + len(rows)};{genre.title()}")
    (root / "about.csv").write_text("\n".join(rows))
    options = lexbuild.BuildOptions(tagger="regex", jobs=1, metadata=root / "about.csv")
    lexbuild.induce([root / "corpus"], root / "lexicon.db", options)
    return root / "lexicon.db"


@pytest.fixture(scope="session")
def whole(genres_db):
    with lexbuild.Lexicon(genres_db) as lexicon:
        yield lexicon


@pytest.fixture(scope="session")
def work(genres_db):
    with lexbuild.Lexicon(genres_db, where=["folder=work"]) as lexicon:
        yield lexicon
