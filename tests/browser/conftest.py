import asyncio
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from html import unescape
from pathlib import Path
from random import Random

import pytest
from datasette.app import Datasette

import lexbuild

SAMPLE = Path(__file__).parents[2] / "corpus" / "sample"
USES = {
    ("cut", "bread cake cheese onion carrot ham"): 90,
    ("cut", "tax cost price budget wage fee"): 60,
    ("elect", "king judge mayor bishop clerk nurse"): 32,
    ("read", "letter poem essay novel memo report"): 64,
    ("open", "door window gate lid drawer box"): 64,
}
PEOPLE = "farmer teacher sailor baker soldier painter driver".split()
PHRASES = [
    *(f"paid attention to the {thing}" for thing in ("road", "child", "rule")),
    *(f"depends on the {thing}" for thing in ("weather", "river", "bank")),
    *("saw the comet", "gave the old habit up", "gave up the plan", "paid $500"),
    "sent the long old grey heavy dusty brown wooden military medical supply box to the mayor",
]


class Site:
    """A Datasette, asked through its own client. Paths are relative to its first database."""

    def __init__(self, *files, **options):
        self.loop = asyncio.new_event_loop()
        self.run = self.loop.run_until_complete
        self.datasette = Datasette([str(file) for file in files], **options)
        self.root = self.datasette.urls.database(self.datasette.get_database().name)

    def follow(self, address, **options):
        prefixed = type(self.root)(address)
        return self.run(self.datasette.client.get(prefixed, **options))

    def json(self, path, **params):
        """Its rows, as dictionaries."""
        return self.get(path, params=params | {"_shape": "array"}, follow_redirects=True).json()

    def get(self, path, **options):
        return self.follow(self.root + path, **options)

    def post(self, path, **options):
        address = type(self.root)(self.root + path)
        return self.run(self.datasette.client.post(address, follow_redirects=True, **options))

    def html(self, path, status=200, **options):
        response = self.get(path, **options)
        assert response.status_code == status, response.text
        return response.text

    def text(self, path, status=200, **options):
        return self.words(self.html(path, status, **options))

    @staticmethod
    def words(html):
        return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())

    @staticmethod
    def total(html):
        """Of a concordance."""
        return int(re.search(r'id="total">([\d,]+)', html)[1].replace(",", ""))

    @classmethod
    def lines(cls, html):
        """Of a concordance, each as its sentence's HTML and its source."""
        return re.findall(
            r'<span class="sentence"[^>]*>(.*)</span>\s*<span class="source">(.*?)<', html
        )

    def assert_counts(self, html):
        """Follow every link to sentences, and give the addresses of those that show a count."""
        counted = []
        for address, text in dict(self.links(html, "/-/concordance")).items():
            if text == "CSV":
                continue
            page = self.follow(address).text
            assert self.lines(page), address
            # What is left of the text without its shares and scores.
            if counts := re.findall(r"(?:^| )(\d[\d,]*)(?= |$)", text):
                sentences = re.search(r"</b> in (\d+) sentence", page)
                by_sentence = sentences and "part=" not in address
                found = int(sentences[1]) if by_sentence else self.total(page)
                assert int(counts[-1].replace(",", "")) == found, address
                counted.append(address)
        return counted

    @classmethod
    def links(cls, html, containing=""):
        """Each link's address and text."""
        found = re.findall(r'<a [^>]*?href="([^"]*)"[^>]*>(.*?)</a>', html, re.DOTALL)
        return [(unescape(href), cls.words(text)) for href, text in found if containing in href]


@pytest.fixture(scope="session")
def open_site():
    sites = []

    def run(*files, **options):
        sites.append(Site(*files, **options))
        return sites[-1]

    yield run
    for site in sites:
        site.datasette.executor.shutdown()
        site.loop.close()


@pytest.fixture(scope="session")
def site(open_site, sample_db):
    return open_site(sample_db)


@pytest.fixture(scope="session")
def library_db(tmp_path_factory, isolated_cache):
    """The folders home and work, each with a notes.txt of 1990 or 1991, and a text of 2001."""
    root, draw = tmp_path_factory.mktemp("library"), Random(0)
    uses = [use for use, count in USES.items() for _ in range(count)]
    said = [f"{draw.choice(['will', 'must'])} {v} the {draw.choice(n.split())}" for v, n in uses]
    said += [*PHRASES * 7, "will saw the plank", "will saw the log"]
    lines = [f"The {draw.choice(PEOPLE)} {what}." for what in said]
    draw.shuffle(lines)
    for n, (folder, name) in enumerate({"home": "kitchen.txt", "work": "market.txt"}.items()):
        (root / "corpus" / folder).mkdir(parents=True)
        (root / "corpus" / folder / "notes.txt").write_text("\n\n".join(lines[n::2]), "utf-8")
        shutil.copy(SAMPLE / name, root / "corpus" / folder)
    (root / "about.csv").write_text(
        "file,year,editor\nhome/notes,1990,<i>Ann & Co\nwork/notes,1991,Bo\n"
        "kitchen,2001,Bo\nmarket,2001,Bo/Cy\n"
    )
    options = lexbuild.BuildOptions(jobs=1, metadata=root / "about.csv")
    lexbuild.induce([root / "corpus"], root / "lexicon.db", options)
    return root / "lexicon.db"


@pytest.fixture(scope="session")
def library(open_site, library_db):
    return open_site(library_db)


@contextmanager
def _serving(db, *options, **more):
    command = [sys.executable, "-m", "lexbuild", "serve", "--port", "0", *options]
    command += ["--db", str(db)] if db else []
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", **more) as process:
        try:
            home = process.stdout.readline().strip()
            assert home, "the server did not start"
            yield home
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def served(library_db):
    """The address that `lexbuild serve` printed."""
    with _serving(library_db) as home:
        yield home


@pytest.fixture(scope="session")
def serving():
    return _serving
