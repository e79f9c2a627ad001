import csv
import json
import random
from collections import Counter

import pytest

import lexbuild
from lexbuild import Lexicon, compare, export
from lexbuild.errors import InputError
from lexbuild.intervals import clustered, wilson
from lexbuild.lexicon import Selection
from lexbuild.lexicon.conditions import Condition


@pytest.mark.parametrize(
    ("where", "years"),
    [
        (["folder=work"], [3, 4, 5]),
        (["Text type = HOME"], [0, 1, 2]),
        (["year>=1991", "year<1994"], [1, 2, 3]),
        (["year=1990", "year=1995.0"], [0, 5]),
        (["file=f*", "file!=farm.txt"], [0]),
    ],
)
def test_conditions_choose_documents(genres_db, where, years):
    with Lexicon(genres_db, where=where) as lexicon:
        assert list(lexicon.documents.values("year")) == [str(1990 + year) for year in years]


@pytest.mark.parametrize(
    ("where", "message"),
    [
        (["genre=x"], "The keys are: file, folder, text_type, year"),
        (["folder=x"], "The values of folder are: home, work"),
        (["folder!=x"], "The values of folder are: home, work"),
        (["year>2000"], "1990, 1991"),
        (["folder=home", "year=1995"], "No document has folder=home and year=1995"),
        (["year"], "A shell needs the quotes"),
        (["year>old"], "needs a number"),
    ],
)
def test_a_mistaken_condition_says_what_there_is(genres_db, where, message):
    with pytest.raises(InputError, match=message):
        Lexicon(genres_db, where=where)


def test_numbers_dates_and_folders_are_compared_as_such():
    assert Condition.parse("n>9").names("10")
    assert Condition.parse("date<=2020").names("2020-03-31")
    assert not Condition.parse("date>2020-03").names("2020-03-31")
    assert Condition.parse("folder=tales").names("tales/old")
    assert not Condition.parse("folder=tale").names("tales")


def test_a_subcorpus_of_everything_is_the_whole(genres_db, whole):
    with Lexicon(genres_db, where="year>0") as everything:
        assert everything.verbs() == whole.verbs()
        for table in (export.fillers_table, export.norms_table, export.clauses_table):
            assert list(table(everything).rows) == list(table(whole).rows)
        for verb in whole.verbs(30):
            ours, theirs = everything[verb.lemma], whole[verb.lemma]
            assert ours.patterns == theirs.patterns
            for a, b in zip(ours.structures(), theirs.structures(), strict=True):
                assert (a.rank, a.support, a.passive, a.examples, a.dispersion) == (
                    (b.rank, b.support, b.passive, b.examples, b.dispersion)
                )
                assert a.probability == pytest.approx(b.probability)


def test_a_subcorpus_counts_as_a_lexicon_of_its_files_would(genres_db, work, tmp_path):
    options = lexbuild.BuildOptions(tagger="regex", jobs=1)
    lexbuild.induce([genres_db.parent / "corpus" / "work"], tmp_path / "work.db", options)
    with Lexicon(tmp_path / "work.db") as alone:
        assert work.documents.words == alone.build.words
        for verb in ("buy", "sell", "give"):
            assert work.verb(verb).count == alone.verb(verb).count
            assert list(export.norms(work, [verb])) == list(export.norms(alone, [verb]))
            assert work[verb].fillers.counts() == alone[verb].fillers.counts()


def test_each_count_of_a_subcorpus_is_of_its_own_sentences(work):
    entry = work.entry("sell")
    for structure in entry.structures():
        hits = entry.concordance(Selection(structure.rank)).hits(999)
        assert len({hit.sentence for hit in hits}) == structure.support > 0
        assert all("work" in hit.example.file for hit in hits)
    for pattern in entry.patterns:
        assert len(work.concordance("sell", pattern=pattern.slots, top=999)) == pattern.count


def test_a_verb_that_the_subcorpus_lacks_has_no_uses(genres_db, whole, work, cli):
    absent = next(v.lemma for v in whole.verbs() if not work.verb(v.lemma).count)
    assert absent not in [verb.lemma for verb in work.verbs()]
    where = "--where", "folder=work", "--db", genres_db
    found = json.loads(cli("query", absent, "--json", *where).stdout)
    assert (found["count"], found["documents"], found["structures"]) == (0, 0, [])
    assert cli("query", absent, "--details", *where).returncode == 0
    assert cli("compare", absent, "sell", *where).returncode == 0


def test_the_model_and_a_copy_are_of_the_whole_corpus(work, tmp_path):
    for use in (
        lambda: work.analyze("She sold it."),
        lambda: export.share(work, tmp_path / "a.db"),
    ):
        with pytest.raises(InputError, match="whole corpus"):
            use()


def test_dispersion_is_griess_dp(whole):
    sizes, counts = whole.documents.sizes, whole["sell"].concordance(Selection()).by_document()
    total, words = sum(counts.values()), sum(sizes.values())
    dp = sum(abs(counts.get(d, 0) / total - size / words) for d, size in sizes.items()) / 2
    spread = whole["sell"].spread()
    assert (spread.documents, spread.dispersion) == (len(counts), round(dp, 4))


def test_intervals_widen_only_with_clustering():
    singly = clustered(dict.fromkeys(range(30), 1), dict.fromkeys(range(100), 1))
    assert singly == pytest.approx(wilson(30, 100), abs=0.001)
    assert clustered({0: 30}, {0: 100}) == pytest.approx(wilson(0.3, 1))


def test_clustered_intervals_cover_where_wilsons_do_not():
    chance, covered = random.Random(0), Counter()
    for _ in range(300):
        totals = {document: chance.randint(5, 80) for document in range(15)}
        rates = {document: chance.betavariate(1.5, 3.5) for document in totals}
        counts = {d: sum(chance.random() < rates[d] for _ in range(n)) for d, n in totals.items()}
        plain = wilson(sum(counts.values()), sum(totals.values()))
        for name, (low, high) in ("ours", clustered(counts, totals)), ("plain", plain):
            covered[name] += low <= 0.3 <= high
    assert covered["ours"] > 270 > 200 > covered["plain"]


def test_a_verb_by_genre(genres_db, whole):
    found = compare.compare_by(whole, "sold", "text_type")
    verb, first, *_ = found.series
    assert [part.name for part in found.parts] == ["Home", "Work"]
    for part, uses, own in zip(found.parts, verb.frequencies, first.frequencies, strict=True):
        with Lexicon(genres_db, where=part.where) as narrowed:
            assert uses.count == narrowed.verb("sell").count
            assert own.count == narrowed["sell"].concordance(Selection(first.number)).count()
        rate = own.per_million
        assert rate.low < rate.value == pytest.approx(1e6 * own.count / part.words, 1e-4)
        assert own.share.low < own.share.value < own.share.high


def test_constructions_over_years(genres_db, cli):
    asked = "compare", "give", "--by", "year", "--step", 5, "--query", "iobj obj", "--db", genres_db
    found = json.loads(cli(*asked, "--json").stdout)
    assert [(p["name"], p["documents"]) for p in found["parts"]] == [
        ("1990–1994", 5),
        ("1995–1999", 1),
    ]
    assert [series["name"] for series in found["series"]] == ["give", "iobj obj"]
    shown = cli(*asked)
    assert "per million" in shown.stdout
    assert "A part of one document (1995–1999)" in shown.stderr


def test_clauses_are_exported_with_their_metadata(genres_db, work, cli):
    done = cli("export", "clauses", "--verbs", "sell", "--where", "folder=work", "--db", genres_db)
    rows = list(csv.DictReader(done.stdout.splitlines()))
    (norm,) = export.norms(work, ["sell"])
    assert len(rows) == work.verb("sell").count
    assert Counter(row["category"] for row in rows)["passive"] == norm.counts["passive"] > 0
    assert {(row["text_type"], row["folder"]) for row in rows} == {("Work", "work")}
    assert len({(row["file"], row["line"], row["column"], row["start"]) for row in rows}) == len(
        rows
    )
    assert all(row["sentence"][int(row["start"]) :].startswith(row["form"]) for row in rows)


def test_an_exported_clause(build):
    record = {"text": "She gave the lamp to Tom.", "verb": "=1+1"}
    with Lexicon(build(json.dumps(record), "a.jsonl")) as lexicon:
        table = export.clauses_table(lexicon)
        (row,) = csv.DictReader(export.lines(table, export.Format.CSV))
    wanted = {"verb": "give", "form": "gave", "voice": "active", "category": "prepositional_dative"}
    wanted |= {"subj_kind": "pronoun", "obj": "lamp", "iobj": "", "document_verb": "'=1+1"}
    assert wanted.items() <= row.items()


@pytest.mark.parametrize(
    ("condition", "value", "holds"),
    [
        ("score>7", "7,5", True),
        ("score<0", "−.5", True),
        ("score>1", "1,250", False),
        ("date>=2020-03", "2021", True),
        ("date>=2020-03", "2020", False),
        ("date>990", "2020-03-31", True),
        ("id=1234567890123456789", "1234567890123456788", False),
        ("section=1.1", "1.10", False),
        ("title=why? [1]*", "Why? [1] and more", True),
        ("title=wh?", "why", False),
    ],
)
def test_values_as_people_type_them(condition, value, holds):
    assert Condition.parse(condition).names(value) == holds


def test_parts_are_what_their_conditions_choose(build):
    records = [
        {"text": f"She sold {n} cows.", "score": (n - 10) / 100, "tag": ["a", f"b{n % 2}"]}
        | {"date": "n.d." if n == 7 else f"{1990 + n % 3}{f'-01-{n:02}' * (n % 2)}"}
        for n in range(50)
    ]
    db, said = build("\n".join(map(json.dumps, records)), "a.jsonl"), []
    with Lexicon(db) as lexicon:
        parts = {key: compare.parts_of(lexicon, key) for key in ("score", "date", "tag")}
        table = export.clauses_table(lexicon)
        assert next(csv.DictReader(export.lines(table, export.Format.CSV)))["score"] == "-0.1"
    assert [part.documents for part in parts["score"][0]] == [5] * 10
    assert [part.name for part in parts["date"][0]] == ["1990", "1991", "1992", "n.d."]
    assert "several parts" in parts["tag"][1][0]
    for found, _ in parts.values():
        for part, documents in found.items():
            with Lexicon(db, where=part.where, say=said.append) as narrowed:
                assert narrowed.documents.sizes.keys() == documents
    assert "date>=1990 leaves out what is not a number or an ISO date: n.d." in said


def test_the_share_of_particles_is_of_the_verb_with_its_phrasal_verbs(whole):
    found = compare.compare_by(whole, "pack", "file", queries=["category=particle"])
    (norm,) = export.norms(whole, ["pack"])
    frequencies = found.series[1].frequencies
    assert sum(f.count for f in frequencies) == norm.counts["particle"] > 0
    assert all(0 < f.share.value <= f.share.high <= 1 for f in frequencies if f.count)


def test_a_key_that_is_not_unicode_is_unknown(whole):
    with pytest.raises(InputError, match="The keys are"):
        compare.compare_by(whole, "sell", "\udcff")
