import gc
import os
import re
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle, islice

import httpx
import psutil
import pytest

from datasette_lexbuild.database import one_edition

pytestmark = pytest.mark.slow

OLD = "She bought a barn. He bought a barn. We bought a barn."
NEW = "I sold it. She bought a boat. He bought a boat. We bought a boat. You bought a boat."


@pytest.fixture
def client():
    with httpx.Client(trust_env=False, follow_redirects=True, timeout=60) as client:
        yield client


def test_it_serves_the_lexicons_home_on_loopback(served, client):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/lexicon/-/lexicon", served)
    landed = client.get(served.removesuffix("/lexicon/-/lexicon"), follow_redirects=True)
    assert landed.url == served and "What it was built from" in landed.text


def test_it_answers_only_to_local_names(served, client):
    assert client.get(served, headers={"host": "localhost:9000"}).status_code == 200
    assert client.get(served, headers={"host": "site.example"}).status_code == 403


def test_a_busy_port_is_explained(cli, sample_db):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("serve", "--db", sample_db, "--port", taken.getsockname()[1])
    assert result.returncode == 2 and not result.stdout
    assert "is in use" in result.stderr and "--port" in result.stderr


def test_a_bad_lexicon_is_explained(cli, tmp_path):
    (tmp_path / "notes.db").write_text("notes")
    for name, message in [("notes.db", "not a lexbuild lexicon"), ("none.db", "lexbuild induce")]:
        result = cli("serve", "--db", tmp_path / name, "--port", 0)
        assert result.returncode == 2 and message in result.stderr


def replace(source, target):
    shutil.copy(source, target.with_name("next.db")).replace(target)


@pytest.fixture
def serve(serving):
    with ExitStack() as stack:
        yield lambda db: stack.enter_context(serving(db))


def test_a_rebuild_never_mixes_old_and_new(build, serve, client, tmp_path):
    editions = {"barn": build(OLD), "boat": build(NEW)}
    db = tmp_path / "lexicon.db"
    replace(editions["barn"], db)
    root = serve(db).removesuffix("/-/lexicon")
    paths = [
        "/-/verb/buy",
        "/-/concordance/buy",
        "/structure_sentences?verb=buy",  # The count and the rows come from different queries.
        "/sentences.csv",
        ".json?sql=select+text+from+sentences",
    ]
    marks = {"barn": ("3 uses", "3 clauses", "3 rows"), "boat": ("4 uses", "4 clauses", "4 rows")}

    def edition(path, is_racing=False):
        response = client.get(root + path)
        if is_racing and (path, response.status_code) == ("/sentences.csv", 503):
            return None  # A download opens the file anew, and is refused if that has just changed.
        assert response.status_code == 200
        (word,) = {word for word in editions if re.search(rf"\b{word}\b", response.text)}
        assert paths.index(path) > 2 or marks[word][paths.index(path)] in response.text
        return word

    with ThreadPoolExecutor(6) as pool:
        for word in ("barn", "boat", "barn"):
            replace(editions[word], db)
            assert set(pool.map(edition, paths * 3)) == {word}
        racing = [pool.submit(edition, path, True) for path in paths * 8]
        for word, request in zip(islice(cycle(editions), 40), racing, strict=True):
            replace(editions[word], db)
            request.result()


def test_a_request_keeps_the_edition_that_it_began_with(build, open_site):
    db, new = build(OLD), build(NEW)
    site = open_site(db)
    site.html("/-/lexicon")

    async def count():
        return (await site.datasette.get_database().execute("SELECT clauses FROM build")).first()[0]

    async def across_a_rebuild():
        with one_edition():
            before = await count()
            replace(new, db)
            during = await count()
        return before, during, await count()

    assert site.run(across_a_rebuild()) == (3, 3, 5)


def test_the_last_whole_edition_answers_while_the_file_is_away(build, open_site):
    db, new = build(OLD), build(NEW)
    site = open_site(db)
    assert "3 uses" in site.html("/-/verb/buy")
    db.unlink()
    assert "3 uses" in site.html("/-/verb/buy")
    assert "verb_fillers" in site.html("") and site.follow("/").status_code == 200
    assert "The lexicon is away" in site.html("/-/verb/buy?where=file=corpus.txt", 503)
    db.write_bytes(new.read_bytes()[:8192])
    assert "3 uses" in site.html("/-/verb/buy")
    db.write_bytes(new.read_bytes())
    assert "4 uses" in site.html("/-/verb/buy")


def test_a_file_that_is_being_written_over_gets_a_clear_page(build, open_site, tmp_path):
    db, new, other = build(OLD), build(NEW), tmp_path / "other.db"
    other.touch()
    site = open_site(db, other)
    site.html("/-/verb/buy")
    for size in (0, 8192):
        db.write_bytes(new.read_bytes()[:size])
        for path in ("/-/verb/buy", "", "/verbs", "/verbs.csv"):
            assert "The lexicon is away" in site.html(path, 503)
        assert site.follow("/other").status_code == site.follow("/").status_code == 200
    db.write_bytes(new.read_bytes())
    assert "4 uses" in site.html("/-/verb/buy") and "sell" in site.html("/verbs")


def test_with_no_lexicon_it_serves_the_built_in_one(serving, client, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    with serving(None, cwd=tmp_path, env=os.environ | {"TMPDIR": str(temporary)}) as home:
        root = home.removesuffix("lexicon")
        pages = {
            "lexicon": "The verbs of English",
            "verbs": "All verbs",
            "search?q=depend+on": 'id="focus"',
            "verb/run": 'id="senses"',
            "constructions?q=iobj+obj": "/verb/give",
            "classes": "<circle",
            "compare?first=say&second=tell": "Main differences",
            "check?text=It+depends+of+the+weather.": "<ins>on</ins>",
        }
        for path, expected in pages.items():
            html = client.get(root + path).raise_for_status().text
            assert expected in html and not re.search("/-/(concordance|subcorpus|distrib)", html)
        assert "built-in lexicon" in client.get(root + "concordance/run").text
        assert "by filler" in client.get(root + "constructions?q=obj=house").text
    assert not list(temporary.iterdir())


def test_old_editions_are_closed(build, open_site):
    db, new = build(OLD), build(NEW)
    site = open_site(db)
    site.html("/-/verb/buy")
    gc.collect()
    before = psutil.Process().num_fds()
    for _ in range(5):
        replace(new, db)
        site.html("/-/verb/buy")
    gc.collect()
    assert psutil.Process().num_fds() <= before


def test_editing_beyond_this_machine_takes_a_login(library_db, tmp_path):
    """The server is not started, so that nothing listens beyond loopback."""
    import asyncio

    import httpx

    from lexbuild.cli.serve import _EDITOR, _datasette, _front_door

    datasette = _datasette(shutil.copy(library_db, tmp_path), {"edit": _EDITOR}, needs_login=True)
    transport = httpx.ASGITransport(_front_door(datasette, "/lexicon/-/lexicon", None, "secret"))

    async def visit():
        async with httpx.AsyncClient(transport=transport, base_url="http://library.test") as client:
            paths = "/lexicon/-/verb/cut", "/lexicon/sentences.json", "/-/login?key=guess"
            assert [(await client.get(path)).status_code for path in paths] == [403] * 3
            assert (
                await client.post("/lexicon/-/edit/cut", data={"act": "done"})
            ).status_code == 403
            await client.get("/-/login?key=secret")
            assert "Mark as done" in (await client.get(paths[0])).text

    asyncio.run(visit())


def test_the_built_in_lexicon_cannot_be_served_for_editing(cli):
    done = cli("serve", "--edit", "--db", ":english:")
    assert (done.returncode, "no sentences to correct" in done.stderr) == (2, True)
