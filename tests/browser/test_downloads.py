"""A download is whole, or plainly broken, and it stops when it is cancelled."""

import asyncio
import csv
import io
import signal
import subprocess
import sys
import time
import urllib.request

import pytest

import lexbuild
from datasette_lexbuild.downloads import CutShort

LINES = 10_500


@pytest.fixture(scope="module")
def long_db(tmp_path_factory, isolated_cache):
    folder = tmp_path_factory.mktemp("long")
    text = "\n\n".join(f"Zoë bought {n} {('hats', 'cafés')[n % 2]}." for n in range(LINES))
    (folder / "a.txt").write_text(text, "utf-8")
    options = lexbuild.BuildOptions("regex", jobs=1, language="en")
    lexbuild.induce([folder / "a.txt"], folder / "long.db", options)
    return folder / "long.db"


def download(site, path, on_body):
    """Through ASGI itself. `on_body` may return true, to hang up."""
    path, _, query = path.partition("?")
    scope = {"type": "http", "method": "GET", "http_version": "1.1", "scheme": "http"}
    scope |= {"path": site.root + path, "query_string": query.encode(), "headers": []}
    sent = []

    async def run():
        gone = asyncio.Event()

        async def receive():
            await gone.wait()
            return {"type": "http.disconnect"}

        async def send(message):
            sent.append(message)
            if message.get("body") and on_body(len(sent)):
                gone.set()

        await site.datasette.app()(scope, receive, send)

    site.run(run())
    return sent


def test_a_long_concordance_is_whole_and_has_its_fillers(open_site, long_db):
    site = open_site(long_db)
    page = site.html("/-/concordance/buy?slot=obj&order=before")
    (address,) = (link for link, text in site.links(page) if text == "CSV")
    content = site.follow(address).content
    assert content.startswith("\ufeff".encode())
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert len(rows) == site.total(page) == LINES
    assert {row["filler"] for row in rows} == {"hats", "cafés"}


def test_a_view_is_read_once_and_not_again_for_each_page(open_site, long_db, monkeypatch):
    from datasette_lexbuild import downloads

    begun, whole = [], downloads._Paging
    monkeypatch.setattr(downloads, "_Paging", lambda *given: begun.append(1) or whole(*given))
    text = open_site(long_db).get("/structure_sentences.csv?_size=max").text
    assert (len(set(text.splitlines())), len(begun)) == (LINES + 1, 1)


PATHS = ["/structure_sentences.csv?_size=max", "/-/concordance/buy?format=csv"]


@pytest.mark.parametrize("path", PATHS)
def test_a_cancelled_download_stops(open_site, long_db, path):
    sent = download(open_site(long_db), path, lambda _: True)
    assert 0 < sum(message.get("body", b"").count(b"\n") for message in sent) < LINES / 5


@pytest.mark.parametrize("path", PATHS)
def test_a_lexicon_that_is_copied_over_breaks_the_download(open_site, long_db, tmp_path, path):
    (db := tmp_path / "copy.db").write_bytes(long_db.read_bytes())

    def copy_over(messages):
        if messages == 2:
            db.write_bytes(long_db.read_bytes())

    with pytest.raises(CutShort):
        download(open_site(db), path, copy_over)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="It has no SIGINT to send")
def test_ctrl_c_ends_the_server_during_an_endless_query(long_db):
    command = [sys.executable, "-m", "lexbuild", "serve", "--port", "0", "--db", str(long_db)]
    endless = "with+recursive+r(n)+as+(select+1+union+all+select+n%2B1+from+r)+select+max(n)+from+r"
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            root = server.stdout.readline().strip().removesuffix("/-/lexicon")
            with pytest.raises(TimeoutError):
                urllib.request.urlopen(f"{root}.csv?sql={endless}", timeout=3)
            server.send_signal(signal.SIGINT)
            started = time.monotonic()
            server.wait(15)
            assert time.monotonic() - started < 10
        finally:
            server.kill()
