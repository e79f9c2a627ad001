"""A build says which words it did not count, and counts a text once."""

import json

import pytest

import lexbuild
from lexbuild import BuildOptions, LexbuildError, Lexicon

LONG = "The old farmer sold the red barn to his neighbour."
WORD = "{}\t{}\t_\t{}\t_\t_\t{}\t{}\t_\t_\n"
SPEECH = '<TEI><text><u xml:id="day.u1" who="#Ann">{}</u></text></TEI>'
SITTING = {
    "people.xml": '<?xml version="1.0"?>\n<listPerson><person xml:id="Ann"><sex value="F"/>'
    "</person></listPerson>",
    "2020/day.ana.xml": SPEECH.format("<s><w>We</w><w>thank</w><w>them</w><pc>.</pc></s>"),
    "2020/day.xml": SPEECH.format("<seg>We thank them.</seg>"),
    "2020/day.vert": '<speech id="day.u1">\n<s>\nWe\tX\nthank\tX\nthem\tX\n.\tX\n</s>\n</speech>\n',
    "text/day.txt": "day.u1\tWe thank [[Applause]] them.\nday.u2\tThey passed it.\n",
}


@pytest.fixture
def folder(tmp_path):
    def write(files):
        for name, content in files.items():
            (path := tmp_path / "corpus" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content)
        return tmp_path / "corpus"

    return write


def induce(corpus):
    return lexbuild.induce([corpus], corpus.parent / "a.db", BuildOptions(tagger="regex", jobs=1))


def test_the_report_accounts_for_every_word(folder, cli):
    tree = WORD.format(1, "Go", "VERB", 0, "root") + WORD.format(2, "home", "ADV", 1, "advmod")
    corpus = folder(
        {
            "a.html": f"<nav>Home page</nav><p>{LONG}<p>She put it on http://example.org today.",
            "b.txt": LONG,
            "c.conllu": f"{tree}\n{tree}\n{tree.replace('0', '2')}",
        }
    )
    arguments = "induce", corpus, "--tagger=regex", "--db", corpus.parent / "a.db"
    report = json.loads(cli(*arguments, "--json").stdout)
    assert report["left_out"] == {
        "repeated sentences": 10,
        "navigation": 2,
        "URLs and citation marks": 2,
        "malformed sentences": 2,
    }
    assert report["read"]["words"] + sum(report["left_out"].values()) == 18 + 10 + 6
    assert "16 words:\n  10 in repeated sentences\n   2 in navigation\n" in cli(*arguments).stdout


def test_an_empty_corpus_says_where_its_words_went(folder):
    with pytest.raises(LexbuildError, match=r"(?s)is empty.*2 words in navigation"):
        induce(folder({"a.html": "<nav>She left.</nav>"}))


def test_a_sitting_in_four_formats_is_counted_once_with_its_speakers(folder):
    report = induce(folder(SITTING))
    assert (report.read.words, report.left_out["copies in another format"]) == (6, 9)
    for where in (["speaker_sex=F", "id=day.u1"], ["id=day.u2"]):
        with Lexicon(report.lexicon, where=where) as lexicon:
            assert lexicon.documents.words == 3


@pytest.mark.parametrize(
    "files",
    [
        {"a.csv": "id,text\n1,She left.\n", "a.jsonl": '{"id": 1, "text": "He came."}'},
        {"a.csv": "id,text\n1,She left.\n", "a.jsonl": '{"id": 2, "text": "She left."}'},
        {"a.csv": "id,text\n1,She left.\n", "b.jsonl": '{"id": 1, "text": "She left."}'},
        {"a.pos": "She left.", "a.neg": "She left!"},
        {"a.test.csv": "id,text\n1,She\n", "a.train.csv": "id,text\n1,She left early.\n"},
        {
            "a.test.csv": "id,text\n1,Congratulations arrived.\n",
            "a.train.csv": "id,text\n1,Congratulations abounded.\n",
        },
    ],
)
def test_files_that_are_merely_alike_are_both_read(folder, files):
    assert induce(folder(files)).read.words == 4
