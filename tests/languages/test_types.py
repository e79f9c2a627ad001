"""Nouns get their types from the corpus, in any script."""

import json
import random
import sqlite3
from contextlib import closing

import pytest

import lexbuild
from lexbuild import Lexicon, export
from lexbuild.build.classify import reclassify
from lexbuild.corpus.passage import Markup, Passage
from lexbuild.model.types import named_members

FIN = "Mood=Ind|Number=Sing|Person=3|Tense=Pres"
TOPICS = {
    "吃 煮 烤 切 炒 尝": "饭 肉 鱼 菜 蛋 饼 面 汤",
    "读 写 印 译 抄 编": "书 信 诗 报 稿 词 文 史",
    "开 修 停 租 骑 洗": "车 船 艇 轿 舰 舟 机 筏",
}
PEOPLE = "老师 医生 学生 农民 工人 司机".split()
FOOD, TEXT = "饭/肉/ETC", "书/信/ETC"


def tree(subject, verb, noun):
    who = f"{subject}/NOUN/2/nsubj" if subject != "我" else "我/PRON/2/nsubj/Person=1"
    return f"{who} {verb}/VERB/0/root/{FIN} {noun}/NOUN/2/obj"


def corpus(shuffled=False):
    rng, rows = random.Random(0), []
    for verbs, nouns in TOPICS.items():
        for verb in verbs.split():
            for noun, times in zip(nouns.split(), [5, 4, 2, 2, 2, 2, 2, 2], strict=True):
                rows += [[rng.choice(["我", *PEOPLE]), verb, noun] for _ in range(times)]
    if shuffled:
        words = [word for row in rows for word in row[::2]]
        rng.shuffle(words)
        rows = [[words.pop().replace("我", "人"), verb, words.pop()] for _, verb, _ in rows]
    return [tree(*row) for row in rows]


@pytest.fixture(scope="module")
def db(tmp_path_factory, conllu):
    folder = tmp_path_factory.mktemp("types")
    (folder / "zh.conllu").write_text(conllu(*corpus()), encoding="utf-8")
    options = lexbuild.BuildOptions(language="zh", jobs=1)
    lexbuild.induce([folder / "zh.conllu"], folder / "zh.db", options)
    return folder / "zh.db"


def first(lexicon, verb):
    return lexicon.structures(verb)[0].structure


def read(lexicon, text):
    return lexicon.analyze(Passage(text, markup=Markup.CONLLU)).clauses[0].structure


def test_a_class_is_named_by_its_commonest_members(db):
    with Lexicon(db) as lexicon:
        assert first(lexicon, "吃") == f"吃(PERSON, {FOOD})"
        assert first(lexicon, "读") == f"读(PERSON, {TEXT})"
        assert "饭" in lexicon.structures("吃")[0].arguments[1].words


def test_analyze_and_search_know_the_classes(db, conllu):
    with Lexicon(db) as lexicon:
        assert read(lexicon, conllu(tree("医生", "买", "鱼"))) == f"买(PERSON, {FOOD})"
        assert read(lexicon, conllu(tree("厨师", "吃", "糕"))) == f"吃(PERSON, {FOOD})"
        assert {found.verb for found in lexicon.search(f"obj={TEXT}")} == set("读写印译抄编")


def test_words_are_counted_without_spaces(build, conllu):
    text = conllu(tree("我", "吃", "饭") + " 。/PUNCT/2/punct").replace("我 吃 饭 。", "我吃饭。")
    with Lexicon(build(text.replace("\t_\n", "\tSpaceAfter=No\n"), "c.conllu", language="zh")) as x:
        assert x.build.words == 3


@pytest.mark.parametrize("trees", [corpus(shuffled=True), corpus()[::25]], ids=["random", "small"])
def test_chance_makes_no_types(build, conllu, trees):
    with Lexicon(build(conllu(*trees), "corpus.conllu", language="zh")) as lexicon:
        assert not any(map(named_members, lexicon.catalogue.types()))
        assert read(lexicon, conllu(tree("医生", "买", "鱼"))) == "买(NOUN, NOUN)"


def test_the_users_types_come_first(build, conllu, tmp_path):
    (tmp_path / "types.csv").write_text("word,type\n鱼,FISH\n", encoding="utf-8")
    made = build(conllu(*corpus()), "corpus.conllu", language="zh", types=tmp_path / "types.csv")
    with Lexicon(made) as lexicon:
        assert read(lexicon, conllu(tree("我", "买", "鱼"))) == "买(PERSON, FISH)"
        assert read(lexicon, conllu(tree("我", "买", "蛋"))) == f"买(PERSON, {FOOD})"


def test_a_copy_names_no_withheld_word(build, conllu, cli, tmp_path):
    # A capital makes it a name, whatever its tag.
    made = build(conllu(*corpus()).replace("饭", "Zork"), "corpus.conllu", language="zh")
    with Lexicon(made) as lexicon:
        assert first(lexicon, "吃") == "吃(PERSON, ZORK/肉/ETC)"
    assert cli("export", "lexicon", "--db", made, "-o", tmp_path / "copy.db").returncode == 0
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        assert "zork" not in "".join(copy.iterdump()).lower()
    with Lexicon(tmp_path / "copy.db") as lexicon:
        assert read(lexicon, conllu(tree("我", "吃", "鱼"))) == first(lexicon, "吃")
        assert named_members(lexicon.structures("吃")[0].arguments[1].filler)[0] == "肉"


def test_classes_are_learnt_from_features_of_any_language(db, cli, tmp_path):
    labels = {verb: f"c{n}" for n, verbs in enumerate(TOPICS) for verb in verbs.split()}
    rows = [f"{verb},{name}" for verb, name in labels.items() if verb != "尝"]
    (tmp_path / "labels.csv").write_text("\n".join(["verb,class", *rows]), encoding="utf-8")
    (copy := tmp_path / "zh.db").write_bytes(db.read_bytes())
    found = reclassify(copy, tmp_path / "labels.csv", force_choice=True, save=True)
    assert {member.verb: member.label for member in found.members} == labels
    with Lexicon(copy) as lexicon:
        features, (anim,) = lexicon.catalogue.features(), lexicon.entry("吃").features(("ANIM",))
        pronouns = lexicon.search("subj=我 verb=吃")[0].share
        assert anim.value == pytest.approx(pronouns, abs=1e-3)
        assert features.keys().isdisjoint(["VBN", "VOL", "noun in -er", "objects FOOD"])
        assert {"VBN", "alternations"}.isdisjoint(export.classes_table(lexicon).columns)
    tables = cli("classify", "--tables", "--json", "--db", copy)
    trials = json.loads(tables.stdout)["ablation"]["trials"]
    assert trials[0]["features"] == ["TRANS", "PASS", "CAUS", "ANIM"]
