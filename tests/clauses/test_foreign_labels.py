"""Annotation that lexbuild does not understand is never read as if it did."""

import json

import pytest

from lexbuild.clauses.sentences import read_pretagged, read_tagged
from lexbuild.corpus.passage import Markup, Passage
from lexbuild.corpus.segments import Segment
from lexbuild.errors import InputError, TaggerError
from lexbuild.tagging.protocol import Tagger
from lexbuild.tokens import ROOT, Token
from lexbuild_spacy.models import find_model


class Toy(Tagger):
    model = "toy"


def read(relations, language):
    sentence = [
        Token("Anna", 0, "Anna", "PROPN", head=2, relation=relations[0]),
        Token("Brot", 5, "Brot", "NOUN", head=2, relation=relations[1]),
        Token("kauft", 10, "kaufen", "VERB", head=ROOT, relation=relations[2]),
    ]
    return list(
        read_tagged(Toy(None, language), Segment(0, "Anna Brot kauft"), [sentence], language)
    )


def test_ud_is_read_in_any_word_order():
    ((clause,),) = [sentence.clauses for sentence in read(["nsubj", "obj", "root"], "de")]
    assert [(d.slot, d.lemma) for d in clause.dependents] == [("subj", "anna"), ("obj", "brot")]


def test_other_relations_are_named():
    with pytest.raises(TaggerError, match=r"toy .* Universal Dependencies 2: 'oa', 'sb'"):
        read(["sb", "oa", "root"], "de")


def test_only_english_is_parsed_by_word_order():
    with pytest.raises(TaggerError, match="toy gives no heads"):
        read(["", "", ""], "de")
    words = ["1 Anna Anna PROPN _ _ _ _ _ _", "2 schläft schlafen VERB _ _ _ _ _ _"]
    passage = Passage("\n".join(words).replace(" ", "\t"), markup=Markup.CONLLU)
    with pytest.raises(InputError, match="no heads"):
        list(read_pretagged(passage, "de"))


def test_a_spacy_model_with_other_labels_is_refused_before_it_loads(tmp_path):
    meta = {"lang": "zh", "name": "web", "labels": {"parser": ["ROOT", "cc", "dobj", "pobj"]}}
    (tmp_path / "meta.json").write_text(json.dumps(meta))
    (tmp_path / "config.cfg").touch()
    with pytest.raises(TaggerError, match=r"zh_web .* Universal Dependencies \(dobj, pobj"):
        find_model(str(tmp_path), "zh")
