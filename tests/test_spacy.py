import json
import shutil
from pathlib import Path

import pytest

from lexbuild import LexbuildError, Lexicon
from lexbuild.tagging.registry import TaggerChoice
from lexbuild_spacy.models import find_model

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("spacy_ready")]

TEXT = "Mary bought a house in Paris. The firm bought the house. A house was bought by Tom."


def test_auto_takes_spacy_for_its_model_and_the_lexicon_keeps_to_it(build):
    with Lexicon(
        build(TEXT, tagger="auto", tagger_model="en_core_web_sm", min_support=2)
    ) as lexicon:
        assert (lexicon.build.tagger, lexicon.build.tagger_model) == ("spacy", "en_core_web_sm")
        assert lexicon.structures("buy")[0].structure == "buy(PERSON, house)"
        (clause,) = lexicon.analyze("The house was sold by Ann.").clauses
        assert {part.slot: part.word for part in clause.arguments} == {
            "subj": "Ann",
            "obj": "house",
        }


def test_labels_become_ud():
    tagger = TaggerChoice("spacy", None, "en").load()
    ((sentence,),) = tagger.tag(["She is a doctor in Paris."])
    tree = {t.form: (t.relation, sentence[t.head].form) for t in tagger.convert(sentence)}
    assert tree["She"] == ("nsubj", "doctor")
    assert tree["is"] == ("cop", "doctor")
    assert tree["in"] == ("case", "Paris")
    assert sentence[-2].entity == "LOCATION"


def test_a_model_in_a_folder_is_recorded_by_name_and_found_again(build, tmp_path, monkeypatch):
    folder = shutil.copytree(find_model(None, "en").folder, tmp_path / "model")
    meta = json.loads((folder / "meta.json").read_bytes())
    (folder / "meta.json").write_text(json.dumps(meta | {"name": "mine"}))
    db = build(TEXT, tagger="spacy", tagger_model=str(folder))
    with Lexicon(db) as lexicon:
        assert lexicon.build.tagger_model == "en_mine"
        assert lexicon.analyze(TEXT).clauses[0].verb == "buy"
    monkeypatch.setenv("LEXBUILD_CACHE", str(tmp_path / "another machine"))
    with Lexicon(db) as lexicon, pytest.raises(LexbuildError, match="--tagger-model"):
        lexicon.analyze(TEXT)


def test_the_answers_are_those_of_stock_spacy():
    import spacy

    sample = (Path(__file__).parents[1] / "corpus/sample/family.txt").read_text(encoding="utf-8")
    texts = [*sample.split("\n\n")[:12], "", "There is gonna be rain, so let's go.", "He  ain't."]
    tagger = TaggerChoice("spacy", None, "en").load()
    stock = [
        [(t.text, t.lemma_, t.pos_, str(t.morph), t.ent_type_, t.dep_) for t in doc]
        for doc in spacy.load(find_model(None, "en").folder).pipe(texts)
    ]
    for _ in range(2):  # The second time, every word is known.
        assert stock == [
            [(t.form, t.lemma, t.upos, t.feats, t.entity, t.relation) for s in text for t in s]
            for text in tagger.tag(texts)
        ]
