"""With the built-in lexicon, good text is left alone, and a generator's bugs are found."""

import re

import pytest

UNUSUAL = [
    "The index rose 120 points.",
    "Do not use with unchecked input.",
    "It sends a copy of the table.",
    "This protects against data loss.",
    "Returns the number of rows that the query looked at.",
    "The function returns None if nothing matches.",
    "Enjoy with some cold milk.",
    "What is the frame made of?",
    "The server accepts any value that is allowed by {Buffer}.",
    "This site was made with ❤️.",
    "To listen on another port, set the variable.",
]
BUGS = {
    "However, the price depends [of] the weather.": "wrong-preposition",
    "Note: the price depends [of] the weather.": "wrong-preposition",
    "Exports accounted [of] 12% of sales.": "wrong-preposition",
    "The shop reopened [in] Tuesday.": "wrong-preposition",
    "The budget [approved] the council in 2019.": "swapped-slots",
    "Sales rose [by] in the second half.": "missing-argument",
    "Norton Ltd will hire [{count}] in May.": "leaked-placeholder",
    "Analysts predict [undefined] for the year.": "leaked-placeholder",
    "She said [him] that it was late.": "unattested-pattern",
    "She explained [us] the rules.": "unattested-pattern",
}


@pytest.mark.parametrize("text", UNUSUAL)
def test_good_text_that_looks_wrong_has_no_finding(english, text):
    assert english.check(text).findings == ()


@pytest.mark.parametrize(("marked", "code"), BUGS.items())
def test_a_bug_is_found_at_its_word(english, marked, code):
    (finding,) = english.check(re.sub(r"[][]", "", marked)).findings
    assert (finding.code, finding.start, f"[{finding.word}]") == (
        code,
        marked.index("["),
        re.search(r"\[.*]", marked)[0],
    )
    assert finding.instead and re.search(r"in [\d,]+ of [\d,]+", finding.evidence)


def test_a_withheld_doubt_keeps_a_text_from_being_ok(english):
    text = "The farmer sold the field. The price depends of the weather."
    report = english.check(text, threshold=1)
    assert ([each.verdict for each in report.clauses], report.verdict) == (
        ["ok", "unknown"],
        "unknown",
    )


def test_a_finding_needs_a_sure_reading(english, monkeypatch):
    from lexbuild_neural.pipeline import Pipeline

    sure = Pipeline._confidences
    monkeypatch.setattr(Pipeline, "_confidences", lambda *given: sure(*given) * 0.4)
    assert english.check("The price depends of the weather.").verdict == "unknown"


def test_a_finding_whose_mend_is_unclear_has_evidence_but_no_fix(english):
    (finding,) = english.check("The airline informed that the flight was late.").findings
    assert finding.fix is None and "inform" in finding.instead


@pytest.mark.parametrize(("noun", "best"), [("Monday", "on"), ("March", "in"), ("1990", "in")])
@pytest.mark.parametrize("verb", ["meet", "arrive", "close"])
def test_a_date_gets_its_own_preposition(english, verb, noun, best):
    assert next(iter(english.prepositions(verb, noun))) == best


def test_the_proofreader_takes_any_words():
    from lexbuild.tagging.completion import proofread

    words = ["</s>", " \ud800", " " + "😀" * 300, *[" internationalisation"] * 50]
    assert [round(sum(each.prepositions.values())) for each in proofread(words)] == [1] * len(words)
