"""A repeated sentence counts once in the corpus, and once in any part of it that has it."""

import json

import pytest

from lexbuild import Lexicon, compare, export
from lexbuild.lexicon import ALL

SOLD = "The company sold the old factory to a rival firm."
RECORDS = [
    (SOLD, 1990),
    ("She bought a house.", 1990),
    (SOLD, 2020),
    ("He bought a car.", 2020),
    (f"They laughed. {SOLD} {SOLD}", 2020),
    (SOLD, 2021),
]


@pytest.fixture(params=["one chunk", "many chunks"])
def db(build, request, monkeypatch):
    if request.param == "many chunks":
        monkeypatch.setattr("lexbuild.corpus.chunks._LARGEST", 40)
    lines = (json.dumps({"text": text, "year": year}) for text, year in RECORDS)
    return build("\n".join(lines), "all.jsonl")


def test_the_whole_corpus_has_it_once(db):
    with Lexicon(db) as lexicon:
        assert (lexicon["sell"].count, lexicon.build.repeated) == (1, 4)
        assert [example.line for example in lexicon.concordance("sell")] == [1]
        assert [(found.verb, found.count) for found in lexicon.search("obj=factory")] == [
            ("sell", 1)
        ]
        assert lexicon.documents.words == lexicon.build.words == 20
        export.share(lexicon, copy := db.with_name("shared.db"))
    assert b"factory" not in copy.read_bytes()


@pytest.mark.parametrize(
    ("where", "line", "words"),
    [("year=1990", 1, 14), ("year=2020", 3, 16), ("year=2021", 6, 10), ("year>=1990", 1, 20)],
)
def test_a_subcorpus_has_it_once_at_its_own_place(db, where, line, words):
    with Lexicon(db, where=where) as lexicon:
        assert lexicon["sell"].count == 1
        assert [(e.line, e.text) for e in lexicon.concordance("sell")] == [(line, SOLD)]
        assert [word.word for word in lexicon["sell"].fillers.words("obj")] == ["factory"]
        assert lexicon.documents.words == words
        assert len(list(lexicon.clauses(ALL, [lexicon.verb("sell")]).occurrences())) == 1


@pytest.mark.parametrize(
    ("where", "words"),
    [((), {"1990": 14, "2020": 16, "2021": 10}), ("year>2000", {"2020": 16, "2021": 10})],
)
def test_each_part_of_a_comparison_has_it_once(db, where, words):
    with Lexicon(db, where=where) as lexicon:
        found = compare.compare_by(lexicon, "sell", "year", queries=["obj=factory"])
    assert {part.name: part.words for part in found.parts} == words
    for series in found.series:
        assert {each.part: each.count for each in series.frequencies} == dict.fromkeys(words, 1)
    assert not [caveat for caveat in found.caveats if "left out" in caveat]
