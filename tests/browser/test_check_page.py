import re
import shutil
import sqlite3
from contextlib import closing

import pytest

import lexbuild
from lexbuild.tagging.registry import TaggerChoice

NAMES = "Ann Bob Carl Dora Emma Frank Grace Henry Irene Jack Kate Luke Mary Nick Paul".split()
PLACES = "station office airport hotel school harbour farm castle village market".split()


@pytest.fixture(scope="module")
def strict_db(tmp_path_factory):
    """A corpus in which *arrive* never has an object, and other verbs do."""
    folder = tmp_path_factory.mktemp("strict")
    verbs = ("arrived at", "visited", "painted")
    lines = [f"{name} {verb} the {place}." for name in NAMES for place in PLACES for verb in verbs]
    (folder / "corpus.txt").write_text("\n\n".join(lines * 3), encoding="utf-8")
    options = lexbuild.BuildOptions(tagger="regex", jobs=1)
    lexbuild.induce([folder / "corpus.txt"], folder / "lexicon.db", options)
    return folder / "lexicon.db"


def submit(site, text):
    """With the cookie that another server left, which is no longer valid."""
    return site.post("/-/check", data={"text": text}, headers={"cookie": "ds_csrftoken=stale"})


def test_findings_are_marked_in_the_text_as_it_was_typed(open_site, strict_db):
    site = open_site(strict_db)
    text = "\r\n😀 Bob visited the farm. <i>1 & 2</i>\r\n\r\nAnn arrived the station."
    html = submit(site, text).text
    checked = re.search(r'<p class="checked"[^>]*>(.*?)</p>', html, re.DOTALL)[1]
    assert re.findall(r'href="#finding-1"><mark>(.*?)</mark>', checked) == ["station"]
    assert site.words(re.sub("<sup>.*?</sup>", "", checked)) == " ".join(text.split())
    assert "unattested-pattern" in html.split('id="finding-1"')[1]
    assert "<i>1" not in html


def test_a_clean_text_has_no_findings(open_site, strict_db):
    assert "No findings" in submit(open_site(strict_db), "Ann arrived at the farm.").text


def test_each_fix_is_shown_and_then_the_corrected_text(open_site, strict_db):
    site, text = open_site(strict_db), "It depends of the weather. That depends of the price."
    with lexbuild.Lexicon(strict_db) as lexicon:
        assert [finding.source for finding in lexicon.check(text).findings] == ["English"] * 2
    html = submit(site, text).text
    assert html.count("<del>of</del><ins>on</ins>") == 2
    corrected = re.search(r'<p class="checked corrected"[^>]*>(.*?)</p>', html)[1]
    assert site.words(corrected) == text.replace(" of ", " on ")


def test_only_the_verbs_that_the_lexicon_has_are_links(open_site, strict_db):
    site = open_site(strict_db)
    html = submit(site, "It depends of the weather. Ann arrived the station.").text
    assert "depend" in html and {text for _, text in site.links(html, "/-/verb/")} == {"arrive"}


@pytest.mark.parametrize("size", [20_001, 3_000_000])
def test_a_long_text_is_refused_before_it_is_tagged(open_site, sample_db, monkeypatch, size):
    monkeypatch.setattr(TaggerChoice, "load", lambda _: pytest.fail("the tagger was loaded"))
    response = submit(open_site(sample_db), "a" * size)
    assert response.status_code == 413
    assert "up to 20,000 characters" in response.text


def test_the_limit_counts_characters_and_not_bytes(site):
    assert submit(site, "😀😀😀😀\r\n" * 4000).status_code == 200


def test_the_tagger_is_loaded_once(open_site, sample_db, monkeypatch):
    loads, load = [], TaggerChoice.load
    monkeypatch.setattr(TaggerChoice, "load", lambda choice: loads.append(choice) or load(choice))
    site = open_site(sample_db)
    for text in ("She bought a house.", "He sold a car.", "We ate.", "They left."):
        assert 'id="result"' in submit(site, text).text
    assert len(loads) == 1


def test_a_missing_tagger_is_explained_and_another_can_be_chosen(open_site, sample_db, tmp_path):
    db = shutil.copy(sample_db, tmp_path)
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute("UPDATE build SET tagger = 'absent'")
    response = submit(open_site(db), "She bought a house.")
    assert response.status_code == 503
    assert "no tagger &#39;absent&#39;" in response.text and "She bought a house." in response.text
    chosen = open_site(db, metadata={"plugins": {"lexbuild": {"tagger": "regex"}}})
    assert submit(chosen, "She bought a house.").status_code == 200
