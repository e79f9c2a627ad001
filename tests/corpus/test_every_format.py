"""One text, saved in every format and in every way, reads the same."""

import bz2
import gzip
import io
import json
import lzma
import random
import re
import sys
import tarfile
import zipfile
from contextlib import suppress
from datetime import date

import docx
import pytest
from xopen import xopen

from lexbuild import Lexicon
from lexbuild.check.patch import patch
from lexbuild.corpus.files import find_sources
from lexbuild.corpus.readers import ReadOptions, read_passages
from lexbuild.corpus.segments import segments
from lexbuild.errors import InputError

SENTENCES = ["Zoë gave the café to Tom.", "He didn't sell it.", "She arrived the parcel."]
FIRST, SECOND, THIRD = SENTENCES
PARAGRAPHS = [f"{FIRST} {SECOND}", THIRD]
TOKENS = [re.findall(r"did|n't|\w+|\.", sentence) for sentence in SENTENCES]
RECORDS = [{"id": number, "text": text} for number, text in enumerate(PARAGRAPHS)]
HEADER = "<teiHeader><fileDesc><titleStmt><title>We ran</title></titleStmt></fileDesc></teiHeader>"


def tokens(word, sentence):
    return "".join(sentence.format("".join(map(word.format, some))) for some in TOKENS)


PAGE = f"""<!DOCTYPE html>
<html><head><title>We ran</title><script>if (a<b) run("<p>We ran.</p>")</script></head>
<body><nav>We ran.</nav>
<P>Zo&euml; <b>gave</b> the caf&#233;
   to T<i>o</i>m.<!-- We ran. --> He didn't&nbsp;sell it.
<p>{THIRD}</body></html>
"""
TEXTS = {
    "a.vrt": f'<text id="1">\n{tokens("{}<t>X<n>", "<s><n>{}</s><n>")}</text>\n'.replace(
        "<t>", "\t"
    ).replace("<n>", "\n"),
    "treetagger.txt": tokens("{}\tNN\t<unknown>\n", "{}"),
    "plain.xml": f"""<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">{HEADER}
\t<text><body>
\t\t<p>Zoë <hi>gave</hi> the caf&#233;<note>We ran.</note> to
\t\t\tTom. {SECOND}</p>
\t\t<p>{THIRD}</p>
\t</body></text>
</TEI>""",
    "tokens.xml": f"<TEI>{HEADER}<text><p>\n{tokens('<w>{}</w>', '<s>{}</s>')}</p></text></TEI>",
    "a.html": PAGE,
    "a.srt": "1\n00:00:01,000 --> 00:00:02,000\nZoë <i>gave</i> the café\n\n"
    f"2\n00:00:02,500 --> 00:00:04,000\nto Tom. {SECOND}\n\n"
    f"3\n00:00:05,000 --> 00:00:06,000\n{{\\an8}}{THIRD}\n",
    "a.vtt": "WEBVTT We ran\n\nNOTE We ran.\nWe ran.\n\nopening\n00:01.000 --> 00:02.000 line:0\n"
    f"<v Ann>Zoë gave\nthe café\n\nsecond cue\n00:02.500 --> 00:04.000\nto Tom. {SECOND}\n\n"
    f"NOTE\nWe ran.\n\n00:05.000 --> 00:06.000\n{THIRD}\n",
    "a.cha": "@UTF8\n@Begin\n" + "".join(f"*MOT:\t{s[:-1]} .\n" for s in SENTENCES) + "@End\n",
    "a.json": json.dumps(RECORDS, ensure_ascii=False),
    "spread.json": json.dumps(RECORDS, indent=1),
    "objects.json": "\n".join(json.dumps(record, indent=1) for record in RECORDS),
    "headless.csv": f'1,{FIRST}\n2,"{SECOND}"\n3,{THIRD}\n',
}


def zipped(files):
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return saved.getvalue()


def word_file(paragraphs=PARAGRAPHS):
    file = docx.Document()
    file.core_properties.title, file.core_properties.author = "Gifts", "Ann"
    file.sections[0].header.add_paragraph("We ran.")
    file.add_paragraph(paragraphs[0][:6]).add_run(paragraphs[0][6:]).bold = True
    file.add_paragraph("")
    file.add_table(1, 1).cell(0, 0).text = paragraphs[1]
    file.save(saved := io.BytesIO())
    return saved.getvalue()


BOOK = {
    "mimetype": "application/epub+zip",
    "META-INF/container.xml": '<container><rootfile full-path="O/book.opf"/></container>',
    "O/book.opf": """<package xmlns:dc="http://purl.org/dc/elements/1.1/"><metadata>
        <dc:title>Gifts</dc:title><dc:creator>Ann</dc:creator><dc:date>1999-02-01</dc:date>
        </metadata><manifest><item id="b" href="a.xhtml"/><item id="a" href="../z%201.xhtml"/>
        <item id="n" href="nav.xhtml" properties="nav"/></manifest>
        <spine><itemref idref="n"/><itemref idref="a"/><itemref idref="b"/></spine></package>""",
    "O/nav.xhtml": "<html><nav><p>We ran.</p></nav></html>",
    "O/a.xhtml": f"<html><head><title/></head><p>{THIRD}</p></html>",
    "z 1.xhtml": f"<html><p>{PARAGRAPHS[0]}</p></html>".encode("utf-16"),
}


def parquet_file(records=RECORDS):
    arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    parquet.write_table(arrow.Table.from_pylist(records), saved := io.BytesIO(), row_group_size=1)
    return saved.getvalue()


def tar_file():
    with tarfile.open(fileobj=(saved := io.BytesIO()), mode="w") as archive:
        info = tarfile.TarInfo("a.html")
        info.size = len(PAGE.encode())
        archive.addfile(info, io.BytesIO(PAGE.encode()))
    return saved.getvalue()


BINARIES = {
    "a.docx": word_file,
    "a.epub": lambda: zipped(BOOK),
    "a.parquet": parquet_file,
    "a.zip": lambda: zipped({"a.txt": "\n\n".join(PARAGRAPHS)}),
    "a.tar": tar_file,
}


def zstd(data):
    with xopen(saved := Kept(), "wb", format="zst", threads=0) as file:
        file.write(data)
    return saved.getvalue()


class Kept(io.BytesIO):
    def close(self):
        pass


@pytest.fixture(params=[*TEXTS, *BINARIES])
def file(request):
    name = request.param
    return name, TEXTS[name].encode() if name in TEXTS else BINARIES[name]()


def test_any_name_or_compression(sentences, file):
    name, content = file
    assert sentences(content, name) == sentences(content, name.upper()) == SENTENCES
    assert sentences(content, "unnamed") == SENTENCES
    packers = {"gz": gzip.compress, "BZ2": bz2.compress, "xz": lzma.compress, "zst": zstd}
    for extension, pack in packers.items():
        assert sentences(pack(content), f"{name}.{extension}") == SENTENCES


def test_in_an_archive(sentences, file):
    name, content = file
    assert sentences(zipped({f"folder/{name}": content}), "outer.zip") == SENTENCES


def test_from_standard_input(monkeypatch, file):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(file[1])))
    (source,) = find_sources(["-"]).sources
    passages = read_passages(source, ReadOptions())
    assert [segment.text for p in passages for segment in segments(p.text)] == SENTENCES


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_any_encoding_or_line_end(read, name, encoding, end):
    assert read(TEXTS[name].replace("\n", end).encode(encoding), name) == read(TEXTS[name], name)


@pytest.mark.parametrize(
    "markup",
    [
        "<?xml version='1.0' encoding='{}'?><TEI><p>{}</p></TEI>",
        "<html><meta charset={}><p>{}",
        '<html><meta http-equiv="Content-Type" content="text/html; charset={}"><p>{}',
    ],
)
@pytest.mark.parametrize(
    ("declared", "real", "text"),
    [
        ("ISO-8859-2", "latin2", "Łódź grew."),
        ("ISO-8859-1", "cp1252", "It’s a café."),
        ("ISO-8859-2", "utf-8", "Łódź grew."),
        ("UTF-16", "utf-8", "Łódź grew."),
        ("klingon", "ascii", "It grew."),
    ],
)
def test_a_declared_encoding(read, markup, declared, real, text):
    assert [passage.raw for passage in read(markup.format(declared, text).encode(real))] == [text]


@pytest.mark.parametrize("name", [name for name in TEXTS if "json" not in name and name != "a.cha"])
def test_positions_lead_back(read, name):
    lines, found = TEXTS[name].split("\n"), 0
    for passage in read(TEXTS[name], name):
        for word in re.finditer("gave|the|caf|to|sell|parcel", passage.text):
            place = passage.position(word.start())
            found += lines[place.line - 1].startswith(word[0], place.column - 1)
    assert found == 7


@pytest.mark.parametrize("name", ["a.docx", "a.epub", "a.parquet", "a.json", "spread.json"])
def test_a_position_in_a_paragraph_or_record(read, name):
    last = read(TEXTS.get(name) or BINARIES[name](), name)[-1]
    place = last.position(last.text.index("arrived"))
    assert (place.line, place.column) == (6 if name == "spread.json" else 2, 5)


def test_the_lexicon_is_that_of_the_plain_text(build, file):
    def entries(db):
        with Lexicon(db) as lexicon:
            slots = [lexicon.slots(verb) for verb in ("give", "sell", "arrive")]
            return lexicon.build.words, [[(s.slot, s.count) for s in some] for some in slots]

    name, content = file
    assert entries(build(content, name)) == entries(build("\n\n".join(PARAGRAPHS)))


@pytest.mark.parametrize("name", ["a.docx", "a.epub", "a.parquet", "a.zip", "a.tar"])
def test_a_file_that_is_cut_short(read, name):
    with pytest.raises(InputError, match=f"{name}.* cut short or damaged"):
        read(BINARIES[name]()[: 600 if name != "a.zip" else 99], name)


def test_damage_is_read_or_refused(read, file):
    (name, content), chance = file, random.Random(0)
    for _ in range(25):
        start, end, other = (chance.randrange(len(content)) for _ in range(3))
        damaged = content[:start] + content[other : other + 9] + content[min(end, start + 9) :]
        with suppress(InputError):
            assert all(passage.position(0).line > 0 for passage in read(damaged, name))


def test_only_plain_text_is_patched(save):
    def diff(content, name):
        (source,) = find_sources([save(content, name)]).sources
        reports = list(lexicon.check_all(read_passages(source, ReadOptions())))
        assert any(finding.fix for report in reports for finding in report.findings)
        return "".join(patch(source, reports, source.path.parent))

    fault = "She listened the radio."
    files = {
        "a.html": f"<html><p>{fault}</p></html>",
        "a.xml": f"<TEI><p>{fault}</p></TEI>",
        "a.srt": f"1\n00:00:01,000 --> 00:00:02,000\n{fault}\n",
        "a.docx": word_file(["She left.", fault]),
        "a.zip": zipped({"a.txt": fault}),
        "a.txt.gz": gzip.compress(fault.encode()),
    }
    with Lexicon(":english:", tagger="regex") as lexicon:
        assert "+She listened to the radio." in diff(fault, "a.txt")
        for name, content in files.items():
            with pytest.raises(InputError, match="--diff patches files of text"):
                diff(content, name)


def test_books_keep_their_title_and_author(read):
    for content in (word_file(), zipped(BOOK)):
        first, second = read(content, "book")
        assert first.document is second.document
        assert {("title", "Gifts"), ("author", "Ann")} < set(first.document.metadata)
    assert ("year", "1999") in first.document.metadata


def rewritten(content, old, new):
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        files = {name: package.read(name) for name in package.namelist()}
    assert old in files["word/document.xml"]
    return zipped(files | {"word/document.xml": files["word/document.xml"].replace(old, new)})


def test_a_word_file_needs_only_its_text_to_be_whole(sentences):
    with zipfile.ZipFile(io.BytesIO(word_file())) as package:
        files = {name: package.read(name) for name in package.namelist()}
    assert sentences(zipped(files | {"docProps/app.xml": ""})) == SENTENCES
    with pytest.raises(InputError, match="Word file is cut short or damaged"):
        sentences(zipped(files | {"word/document.xml": files["word/document.xml"][:-20]}))


def test_a_word_file_is_dated_by_its_day(read):
    assert dict(read(word_file())[0].document.metadata)["date"] == "2013-12-23"


def test_tracked_changes_are_accepted(sentences):
    changes = (
        b"<w:body><w:p><w:r><w:t xml:space='preserve'>We </w:t></w:r><w:moveFrom><w:r>"
        b"<w:t>sat</w:t></w:r></w:moveFrom><w:ins><w:r><w:t>ran.</w:t></w:r></w:ins></w:p>"
    )
    assert sentences(rewritten(word_file(), b"<w:body>", changes)) == ["We ran.", *SENTENCES]


def test_books_read_no_entity_from_outside(read, save):
    doctype = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{save("Secret", "secret").as_uri()}">]>'
    content = rewritten(word_file(), b"<w:document", doctype.encode() + b"<w:document")
    with pytest.raises(InputError, match="Word file is cut short or damaged"):
        read(rewritten(content, b"parcel", b"&e;"))
    with pytest.raises(InputError, match=r"book\.opf, line 2: .*nothing outside is read"):
        read(zipped(BOOK | {"O/book.opf": doctype + BOOK["O/book.opf"].replace("Ann", "&e;")}))


def test_an_encrypted_book(read):
    rights = '<encryption><CipherReference URI="O/a.xhtml"/></encryption>'
    with pytest.raises(InputError, match="DRM"):
        read(zipped(BOOK | {"META-INF/encryption.xml": rights}))


def test_parquet_columns_become_metadata(read):
    record = {"Text": "Go.", "date": date(1990, 5, 1), "tags": ["a", "b"], "picture": b"\xff"}
    (passage,) = read(parquet_file([record]))
    assert passage.record == {"date": "1990-05-01", "tags": ["a", "b"]}
    assert passage.document.metadata == (
        *(("date", "1990-05-01"), ("tags", "a"), ("tags", "b"), ("year", "1990")),
    )


def test_a_parquet_column_of_bytes(sentences):
    assert sentences(parquet_file([{"text": FIRST.encode()}, {"text": None}])) == [FIRST]
    with pytest.raises(InputError, match="row 1: the field 'text' does not hold text"):
        sentences(parquet_file([{"text": b"\xff"}]))


def test_a_folder_with_parquet_asks_for_its_library(tmp_path, monkeypatch):
    (tmp_path / "a.parquet").write_bytes(parquet_file())
    (tmp_path / "b.parquet").write_bytes(parquet_file([{"count": 3}]))
    (skipped,) = find_sources([tmp_path], ReadOptions()).skipped
    assert skipped.name.endswith("b.parquet")
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    with pytest.raises(InputError, match=r"a\.parquet: .*pip install pyarrow"):
        find_sources([tmp_path], ReadOptions())
