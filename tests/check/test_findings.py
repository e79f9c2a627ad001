"""Each code has a fixture of its name. A word in brackets must be flagged, and nothing else."""

import re
from pathlib import Path

import pytest

from lexbuild import Lexicon
from lexbuild.check.report import Code

FIXTURES = Path(__file__).parent / "fixtures"
CASES = [
    (code, line) for code in Code for line in (FIXTURES / f"{code}.txt").read_text().splitlines()
]


def assert_as_marked(lexicon, code, marked):
    text = re.sub(r"[][]", "", marked)
    wanted = [(code, m.start(), m[1]) for m in re.finditer(r"\[(\w+)]", marked)]
    findings = lexicon.check(text).findings
    assert [(f.code, f.start, text[f.start : f.end]) for f in findings] == wanted, marked


@pytest.mark.parametrize(("code", "marked"), CASES)
def test_fixture(toy, code, marked):
    assert_as_marked(toy, code, marked)


@pytest.mark.slow
def test_fixtures_with_another_tagger(toy_db, spacy_ready):
    with Lexicon(toy_db, tagger="spacy") as lexicon:
        for code, marked in CASES:
            assert_as_marked(lexicon, code, marked)


def test_a_finding_gives_its_evidence_and_what_the_corpus_does(toy):
    (finding,) = toy.check("It depends of the weather.").findings
    assert (finding.verb, finding.slot, finding.suggestion) == ("depend", "obl:of", "on")
    assert (finding.count, finding.total) == (0, toy.verb("depend").count)
    assert f"0 of {finding.total} uses" in finding.evidence
    assert " on something" in finding.instead
    assert "depends on" in finding.example.text


def test_the_example_for_a_type_has_the_usual_type(toy):
    (finding,) = toy.check("The farmer ate the idea.").findings
    assert finding.instead.startswith("FOOD")
    assert " ate " in finding.example.text


@pytest.mark.parametrize(
    "text", ["The sailor mended.", "She zorped the parcel.", "It is late.", "Blue.", "", " ", "…"]
)
def test_too_little_evidence_is_unknown(toy, text):
    assert toy.check(text, fallback=False).verdict == "unknown"


def test_findings_come_from_the_corpus(build, toy_corpus):
    extra = [f"The clerk arrived the parcel number {n}." for n in range(60)]
    with Lexicon(build("\n\n".join([toy_corpus.read_text(), *extra]))) as lexicon:
        assert lexicon.check("She arrived the letter.").verdict == "ok"


def test_misparses_that_all_verbs_share_do_not_license_a_pattern(build):
    def uses(verb, objects):
        return (f"The clerk {verb}ed{' the box' * (n < objects)}." for n in range(200))

    lacking = "walk talk bark cough laugh yawn wait work roar sail crawl moan howl chuckl arriv"
    having = "kick lift paint pack wash mend fold open pull push stack seal drop fill print"
    for others, is_licensed in ((10, False), (0, True)):
        text = [line for verb in lacking.split()[:-1] for line in uses(verb, others)]
        text += [*uses("arriv", 6), *(line for verb in having.split() for line in uses(verb, 180))]
        with Lexicon(build("\n\n".join(text))) as lexicon:
            assert ("subj obj" in [p.slots for p in lexicon.patterns("arrive")]) == is_licensed


def test_flat_model(toy_lexicon):
    with Lexicon(toy_lexicon(model="flat")) as lexicon:
        for code, marked in CASES:
            assert_as_marked(lexicon, code, marked)


def test_chosen_verbs(toy_lexicon):
    texts = ["She arrived the parcel.", "The farmer ate the idea.", "He was died.", "She came in."]
    with Lexicon(toy_lexicon(verbs=("arrive", "eat", "come"))) as lexicon:
        flagged = [
            report.verdict == "flagged" for report in lexicon.check_all(texts, fallback=False)
        ]
    assert flagged == [True, True, False, False]


def test_a_copy_without_evidence_lacks_only_examples(toy, toy_db, cli, tmp_path):
    assert cli("export", "lexicon", "-o", tmp_path / "copy.db", "--db", toy_db).returncode == 0
    with Lexicon(tmp_path / "copy.db") as copy:
        for _, marked in CASES:
            text = re.sub(r"[][]", "", marked)
            full = toy.check(text).as_dict()
            full["findings"] = [finding | {"example": None} for finding in full["findings"]]
            assert copy.check(text).as_dict() == full
