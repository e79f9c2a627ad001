"""Each passage names its document, which has the metadata that the file gives."""

import json
from itertools import groupby

import pytest

from lexbuild.errors import InputError


@pytest.fixture
def documents(read):
    """Each one's metadata, with several values joined."""

    def documents(*arguments, **options):
        found = [p.document for p in read(*arguments, **options)]
        runs = [next(run) for _, run in groupby(found, id)]
        assert len({document.number for document in runs}) == len(runs)
        return [
            {key: "|".join(v for k, v in run.metadata if k == key) for key, _ in run.metadata}
            for run in runs
        ]

    return documents


def test_plain_text_is_one_document(documents):
    assert documents("She left.\n\nHe came.") == [{}]


@pytest.mark.parametrize("array", [False, True])
def test_records(documents, array):
    first = {
        "text": "She left.\n\nHe came.",
        "year": 1990.0,
        "old": True,
        "none": None,
        "nan": float("nan"),
        "tags": ["a", "b"],
        "by": {"name": " Ann\n\ud83d", "age": 3},
        "body": "word " * 100,
        "ids": [1] * 51,
    }
    records = [first, {"text": "Go.", "created_at": "20010203"}]
    content = json.dumps(records) if array else "\n".join(map(json.dumps, records))
    assert documents(content) == [
        {"year": "1990", "old": "true", "tags": "a|b", "by.name": "Ann ?", "by.age": "3"},
        {"created_at": "20010203", "year": "2001"},
    ]


def test_a_json_array_is_read_a_record_at_a_time(read):
    content = json.dumps([{"text": "Go. " * size} for size in (1, 50_000, *[9] * 5000)], indent=0)
    passages = read(content, "a.json", field="text")
    assert [passage.line for passage in passages] == list(range(2, 15_008, 3))
    with pytest.raises(InputError, match="line 15007: not valid JSON"):
        read(content[:-2], "a.json")


def test_rows(documents):
    table = ",Text,speaker_party,Date\n0,Go.,LAB,3 May 1997\n1,No.,,\n"
    expected = {"speaker_party": "LAB", "date": "3 May 1997", "year": "1997"}
    assert documents(table, "a.csv") == [expected, {}]


def test_articles(documents):
    article = '<doc id="{}" url="u" title="Tea &amp; toast">\nGo.\nNo.\n</doc>\n'
    assert documents(article.format(1) + article.format(2)) == [
        {"id": number, "url": "u", "title": "Tea & toast"} for number in "12"
    ]


@pytest.mark.parametrize("tag", ["VERB", "unknown"])
def test_newdoc(documents, tag):
    word = f"1\tGo\tgo\t{tag}\t_\t_\t0\troot\t_\t_\n\n"
    first = "# newdoc id = a\n# global.Entity = x\n# meta::genre = news\n# year = 1990\n"
    own = "# sent_id = 1\n# s_type = imp\n# text = Go newdoc\n"
    assert documents(f"{first}{own}{word}{own}{word}# newdoc\n{word}", "a.conllu") == [
        {"id": "a", "genre": "news", "year": "1990"},
        {},
    ]


def test_vertical_structures(documents):
    content = """<doc id="d" Genre='a &amp; b' date=1990-01-02 topics="|x|y|">
<p id="1" lang="en">\n<s id="1" mood="glad">\n<name gender="f">\nAnn\n</name>\n</s>\n</p>
<div type="debate">\n<turn id="t" party="LAB">\nWe\n<span kind="verb">\nleft\n</span>\n</turn>
<doc id="e">\n<p id="2">\nGo\n<p id="3">\nNo\n"""
    outer = {"id": "d", "Genre": "a & b", "date": "1990-01-02", "topics": "x|y", "year": "1990"}
    inner = {"id": "t", "party": "LAB", "doc_id": "d", "div_type": "debate"}
    assert documents(content, "a.vert") == [outer, outer | inner, {"id": "e"}]


def test_tei_headers(documents):
    novel = """<TEI xml:id="n"><teiHeader><fileDesc>
        <titleStmt><title>Gifts</title><title>A tale</title><author>Ann</author></titleStmt>
        <publicationStmt><date when="2021"/></publicationStmt>
        <sourceDesc><bibl><date>1890</date></bibl><bibl type="firstEdition"><date>1887</date></bibl>
        </sourceDesc></fileDesc><profileDesc><textDesc><authorGender key="F"/></textDesc>
        <textClass><keywords scheme="#genres"><term>fiction</term></keywords></textClass>
        </profileDesc></teiHeader>
        <text><div type="chapter" n="1"><p>Go.</p></div><div n="2"><p>No.</p></div></text></TEI>"""
    talk = '<TEI><text><u who="#a" xml:id="u1">Go.</u></text></TEI>'
    people = '<person xml:id="a"><sex value="M"/><persName>Tom</persName></person>'
    assert documents(f"<teiCorpus><teiHeader>{people}</teiHeader>{novel}{talk}</teiCorpus>") == [
        {"id": "n", "title": "Gifts", "author": "Ann", "author_sex": "F", "genre": "fiction"}
        | {"date": "1887", "year": "1887"},
        {"id": "u1", "who": "a", "speaker": "a", "speaker_id": "a"}
        | {"speaker_sex": "M", "speaker_name": "Tom"},
    ]


def test_bnc_headers(documents):
    content = """<bncDoc xml:id="K"><teiHeader><profileDesc><creation date="1991"/><particDesc>
        <person xml:id="P" ageGroup="Ag3" sex="f"/></particDesc><textClass>
        <catRef targets="SPO SPOREG1 SDECLA2"/><classCode scheme="DLEE">S conv</classCode>
        </textClass></profileDesc></teiHeader>
        <stext type="CONVRSN"><u who="P"><s n="1"><w>Go</w></s></u></stext></bncDoc>"""
    assert documents(content) == [
        {"id": "K", "date": "1991", "year": "1991", "mode": "spoken", "region": "south"}
        | {"type": "CONVRSN", "genre": "conversation", "subgenre": "S conv", "who": "P"}
        | {"speaker": "P", "speaker_id": "P", "speaker_sex": "f", "speaker_age_group": "35-44"}
    ]


def test_chat_turns(documents):
    content = (
        "@Begin\n@Languages:\teng\n@Participants:\tCHI Ann Target_Child,\n\tMOT Mother\n"
        "@ID:\teng|Lee|CHI|2;06.01|female|||Target_Child|||\n@Date:\t03-MAY-1997\n"
        "*CHI:\tgo .\n*CHI:\tgo now .\n*MOT:\tno .\n@End\n"
    )
    common = {"language": "eng", "date": "1997-05-03", "year": "1997"}
    child = {"speaker": "CHI", "speaker_name": "Ann", "speaker_role": "Target_Child"}
    child |= {"speaker_age": "2;06.01", "speaker_months": "30", "speaker_sex": "female"}
    assert documents(content) == [
        common | child | {"corpus": "Lee"},
        common | {"speaker": "MOT", "speaker_role": "Mother"},
    ]


def test_a_page(documents):
    head = '<title>Tea &amp; toast</title><meta name="Author" content="Ann">'
    head += '<meta property="article:published_time" content="2001-02-03">'
    assert documents(f"<html>{head}<p>Go.<p>No.") == [
        {"title": "Tea & toast", "author": "Ann", "date": "2001-02-03", "year": "2001"}
    ]


@pytest.mark.parametrize(
    ("matter", "expected"),
    [
        ("---\ntags: [a, no]\ndate: 2001\n---", {"tags": "a|no", "date": "2001", "year": "2001"}),
        ("+++\ndate = 2001-02-03\n+++", {"date": "2001-02-03", "year": "2001"}),
        ("---\ntitle: a: b\n---", {}),
    ],
)
def test_front_matter(documents, matter, expected):
    assert documents(f"{matter}\nGo.\n\nNo.", "a.md") == [expected]
