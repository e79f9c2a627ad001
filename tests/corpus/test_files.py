import gzip
import hashlib
import os
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from lexbuild.corpus.files import find_sources
from lexbuild.corpus.options import ReadOptions
from lexbuild.errors import InputError


@pytest.fixture
def folder(tmp_path, monkeypatch):
    files = {
        "b.TXT": b"She left.",
        "a/no extension": b"He stayed.",
        "licensed-premises.txt": b"They drank.",
        "c.txt.gz": gzip.compress(b"She left."),
        "empty.txt": b"",
        ".git/config": b"[core]",
        ".DS_Store": b"\0\0\0\1Bud1",
        "README.md": b"About",
        "License.txt": b"Terms",
        "paper": b"%PDF-1.7 ...",
        "page.txt": b"<?xml version='1.0'?><svg/>",
        "letter.ODT": b"PK\3\4",
        "noise.bin": random.Random(0).randbytes(5000),
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    with closing(sqlite3.connect(tmp_path / "lexicon.db")) as connection:
        connection.execute("create table t(c)")
    (tmp_path / "a/up").symlink_to(tmp_path.parent)
    (tmp_path / "self").symlink_to("self")
    (tmp_path / "z").symlink_to("a")
    os.mkfifo(tmp_path / "pipe")
    monkeypatch.chdir(tmp_path)
    return Path()


def test_a_folder_gives_its_text_and_lists_the_rest(folder):
    found = find_sources([folder])
    assert [s.name for s in found.sources] == ["a/no extension", "b.TXT", "licensed-premises.txt"]
    assert found.sources[1].sha256 == hashlib.sha256(b"She left.").hexdigest()
    assert found.sources[1].size == 9
    expected = {
        ".DS_Store": "hidden",
        ".git": "hidden",
        "License.txt": "about the corpus",
        "README.md": "about the corpus",
        "a/up": "link loop",
        "c.txt.gz": "same content as b.TXT",
        "empty.txt": "empty",
        "letter.ODT": "pandoc",
        "lexicon.db": "SQLite",
        "noise.bin": "not a text file",
        "page.txt": "XML",
        "paper": "pdftotext",
        "pipe": "not a regular file",
        "self": "leads nowhere",
        "z": "already",
    }
    assert [skipped.name for skipped in found.skipped] == list(expected)
    for skipped in found.skipped:
        assert expected[skipped.name] in skipped.reason


def test_order_and_repeats_do_not_matter(folder):
    assert find_sources(["b.TXT", "a", "./b.TXT"]) == find_sources(["a", "b.TXT"])


def test_copies_may_be_kept(folder):
    assert len(find_sources(["b.TXT", "c.txt.gz"], distinct=False).sources) == 2


def test_files_that_only_begin_alike_are_both_read(tmp_path):
    for name, end in zip("abc", "xyy", strict=True):
        (tmp_path / name).write_text("same " * 20_000 + end)
    assert [source.path.name for source in find_sources([tmp_path]).sources] == ["a", "b"]


def test_a_readme_is_read_when_named(folder):
    found = find_sources([".", "README.md"])
    assert "README.md" in [source.name for source in found.sources]
    assert "README.md" not in [skipped.name for skipped in found.skipped]


@pytest.mark.parametrize(
    ("path", "cause"), [("absent", "absent: No such file"), ("paper", "PDF"), ("", "empty path")]
)
def test_an_unusable_path_is_an_error(folder, path, cause):
    with pytest.raises(InputError, match=cause):
        find_sources([path])


def test_odd_names_can_be_printed(tmp_path):
    try:
        (tmp_path / os.fsdecode(b"caf\xe9\n\x1b[1m.txt")).write_text("Hello.")
    except OSError:
        pytest.skip("this file system takes only Unicode names")
    (source,) = find_sources([tmp_path]).sources
    assert source.name.endswith(r"caf\udce9\n\x1b[1m.txt")


def test_a_lone_string_is_not_taken_for_a_list_of_letters(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(TypeError, match="as a list"):
        find_sources("corpus")


@pytest.mark.parametrize("repeats", [1, 5000])
def test_the_same_text_saved_another_way_is_a_copy(tmp_path, repeats):
    text = "Zoë said “no”.\nShe left.\n" * repeats
    saved = [
        *(text.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        text.replace("\n", "\r\n").encode(),
        f"\n  {text.strip()}".encode(),
        text.replace("ë", "é").encode(),
    ]
    for number, content in enumerate(saved):
        (tmp_path / str(number)).write_bytes(content)
    assert [source.path.name for source in find_sources([tmp_path]).sources] == ["0", "7"]


def test_data_with_no_text_is_skipped_only_in_a_folder(tmp_path):
    files = {
        "a.csv": "id,Text\n1,She left.\n",
        "b.jsonl": '{"text": "He came."}\n',
        "export.csv": "verb,count\nbuy,3\n",
        "metadata.json": '{\n  "year": 1990\n}\n',
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    skipped = find_sources([tmp_path], ReadOptions()).skipped
    assert [Path(s.name).name for s in skipped] == ["export.csv", "metadata.json"]
    assert not find_sources([tmp_path], ReadOptions(field="body")).skipped
    assert find_sources([tmp_path / "export.csv"], ReadOptions()).sources
