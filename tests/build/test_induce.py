import sqlite3
import stat
import sys
from contextlib import closing

import pytest

import lexbuild
from lexbuild import BuildOptions, LexbuildError, Lexicon, ReadOptions
from lexbuild.tagging.cache import Cache

TEXT = "She bought a boat. He bought a car. They bought a van. We sold the farm."
REGEX = BuildOptions(tagger="regex", jobs=1)
PORTUGUESE = """\
1\t{0}\t{0}\tPRON\t_\tPronType=Prs\t2\tnsubj\t_\t_
2\tgosta\tgostar\tVERB\t_\tVerbForm=Fin\t0\troot\t_\t_
3-4\tda\t_\t_\t_\t_\t_\t_\t_\t_
3\tde\tde\tADP\t_\t_\t5\tcase\t_\t_
4\ta\to\tDET\t_\t_\t5\tdet\t_\t_
5\tpraia\tpraia\tNOUN\t_\t_\t2\tobl\t_\t_

1\t{0}\t{0}\tPRON\t_\tPronType=Prs\t2\tnsubj\t_\t_
2\tcome\tcomer\tVERB\t_\tVerbForm=Fin\t0\troot\t_\t_
3\tcanta\tcantar\tVERB\t_\tVerbForm=Fin\t2\tconj\t_\t_
4\tdorme\tdormir\tVERB\t_\tVerbForm=Fin\t2\tconj\t_\t_

"""


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXBUILD_CACHE", str(tmp_path / "cache"))
    return Cache.default()


@pytest.mark.parametrize("model", ["slots", "flat"])
def test_a_corpus_in_which_no_verb_has_a_dependent(build, model):
    with Lexicon(build("Stop.", model=model)) as lexicon:
        assert (lexicon.build.clauses, lexicon.slots("stop")) == (1, [])


def test_the_lexicon_is_sound(sample_db):
    with closing(sqlite3.connect(sample_db)) as db:
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("PRAGMA journal_mode").fetchall() == [("delete",)]
        totals = [f"sum(count) FROM {t}" for t in ("verbs", "uses", "verb_forms")]
        totals += ["count(*) FROM clauses", "clauses FROM build"]
        assert len({db.execute(f"SELECT {total}").fetchone() for total in totals}) == 1
        sentences = "SELECT count(DISTINCT sentence_id) FROM clauses WHERE s.id IN "
        sentences += "(structure_id, expression_id)"
        wrong = db.execute(f"SELECT structure FROM structures s WHERE support != ({sentences})")
        assert wrong.fetchall() == []


def test_a_sentence_maps_back_to_its_file(build):
    db = build("Prices rose.\r\n\r\n  It was  “late”.\r\n  So  she\r\nbought a boat.\r\n")
    with Lexicon(db) as lexicon:
        (found,) = lexicon.concordance("buy")
    assert (found.text, found.line, found.column) == ("So she bought a boat.", 4, 3)
    assert [found.text[m.start : m.end] for m in found.marks if m.role != "adjunct"] == [
        *("she", "bought", "boat")
    ]


def test_boilerplate_counts_once_and_a_short_sentence_each_time(build):
    long = "You may buy this article from any good bookshop."
    with Lexicon(build(f"{long} He laughed. " * 3)) as lexicon:
        assert (lexicon.verb("buy").count, lexicon.verb("laugh").count) == (1, 3)
        assert lexicon.build.repeated == 2


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace(" ", "\r\n   ").encode("utf-8-sig"),
        lambda text: text.replace("'", "’").replace("é", "e\u0301").replace(" ", "\xa0").encode(),
    ],
)
def test_ordinary_files_give_the_same_lexicon(build, rows, saved):
    def model(db):
        return [row for row in rows(db) if not row.startswith('INSERT INTO "sentences"')]

    text = f"{TEXT} Renée didn't paint the café."
    assert model(build(saved(text))) == model(build(text))


def test_unpunctuated_lines(build):
    db = build("she bought a boat\nhe sold a car\n", read=ReadOptions(lines=True))
    with Lexicon(db) as lexicon:
        assert [found.text for found in lexicon.concordance("sell")] == ["he sold a car"]


def test_junk_verbs_stay_out_of_lists_but_can_be_asked_for(build):
    with Lexicon(build(f"{TEXT} He has zorbled it.")) as lexicon:
        assert [verb.lemma for verb in lexicon.verbs()] == ["buy", "sell"]
        assert lexicon.verb("zorbled").count == 1


def test_another_language_gets_structures_and_one_bad_sentence_is_left_out(tmp_path):
    cycle = "1\ta\ta\tVERB\t_\t_\t2\tdep\t_\t_\n2\tb\tb\tVERB\t_\t_\t1\tdep\t_\t_\n\n"
    trees = "".join(PORTUGUESE.format(who) for who in ["ele", "ela", "você"] * 20)
    (path := tmp_path / "pt.conllu").write_text(cycle + trees, encoding="utf-8")
    report = lexbuild.induce([path], tmp_path / "pt.db", BuildOptions(language="pt"))
    assert (report.tagger, report.read.rejected) == ("", 1)
    assert "pt.conllu, line" in report.read.problems[0]
    with Lexicon(tmp_path / "pt.db") as lexicon:
        assert lexicon.structures("gosta")[0].structure.startswith("gostar(PERSON, de ")


def test_a_corpus_in_another_language_names_the_option(build):
    text = "O rapaz comprou uma casa perto do rio e vendeu os cavalos ao seu vizinho. " * 40
    with pytest.raises(LexbuildError, match="--language"):
        build(text)


@pytest.mark.parametrize(("text", "cause"), [("", "empty"), ("Red shoes.", "no verb")])
def test_an_empty_corpus_is_an_error(build, text, cause):
    with pytest.raises(LexbuildError, match=cause):
        build(text)


def test_the_papers_tagged_text_keeps_its_entities(build):
    with Lexicon(build("person/PRP sold/VBD car/NN\n" * 3, language="en-US")) as lexicon:
        assert lexicon.structures("sell")[0].structure == "sell(PERSON, car)"


def test_types_are_given_to_words_in_any_number(build, tmp_path):
    (table := tmp_path / "types.csv").write_text("word,type\nBoats,craft\n")
    with Lexicon(build(TEXT, types=table)) as lexicon:
        assert lexicon.analyze("He sold a boat.").clauses[0].arguments[1].filler == "CRAFT"


def test_the_flat_model_builds_and_reads(tmp_path, cli):
    (tmp_path / "a.txt").write_text("She bought a house. He bought the house anyway. " * 4)
    assert cli("induce", "a.txt", "--tagger=regex", "--model=flat", cwd=tmp_path).returncode == 0
    with Lexicon(tmp_path / "lexicon.db") as lexicon:
        best = lexicon.structures("buy")[0]
        assert best.structure.startswith("buy(PERSON, house")
        assert lexicon.analyze(best.examples[0].text).clauses[0].structure == best.structure


@pytest.mark.slow
def test_any_number_of_workers_gives_the_same_rows(
    large_text, large_rows, rows, own_cache, tmp_path
):
    report = lexbuild.induce([large_text], tmp_path / "x.db", BuildOptions(tagger="regex", jobs=3))
    assert report.read.chunks > 3
    assert rows(tmp_path / "x.db") == large_rows


def test_the_regex_tagger_is_not_cached(build, own_cache):
    build(TEXT)
    assert own_cache.size() == 0


@pytest.mark.usefixtures("cached_regex")
def test_the_cache_is_private_reused_and_mended(tmp_path, own_cache, rows):
    (path := tmp_path / "a.txt").write_text(TEXT)
    db = tmp_path / "x.db"
    assert lexbuild.induce([path], db, REGEX).read.cached_chunks == 0
    first = rows(db)
    (entry,) = own_cache.folder.iterdir()
    if sys.platform != "win32":
        assert [stat.S_IMODE(p.stat().st_mode) for p in (own_cache.folder, entry)] == [0o700, 0o600]
    whole = entry.read_bytes()
    for damaged in (whole[:-9], b"", whole[:20] + b"?" + whole[21:]):
        entry.write_bytes(damaged)
        assert lexbuild.induce([path], db, REGEX).read.cached_chunks == 0
        assert entry.read_bytes() == whole
    assert lexbuild.induce([path], db, REGEX).read.cached_chunks == 1
    assert rows(db) == first


@pytest.mark.slow
def test_verbs_tags_less_and_counts_the_same(large_text, tmp_path, monkeypatch):
    monkeypatch.setattr("lexbuild.build.jobs._WHOLE_BELOW", 0)
    options = BuildOptions(tagger="regex", jobs=1, verbs=("Bought", " gave up", "zorb"))
    some = lexbuild.induce([large_text], tmp_path / "some.db", options)
    every = lexbuild.induce([large_text], tmp_path / "all.db", REGEX)
    assert some.missing_verbs == ("zorb",)
    assert some.read.clauses < every.read.clauses / 3
    with Lexicon(tmp_path / "some.db") as part, Lexicon(tmp_path / "all.db") as whole:
        counts = {verb.lemma: verb.count for verb in part.verbs()}
        assert counts == {verb: whole.verb(verb).count for verb in ("buy", "give up")}
