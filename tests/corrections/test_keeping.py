"""No correction is lost: not by a rebuild, a mistake, an editor or lexbuild's own writing."""

import json
import shlex
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

import lexbuild
from lexbuild import LexbuildError
from lexbuild.corrections import files

NAMED = '[[sense]]\nname = "accusé"\npatterns = ["obj obl:with"]\n'


def names(desk, verb="charge"):
    return [sense["name"] for sense in desk.entry(verb)["senses"]]


def test_a_rebuild_remembers_the_folder_and_review_lists_what_is_new(regex_desk):
    desk = regex_desk
    path = lexbuild.draft("charge", desk.db)
    desk.apply(charge=path.read_text() + NAMED + '[[sense]]\nname = "rest"\npatterns = ["obj"]')
    assert lexbuild.review(desk.db) == []

    more = [f"The {who} charged at the enemy." for who in "bull horse knight dog boar".split()]
    (desk.folder / "corpus" / "c.txt").write_text("\n\n".join(more * 8))
    report = desk.rebuild()
    assert any(option.startswith("--edits") for option in report.kept)
    assert names(desk) == ["accusé", "rest"]
    unsorted, new, *_ = lexbuild.review(desk.db)
    assert (unsorted.kind, new.kind) == ("unsorted", "new")
    assert "40 clauses" in unsorted.message and "'obl:at'" in new.message


def test_a_build_with_edits_is_a_build_and_then_apply(regex_desk):
    regex_desk.rebuild(replace=True, tagger="regex")
    regex_desk.apply(charge=NAMED)
    applied = regex_desk.entry("charge")
    regex_desk.rebuild(replace=True, tagger="regex", edits=regex_desk.edits)
    assert regex_desk.entry("charge") == applied


def test_a_missing_folder_stops_a_rebuild(regex_desk):
    regex_desk.apply(charge=NAMED)
    shutil.rmtree(regex_desk.edits)
    for act in (regex_desk.rebuild, lambda: lexbuild.draft("charge", regex_desk.db)):
        with pytest.raises(LexbuildError, match="edits"):
            act()
    assert names(regex_desk) == ["accusé"]
    regex_desk.rebuild(reset=("edits",))
    assert names(regex_desk) == []


def test_corrections_neither_count_as_edits_in_sql_nor_hide_them(regex_desk):
    with closing(sqlite3.connect(regex_desk.db)) as connection, connection:
        connection.execute("UPDATE structures SET support = 1 WHERE structure LIKE 'arrive%'")
    regex_desk.apply(charge=NAMED)
    with pytest.raises(LexbuildError, match=r"has been edited \(structures\)"):
        regex_desk.rebuild()


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ('done = true\n\n[[sense]]\nname = "a\n', 4, "Illegal character"),
        ("[[sense]]\nname = “a”\n", 2, "straight quotes"),
        ('[[sense]]\nname = "a"\n[[sense]]\n\nnaem = "b"\n', 5, "no key 'naem'"),
        ('[[sense]]\nwords = "fee"\n', 2, "must be a list"),
        ('# one\n[sense]\nname = "a"\n', 2, r"written \[\[sense\]\]"),
        ('done = "yes"\n', 1, "true or false"),
        ("\n[[structure]]\nhide = true\n", 2, "needs the key 'pattern'"),
        ('[[structure]]\npattern = "object"\n', 2, "no slot 'object'"),
        ('[[sense]]\nname = "a"\n[[sense]]\nname = "a"\n', 4, "two senses"),
    ],
)
def test_a_mistake_gets_its_file_and_line_and_changes_nothing(regex_desk, text, line, words):
    before = regex_desk.db.read_bytes()
    with pytest.raises(LexbuildError, match=rf"shake\.toml, line {line}: .*{words}"):
        regex_desk.apply(charge=NAMED, shake=text)
    assert regex_desk.db.read_bytes() == before


def test_what_matches_nothing_is_reported_and_stops_nothing(regex_desk):
    pins = 'sentences = ["The [charge] was high.", "No brackets here."]\n'
    applied = regex_desk.apply(charge=NAMED + pins, читать="done = true")
    assert [(n.verb, n.line) for n in applied.notes if n.kind == "unmatched"] == [
        ("charge", 4),
        ("charge", 4),
        ("читать", None),
    ]
    assert names(regex_desk) == ["accusé"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("charge.toml", "utf-8-sig"), ("Charge.TOML", "utf-16"), ("charged.toml.txt", "cp1252")],
)
def test_a_file_from_notepad_reads_as_any_other(regex_desk, name, encoding):
    (regex_desk.edits / name).write_text(NAMED, encoding=encoding, newline="\r\n")
    regex_desk.apply()
    assert names(regex_desk) == ["accusé"]
    assert lexbuild.draft("charge", regex_desk.db).name == name
    regex_desk.apply()
    assert names(regex_desk) == ["accusé"]


def test_two_files_for_one_verb_are_refused(regex_desk):
    with pytest.raises(LexbuildError, match="both correct 'charge'"):
        regex_desk.apply(charge=NAMED, other='verb = "Charge"')


@pytest.mark.parametrize("verb", ["give up", "читать", "con", "and/or", "100%", ".x"])
def test_any_verb_has_a_file_of_its_own(tmp_path, verb):
    path = tmp_path / files.name_for(verb)
    assert path.parent == tmp_path and files.verb_named_by(path) == verb


def test_marking_as_done_keeps_comments_and_order(regex_desk, cli):
    mine = f"# Mine.\ndone = false  # Not yet.\n\n{NAMED}# The end.\n"
    regex_desk.apply(charge=mine)
    assert "new: The pattern 'obj'" in cli("review", "--db", regex_desk.db).stdout
    done = cli("review", "--done", "charge", "--json", "--db", regex_desk.db)
    assert "new" not in [json.loads(line)["kind"] for line in done.stdout.splitlines()]
    text = (regex_desk.edits / "charge.toml").read_text(encoding="utf-8")
    assert text.startswith(mine.replace("false", "true"))
    with regex_desk.open() as lexicon:
        assert [verb.lemma for verb in lexicon.done()] == ["charge"]


def test_review_says_when_a_file_has_not_been_applied(regex_desk):
    (regex_desk.edits / "arrive.toml").write_text("")
    assert [note.kind for note in lexbuild.review(regex_desk.db)] == ["unapplied"]
    regex_desk.apply()
    (regex_desk.edits / "arrive.toml").write_text("done = true")
    assert "unapplied" in [note.kind for note in lexbuild.review(regex_desk.db)]


def test_a_file_that_changed_meanwhile_is_not_written_over(tmp_path):
    path = tmp_path / "charge.toml"
    path.write_text("theirs")
    with pytest.raises(LexbuildError, match="has just changed"):
        files.write(path, "ours", b"as it was read")
    assert path.read_text() == "theirs"


def test_edit_opens_the_editor_and_applies_what_was_saved(regex_desk, cli, tmp_path):
    script = tmp_path / "editor.py"
    script.write_text("import sys\nopen(sys.argv[1], 'a').write('[[sense]]\\nname = \"stop\"')")
    editor = {"VISUAL": shlex.join([sys.executable, str(script)])}
    done = cli("edit", "gave", "up", cwd=regex_desk.folder, env=editor)
    assert done.stdout.startswith("Corrected give up.")
    assert names(regex_desk, "give up") == ["stop"]
    assert cli("edit", "charge", cwd=regex_desk.folder, env={"VISUAL": "false"}).returncode == 2


def test_the_wrong_folder_withdraws_nothing(regex_desk):
    regex_desk.apply(charge=NAMED)
    with pytest.raises(LexbuildError, match=r"has no \.toml file"):
        lexbuild.apply(regex_desk.folder, regex_desk.db)
    assert names(regex_desk) == ["accusé"]
