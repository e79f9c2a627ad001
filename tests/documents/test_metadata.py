import json

import pytest

import lexbuild
from lexbuild import Lexicon, export
from lexbuild.errors import InputError

TEXTS = {
    "news/a.txt": "She sold a farm.",
    "tales/a.txt": "He sold a cow.",
    "tales/old/b.txt": "I ate.",
}


@pytest.fixture
def induce(tmp_path):
    def run(table=None, texts=TEXTS, **options):
        for name, text in texts.items():
            (path := tmp_path / "corpus" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        if table is not None:
            options["metadata"] = tmp_path / "table.csv"
            options["metadata"].write_bytes(table if isinstance(table, bytes) else table.encode())
        options = lexbuild.BuildOptions(tagger="regex", jobs=1, **options)
        lexbuild.induce([tmp_path / "corpus"], tmp_path / "lexicon.db", options)
        with Lexicon(tmp_path / "lexicon.db") as lexicon:
            return [lexicon.documents.metadata(each) for each in lexicon.documents.sizes]

    return run


def test_a_path_gives_a_folder_and_a_file(induce):
    assert [(m["folder"], m["file"]) for m in induce()] == [
        ("news", "a.txt"),
        ("tales", "a.txt"),
        ("tales/old", "b.txt"),
    ]


@pytest.mark.parametrize(
    "table",
    [
        "file,genre\nnews/a.txt,x\ntales/a.txt,y\nb.txt,y",
        "Genre\tFilename\r\nx\tNEWS\\a\r\ny \t./tales/a\r\ny\tb".encode("utf-16"),
        "My corpus;\n\npath;genre\nnews/*;x\ntales/*;y",
        "folder,genre\nnews,x\ntales,y\ntales/old,y",
        "id,genre\nnews/a,x\ntales/a,y\nb,y",
    ],
)
def test_a_table_names_files_as_people_do(induce, table):
    assert [metadata["genre"] for metadata in induce(table)] == ["x", "y", "y"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("file,genre\na.txt,x", "could be .*news/a.txt or .*tales/a.txt"),
        ("file,genre\nc.txt,x", "No row of the metadata names a document"),
        ("id,genre\nc,x", "No row of the metadata names a document"),
        ("title,genre\na,x", "Head the column that names the files"),
        ("file\nb.txt", "says nothing of any document"),
        ("file;score;words\nb.txt;7,5;1.250", "line 2: '1.250' could be 1.25 or 1250"),
        ("file,genre\n,x", "line 2: the column 'file' is empty"),
    ],
)
def test_a_table_that_does_not_fit_is_refused(induce, table, message):
    with pytest.raises(InputError, match=message):
        induce(table)


def test_records_are_documents_and_a_table_adds_to_them(induce):
    records = [
        {"id": "r1", "Text Type": "a", "text": "She sold it."},
        {"id": "r2", "text": "I ate."},
    ]
    found = induce(
        "id,text type,year\nr2,b,2001", {"all.jsonl": "\n".join(map(json.dumps, records))}
    )
    assert [(m["id"], m["text_type"], m.get("year")) for m in found] == [
        ("r1", "a", None),
        ("r2", "b", "2001"),
    ]


def test_a_rebuild_keeps_the_table_until_it_is_reset(induce, tmp_path):
    induce("file,genre\nb.txt,x")
    (tmp_path / "table.csv").unlink()
    assert induce()[2]["genre"] == "x"
    assert "genre" not in induce(reset=("metadata",))[2]


def test_a_document_that_spans_chunks_is_one(build, monkeypatch):
    monkeypatch.setattr("lexbuild.corpus.chunks._LARGEST", 100)
    texts = ["\n\n".join(f"She sold {n} {goods}." for n in range(30)) for goods in ("cows", "hats")]
    db = build("\n".join(json.dumps({"text": text}) for text in texts), "all.jsonl")
    with Lexicon(db) as lexicon:
        assert lexicon.documents.sizes == {1: 120, 2: 120}
        hits = lexicon.clauses(lexbuild.lexicon.ALL).hits(99, in_order=True)
        assert [hit.document for hit in hits] == [1] * 30 + [2] * 30
        assert [text for _, text in lexicon.context(hits[29], 1)] == [
            "She sold 28 cows.",
            "She sold 29 cows.",
        ]


def test_a_copy_for_sharing_holds_no_metadata(induce, tmp_path):
    induce("file,informant\nb.txt,Quillfeather")
    with Lexicon(tmp_path / "lexicon.db") as lexicon:
        export.share(lexicon, copy := tmp_path / "shared.db")
    assert not any(word in copy.read_bytes() for word in (b"Quillfeather", b"informant", b"tales"))
    with pytest.raises(InputError, match="no documents"):
        Lexicon(copy, where=["folder=tales"])


def test_a_date_in_a_table_gives_a_year(induce):
    assert induce("file;Date\nb.txt;31.03.2020")[2]["year"] == "2020"


def test_only_a_star_is_special_in_a_name(induce):
    texts = {"[old] a.txt": "She sold it.", "o b.txt": "I ate."}
    assert [m.get("genre") for m in induce("file,genre\n[old]*,x", texts)] == ["x", None]


def test_a_records_own_row_overrules_that_of_its_file(induce):
    records = "\n".join(json.dumps({"id": n, "text": "She sold it."}) for n in (1, 2))
    assert [m["genre"] for m in induce("id,genre\n1,x\n2,y", {"1.jsonl": records})] == ["x", "y"]
