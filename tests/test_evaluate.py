import json
from subprocess import CompletedProcess

import pytest

from lexbuild.cli import main

PROPBANK = """\
# text = She bought a car from Tom on Monday.
1 She she PRON PRP _ 2 nsubj _ _ _ ARG0
2 bought buy VERB VBD _ 0 root _ _ buy.01 V
3 a a DET DT _ 4 det _ _ _ _
4 car car NOUN NN _ 2 obj _ _ _ ARG1
5 from from ADP IN _ 6 case _ _ _ _
6 Tom Tom PROPN NNP _ 2 obl _ _ _ ARG2
7 on on ADP IN _ 8 case _ _ _ _
8 Monday Monday PROPN NNP _ 2 obl _ _ _ ARG3
"""
VERBNET = """\
<VNCLASS ID="get-1"><MEMBERS/>
<FRAMES><FRAME><SYNTAX><NP value="Agent"/><VERB/><NP value="Theme"/></SYNTAX></FRAME></FRAMES>
<SUBCLASSES><VNSUBCLASS ID="get-1-1"><MEMBERS><MEMBER name="buy"/></MEMBERS><FRAMES>
<FRAME><SYNTAX><NP/><VERB/><NP/><PREP value="from | off"/><NP/></SYNTAX></FRAME>
<FRAME><SYNTAX><NP/><VERB/><NP/><NP/></SYNTAX></FRAME>
<FRAME><SYNTAX><NP/><VERB/><PREP value="against"/><NP/></SYNTAX></FRAME>
</FRAMES></VNSUBCLASS></SUBCLASSES></VNCLASS>
"""


@pytest.fixture
def evaluate(sample_db, tmp_path, monkeypatch, capsys):
    def run(measure, name, content, *options):
        (tmp_path / name).write_text(content)
        gold = tmp_path if name.endswith(".xml") else tmp_path / name
        args = ["lexbuild", "evaluate", measure, str(gold), "--db", str(sample_db), *options]
        monkeypatch.setattr("sys.argv", args)
        with pytest.raises(SystemExit) as stopped:
            main()
        return CompletedProcess(args, stopped.value.code, *capsys.readouterr())

    return run


def test_arguments(evaluate):
    header, _, words = PROPBANK.partition("\n")
    gold = "\n".join([header, words.replace(" ", "\t")])
    found = json.loads(evaluate("arguments", "gold.conllu", gold, "--json").stdout)
    assert found["all"] == pytest.approx({"precision": 1, "recall": 3 / 4, "f1": 6 / 7})
    assert found["oblique"]["recall"] == 0.5
    assert found["subj_obj_named_rightly"] == 1


def test_ratings_from_a_spreadsheet(evaluate):
    table = "Verb;Slot;Noun;Rating\neat;obj;bread;9,5\n\neat;obj;justice;0,5\n"
    assert evaluate("ratings", "ratings.csv", table).stdout.split()[-1] == "1.000"


def test_patterns(evaluate):
    found = json.loads(evaluate("patterns", "get.xml", VERBNET, "--json").stdout)
    assert (found["verbs"], found["top_10"]["recall"]) == (1, 3 / 4)
    assert 0 < found["top_10"]["precision"] < found["top_10"]["weighted_precision"] < 1


@pytest.mark.parametrize(
    "measure",
    ["arguments", "ratings", "patterns", "classes", "labels", "alternations", "pairs", "norms"],
)
def test_the_wrong_sort_of_file_is_refused(evaluate, measure):
    done = evaluate(measure, "notes.txt", "These are only some notes.\n")
    assert (done.returncode, "notes.txt" in done.stderr) == (2, True)
    assert "Traceback" not in done.stderr
