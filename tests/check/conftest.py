import io
from itertools import product
from subprocess import CompletedProcess

import pytest

import lexbuild
from lexbuild.cli import main

PEOPLE = "farmer teacher doctor sailor clerk baker nurse soldier painter driver".split()
PLACES = "station harbour village school market church".split()
IDEAS = "idea theory belief notion concept principle".split()
FOODS = "bread soup cake cheese butter porridge sausage pudding".split()
PREDICATES = [
    *(f"arrived at the {place}" for place in PLACES),
    *(f"arrived {adverb}" for adverb in "early late quietly".split()),
    *(f"died in the {place}" for place in PLACES),
    *(f"died {adverb}" for adverb in "suddenly peacefully quietly slowly".split()),
    *(f"destroyed {a} {place}" for a in ("the", "a", "our") for place in PLACES),
    *(f"depends on the {thing}" for thing in [*PLACES, *IDEAS]),
    *(f"{verb} of the {idea}" for verb in ("dreamed", "spoke") for idea in IDEAS),
    *(f"ate {a} {food}" for a in ("the", "some", "that", "our") for food in FOODS),
    *(f"ate {adverb}" for adverb in "slowly quickly quietly".split()),
    *(f"discussed the {thing}" for thing in [*PLACES, *IDEAS]),
    *(f"came in the {thing}" for thing in "coach wagon boat".split()),
    "came in",
]


@pytest.fixture(scope="session")
def toy_corpus(tmp_path_factory):
    """Each verb keeps strictly to its own frames, and *mend* is rare."""
    sentences = [f"The {who} {what}." for who, what in product(PEOPLE, PREDICATES)]
    sentences += [f"The {place} was destroyed by the storm." for place in PLACES]
    sentences += ["The sailor mended the net.", "The nurse mended the coat."]
    path = tmp_path_factory.mktemp("toy") / "toy.txt"
    path.write_text("\n\n".join(sentences))
    return path


@pytest.fixture(scope="session")
def toy_lexicon(toy_corpus, tmp_path_factory, isolated_cache):
    def make(**options):
        db = tmp_path_factory.mktemp("toy") / "lexicon.db"
        lexbuild.induce([toy_corpus], db, lexbuild.BuildOptions("regex", jobs=1, **options))
        return db

    return make


@pytest.fixture(scope="session")
def toy_db(toy_lexicon):
    return toy_lexicon()


@pytest.fixture(scope="session")
def toy(toy_db):
    with lexbuild.Lexicon(toy_db) as lexicon:
        yield lexicon


@pytest.fixture
def check(toy_db, tmp_path, monkeypatch, capsys):
    """The command in this process, where the tagger is already loaded."""
    monkeypatch.chdir(tmp_path)

    def run(*args, stdin=""):
        monkeypatch.setattr("sys.argv", ["lexbuild", "check", "--db", str(toy_db), *args])
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as stopped:
            main()
        return CompletedProcess(args, stopped.value.code, *capsys.readouterr())

    return run
