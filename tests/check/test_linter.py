"""Patches, formats for code hosts, settings, and the ways to silence a finding."""

import json
import subprocess
from urllib.parse import unquote

import pytest

from lexbuild.check.report import Code

GOOD, BAD = "The farmer destroyed the market.", "It depends of the weather."


def lines_flagged(done):
    return [f["line"] for o in map(json.loads, done.stdout.splitlines()) for f in o["findings"]]


@pytest.mark.parametrize(("start", "end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_the_patch_applies_and_changes_nothing_else(check, tmp_path, start, end):
    text = f"{start}{BAD}{end}{end}> The café’s *menu* depends{end}> of the weather."
    (tmp_path / "a.md").write_bytes(text.encode())
    done = check("a.md", "--diff")
    assert done.returncode == 1
    subprocess.run(["git", "apply", "-p0"], input=done.stdout.encode(), cwd=tmp_path, check=True)
    assert (tmp_path / "a.md").read_bytes() == text.replace(" of ", " on ").encode()


def test_a_record_cannot_be_patched_but_keeps_its_other_fields(check, tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps({"id": 7, "text": BAD}))
    (tmp_path / "a.csv").write_text(f"id,text\n7,{BAD}\n")
    assert "--diff patches" in check("a.jsonl", "--diff").stderr
    assert json.loads(check("a.jsonl", "--json").stdout)["record"] == {"id": 7}
    assert json.loads(check("a.csv", "--json").stdout)["record"] == {"id": "7"}


def test_sarif_places_the_finding_and_its_fix(check, tmp_path):
    (tmp_path / "a b.txt").write_text(f"{GOOD}\n\n{BAD}\n")
    (run,) = json.loads(check("a b.txt", "--output-format", "sarif").stdout)["runs"]
    (result,) = run["results"]
    place = result["locations"][0]["physicalLocation"]
    assert place["artifactLocation"]["uri"] == "a%20b.txt"
    assert place["region"] == {"startLine": 3, "startColumn": 12, "endLine": 3, "endColumn": 14}
    (edit,) = result["fixes"][0]["artifactChanges"][0]["replacements"]
    assert edit == {"deletedRegion": place["region"], "insertedContent": {"text": "on"}}


def test_a_file_name_cannot_break_out_of_an_annotation(check, tmp_path):
    (tmp_path / "a,b::c.txt").write_text(BAD)
    done = check("a,b::c.txt", "--output-format", "github")
    assert done.stdout.startswith("::error file=a%2Cb%3A%3Ac.txt,line=1,col=12,")


def test_comments_silence_a_paragraph_or_a_stretch(check, tmp_path):
    blocks = [
        *("<!-- lexbuild: ignore -->", BAD, BAD, f"{BAD} <!-- lexbuild: ignore -->"),
        *("<!-- lexbuild: off -->", BAD, BAD, "<!-- lexbuild: on -->", BAD),
        *("`<!-- lexbuild: off -->`", BAD),
    ]
    (tmp_path / "a.md").write_text("\n\n".join(blocks))
    assert lines_flagged(check("a.md", "--json")) == [5, 17, 21]


def test_an_allowed_phrase(check):
    assert check("-", "--allow", "Depends  OF", stdin=BAD).returncode == 0
    assert check("-", "--allow", "the weather", stdin=BAD).returncode == 1


def test_a_baseline_leaves_only_what_is_new(check, tmp_path):
    (tmp_path / "a.txt").write_text(BAD)
    assert check("a.txt", "--baseline", "known.json").returncode == 2
    assert check("a.txt", "--baseline", "known.json", "--write-baseline").returncode == 0
    (tmp_path / "a.txt").write_text(f"{GOOD}\n\nIt depends\nof the weather.\n\n{BAD}")
    assert lines_flagged(check("a.txt", "--baseline", "known.json", "--json")) == [6]


def test_a_baseline_is_never_written_over_another_file(check, tmp_path):
    (tmp_path / "a.txt").write_text(BAD)
    assert check("a.txt", "--baseline", "a.txt", "--write-baseline").returncode == 2
    assert (tmp_path / "a.txt").read_text() == BAD


def test_settings_come_from_pyproject_and_options_win(check, tmp_path):
    (tmp_path / "pyproject.toml").write_text('[tool.lexbuild]\nmax-rate = 1\nallow = "x"\n')
    assert check("-", stdin=BAD).returncode == 0
    assert check("-", "--max-rate", "0", stdin=BAD).returncode == 1
    (tmp_path / "pyproject.toml").write_text("[tool.lexbuild]\ntreshold = 0.9\n")
    assert "no setting 'treshold'" in check("-", stdin=BAD).stderr


def test_the_hook_passes_a_file_with_nothing_to_judge(check, tmp_path):
    (tmp_path / "a.md").write_text("# Title\n")
    assert [check("a.md", *more).returncode for more in ([], ["--lenient"])] == [2, 0]


def test_a_folders_readme_is_checked_as_the_hook_checks_it(check, tmp_path):
    (tmp_path / "README.md").write_text(BAD)
    assert check(".", "--baseline", "known.json", "--write-baseline").returncode == 0
    assert check("README.md", "--baseline", "known.json").returncode == 0
    assert check(".").returncode == 1


def test_a_baseline_for_one_file_keeps_the_others(check, tmp_path):
    def write(*paths):
        check(*paths, "--baseline", "known.json", "--write-baseline")
        known = json.loads((tmp_path / "known.json").read_text())["lexbuild-baseline"]
        return [entry.partition(".md")[0] for entry in known]

    for name in ("a b", "a", "c"):
        (tmp_path / f"{name}.md").write_text(BAD)
    assert write(".") == ["a b", "a", "c"] == write("a.md")
    (tmp_path / "a.md").write_text(GOOD)
    (tmp_path / "c.md").unlink()
    assert write("a.md") == ["a b", "c"]
    assert write(".") == ["a b"]


@pytest.fixture
def repository(tmp_path, check, monkeypatch):
    """We are in its folder src/, and its text is in docs/."""
    for name in ("src", "docs"):
        (tmp_path / name).mkdir()
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    monkeypatch.chdir(tmp_path / "src")
    return tmp_path


@pytest.mark.parametrize("name", ["a.md", "my\u00a0notes é.md", 'a "b".md'])
@pytest.mark.parametrize("is_absolute", [False, True])
def test_any_path_is_patched_and_annotated_from_the_root(check, repository, name, is_absolute):
    (file := repository / "docs" / name).write_text(f"{BAD}\n")
    given = str(file) if is_absolute else f"../docs/{name}"
    assert check(given, "--output-format", "github").stdout.startswith(f"::error file=docs/{name},")
    (run,) = json.loads(check(given, "--output-format", "sarif").stdout)["runs"]
    place = run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]
    assert unquote(place["uri"]) == f"docs/{name}"
    done = check(given, "--diff")
    assert f"Apply the patch in {repository}" in done.stderr
    subprocess.run(["git", "apply", "-p0"], input=done.stdout.encode(), cwd=repository, check=True)
    assert file.read_text() == BAD.replace(" of ", " on ") + "\n"


def test_an_absolute_path_within_this_folder_is_patched_here(check, tmp_path):
    (tmp_path / "a.md").write_text(f"{BAD}\n")
    done = check(str(tmp_path / "a.md"), "--diff")
    subprocess.run(["git", "apply", "-p0"], input=done.stdout.encode(), cwd=tmp_path, check=True)
    assert "depends on" in (tmp_path / "a.md").read_text()


def test_sarif_describes_every_rule(check):
    (run,) = json.loads(check("-", "--output-format", "sarif", stdin=BAD).stdout)["runs"]
    rules = run["tool"]["driver"]["rules"]
    assert [rule["id"] for rule in rules] == list(Code)
    assert all(
        r[key]["text"] for r in rules for key in ("shortDescription", "fullDescription", "help")
    )
