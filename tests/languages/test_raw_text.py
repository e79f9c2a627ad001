"""Raw German and Portuguese, through spaCy's models."""

import json
from functools import cache

import pytest

from lexbuild import Lexicon
from lexbuild.clauses.sentences import read_tagged, tag
from lexbuild.corpus.segments import Segment
from lexbuild.errors import TaggerNotReady
from lexbuild.evaluation.parses import ParseScores, evaluate_parses
from lexbuild.tagging.protocol import missing_package
from lexbuild.tagging.registry import TaggerChoice, status
from lexbuild.tokens import ROOT, Token
from lexbuild_spacy.labels import to_ud
from lexbuild_spacy.models import find_model


@cache
def tagger(language):
    if not (found := status("spacy", language)).ready:
        pytest.skip(found.reason)
    return TaggerChoice("spacy", None, language).load()


@pytest.mark.parametrize(
    ("language", "text", "entry", "slots"),
    [
        ("de", "Sie hat dem Mann geholfen.", "helfen", "subj=sie obl:Dat=mann"),
        ("de", "Das Haus ist von ihm gebaut worden.", "bauen", "subj=ihm obj=haus"),
        ("de", "Der Film fängt im Sommer an.", "anfangen", "subj=film obl:in+Dat=sommer"),
        ("de", "Wir erinnern uns an den Tag.", "sich erinnern", "subj=wir obl:an+Acc=tag"),
        ("de", "Es gibt keinen Ausweg.", "geben", "obj=ausweg"),
        ("de", "Sie sagte, dass es regnet.", "sagen", "subj=sie ccomp=regnen"),
        ("de", "Er hat versucht, das Buch zu lesen.", "lesen", "subj=er obj=buch"),
        ("de", "Sie kam und kaufte ein Brot.", "kaufen", "subj=sie obj=brot"),
        ("pt", "Ela queixou-se do frio.", "queixar-se", "subj=ela obl:de=frio"),
        ("pt", "Vamos vendê-lo ao vizinho.", "vender", "obj=lo obl:a=vizinho"),
        ("pt", "A casa foi vendida pelo banco.", "vender", "subj=banco obj=casa"),
    ],
)
def test_entry_and_slots(language, text, entry, slots):
    segment, model = Segment(0, text), tagger(language)
    (sentence,) = read_tagged(model, segment, tag(model, [segment], language)[0], language)
    found = {c.verb: {f"{d.slot}={d.lemma}" for d in c.dependents} for c in sentence.clauses}
    assert found[entry] == set(slots.split())


def test_raw_text_is_measured_against_its_trees(build, conllu, tmp_path):
    tagger("de")
    helps = (
        "Sie~sie/PRON/2/nsubj hilft~helfen/VERB/0/root dem/DET/4/det Mann/NOUN/2/{} ./PUNCT/2/punct"
    )
    no_verb = "Ein/DET/2/det Haus/VERB/0/root ./PUNCT/2/punct"
    text = conllu(*[helps.format("obl:arg/Case=Dat")] * 2, helps.format("obj"), no_verb)
    (gold := tmp_path / "gold.conllu").write_text(text, encoding="utf-8")
    with Lexicon(build(text, "corpus.conllu", language="de"), tagger="spacy") as lexicon:
        assert evaluate_parses(lexicon, gold) == ParseScores(4, 0.75, 0.5, 0.5)


def test_words_in_one_token_are_parted():
    sentence = [
        Token("Parlarne", 0, "parlare ne", "VERB", "Clitic=Yes|VerbForm=Inf", "", ROOT, "ROOT"),
        Token("disso", 9, "de isso", "PRON", "", "", 0, "obl"),
    ]
    words = [(t.lemma, t.start, t.head) for t in to_ud(sentence, frozenset({"obj", "ROOT"}))]
    assert words == [("parlare", 0, ROOT), ("ne", 6, 0), ("de", 9, 3), ("isso", 10, 0)]


def test_a_model_names_the_packages_that_it_lacks(tmp_path):
    meta = {"lang": "ja", "name": "news", "requirements": ["numpy>=1", "no-such-cutter>=0.5,!=0.6"]}
    (tmp_path / "meta.json").write_text(json.dumps(meta))
    (tmp_path / "config.cfg").touch()
    with pytest.raises(TaggerNotReady) as raised:
        find_model(str(tmp_path), "ja")
    assert raised.value.fix == "pip install 'no-such-cutter>=0.5,!=0.6'"


@pytest.mark.parametrize(
    ("advice", "fix"),
    [("It needs a cutter.", "pip install cutter"), ("Try `pip install a b`.", "pip install a b")],
)
def test_a_failed_import_names_its_package(advice, fix):
    error = ImportError(advice)
    error.__context__ = ModuleNotFoundError("No module", name="cutter.core")
    assert str(missing_package("The model", error)).endswith(f"not installed. Run: {fix}")
