"""What the plugin adds to Datasette's own pages, and what it leaves alone."""

import csv
import io
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from datasette import version
from datasette.database import Database

from datasette_lexbuild.spreadsheets import CutShort
from lexbuild.lexicon import descriptions
from lexbuild.store.schema import schema

PAGES = """lexicon verbs verb/buy concordance/buy classes compare check constructions?q=obj
subcorpus distribution/buy""".split()
SQL = "/-/query" if version.__version__.startswith("1.") else ""

TEXTS = ["=1+1", "-2+3", " @SUM(A1)", 'a;=1,"b"\r\nc', "http://example.org/", "007"]


def rows(response):
    assert response.status_code == 200, response.text
    return list(csv.reader(io.StringIO(response.text, newline="")))


@pytest.fixture(scope="module")
def mixed(open_site, sample_db, tmp_path_factory):
    """A lexicon and another database, each with awkward sentences."""
    folder = tmp_path_factory.mktemp("mixed")
    lexicon, other = shutil.copy(sample_db, folder / "my lexicon.v2.db"), folder / "other.db"
    for db in (lexicon, other):
        with closing(sqlite3.connect(db)) as connection, connection:
            connection.execute(
                "CREATE TABLE IF NOT EXISTS sentences (id, file_id, line, col, text)"
            )
            connection.execute("DELETE FROM sentences")
            connection.executemany("INSERT INTO sentences VALUES (?, 1, 1, 1, ?)", enumerate(TEXTS))
    return open_site(lexicon, other)


def test_the_descriptions_cover_the_schema():
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(schema())
        names = connection.execute("SELECT name FROM sqlite_schema WHERE type != 'index'")
        assert [found.name for found in descriptions()] == [name for (name,) in names]
        for found in descriptions():
            columns = connection.execute("SELECT name FROM pragma_table_info(?)", [found.name])
            assert found.text and set(found.columns) <= {name for (name,) in columns}
    commented = [line for line in schema().splitlines() if "  -- " in line.strip()]
    described = sum(len(found.columns) for found in descriptions() if not found.is_view)
    assert described == len([line for line in commented if line.startswith("    ")])


def test_tables_are_described_and_their_keys_linked(site):
    html = site.html("/structures?_size=1")
    assert "ranked argument structures" in html and "P(structure | verb)." in html
    assert any(text.isalpha() for _, text in site.links(html, "/verbs/"))
    view = site.html("/verb_structures?verb=buy")
    assert "P(structure | verb)." in view
    assert (f"{site.root}/-/verb/buy", "buy") in site.links(view)


def test_every_view_opens(site):
    for view in (found for found in descriptions() if found.is_view):
        rows = site.json(f"/{view.name}.json")
        assert bool(rows) != (view.name == "verb_senses"), view.name  # The sample is too small.


def test_a_long_view_is_counted_when_it_is_filtered(site, sample_db):
    query = "SELECT count(*) FROM verb_fillers WHERE word = 'house'"
    with closing(sqlite3.connect(sample_db)) as connection:
        ((count,),) = connection.execute(query)
        plan = " ".join(step[-1] for step in connection.execute(f"EXPLAIN QUERY PLAN {query}"))
    assert f"{count} rows where word" in site.text("/verb_fillers?word=house")
    # Most rows must fall out before their types are looked up, which takes ten times as long.
    assert plan.index(" words ") < (plan + " slot_types ").index(" slot_types ")
    assert not re.search(r"\d rows", site.text("/verb_fillers"))


def test_every_number_of_a_view_is_filtered_as_a_number(library, library_db):
    with closing(sqlite3.connect(library_db)) as connection:
        for view in (found.name for found in descriptions() if found.is_view):
            cursor = connection.execute(f"SELECT * FROM {view}")
            columns = zip(cursor.description, zip(*cursor, strict=True), strict=False)
            for (name, *_), values in columns:
                if numbers := sorted(v for v in values if isinstance(v, int | float)):
                    bound = numbers[-20:][0]
                    found = library.json(f"/{view}.json", **{f"{name}__gt": bound})
                    assert len(found) == sum(n > bound for n in numbers), (view, name)


@pytest.mark.parametrize(
    ("name", "parameter", "plain", "typed"),
    [
        ("verbs_of_a_word", "word", "house", " Houses"),
        ("verbs_of_a_pattern", "pattern", "subj obj obl:on", "Obj, subj  obl:Upon"),
        ("verbs_of_a_preposition", "preposition", "on", "Upon"),
        ("sentences_of_a_verb", "verb", "give up", "Gave  up"),
    ],
)
def test_a_saved_query_takes_any_spelling(site, name, parameter, plain, typed):
    found = site.json(f"/{name}.json", **{parameter: plain})
    assert found == site.json(f"/{name}.json", **{parameter: typed}) != []


def test_a_saved_query_has_one_row_for_a_word_of_several_kinds(open_site, build):
    db = build("She visited the house. He visited House. They visited a house.")
    (row,) = open_site(db).json("/verbs_of_a_word.json", word="House")
    assert (row["verb"], row["slot"], row["arguments"]) == ("visit", "obj", 3)


def test_a_words_typical_verb_leads_a_rare_verb_that_has_nothing_else(open_site, build):
    things = ["house"] * 12 + ["boat", "wall", "road"] * 30
    text = " ".join(f"They built {n} {thing}s." for n, thing in enumerate(things, 2))
    db = build(f"{text} He razed a house. She razed the house. It dwarfed the house.")
    rows = open_site(db).json("/verbs_of_a_word.json", word="house")
    assert [row["verb"] for row in rows] == ["build", "raze", "dwarf"]


def test_the_passive_query_finds_rows(site):
    assert site.json("/most_passive_verbs.json")[0]["share"] > 0


def test_datasettes_pages_lead_to_the_lexicon(mixed):
    for html in (mixed.follow("/").text, mixed.html(""), mixed.html("/build")):
        (address,) = {href for href, _ in mixed.links(html, "/-/lexicon")}
        assert "What it was built from" in mixed.follow(address).text


def test_the_users_metadata_wins(open_site, sample_db):
    mine = {"databases": {"lexicon": {"tables": {"types": {"description": "My own words."}}}}}
    html = open_site(sample_db, metadata=mine).html("/types")
    assert "My own words." in html and "The types of filler" not in html.partition("<pre")[0]


@pytest.mark.parametrize(
    "path",
    ["/sentences.csv", "/sentences.csv?_stream=on&_dl=1", f"{SQL}.csv?sql=select+*+from+sentences"],
)
def test_csv_holds_no_formulas(mixed, path):
    response = mixed.get(path)
    assert [row[-1] for row in rows(response)[1:]] == ["'" + t for t in TEXTS[:3]] + TEXTS[3:]
    assert '"a;=1' in response.text


def test_csv_keeps_numbers_and_json_keeps_text(mixed):
    written = mixed.get(f"{SQL}.csv?sql=select+-0.5+a,-3+b,-1e-9+c").text
    assert written == '"a","b","c"\n-0.5,-3,-1e-09\n'
    assert [row["text"] for row in mixed.json("/sentences.json")] == TEXTS


def test_csv_is_whole(site):
    count = site.json(".json", sql="select count(*) n from clauses")[0]["n"]
    assert len(rows(site.get(f"{SQL}.csv?sql=select+*+from+clauses"))) == count + 1 > 2000
    assert len(rows(site.get("/clauses.csv?_size=max"))) == count + 1
    assert len(rows(site.get("/clauses.csv?_size=5"))) == 5 + 1


@pytest.mark.parametrize("first", ["/sentences", "/verb_fillers?_size=20"])
def test_the_csv_link_of_a_later_page_gives_every_row(site, first):
    whole = rows(site.get(f"{first.partition('?')[0]}.csv?_stream=on"))
    following = {text: href for href, text in site.links(site.html(first))}["Next page"]
    later = site.follow(following.removeprefix("http://localhost")).text
    link = {text: href for href, text in site.links(later)}["CSV"]
    assert "_next=" in link and len(rows(site.follow(link))) == len(whole) > 1001


def test_csv_that_meets_a_limit_fails_openly(open_site, sample_db):
    site = open_site(sample_db, settings={"sql_time_limit_ms": 300, "max_csv_mb": 1})
    slow = site.get(f"{SQL}.csv?sql=select+count(*)+from+clauses+a,clauses+b,clauses+c")
    assert slow.status_code == 400 and "time limit" in slow.text
    with pytest.raises(CutShort):
        site.get(f"{SQL}.csv?sql=select+hex(zeroblob(400))+from+clauses")


def test_an_address_in_the_corpus_is_not_a_link(mixed):
    html = mixed.html("/sentences")
    assert "http://example.org/" in html and not mixed.links(html, "example.org")


def test_other_databases_are_untouched(mixed):
    assert [row[-1] for row in rows(mixed.follow("/other/sentences.csv"))[1:]] == TEXTS
    html = mixed.follow("/other/sentences").text
    assert mixed.links(html, "example.org") and "tables.css" not in html
    assert mixed.follow("/other.json").json()["queries"] == []
    assert mixed.follow("/other/-/verb/buy").status_code == 404


def test_an_unknown_url_is_a_quiet_404(site, capfd):
    assert site.follow("/a/b/c/d/e").status_code == 404
    assert capfd.readouterr() == ("", "")


def test_a_lexicon_keeps_its_place_and_route_among_the_databases(open_site, sample_db):
    site = open_site(sample_db)
    datasette = site.datasette
    datasette.add_database(Database(datasette, str(sample_db)), "second", route="v1.2")
    datasette.add_memory_database("last")
    before = list(datasette.databases)
    assert site.run(datasette.client.get("/v1~2E2/-/verb/buy")).status_code == 200
    assert list(datasette.databases) == before


def test_a_bug_is_logged_without_local_variables(site, capfd, monkeypatch):
    monkeypatch.setattr("datasette_lexbuild.routes.routed", lambda *_: 1 / 0)
    assert site.get("/-/verb/buy").status_code == 500
    logged = "".join(capfd.readouterr())
    assert "ZeroDivisionError" in logged and "locals" not in logged


def test_the_lexicon_cannot_be_written(site):
    site.html("/-/lexicon")
    with pytest.raises(sqlite3.OperationalError, match="readonly"):
        site.run(site.datasette.get_database().execute_write("DELETE FROM verbs"))


@pytest.mark.parametrize(
    "rule",
    [{"allow": {"id": "ann"}}, {"databases": {"lexicon": {"allow": {"id": "ann"}}}}],
    ids=["instance", "database"],
)
def test_what_is_private_stays_private(open_site, sample_db, rule):
    site = open_site(sample_db, metadata=rule)
    ann = {"cookie": "ds_actor=" + site.datasette.sign({"a": {"id": "ann"}}, "actor")}
    for page in PAGES:
        site.html(f"/-/{page}", 403)
        site.html(f"/-/{page}", headers=ann)
    assert site.post("/-/check", data={"text": "She ate."}).status_code == 403
    assert "/-/lexicon" not in site.follow("/").text


def test_private_sentences_stay_private(open_site, sample_db):
    rule = {"databases": {"lexicon": {"tables": {"sentences": {"allow": False}}}}}
    site = open_site(sample_db, metadata=rule)
    html = site.html("/-/verb/buy")
    assert 'class="notation"' in html and 'class="sentence"' not in html
    site.html("/-/concordance/buy", 403)
    assert all(text.isdigit() for _, text in site.links(site.html("/clauses"), "/sentences/"))
    assert site.get("/sentences_of_a_verb?verb=buy").status_code in (403, 404)
    assert site.json("/verbs_of_a_word.json", word="house")
    for page in ("subcorpus", "distribution/buy", "verb/buy?where=file=farm.txt"):
        site.html(f"/-/{page}", 403)
    for table in ("metadata", "user_metadata", "structure_sentences", "verb_alternations"):
        site.html(f"/{table}", 403)
    for page in ("lexicon", "verb/buy", "constructions?q=obj"):
        assert ".txt" not in site.html(f"/-/{page}")


def test_private_metadata_stay_private(open_site, library_db):
    rule = {"databases": {"lexicon": {"tables": {"metadata": {"allow": False}}}}}
    site = open_site(library_db, metadata=rule)
    for page in ("lexicon", "verb/cut", "concordance/cut", "concordance/cut?format=csv"):
        assert "editor" not in site.html(f"/-/{page}")
    for page in ("subcorpus", "verbs?where=editor=Bo", "concordance/cut?by=editor&part=Bo"):
        site.html(f"/-/{page}", 403)


def test_every_link_stays_under_the_base_url(open_site, sample_db):
    site = open_site(sample_db, settings={"base_url": "/words/"})
    for path in (*(f"/-/{page}" for page in PAGES), "/verb_classes"):
        html = site.html(path)
        addresses = [href for href, _ in site.links(html) if href.startswith("/")]
        assert addresses and all(href.startswith("/words/") for href in addresses)
        assert 'href="/words/-/static-plugins/lexbuild/' in html
    assert site.get("/-/search?q=buy").headers["location"] == "/words/lexicon/-/verb/buy"
    assert "'=1" in site.get(f"{SQL}.csv?sql=select+'=1'+a").text


def test_importing_the_plugin_is_light():
    code = "import sys, datasette_lexbuild; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "datasette_lexbuild" in loaded.split()
    assert not {"lexbuild", "numpy", "sklearn", "spacy"} & set(loaded.split())


def test_each_similar_verb_of_a_sense_is_a_link(library):
    rows = library.json("/verb_senses.json", verb="cut")
    similar = {lemma for row in rows for lemma in (row["similar"] or "").split(", ") if lemma}
    linked = library.links(library.html("/verb_senses?verb=cut"), "/-/verb/")
    assert len(similar) > 1 and similar <= {text for _, text in linked}


def test_a_chance_pair_does_not_lead_the_verbs_of_a_word(open_site, build):
    said = [f"She built {n} {'houses' if n < 12 else 'walls'}." for n in range(60)]
    said += [f"He sold {n} houses." for n in range(4)] + ["He razed a house.", "We razed a house."]
    said += [f"He sold {n} cars." for n in range(40)]
    rows = open_site(build(" ".join(said))).json("/verbs_of_a_word.json", word="house")
    assert rows[0]["verb"] == "build"
