import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import lexbuild
from lexbuild.export.sharing import share

CORPUS = Path(__file__).parent.parent / "corpus"


def test_the_first_thing_anyone_runs(cli, tmp_path):
    built = cli("induce", f"{CORPUS}/", "--tagger", "regex", cwd=tmp_path)
    assert built.returncode == 0
    assert "README.md" in built.stderr
    assert re.search(r"Read [\d,]+ words in [\d,]+ sentences from 10 files", built.stdout)
    shown = cli("query", "buy", "--top", "10", cwd=tmp_path).stdout
    structures = re.findall(r"^ ?\d+ +[\d.]+%[\d. ]+(buy\(.*?\))", shown, re.MULTILINE)
    assert len(set(structures)) == 10
    sensible = r"buy\((PERSON|ANY)(, [A-Z]+){0,2}(, (from|into|as|for|off) [A-Z]+){0,2}\)"
    assert all(re.fullmatch(sensible, structure) for structure in structures)
    assert all(any(part in s for s in structures) for part in ("from PERSON", "for MONEY"))


def test_query_as_json(cli, sample_db):
    found = json.loads(cli("query", "Bought", "--top", "3", "--json", "--db", sample_db).stdout)
    assert (found["verb"], len(found["structures"])) == ("buy", 3)
    assert found["count"] >= 200
    assert {"label", "probability", "listed"} <= found["class"].keys()
    probabilities = [structure["probability"] for structure in found["structures"]]
    assert probabilities == sorted(probabilities, reverse=True)
    for structure in found["structures"]:
        assert structure["support"] >= 3
        assert structure["arguments"][0]["slot"] == "subj"
        texts = {example["text"] for example in structure["examples"]}
        assert len(texts) == 3
        assert all(re.search("buy|bought", text, re.IGNORECASE) for text in texts)


def test_redundant_structures_are_listed_only_when_asked_for(cli, sample_db):
    with lexbuild.Lexicon(sample_db) as lexicon:
        query = "SELECT verb FROM verb_structures WHERE redundant"
        (verb,) = lexicon.connection.execute(query).fetchone()

    def structures(*options):
        done = cli("query", verb, "--top=99", "--json", "--db", sample_db, *options)
        return json.loads(done.stdout)["structures"]

    usual, every = structures(), structures("--redundant")
    assert every[: len(usual)] == usual
    assert {structure["redundant"] for structure in every[len(usual) :]} == {True}


def test_an_unknown_verb_gets_suggestions(cli, sample_db):
    done = cli("query", "beleive", "--db", sample_db)
    assert (done.returncode, done.stdout) == (1, "")
    assert "believe" in done.stderr


def test_little_support_is_said(cli, build):
    done = cli("query", "gave", "up", "--db", build("She gave up. He gave up hope."))
    assert done.stdout.startswith("give up")
    assert "No structure of give up has 3 sentences" in done.stderr


def test_analyze_answers_every_line_at_its_own_offsets(cli, sample_db):
    lines = ["  “Zoe\u0308  bought a car on Monday.”", "", "No verb here", "He didn’t sell it."]
    done = cli("analyze", "-", "--lines", "--json", "--db", sample_db, stdin="\n".join(lines))
    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(r["line"], r["text"]) for r in results] == list(enumerate(lines, 1))
    assert [len(result["clauses"]) for result in results] == [1, 0, 0, 1]
    (clause,) = results[0]["clauses"]
    assert (clause["verb"], clause["start"]) == ("buy", lines[0].index("bought"))
    assert [(part["slot"], part["word"], part["start"]) for part in clause["arguments"]] == [
        ("subj", "Zoe\u0308", 3),
        ("obj", "car", lines[0].index("car")),
    ]
    assert [(part["slot"], part["filler"]) for part in clause["adjuncts"]] == [("obl:on", "DATE")]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["query", "buy", "--db", "lexicon.db"], "lexbuild induce"),
        (["induce", "missing.txt"], "missing.txt"),
        (["induce", CORPUS, "--tagger", "nltk"], "regex"),
        (["induce", CORPUS, "--tagger=regex", "--db", "nowhere/x.db"], "folder"),
        (["induce", CORPUS, "--tagger=regex", "--verbs", "zorb"], "zorb"),
        (["induce", CORPUS, "--model=flat", "--max-words=99"], "--max-words"),
    ],
)
def test_an_expected_error_is_a_short_message(cli, tmp_path, arguments, cause):
    done = cli(*arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert len(done.stderr.splitlines()) <= 2
    assert list(tmp_path.iterdir()) == []


def test_corpus_text_stays_text(cli, build):
    db = build("She bought a [bold]car[/] :smile: \x1b[31m\u202e today.", min_support=1)
    for command in ("query", "concordance"):
        shown = cli(command, "buy", "--db", db).stdout
        assert "[bold]car[/] :smile:" in shown
        assert not re.search("[\x1b\u202e]", shown)


def test_a_narrow_terminal_without_colour(cli, sample_db):
    env = {"COLUMNS": "44", "FORCE_COLOR": "1", "NO_COLOR": "1", "TERM": "xterm"}
    shown = cli("query", "buy", "--db", sample_db, env=env).stdout
    assert not re.search(r"\x1b\[(\d+;)*3\dm", shown)
    structures = re.sub(r"\x1b\[[\d;]*m", "", shown).partition("\nClass")[0]
    assert max(map(len, structures.splitlines())) <= 44
    assert "…" not in structures


def test_a_terminal_that_has_only_ascii(cli, sample_db):
    done = cli("query", "buy", "--details", "--db", sample_db, env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, "####" in done.stdout) == (0, True)


def test_a_closed_pipe_is_not_an_error_to_report(sample_db):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "lexbuild", "concordance", "buy", "--db", sample_db]
    for options in ([], ["--json"], ["--json", "--top=1"], ["--json", "--top=999"], ["--help"]):
        done = subprocess.run([*command, *options], stdout=writer, stderr=subprocess.PIPE)
        assert (done.returncode, done.stderr) == (141, b"")
    os.close(writer)


def test_query_loads_nothing_slow(sample_db):
    command = [sys.executable, "-X", "importtime", "-m", "lexbuild", "query", "buy", "--db"]
    imports = subprocess.run([*command, sample_db], capture_output=True, text=True).stderr
    assert "lexbuild.store" in imports
    assert not re.search(
        r"\| +(numpy|sklearn|datasette|spacy|lexbuild_\w+)$", imports, re.MULTILINE
    )


@pytest.mark.usefixtures("cached_regex")
def test_taggers_info_and_clearing_the_cache(cli, tmp_path):
    def run(*arguments):
        return cli(*arguments, cwd=tmp_path, env={"LEXBUILD_CACHE": str(tmp_path / "cache")}).stdout

    taggers = {found["name"]: found for found in json.loads(run("taggers", "--json"))}
    assert taggers["regex"]["ready"]
    assert all(found["ready"] or found["fix"] for found in taggers.values())
    (tmp_path / "a.txt").write_text("She bought a boat.")
    run("induce", "a.txt", "--tagger=regex")
    info = json.loads(run("info", "--json"))
    assert (info["tagger"], info["words"], len(info["files"][0]["sha256"])) == ("regex", 4, 64)
    assert info["cache"]["bytes"] > 0
    assert info["cache"]["folder"] in run("info")
    run("clear-cache")
    assert json.loads(run("info", "--json"))["cache"]["bytes"] == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize(("redirection", "stream"), [(">&-", "output"), ("<&-", "input")])
def test_a_closed_stream_is_a_short_message(sample_db, redirection, stream):
    script = f'"$0" -m lexbuild check - --db "$1" {redirection}'
    command = ["sh", "-c", script, sys.executable, sample_db]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr.startswith(f"Standard {stream} is closed.")


def test_analyze_names_the_file(cli, sample_db, tmp_path):
    (tmp_path / "a.txt").write_text("She bought a boat.")
    command = "analyze", ".", "--db", sample_db
    assert cli(*command, cwd=tmp_path).stdout.startswith("a.txt:1: She bought")
    assert json.loads(cli(*command, "--json", cwd=tmp_path).stdout)["file"] == "a.txt"


def test_a_narrow_class_table_has_only_the_likeliest_class(cli, sample_db):
    def columns(width):
        shown = cli("query", "buy", "--details", "--db", sample_db, env={"COLUMNS": width}).stdout
        row = next(line for line in shown.partition("\nClass\n")[2].splitlines() if "%" in line)
        return row.count("%")

    assert columns("40") == 2 < columns("120")


def test_pattern_shares_say_what_they_are_out_of(cli, sample_db):
    shown = cli("query", "buy", "--details", "--db", sample_db).stdout
    heading = r"Patterns \(of (\d+) clauses with no gap\)\n.*? (\d+) +(\d+)%"
    total, count, percent = map(int, re.search(heading, shown).groups())
    assert round(100 * count / total) == percent


@pytest.mark.parametrize(
    ("choice", "valid"),
    [("--slot=object", "'obj'"), ("--pattern=obj subj", "'subj obj'"), ("--structure=999", "1 to")],
)
def test_concordance_lists_the_valid_choices(cli, sample_db, choice, valid):
    done = cli("concordance", "buy", choice, "--db", sample_db)
    assert (done.returncode, valid in done.stderr) == (2, True)


def test_a_verb_that_was_left_out_is_said_to_be(cli, build):
    db = build("She bought a car. He arrived.", verbs=("buy", "sell"))
    assert "--verbs" in cli("query", "arrive", "--db", db).stderr
    assert "--verbs" not in cli("query", "sold", "--db", db).stderr


def test_a_copy_for_sharing_shows_no_path(cli, sample_db, tmp_path):
    with lexbuild.Lexicon(sample_db) as lexicon:
        share(lexicon, tmp_path / "lexicon.db")
    shown = cli("info", cwd=tmp_path).stdout
    assert "min_support: 3" in shown
    assert "path:" not in shown
