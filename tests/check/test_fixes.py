"""The built-in lexicon, and the edits that it proposes."""

import json

import pytest

MENDED = {
    "The result depends of the weather.": "The result depends on the weather.",
    "They visited to the museum.": "They visited the museum.",
    "We listened the radio.": "We listened to the radio.",
    "She enjoys to swim.": "She enjoys swimming.",
    "They want go home.": "They want to go home.",
    "The parcel was arrived.": "The parcel arrived.",
    "She paid attention at the teacher.": "She paid attention to the teacher.",
}


def mended(report):
    (finding,) = report.findings
    return report.text[: finding.fix.start] + finding.fix.text + report.text[finding.fix.end :]


@pytest.mark.parametrize(("bad", "good"), MENDED.items())
def test_the_fix_gives_a_sentence_that_passes(english, bad, good):
    assert mended(english.check(bad)) == good
    assert english.check(good).verdict == "ok"


@pytest.mark.parametrize(
    "text", ["They discussed about the treaty.", "He took advantage on the offer."]
)
def test_a_slip_that_the_proofreader_is_unsure_of_is_not_ok(english, text):
    assert english.check(text).verdict != "ok"


def test_a_fix_keeps_the_spacing_around_it(english):
    assert mended(english.check("They  visited to\nthe museum.")) == ("They  visited\nthe museum.")


def test_it_holds_no_sentence_and_no_name(english):
    count = english.connection.execute
    assert count("SELECT count(*) FROM sentences").fetchone() == (0,)
    assert count("SELECT count(*) FROM words WHERE kind LIKE 'name%'").fetchone() == (0,)
    assert english.file.stat().st_size <= 15_000_000


def test_it_stands_in_only_for_a_lexicon_that_was_not_named(cli, tmp_path):
    done = cli("query", "buy", cwd=tmp_path)
    assert "buy(PERSON" in done.stdout
    assert "built-in" in done.stderr
    assert cli("query", "buy", "--db", "lexicon.db", cwd=tmp_path).returncode == 2
    assert list(tmp_path.iterdir()) == []


def test_it_cannot_be_written(cli, tmp_path):
    (tmp_path / "a.txt").write_text("She bought a house.")
    for command in (["classify", "--save"], ["induce", "a.txt", "--db", ":english:"]):
        assert "cannot be changed" in cli(*command, cwd=tmp_path).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["a.txt"]


def test_a_corpus_is_compared_with_it(cli, sample_db):
    done = cli("compare", "--with", ":english:", "--json", "--db", sample_db)
    assert json.loads(done.stdout)["compared"] > 10


def test_it_judges_what_a_small_lexicon_cannot(toy):
    (finding,) = toy.check("We listened the radio.").findings
    assert finding.source == "English"
    assert toy.check("We listened the radio.", fallback=False).verdict == "unknown"
    assert [f.source for f in toy.check("She arrived the parcel.").findings] == ["corpus"]


def test_prepositions_are_ranked_for_a_noun(english):
    for verb, noun, best in [
        ("arrive", "station", "at"),
        ("discuss", "plan", ""),
        ("rely", "luck", "on"),
    ]:
        ways = english.prepositions(verb, noun)
        assert next(iter(ways)) == best
        assert sum(ways.values()) == pytest.approx(1)
    assert "" not in english.prepositions("cut", "knife", transitive=True)


def test_repeating_a_good_clause_gains_nothing(english):
    good, dull = "She drank the water. ", "He saw the thing."
    once, often = english.check_all([good + dull, good * 5 + dull])
    assert once.score == often.score
