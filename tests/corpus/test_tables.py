import pytest

from lexbuild.corpus.tables import Row, number, read_table
from lexbuild.errors import InputError

COLUMNS = ["verb", "rating"]
SAVED_AS = {
    "tabs": "verb\trating\nsauté\t7.5\nrun\t2\n",
    "commas, reordered": "note,Rating,VERB\r\nx,7.5,sauté\r\n,2,run",
    "semicolons": "sep=;\nverb;rating;;\nsauté;7,5;;\n;;;\nrun;2;;\n".encode("cp1252"),
    "title rows": "Verb ratings, 2nd try\n\nverb,rating\nsauté,7.5\n\nrun,2\n",
    "quoted": '\ufeff"verb","rating"\n"sauté","7,5"\n"run","2"\n',
    "padded": " verb , rating \n saute\u0301\xa0, 7.5 \n run , 2\n",
    "utf-16": "verb\trating\r\nsauté\t7.5\r\nrun\t2\r\n".encode("utf-16"),
    "joined": "verb,rating\nsauté,7.5\n\ufeffverb,rating\nrun,2\n",
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_however_it_is_saved_it_reads_the_same(save, how):
    path = save(SAVED_AS[how], "table.csv")
    rows = read_table(path, COLUMNS)
    assert [(row.cells[0], number(path, row, 1)) for row in rows] == [("sauté", 7.5), ("run", 2)]


def test_bare_quote_marks_between_tabs_are_text(save):
    cells = [
        ('"Stop," she said.', 'He said "go"'),
        ('"It opens', 'and closes."'),
        ("One", '"Opens here'),
        ("Two", 'closes there."'),
        ("Three", '"Never closes'),
        ("Four", "Plain"),
    ]
    path = save("\n".join(map("\t".join, [("good", "bad"), *cells])))
    assert read_table(path, ["good", "bad"]) == [Row(n, row) for n, row in enumerate(cells, 2)]


def test_a_spreadsheet_quotes_between_tabs_too(save):
    path = save('good\tbad\n"""Stop,"" she said."\t"Two\nlines"\na\tb\n')
    assert read_table(path, ["good", "bad"]) == [
        Row(2, ('"Stop," she said.', "Two lines")),
        Row(4, ("a", "b")),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", " is empty"),
        ("Title\nverb;score\nrun;2", ", line 2: no column is named 'rating'.*'verb', 'score'"),
        ("verb,rating,Rating\nrun,1,2", ", line 1: two columns"),
        ("verb,rating\nrun,7,5", ", line 2: 3 cells"),
        ("verb,rating\nrun,", ", line 2: the column 'rating' is empty"),
        ("verb,rating\nrun,NaN", ", line 2: 'NaN' is not a number"),
        ("verb,rating\nrun,1e999", ", line 2: '1e999' is not a number"),
        ("verb;rating\nrun;1,250", ", line 2: '1,250' could be 1.25 or 1250"),
        ("verb;rating\nrun;1.250\neat;7,5", ", line 2: '1.250' could be"),
        (b"PK\3\4", ": an archive"),
    ],
)
def test_errors_name_file_line_and_cause(save, content, message):
    path = save(content, "table.csv")
    with pytest.raises(InputError, match=f"table.csv{message}"):
        [number(path, row, 1) for row in read_table(path, COLUMNS)]


@pytest.mark.parametrize("rows", ["run;1,250\neat;7,5", "run;1.250"])
def test_other_rows_settle_the_decimal_mark(save, rows):
    path = save(f"verb;rating\n{rows}")
    assert number(path, read_table(path, COLUMNS)[0], 1) == 1.25


def test_a_missing_table(tmp_path):
    with pytest.raises(InputError, match=r"absent\.tsv: No such file"):
        read_table(tmp_path / "absent.tsv", COLUMNS)
