import asyncio
import re
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from html import unescape

import pytest
from datasette.app import Datasette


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

    def get(self, path, **options):
        return self.follow(self.root + path, **options)

    def post(self, path, **options):
        return self.run(self.datasette.client.post(type(self.root)(self.root + path), **options))

    def html(self, path, status=200, **options):
        response = self.get(path, **options)
        assert response.status_code == status, response.text
        return response.text

    def text(self, path, status=200, **options):
        return self.words(self.html(path, status, **options))

    @staticmethod
    def words(html):
        return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())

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


@contextmanager
def _serving(db, *options):
    command = [sys.executable, "-m", "lexbuild", "serve", "--db", str(db), "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            home = process.stdout.readline().strip()
            assert home, "the server did not start"
            yield home
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def served(sample_db):
    """The address that `lexbuild serve` printed for the sample."""
    with _serving(sample_db) as home:
        yield home


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda db, *options: stack.enter_context(_serving(db, *options))
