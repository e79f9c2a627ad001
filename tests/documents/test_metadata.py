import json
import random

import pytest

import lexbuild
from lexbuild import Lexicon, export
from lexbuild.build import naming
from lexbuild.build.metadata import Metadata
from lexbuild.corpus.documents import describe
from lexbuild.errors import InputError
from lexbuild.store.documents import fits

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


@pytest.mark.parametrize(
    ("table", "genres"),
    [("aB3,x\nAb3,y", ["x", "y"]), ("Ab3,y", [None, "y"]), ("aB*,x\nAb*,y", ["x", "y"])],
)
def test_ids_that_differ_in_letter_case_are_two(induce, table, genres):
    records = "\n".join(json.dumps({"id": id, "text": "She sold it."}) for id in ("aB3", "Ab3"))
    assert [m.get("genre") for m in induce(f"id,genre\n{table}", {"a.jsonl": records})] == genres


def genres(names, files):
    """Each row gives its own name as the genre."""
    table = {line: [("file", name), ("genre", name)] for line, name in enumerate(names, 2)}
    metadata = Metadata(files, table)
    found = (metadata.of(source, describe(0, ())) for source in range(len(files)))
    return ["; ".join(value for key, value in pairs if key == "genre") for pairs in found]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["ch1", "ch1.2"], {"ch1.txt": "ch1", "ch1.2.txt": "ch1.2"}),
        (["ch1", "ch2"], {"ch1.2.txt": "", "ch1.2": "", "ch2.txt": "ch2"}),
        (["smith"], {"smith.txt.gz": "smith", "smith.john.txt": ""}),
        (["day"], {"day.ana.xml": "day"}),
        (["day"], {"day.txt": "day", "day.html.gz": "day"}),
        (["day.txt"], {"day.txt": "day.txt", "day.txt.bak": ""}),
        (["aB3", "Ab3"], {"aB3.txt": "aB3", "Ab3.txt": "Ab3"}),
        (["aB3", "NOTES"], {"aB3.txt": "aB3", "Ab3.txt": "", "notes.txt": "NOTES"}),
        (["*1", "*.2"], {"ch1.txt": "*1", "ch1.2.txt": "*.2"}),
        (["*"], {"a.txt": "*", "b": "*"}),
    ],
)
def test_a_row_names_the_files_that_it_fits_best(names, expected):
    assert genres(names, list(expected)) == list(expected.values())


@pytest.mark.parametrize(
    ("name", "files"), [("AB3", ["aB3.txt", "Ab3.txt"]), ("lee", ["lee.ann.txt", "lee.tom.txt"])]
)
def test_a_row_that_fits_two_texts_as_well_is_refused(name, files):
    with pytest.raises(InputError, match=f"line 2: '{name}' could be {files[0]} or {files[1]}"):
        genres([name], files)


@pytest.mark.parametrize("pattern", ["doc-{}.*", "*-{}.txt", "*c-{}.*", "corpus/news/*-{}.txt"])
def test_a_file_is_tried_against_few_patterns(monkeypatch, pattern):
    tried = []
    monkeypatch.setattr(naming, "fits", lambda *pair: tried.append(pair) or fits(*pair))
    names = [pattern.format(n) for n in range(500)]
    assert genres(names, [f"corpus/news/doc-{n}.txt" for n in range(500)]) == names
    assert len(tried) < 20 * 500


def test_the_index_finds_what_trying_every_pattern_would():
    rng = random.Random(0)
    patterns = {n: "".join(rng.choices("ab/*", k=rng.randint(1, 5))) for n in range(200)}
    index = naming.Index(patterns)
    for name in ("".join(rng.choices("ab/", k=rng.randint(1, 7))) for _ in range(200)):
        assert index.rows(name) == {n for n, pattern in patterns.items() if fits(name, pattern)}


@pytest.mark.parametrize(
    ("date", "year", "notice"),
    [
        ("3/15/2020", "2020", None),
        ("1584230400", "2020", None),
        ("1584230400000", "2020", None),
        ("3/15/20", "2020", "'3/15/20' is in 2020"),
        ("15/03/98 14:30", "1998", "read as 1930 to 2029"),
        ("15.03.55", "1955", "is in 1955"),
        ("15-Mar-20", "2020", "is in 2020"),
        ("March 15, '20", "2020", "is in 2020"),
        ("20-03-15", None, "no sure year: 1, such as '20-03-15'"),
        ("Mar 15 14:30", None, "no sure year"),
        ("43905", None, "column year"),
    ],
)
@pytest.mark.parametrize("in_table", [False, True])
def test_a_date_gives_its_year_or_a_notice(date, year, notice, in_table):
    dated = describe(0, [("date", date)])
    metadata = Metadata(["a.txt"], {2: [("file", "a"), *dated.metadata]} if in_table else {})
    assert dict(metadata.of(0, describe(0, ()) if in_table else dated)).get("year") == year
    metadata.report(1, (said := []).append)
    notices = [line for line in said if "describes" not in line]
    assert [notice in line for line in notices] == [True] * bool(notice)


def test_a_year_in_the_table_overrules_a_short_one(induce):
    record = json.dumps({"id": "a", "date": "3/15/20", "text": "She sold it."})
    assert induce("id,year\na,1920", {"all.jsonl": record})[0]["year"] == "1920"
