"""Entries in other languages read as their dictionaries' do."""

import pytest

from lexbuild import Lexicon
from lexbuild.corpus.passage import Markup, Passage

FIN = "Mood=Ind|Number=Sing|Person=3|Tense=Pres"
NAMES = "Ada Bea Cid Dan Eva Gil Ivo Leo".split()
ES = "Es~es/PRON/2/expl/Case=Nom|Person=3|PronType=Prs"


@pytest.fixture
def lexicon(build, conllu):
    def made(language, *trees):
        text = conllu(*(tree.format(name) for tree in trees for name in NAMES))
        return Lexicon(build(text, "corpus.conllu", language=language))

    return made


def listed(lexicon, verb):
    return [found.structure for found in lexicon.structures(verb)]


def read(lexicon, text):
    return lexicon.analyze(Passage(text, markup=Markup.CONLLU)).clauses[-1].structure


def test_cases_are_written_before_their_fillers(lexicon, conllu):
    er = "er/PRON/2/nsubj/Person=3|PronType=Prs"
    helps = f"{er} hilft~helfen/VERB/0/root/{FIN} ihm/PRON/2/obl:arg/Case=Dat|Person=3 {{}}/X/2/dep"
    waits = f"{er} wartet~warten/VERB/0/root/{FIN} auf/ADP/4/case {{}}/NOUN/2/obl:arg/Case=Acc"
    with lexicon("de", helps, waits) as german:
        assert listed(german, "helfen") == ["helfen(PERSON, Dat PERSON)"]
        assert listed(german, "warten") == ["warten(PERSON, auf+Acc NOUN)"]
        caseless = conllu(f"{er} wartet~warten/VERB/0/root/{FIN} darauf/ADV/2/advmod")
        assert read(german, caseless) == "warten(PERSON, auf+Acc NOUN)"


def test_a_lone_indirect_object_is_not_written_as_an_object(lexicon):
    tree = f"Jan/NOUN/2/nsubj schrijft~schrijven/VERB/0/root/{FIN} {{}}/NOUN/2/iobj"
    with lexicon("nl", tree) as dutch:
        assert listed(dutch, "schrijven") == ["schrijven(NOUN, iobj NOUN)"]


def test_an_expletive_is_no_subject(lexicon, conllu):
    exists = f"{ES} gibt~geben/VERB/0/root/{FIN} {{}}/NOUN/2/obj"
    gives = f"Frau/NOUN/2/nsubj gibt~geben/VERB/0/root/{FIN} {{}}/NOUN/2/obj"
    rains = f"{ES} regnet~regnen/VERB/0/root/{FIN} {{}}/X/2/dep"
    with lexicon("de", exists, gives, rains) as german:
        assert sorted(listed(german, "geben")) == ["geben(-, NOUN)", "geben(NOUN, NOUN)"]
        assert listed(german, "regnen") == ["regnen()"]
        assert read(german, conllu(exists.format("Brot"))) == "geben(-, NOUN)"
        assert read(german, conllu(rains.format("x"))) == "regnen()"


def test_a_dropped_subject_is_told_from_none(lexicon, conllu):
    exists = f"Há~haver/VERB/0/root/{FIN} {{}}/NOUN/1/obj"
    dropped = f"Compra~comprar/VERB/0/root/{FIN} {{}}/NOUN/1/obj"
    overt = f"Avó/NOUN/2/nsubj compra~comprar/VERB/0/root/{FIN} {{}}/NOUN/2/obj"
    with lexicon("pt", exists, dropped, overt) as portuguese:
        assert listed(portuguese, "haver") == ["haver(-, NOUN)"]
        assert listed(portuguese, "comprar") == ["comprar(NOUN, NOUN)"]
        assert read(portuguese, conllu(dropped.format("pão"))) == "comprar(_, NOUN)"
        lent = f"Ana/NOUN/2/nsubj sai/VERB/0/root/{FIN} há~haver/VERB/2/conj/{FIN} paz/NOUN/3/obj"
        assert read(portuguese, conllu(lent)) == "haver(-, NOUN)"


def test_an_infinitive_keeps_its_preposition(lexicon):
    tree = f"{{}}/NOUN/2/nsubj deixa~deixar/VERB/0/root/{FIN} de/SCONJ/4/mark v{{0}}/VERB/2/xcomp"
    with lexicon("pt", tree.replace("{}", "{0}")) as portuguese:
        assert listed(portuguese, "deixar") == ["deixar(NOUN, DE+INFINITIVE)"]


def test_one_use_makes_no_argument(lexicon, conllu):
    sleeps = f"{{}}/NOUN/2/nsubj dorme~dormir/VERB/0/root/{FIN}"
    once = f"Rui/NOUN/2/nsubj sonha~sonhar/VERB/0/root/{FIN} sob/ADP/4/case teto/NOUN/2/obl"
    always = f"Rui/NOUN/2/nsubj conta~contar/VERB/0/root/{FIN} com/ADP/4/case {{}}/NOUN/2/obl"
    others = [sleeps.replace("dormir", f"dormir{letter}") for letter in "abcdefgh"]
    with lexicon("pt", always, *others) as portuguese:
        assert listed(portuguese, "contar") == ["contar(NOUN, com NOUN)"]
        assert read(portuguese, conllu(once)) == "sonhar(NOUN)"


@pytest.mark.parametrize(
    ("language", "tree", "verb", "expression"),
    [
        (
            "de",
            "{}/NOUN/5/nsubj will/AUX/5/aux/Mood=Ind eine~ein/DET/4/det Rolle/NOUN/5/obj "
            "spielen/VERB/0/root/VerbForm=Inf",
            "spielen",
            "eine Rolle spielen",
        ),
        (
            "pt",
            f"{{}}/NOUN/2/nsubj faz~fazer/VERB/0/root/{FIN} as~o/DET/4/det pazes~paz/NOUN/2/obj "
            "com/ADP/6/case Rui/PROPN/4/nmod",
            "fazer",
            "fazer as pazes com",
        ),
    ],
)
def test_an_expression_is_cited_as_it_is_used(lexicon, language, tree, verb, expression):
    others = [
        f"{{0}}/NOUN/2/nsubj v{c}/VERB/0/root/{FIN} {c}{{0}}/NOUN/2/obj" for c in "abcdefghijklmnop"
    ]
    with lexicon(language, tree, *others) as built:
        assert [found.expression for found in built.expressions(verb)] == [expression]


def test_a_word_is_given_as_its_treebank_spells_it(lexicon, conllu):
    tree = "{}/NOUN/2/nsubj בנה/VERB/0/root בית_~בית/NOUN/2/obj"
    with lexicon("he", tree) as hebrew:
        (clause,) = hebrew.analyze(Passage(conllu(tree.format("דן")), markup=Markup.CONLLU)).clauses
    assert [part.word for part in clause.arguments] == ["דן", "בית_"]
