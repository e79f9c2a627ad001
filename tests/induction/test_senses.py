"""Senses, on a made-up corpus in which *cut* has two and *elect* has one."""

import csv
import json
import random
import sqlite3
from contextlib import closing

import pytest

import lexbuild
from lexbuild import Lexicon, export

AGENTS = "farmer teacher sailor baker soldier painter driver".split()
FOOD = "bread cake cheese onion carrot ham".split()
MONEY = "tax cost price budget wage fee".split()


def _sentences(verb, nouns, count, draw):
    for _ in range(count):
        agent, noun = draw.choice(AGENTS), draw.choice(nouns)
        yield f"The {agent} {draw.choice(['will', 'must', 'can'])} {verb} the {noun}."


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    draw = random.Random(0)
    lines = [*_sentences("cut", FOOD, 90, draw), *_sentences("cut", MONEY, 60, draw)]
    # Voice and tense must not divide *elect*.
    lines += [f"The {who} was elected." for who in ("king", "judge", "mayor", "bishop") * 15]
    lines += [f"The {who} elected the mayor." for who in AGENTS * 8]
    draw.shuffle(lines)
    path = tmp_path_factory.mktemp("senses") / "corpus.txt"
    path.write_text("\n\n".join(lines))
    return path


@pytest.fixture(scope="module")
def db(corpus):
    lexbuild.induce([corpus], corpus.with_name("one.db"), lexbuild.BuildOptions(jobs=1))
    return corpus.with_name("one.db")


@pytest.fixture(scope="module")
def lexicon(db):
    with Lexicon(db) as opened:
        yield opened


def test_each_sense_has_its_own_label_words_structures_and_example(lexicon):
    senses = lexicon.senses("cut")
    assert [(s.sense, s.count, s.share) for s in senses] == [(1, 90, 0.6), (2, 60, 0.4)]
    for sense, nouns in zip(senses, (FOOD, MONEY), strict=True):
        assert set(sense.words) <= set(nouns)
        assert sense.example.text.rstrip(".").split()[-1] in nouns
    assert "reduce" in [each.verb for each in senses[1].similar]
    assert senses[0].structures[0].structure == "cut(PERSON, FOOD)"


def test_a_difference_of_voice_or_tense_is_no_sense(lexicon):
    assert lexicon.senses("elect") == []
    assert lexicon.analyze("They elected the king.").clauses[0].sense is None


def test_analyze_gives_each_corpus_clause_its_stored_sense(lexicon):
    for sense in (1, 2):
        texts = [each.text for each in lexicon.concordance("cut", sense=sense, top=999)]
        assert len(texts) == lexicon.senses("cut")[sense - 1].count
        assert {each.clauses[0].sense for each in lexicon.analyze_all(texts)} == {sense}


def test_an_unseen_word_finds_its_sense(lexicon):
    assert lexicon.analyze("The baker will cut the pudding.").clauses[0].sense == 1


def test_the_regex_tagger_gives_no_senses(corpus, build):
    with Lexicon(build(corpus.read_text())) as lexicon:
        assert lexicon.senses("cut") == []


def test_senses_do_not_depend_on_the_workers(corpus, db):
    other = corpus.with_name("two.db")
    lexbuild.induce([corpus], other, lexbuild.BuildOptions(jobs=2))
    with closing(sqlite3.connect(db)) as one, closing(sqlite3.connect(other)) as two:
        for table in ("senses", "sense_verbs", "sense_clues"):
            query = f"SELECT * FROM {table}"
            assert one.execute(query).fetchall() == two.execute(query).fetchall() != []


def test_the_commands_select_by_sense(db, cli):
    entry = json.loads(cli("query", "cut", "--json", "--db", db).stdout)
    assert [sense["share"] for sense in entry["senses"]] == [0.6, 0.4]
    assert entry["structures"][0]["rank"] == 1
    assert f"≈ {entry['senses'][1]['like'][0]}" in cli("query", "cut", "--db", db).stdout
    lines = cli("concordance", "cut", "--sense", 2, "--db", db).stdout.splitlines()
    assert lines and all(line.rstrip(".").split()[-1] in MONEY for line in lines)
    assert "It has: 1, 2." in cli("concordance", "cut", "--sense", 3, "--db", db).stderr

    def exported(what, *more):
        done = cli("export", what, "--verbs", "cut", *more, "--db", db)
        return list(csv.DictReader(done.stdout.splitlines()))

    assert [row["count"] for row in exported("senses")] == ["90", "60"]
    assert exported("norms", "--sense", 2)[0]["clauses"] == "60"
    assert {r["word"] for r in exported("fillers", "--sense", 2) if r["slot"] == "obj"} == set(
        MONEY
    )
    assert exported("structures", "--sense", 1)[0]["structure"] == "cut(PERSON, FOOD)"


def test_a_copy_for_sharing_keeps_the_senses(lexicon, tmp_path):
    export.share(lexicon, tmp_path / "copy.db")
    with Lexicon(tmp_path / "copy.db") as copy:
        assert [s.like for s in copy.senses("cut")] == [s.like for s in lexicon.senses("cut")]
        assert [s.example for s in copy.senses("cut")] == [None, None]
        assert copy.analyze("We must cut the tax.").clauses[0].sense == 2
