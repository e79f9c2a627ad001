import random
import shutil

import pytest

import lexbuild

PEOPLE = "farmer teacher sailor baker soldier painter driver".split()
CRIMES = "murder fraud theft treason".split()
PRICES = "fee premium commission price".split()
DEVICES = "battery phone laptop".split()


def sentences(count, seed):
    draw = random.Random(seed)
    for _ in range(count):
        who, other = draw.sample(PEOPLE, 2)
        for verb in draw.sample("saw liked met helped thanked followed called watched".split(), 2):
            yield f"The {who} {verb} the {other}."
        yield draw.choice(
            [
                f"The police charged the {who} with {draw.choice(CRIMES)}.",
                f"The {who} charged a {draw.choice(PRICES)}.",
                f"The {who} charged a {draw.choice(PRICES)}.",
                f"The {who} charged the {draw.choice(DEVICES)}.",
                f"The {who} depended on the {other}.",
                f"The {who} shook his head.",
                f"The {who} shook the {draw.choice(['bottle', 'tree', 'box', 'table'])}.",
                f"The {who} arrived.",
                f"The {who} gave up.",
            ]
        )


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A folder with a corpus, and a lexicon of it by each tagger."""
    folder = tmp_path_factory.mktemp("drafts")
    (folder / "corpus").mkdir()
    for name, seed in (("a", 0), ("b", 1)):
        (folder / "corpus" / f"{name}.txt").write_text("\n\n".join(sentences(200, seed)))
    for tagger in ("neural", "regex"):
        options = lexbuild.BuildOptions(tagger=tagger, jobs=1)
        lexbuild.induce([folder / "corpus"], folder / f"{tagger}.db", options)
    return folder


class Desk:
    """A lexicographer's folder."""

    def __init__(self, built, folder, tagger):
        shutil.copytree(built / "corpus", folder / "corpus")
        self.db = shutil.copy(built / f"{tagger}.db", folder / "lexicon.db")
        self.folder, self.edits = folder, folder / "edits"
        self.edits.mkdir()

    def apply(self, **files):
        for verb, text in files.items():
            (self.edits / f"{verb}.toml").write_text(text, encoding="utf-8")
        return lexbuild.apply(self.edits, self.db)

    def open(self, **options):
        return lexbuild.Lexicon(self.db, **options)

    def entry(self, verb):
        with self.open() as lexicon:
            return lexicon.entry(verb).tree().as_dict()

    def rebuild(self, **options):
        options = lexbuild.BuildOptions(jobs=1, **options)
        return lexbuild.induce([self.folder / "corpus"], self.db, options)


@pytest.fixture
def desk(built, tmp_path):
    return Desk(built, tmp_path, "neural")


@pytest.fixture
def regex_desk(built, tmp_path):
    return Desk(built, tmp_path, "regex")
