import math
from itertools import count, islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexbuild import Lexicon
from lexbuild.check.gate import TooLittleJudged, Wording, require_enough
from lexbuild.check.report import Code, Counts
from lexbuild.corpus.passage import Markup, Passage
from lexbuild.errors import InputError
from lexbuild.evaluation.check import evaluate_alarms, evaluate_pairs
from lexbuild.languages import language_of
from lexbuild.model.estimates import Evidence

GOOD, BAD = "The farmer destroyed the market.", "She arrived the parcel."


def test_the_score_ranks_candidates(toy):
    ranked = [GOOD, "The farmer zorped the market.", "Market the the.", BAD, ""]
    scores = [report.score for report in toy.check_all(ranked)]
    assert scores == sorted(set(scores), reverse=True)


def test_length_neither_helps_a_text_nor_hides_a_fault(toy):
    assert toy.check(f"{GOOD} " * 9).score == pytest.approx(toy.check(GOOD).score)
    assert toy.check(f"{GOOD} " * 9 + BAD).score < toy.check("The sailor mended it.").score


def test_spans_are_in_the_text_as_typed(toy):
    text = "“Yes…”\u200b  It is late.\nShe  arrived\tthe cafe\u0301."
    (finding,) = toy.check(text).findings
    assert text[finding.start : finding.end] == finding.word == "cafe\u0301"
    assert (finding.line, finding.column) == (2, 18)
    assert text[finding.sentence_start :] == finding.sentence


def test_a_very_long_text_is_read_in_pieces_and_reported_whole(toy, monkeypatch):
    text = f"{GOOD} {BAD}\n" * 200
    whole = toy.check(text)
    monkeypatch.setattr("lexbuild.corpus.paragraphs.MAX_PASSAGE", 6000)
    assert len(whole.findings) == 200
    assert list(toy.check_all([text, GOOD])) == [whole, toy.check(GOOD)]


def test_an_endless_stream(toy):
    reports = toy.check_all(f"She arrived the parcel number {n}." + " " * 500 for n in count())
    assert [report.verdict for report in islice(reports, 3)] == ["flagged"] * 3


def test_threshold(toy):
    (finding,) = toy.check("He was died.").findings
    assert toy.check("He was died.", threshold=(finding.confidence + 1) / 2).verdict == "unknown"


def test_what_is_ignored_is_not_judged(toy):
    assert not toy.check(BAD, ignore=["unattested-pattern"]).findings
    assert toy.check(BAD, ignore="wrong-type, missing-argument").findings
    assert toy.check(BAD, ignore_verbs=["Arrived"]).verdict == "unknown"
    assert toy.check(GOOD, ignore=Code).verdict == "unknown"


def test_bad_options(toy):
    with pytest.raises(InputError, match="wrong-preposition"):
        toy.check(GOOD, ignore=["preposition"])
    with pytest.raises(InputError, match=r"0\.5 to 1"):
        toy.check(GOOD, threshold=90)
    with pytest.raises(TypeError):
        toy.check_all(GOOD)


WORDS = 'she the storm idea was arrived destroyed ate depends died of on to that what , . ? " é'


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=9).map(" ".join) | st.text(max_size=20))
def test_any_text_gets_a_finite_score_and_true_spans(toy, text):
    report = toy.check(text)
    assert math.isfinite(report.score)
    assert all(text[f.start : f.end] == f.word != "" for f in report.findings)


def test_confidence_grows_with_the_evidence():
    def lacking(total, usual):
        return Evidence.against(0.1, 0, total, usual, 2).lacking

    assert lacking(5, 0.5) < lacking(50, 0.5) < lacking(500, 0.5)
    assert lacking(25, 0.9) < lacking(25, 0.1)


def test_gate():
    counts = Counts(sentences=100, judged_sentences=50, flagged_sentences=1, judged_clauses=60)
    require_enough(counts, Wording(language_of("en")), min_coverage=0.5)
    with pytest.raises(TooLittleJudged, match=r"50\.0%"):
        require_enough(counts, Wording(language_of("en")), min_coverage=0.6)
    with pytest.raises(TooLittleJudged):
        require_enough(Counts(sentences=3, clauses=3), Wording(language_of("en")))


def test_pairs_are_averaged_by_paradigm_and_a_tie_earns_half(toy, tmp_path):
    rows = ["paradigm\tgood\tbad", *[f"a\t{GOOD}\t{BAD}"] * 3, f"b\t{GOOD}\t{GOOD}"]
    (tmp_path / "pairs.tsv").write_text("\n".join(rows))
    found = evaluate_pairs(toy, tmp_path / "pairs.tsv")
    assert (found.accuracy, found.equal_length, found.paradigms) == (0.75, 0.5, {"a": 1, "b": 0.5})
    assert (found.bad_flagged, found.good_flagged) == (0.75, 0)


def test_alarms(toy, tmp_path):
    (tmp_path / "good.txt").write_text(f"{GOOD}\n\n{GOOD}\n{BAD}\nIt is late.\n")
    found = evaluate_alarms(toy, tmp_path / "good.txt")
    assert (found.lines, found.flagged, found.unknown) == (4, 0.25, 0.25)


def test_a_noun_of_another_language_has_no_type_to_be_wrong(build):
    def tree(*words):
        rows = (f"{n} {word} _ _".replace(" ", "\t") for n, word in enumerate(words, 1))
        return "\n".join(rows) + "\n\n"

    def by_a_boy(verb):
        return tree("O o DET _ _ 2 det", "menino menino NOUN _ _ 3 nsubj", f"{verb} 0 root")

    thought, ran = "achou achar VERB _ VerbForm=Fin", "correu correr VERB _ VerbForm=Fin"
    by_her = tree("Ela ela PRON _ PronType=Prs 2 nsubj", f"{thought} 0 root")
    db = build(by_her * 2000 + by_a_boy(ran) * 2000, "corpus.conllu", language="pt")
    with Lexicon(db) as lexicon:
        (report,) = lexicon.check_all([Passage(by_a_boy(thought), markup=Markup.CONLLU)])
    assert (report.verdict, report.findings) == ("ok", ())
