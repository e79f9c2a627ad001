"""The quantised model that ships, through the tagger's own interface."""

import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexbuild import LexbuildError
from lexbuild.corpus.segments import segments
from lexbuild.tagging import codec
from lexbuild.tokens import ROOT, is_ud_relation
from lexbuild_neural import MODEL, NeuralTagger
from lexbuild_neural.trees import is_tree

SAMPLE = Path(__file__).parents[2] / "corpus/sample"


def assert_well_formed(text, sentences):
    tokens = [token for sentence in sentences for token in sentence]
    assert "".join(token.form for token in tokens) == "".join(text.split())
    assert all(text.startswith(token.form, token.start) for token in tokens)
    assert all(token.upos and is_ud_relation(token.relation) for token in tokens)
    for sentence in sentences:
        assert is_tree([at if t.head == ROOT else t.head for at, t in enumerate(sentence)])
        assert all((t.head == ROOT) == (t.relation == "root") for t in sentence)


def test_tags_features_entities_and_a_tree(tagger):
    ((sentence,),) = tagger.tag(["Maria sold two old houses in Lisbon."])
    assert [(t.lemma, t.upos, t.head, t.relation) for t in sentence[:5]] == [
        ("Maria", "PROPN", 1, "nsubj"),
        ("sell", "VERB", ROOT, "root"),
        ("two", "NUM", 4, "nummod"),
        ("old", "ADJ", 4, "amod"),
        ("house", "NOUN", 1, "obj"),
    ]
    assert "Tense=Past" in sentence[1].feats
    assert (sentence[0].entity, sentence[6].entity) == ("PERSON", "LOCATION")


@pytest.mark.parametrize(
    ("text", "noun", "type"),
    [
        ("The virus infects the cells of the liver.", "cells", "BODY_PART"),
        ("The guard locked the prisoner in his cell.", "cell", "ARTIFACT"),
        ("The bank refused to lend us money.", "bank", "ORGANIZATION"),
        ("We sat on the bank of the river.", "bank", "LOCATION"),
        ("The kinase phosphorylates the receptor protein.", "kinase", "SUBSTANCE"),
    ],
)
def test_a_noun_has_its_type_in_context(words, text, noun, type):
    assert words(text)[noun].hints.type == type


def test_an_argument_is_told_from_an_adjunct(words):
    found = words("She told a story to the children after dinner.")
    chances = found["told"].hints.arguments
    assert all(chances[found[word].start] > 0.5 for word in ("She", "story", "children"))
    assert chances.get(found["dinner"].start, 0) < 0.5


def test_uses_in_one_sense_share_its_name_and_have_like_vectors(words):
    texts = (
        "The police charged him with murder.",
        "Prosecutors charged the two men with fraud.",
        "The hotel charged us fifty dollars for the room.",
    )
    murder, fraud, dollars = (words(text)["charged"].hints for text in texts)
    assert murder.sense == fraud.sense != dollars.sense
    assert murder.sense.startswith("charge%2:")

    def apart(one, other):
        pairs = zip(*(memoryview(hints.vector).cast("b") for hints in (one, other)), strict=True)
        return sum((a - b) ** 2 for a, b in pairs)

    assert apart(murder, fraud) < apart(murder, dollars)


def test_the_sense_of_a_phrasal_verb_and_of_a_verb_that_wordnet_lacks(words):
    assert words("She gave the job up.")["gave"].hints.sense.startswith("give_up%2:")
    assert words("They zorbled the flange.")["zorbled"].hints.sense == ""


def test_it_is_surer_of_a_plain_clause_than_of_a_jumble(words):
    plain = words("The nurse opened a window.")["opened"].hints.confidence
    jumble = words("Window the of opened by nurse a with to it that.")["opened"].hints.confidence
    assert jumble < 0.5 < 0.9 < plain


def test_a_text_is_cut_into_sentences(tagger):
    two, one = tagger.tag(["He moved to the U.S. The rest stayed.", '"Why?" Tom asked.'])
    assert [sentence[0].form for sentence in two] == ["He", "The"]
    assert len(one) == 1


def test_a_sentence_is_read_alike_whatever_shares_its_batch(tagger):
    paragraphs = (SAMPLE / "family.txt").read_text("utf-8").split("\n\n")
    texts = [segment.text for paragraph in paragraphs for segment in segments(paragraph.strip())]
    alone = {text: tagger.tag([text])[0] for text in texts}
    random.Random(0).shuffle(texts)
    assert tagger.tag(texts) == [alone[text] for text in texts]
    assert len(alone) > 100


def test_a_long_sentence_is_read_to_its_end(tagger):
    text = "; ".join(["the old farmer sold a horse to his neighbour"] * 60) + "; she bought a hat."
    ((sentence,),) = tagger.tag([text])
    assert_well_formed(text, [sentence])
    goods = [token for token in sentence if token.form in ("horse", "hat")]
    assert [sentence[token.head].lemma for token in goods] == ["sell"] * 60 + ["buy"]
    assert goods[-1].relation == "obj"


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*"a A.!?\"'-(1é水😀", " ran ", " The "]), max_size=200).map("".join)
)
def test_any_text_gives_trees(tagger, text):
    assert_well_formed(text, tagger.tag([text])[0])


@pytest.mark.parametrize("text", ["", " ", "x" * 2500, "- " * 1200, "\ud800 ran"])
def test_odd_texts_give_trees(tagger, text):
    assert_well_formed(text, tagger.tag([text])[0])


def test_the_cache_keeps_the_hints(tagger):
    tagged = tagger.tag(["She told a story to the children.", "", "Hello."])
    assert codec.decode(codec.encode(tagged)) == tagged


def test_the_model_fits_in_the_package():
    assert sum(file.stat().st_size for file in MODEL.iterdir()) <= 30_000_000


@pytest.mark.parametrize(("model", "language"), [(None, "de"), ("en_core_web_sm", "en")])
def test_it_refuses_another_language_or_model(model, language):
    with pytest.raises(LexbuildError, match="The neural tagger"):
        NeuralTagger(model, language)


def test_it_starts_no_thread_and_imports_no_torch():
    """ONNX Runtime would start threads for its arithmetic, and others to send telemetry."""
    program = """
import sys, numpy, psutil
before = psutil.Process().num_threads()
from lexbuild_neural import NeuralTagger
NeuralTagger(None, "en").tag(["She sold the farm."] * 50)
print(psutil.Process().num_threads() - before, "torch" in sys.modules)
"""
    env = {name: value for name, value in os.environ.items() if not name.startswith("ORT_")}
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, env=env)
    assert (done.stdout.split(), done.stderr) == (["0", "False"], "")
