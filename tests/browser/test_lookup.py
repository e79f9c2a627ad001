"""From what is typed into the search box, or after `lexbuild query`, to an entry."""

import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest


def search(site, typed):
    return site.get("/-/search", params={"q": typed}, follow_redirects=True).text


def headword(html):
    return re.search("<h1[^>]*>(.*?)</h1>", html)[1]


def part(html, name):
    return html.split(f'id="{name}"')[1].split("</p>" if name == "others" else "</section>")[0]


@pytest.fixture(scope="module")
def misparsed(open_site, library_db, tmp_path_factory):
    """With the entries that a tagger's errors leave: *depend on*, and *paid* as a lemma."""
    db = shutil.copy(library_db, tmp_path_factory.mktemp("misparsed"))
    with closing(sqlite3.connect(db)) as connection, connection:
        rows = [(9001, "depend on", "depend", 2, 0), (9002, "paid", "paid", 1, 1)]
        connection.executemany("INSERT INTO verbs VALUES (?, ?, ?, ?, ?)", rows)
    return open_site(db)


@pytest.mark.parametrize(
    ("typed", "lemma", "shown"),
    [
        ("depend on", "depend", "depend(PERSON, on "),
        ("Depends  upon", "depend", "depend(PERSON, on "),
        ("bought from", "buy", ", from PERSON)"),
        ("paid attention", "pay", "attention"),
    ],
)
def test_a_phrase_opens_the_verb_at_that_pattern(misparsed, typed, lemma, shown):
    html = search(misparsed, typed)
    assert headword(html) == lemma and shown in misparsed.words(part(html, "focus"))
    assert misparsed.assert_counts(part(html, "focus"))


@pytest.mark.parametrize(("typed", "lemma"), [("bougth", "buy"), ("gvae up", "give up")])
def test_a_misspelt_irregular_form_suggests_its_verb(library, typed, lemma):
    assert library.links(search(library, typed), "/-/verb/")[0][1] == lemma


def test_a_common_form_comes_before_a_rare_verb_and_each_leads_to_the_other(library):
    html = search(library, "saw")
    ((address, text),) = library.links(part(html, "others"))
    assert (headword(html), text) == ("see", "saw")
    rare = library.follow(address).text
    assert headword(rare) == "saw" and "a form of see" in library.words(part(rare, "others"))


def test_a_tagging_error_is_not_offered_as_another_reading(misparsed):
    for html in (search(misparsed, "paid"), misparsed.html("/-/verb/paid")):
        assert headword(html) == "pay" and "is also" not in html


def test_the_terminal_reads_words_alike(cli, library_db):
    def query(*words):
        return cli("query", *words, "--db", library_db)

    found = json.loads(query("bought from", "--json").stdout)
    assert found["structures"] and all("from " in s["structure"] for s in found["structures"])
    common = query("saw")
    assert common.stdout.startswith("see ") and '"to saw"' in common.stderr
    assert query("to saw").stdout.startswith("saw ")
    assert json.loads(query("saw", "--json").stdout)["verb"] == "saw"
