"""An archive is read as a folder, within limits."""

import gzip
import hashlib
import io
import lzma
import random
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from lexbuild.corpus import archives, decoding
from lexbuild.corpus.files import find_sources
from lexbuild.corpus.readers import Notices, ReadOptions, read_passages
from lexbuild.errors import InputError

FILES = {
    "news/b.txt": b"She left.",
    "news/a.txt": b"He stayed.",
    "news.txt.gz": gzip.compress(b"They drank."),
    "same.txt": "She\r\nleft.".encode("utf-16"),
    "README.md": b"About",
    "empty.txt": b"",
    ".git/config": b"[core]",
    ".git/HEAD": b"ref",
    "paper": b"%PDF-1.7 ...",
    "counts.csv": b"verb,count\nbuy,3\n",
}


def zipped(files):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return saved.getvalue()


def tarred(files):
    with tarfile.open(fileobj=(saved := io.BytesIO()), mode="w") as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(f"./{name}")
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return saved.getvalue()


def tgz(files):
    return gzip.compress(tarred(files))


def texts(sources):
    return [p.text for source in sources for p in read_passages(source, ReadOptions())]


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("pack", [zipped, tarred, tgz])
def test_an_archive_is_a_folder(pack):
    for name, content in FILES.items():
        Path("one", name).parent.mkdir(parents=True, exist_ok=True)
        Path("one", name).write_bytes(content)
    Path("two").write_bytes(pack(FILES))
    folder, archive = (find_sources([name], ReadOptions()) for name in ("one", "two"))
    assert repr(archive) == repr(folder).replace("one/", "two/")
    first = archive.sources[0]
    assert (first.name, first.size) == ("two/news/a.txt", 10)
    assert first.sha256 == hashlib.sha256(b"He stayed.").hexdigest()
    assert texts(archive.sources) == ["He stayed.", "She left.", "They drank."]
    assert not find_sources(["one", "two"], ReadOptions()).sources[3:]


def test_nothing_is_written_and_no_link_is_followed(tmp_path):
    Path("secret").write_text("Secret.")
    Path("a.tar").write_bytes(tarred({"../out.txt": b"She left."}))
    with tarfile.open("a.tar", "a") as archive:
        link = tarfile.TarInfo("link")
        link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path / "secret")
        archive.addfile(link)
    found = find_sources(["a.tar"])
    assert (found.sources[0].name, texts(found.sources)) == ("a.tar/out.txt", ["She left."])
    assert [(s.name, s.reason) for s in found.skipped] == [("a.tar/link", "not a regular file")]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.tar", "secret"]


@pytest.mark.parametrize("nested", [False, True])
@pytest.mark.parametrize("held", [0, 10**8])
def test_a_tar_is_passed_over_only_a_few_times(monkeypatch, held, nested):
    numbers = random.Random(0).sample(range(100, 160), 60)
    files = {f"{number}": f"He ran {number} miles.".encode() for number in numbers}
    Path("a.tgz").write_bytes(tgz({k: tgz({k: v}) for k, v in files.items()} if nested else files))
    passes, original = [], tarfile._FileInFile.read

    def read(member, *size):
        file = member.fileobj
        if not isinstance(file, io.BytesIO) and member.offset + member.position < file.tell():
            passes.append(member.name)
        return original(member, *size)

    monkeypatch.setattr(archives, "MAX_SORTED", held)
    monkeypatch.setattr(tarfile._FileInFile, "read", read)
    sources = find_sources(["a.tgz"]).sources
    assert texts(sources) == [f"He ran {n} miles." for n in (sorted(numbers) if held else numbers)]
    assert len(passes) == (0 if held else 2)
    assert texts(sources[3::-1]) == texts(sources[:4])[::-1]


def test_several_archives_take_turns():
    for number, pack in enumerate([tgz, zipped, tgz]):
        Path(f"{number}").write_bytes(pack({"a": b"Ann has %d." % number}))
    assert texts(find_sources(["."]).sources) == ["Ann has 0.", "Ann has 1.", "Ann has 2."]


def test_nesting_has_a_limit():
    Path("a.zip").write_bytes(content := zipped({"b.tgz": tgz({"c.zip": zipped({"d": b"Go."})})}))
    assert [source.name for source in find_sources(["a.zip"]).sources] == ["a.zip/b.tgz/c.zip/d"]
    Path("a.zip").write_bytes(zipped({"deeper.zip": content}))
    with pytest.raises(InputError, match="nest past the limit of 3"):
        find_sources(["a.zip"])


BOMBS = {
    "zip": zipped,
    "tar": lambda files: lzma.compress(tarred(files), preset=0),
    "nested": lambda files: zipped({"inner.zip": zipped(files)}),
    "member": lambda files: zipped({"a.gz": gzip.compress(files["a"])}),
    "docx": lambda files: zipped({"word/document.xml": files["a"]}),
}


@pytest.mark.parametrize("kind", BOMBS)
def test_growth_has_a_limit(monkeypatch, kind):
    monkeypatch.setattr(decoding, "_ALWAYS_ALLOWED", 1000)
    Path("bomb").write_bytes(BOMBS[kind]({"a": b"Go. " * 500_000}))
    with pytest.raises(InputError, match="unpacks to more than the limit"):
        texts(find_sources(["bomb"]).sources)


def test_a_packed_member_has_its_share_of_the_limit(monkeypatch):
    monkeypatch.setattr(decoding, "_ALWAYS_ALLOWED", 0)
    files = {"a": b"No. " * 100, "b.gz": gzip.compress(b"Go. " * 500)}
    Path("a.zip").write_bytes(zipped(files))
    assert texts(find_sources(["a.zip"]).sources)[1] == ("Go. " * 500).strip()


@pytest.mark.parametrize("end", [1024, 1100])
def test_a_tar_that_ends_between_members_is_cut_short(end):
    Path("a.tar").write_bytes(tarred(FILES)[:end])
    with pytest.raises(InputError, match=r"a\.tar: the archive is cut short"):
        find_sources(["a.tar"])


def test_a_password_is_named():
    content = bytearray(zipped({"a": b"Go."}))
    content[content.index(b"PK\1\2") + 8] |= 1
    Path("a.zip").write_bytes(content)
    with pytest.raises(InputError, match="password"):
        find_sources(["a.zip"])


def test_a_spreadsheet_is_no_archive():
    Path("sheet").write_bytes(zipped({"[Content_Types].xml": "<Types/>", "xl/a": "Go."}))
    assert "office file" in find_sources(["."]).skipped[0].reason


@pytest.mark.parametrize("pack", [zipped, tgz])
def test_a_piped_archive_names_its_members(monkeypatch, pack):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(pack(FILES))))
    (source,), said = find_sources(["-"]).sources, []
    documents = [
        p.document for p in read_passages(source, ReadOptions(), "en", Notices(said.append))
    ]
    assert [document.number for document in documents] == [0, 1, 2, 3]
    assert documents[0].metadata == (("member", "news/a.txt"),)
    assert said[0] == "Skipped -/.git: hidden."
