import json
from pathlib import Path

import pytest

GOOD, BAD = "The farmer destroyed the market.", "She arrived the parcel."


def objects(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_reads_like_a_linter(check, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "a.md").write_text(f"# Notes\n\n{GOOD} She *arrived*\nthe parcel.\x1b[2J\n")
    done = check("out")
    first, sentence, mark, *rest = done.stdout.splitlines()
    assert done.returncode == 1
    assert first.endswith("a.md:4:5: unattested-pattern 'arrive' does not take an object")
    assert (sentence.index("parcel"), mark.strip()) == (mark.index("^"), "^" * 6)
    assert [line.split()[0] for line in rest[:4]] == ["fix:", "corpus:", "instead:", "example:"]
    assert "Judged 2 of 2 clauses" in done.stderr
    assert "\x1b" not in done.stdout


def test_json_has_an_object_for_every_line(check):
    done = check("-", "--lines", "--json", stdin=f"{GOOD}\n\n{BAD}\n")
    found = objects(done)
    assert [(o["line"], o["verdict"]) for o in found] == [(1, "ok"), (2, "unknown"), (3, "flagged")]
    assert found[2]["clauses"][0]["arguments"][1]["start"] == found[2]["findings"][0]["start"] == 16


def test_tagged_input(check, tmp_path):
    (tmp_path / "a.pos").write_text("She/PRP arrived/VBD the/DT parcel/NN ./.\n")
    ((finding,),) = (o["findings"] for o in objects(check("a.pos", "--json")))
    assert (finding["word"], finding["column"]) == ("parcel", 28)


@pytest.mark.parametrize(("rate", "status"), [("0.1", 0), ("0.09", 1), ("10", 2), ("nan", 2)])
def test_tolerated_rate(check, rate, status):
    assert check("-", "--max-rate", rate, stdin=f"{GOOD}\n" * 9 + BAD).returncode == status


def test_empty_records_count_against_coverage(check):
    records = "".join(json.dumps({"output": text}) + "\n" for text in (GOOD, "", None, GOOD))
    done = check("-", "--field", "output", "--min-coverage", "0.7", stdin=records)
    assert (done.returncode, "Only 50.0%" in done.stderr) == (2, True)


@pytest.mark.parametrize(("text", "lines"), [("", 0), ("\n\n", 2), ("Blue.\nShe zorped it.\n", 2)])
def test_judging_nothing_is_an_error_after_every_line_is_printed(check, text, lines):
    done = check("-", "--lines", "--json", "--max-rate", "1", stdin=text)
    assert (done.returncode, len(objects(done))) == (2, lines)


def test_a_missing_field_is_an_error_after_the_lines_before_it(check):
    records = f'{{"output": "{GOOD}"}}\n{{"error": "timeout"}}\n'
    done = check("-", "--field", "output", "--lines", "--json", stdin=records)
    assert (done.returncode, len(objects(done))) == (2, 1)
    assert "line 2" in done.stderr


def test_an_empty_file_does_not_hide_behind_a_good_one(check, tmp_path):
    (tmp_path / "a.txt").write_text(GOOD)
    (tmp_path / "b.txt").write_text("\n")
    done = check("a.txt", "b.txt")
    assert (done.returncode, "no text to check in b.txt" in done.stderr) == (2, True)


def test_ignoring(check):
    text = f"{GOOD} {BAD} He was died."
    done = check("-", "--ignore", "impossible-passive", "--ignore-verb", "arrive", stdin=text)
    assert (done.returncode, done.stdout) == (0, "")


def test_a_malformed_sentence_is_named_by_file_and_line(check, tmp_path):
    (tmp_path / "a.pos").write_text("She/PRP arrived/VBD ./.\nShe/PRP arrived ./.\n")
    done = check("a.pos", "--json")
    assert (done.returncode, len(objects(done))) == (2, 1)
    assert done.stderr.startswith("a.pos, line 2: 'arrived' is not")


@pytest.mark.parametrize("content", ["", " \n"])
def test_an_empty_file_in_a_folder_counts_against_coverage(check, tmp_path, content):
    (tmp_path / "gen").mkdir()
    (tmp_path / "gen/a.txt").write_text(GOOD)
    (tmp_path / "gen/b.txt").write_text(content)
    done = check("gen", "--min-coverage", "0.7")
    assert done.returncode == 2
    assert "b.txt is empty" in done.stderr
    assert "1 of 2 sentences" in done.stderr


def test_a_few_uses_in_the_corpus_are_explained(cli, build):
    db = build(
        "".join(f"She arrived {'at' * (n > 0)} the gate in {1500 + n}. " for n in range(400))
    )
    done = cli("check", "-", "--db", db, stdin="She arrived the parcel.")
    assert "'arrive something' in 1 of 400 uses" in done.stdout


@pytest.mark.parametrize(
    "page",
    [
        "Xqz vrpl mnoo tkkk jjw. " * 6,
        "Xqz vrpl mnoo tkkk jjw " * 50,
        "Lorem ipsum dolor sit amet, sed do eiusmod tempor. Ut enim ad minim veniam. " * 10,
        "The blorf snarged the wug with a flib. " * 15,
    ],
    ids=["letters", "run-on", "lorem", "invented words"],
)
def test_one_good_sentence_does_not_pass_a_page_of_gibberish(check, page):
    text = f"{GOOD}\n\n{page}"
    done = check("-", stdin=text)
    assert (done.returncode, "Too little" in done.stderr) == (2, True)
    assert "Too little" not in check("-", "--min-coverage", "0", stdin=text).stderr


@pytest.mark.slow
def test_a_short_text_and_a_manual_pass_with_a_small_lexicon(cli, sample_db):
    text = "It was late. The quay was dark. She bought a house."
    assert cli("check", "-", "--db", sample_db, stdin=text).returncode == 0
    manual = Path(__file__).parents[2] / "docs"
    assert cli("check", *manual.glob("*.md"), "--max-rate=1", "--db", sample_db).returncode == 0
