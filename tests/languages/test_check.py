"""`check` judges cases and adpositions, and offers only the fixes that it can word."""

from types import SimpleNamespace

import pytest

import lexbuild
from lexbuild import Lexicon
from lexbuild.check import confirm
from lexbuild.corpus.passage import Markup, Passage
from lexbuild.errors import InputError

FIN = "Mood=Ind|Number=Sing|Person=3|Tense=Pres"
NOUNS = [first + second for first in "bcdfglmnprst" for second in ("ala", "eta", "ino", "uro")]


def pt(verb, marker="", noun="sol", article=""):
    words = [f"{marker}/ADP/N/case"] * bool(marker) + [f"{article}/DET/N/det"] * bool(article)
    words += [f"{noun}/NOUN/2/{'obl' if marker else 'obj'}"] * bool(noun)
    phrase = " ".join(words).replace("/N/", f"/{2 + len(words)}/")
    return f"Rui/PROPN/2/nsubj {verb}/VERB/0/root/{FIN} {phrase} ./PUNCT/2/punct"


def de(verb, case, noun="Mann", marker=""):
    """The verb comes last."""
    words = [f"{marker}/ADP/N/case"] * bool(marker) + [f"d/DET/N/det/Case={case}|Definite=Def"]
    relation = "obj" if case == "Acc" and not marker else "obl"
    phrase = " ".join([*words, f"{noun}/NOUN/V/{relation}/Case={case}"])
    whole = f"er/PRON/V/nsubj {phrase} {verb}/VERB/0/root/{FIN}"
    return whole.replace("/N/", f"/{len(words) + 2}/").replace("/V/", f"/{len(words) + 3}/")


def built(folder, language, text):
    (folder / "corpus.conllu").write_text(text, encoding="utf-8")
    options = lexbuild.BuildOptions(language=language, jobs=1)
    lexbuild.induce([folder / "corpus.conllu"], folder / "lexicon.db", options)
    return Lexicon(folder / "lexicon.db")


@pytest.fixture(scope="module")
def portuguese(tmp_path_factory, conllu):
    verbs = {"depende": "de", "confia": "em", "conta": "com", **dict.fromkeys(NOUNS[:20], "")}
    trees = [pt(verb, marker, noun) for verb, marker in verbs.items() for noun in NOUNS * 2]
    trees += [pt(f"des{verb}", noun="") for verb in NOUNS[:8] for _ in NOUNS]
    with built(tmp_path_factory.mktemp("pt"), "pt", conllu(*trees)) as lexicon:
        yield lexicon


@pytest.fixture(scope="module")
def german(tmp_path_factory, conllu):
    verbs = [("hilft", "Dat", ""), ("wartet", "Acc", "auf"), ("beruht", "Dat", "auf")]
    verbs += [(verb, "Acc", "") for verb in NOUNS[:12]]
    trees = [de(verb, case, noun, marker) for verb, case, marker in verbs for noun in NOUNS * 2]
    with built(tmp_path_factory.mktemp("de"), "de", conllu(*trees)) as lexicon:
        yield lexicon


@pytest.fixture
def check(conllu):
    def run(lexicon, tree, **options):
        return lexicon.check(Passage(conllu(tree), markup=Markup.CONLLU), **options)

    return run


@pytest.fixture
def agreeing(monkeypatch):
    """Stands for a model that knows these made-up verbs, and prefers every edit."""
    monkeypatch.setattr(confirm, "load", lambda _: SimpleNamespace(log_odds=lambda *_: 1.0))


@pytest.mark.parametrize(
    ("tree", "code", "mended"),
    [
        (pt("depende", "em"), "wrong-preposition", "Rui depende de sol ."),
        (pt("conta", article="o"), "unattested-pattern", "Rui conta com o sol ."),
        (pt("bala", "com"), "wrong-preposition", "Rui bala sol ."),
        (pt("depende", "com", article="o"), "wrong-preposition", None),  # It would be "do".
        (pt("conta", "de", article="o"), "wrong-preposition", None),  # It was "do".
        (pt("desbala", article="o"), "unattested-pattern", None),
        (pt("bala", noun=""), "missing-argument", None),
    ],
)
@pytest.mark.usefixtures("agreeing")
def test_a_fault_is_mended_if_no_other_word_must_change(portuguese, check, tree, code, mended):
    assert [finding.fix for finding in check(portuguese, tree).findings] == [None]
    report = check(portuguese, tree, confirm="any")
    (finding,), text = report.findings, report.text
    fix = finding.fix
    assert (finding.code, fix and text[: fix.start] + fix.text + text[fix.end :]) == (code, mended)


def test_good_and_unknown_verbs_are_not_flagged(portuguese, german, check):
    assert check(portuguese, pt("depende", "de")).verdict == "ok"
    assert check(german, de("wartet", "Acc", marker="auf")).verdict == "ok"
    assert check(portuguese, pt("depend", "of")).verdict == "unknown"  # English is not asked.


@pytest.mark.parametrize(
    ("tree", "instead"),
    [
        (de("hilft", "Acc"), "hilft Dat something"),
        (de("wartet", "Dat", marker="auf"), "wartet auf+Acc something"),
    ],
)
def test_a_wrong_case_is_named_and_not_mended(german, check, tree, instead):
    (finding,) = check(german, tree).findings
    assert finding.instead.startswith(instead)
    assert finding.fix is None


def test_an_english_model_confirms_nothing(german):
    with pytest.raises(InputError, match="--confirm-model"):
        german.check("Jan hilft.", confirm=True)
