"""The stanza adapter, through a real `stanza.Pipeline`."""

import shutil
import socket

import pytest

from lexbuild.errors import TaggerError
from lexbuild.tokens import ROOT, Token
from lexbuild_stanza import StanzaTagger


@pytest.fixture(scope="module")
def tagger(tiny_models):
    return StanzaTagger(str(tiny_models), "en")


def only_sentence(tagger, text):
    [[sentence]] = tagger.tag([text])
    return sentence


def test_a_sentence_is_tagged_and_parsed(tagger):
    assert tagger.convert(only_sentence(tagger, "Mary bought a house.")) == [
        Token("Mary", 0, "Mary", "PROPN", "", "PERSON", 1, "nsubj"),
        Token("bought", 5, "buy", "VERB", "Tense=Past|VerbForm=Fin", "", ROOT, "root"),
        Token("a", 12, "a", "DET", "", "", 3, "det"),
        Token("house", 14, "house", "NOUN", "", "", 1, "obj"),
        Token(".", 19, ".", "PUNCT", "", "", 1, "punct"),
    ]


def test_offsets_count_from_the_text_and_heads_from_the_sentence(tagger):
    texts = ["Tom slept.", "", "Mary bought a house. Tom slept.", " ", "Tom slept."]
    first, empty, (_, second), blank, last = tagger.tag(texts)
    assert [(t.form, t.start, t.head) for t in second] == [
        ("Tom", 21, 1),
        ("slept", 25, ROOT),
        (".", 30, 1),
    ]
    assert [t.start for t in last[0]] == [0, 4, 9]
    assert first == last
    assert empty == blank == []


@pytest.mark.parametrize("texts", [[], [""], [" ", ""]])
def test_no_words_give_no_sentences(tagger, texts):
    assert tagger.tag(texts) == [[] for _ in texts]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Tom didn't buy the house.", [("did", 4), ("n't", 7), ("buy", 11)]),
        ("Mary won't sell the boat.", [("will", 5), ("not", 7), ("sell", 11)]),
    ],
)
def test_a_multiword_token_gives_its_words(tagger, text, words):
    _, [sentence] = tagger.tag(["Tom slept.", text])
    assert [(t.form, t.start) for t in sentence[1:4]] == words
    assert [t.head for t in sentence] == [3, 3, 3, ROOT, 5, 3, 3]


def test_entity_labels_are_converted_only_after_tagging(tagger):
    sentence = only_sentence(tagger, "Acme Foods bought two farms.")
    assert [t.entity for t in sentence] == ["B-ORG", "E-ORG", "O", "S-CARDINAL", "O", "O"]
    types = [t.entity for t in tagger.convert(sentence)]
    assert types == ["ORGANIZATION", "ORGANIZATION", "", "NUMBER", "", ""]


def test_the_parser_never_meets_a_huge_sentence(tagger):
    from lexbuild_stanza.pipeline import MAX_TOKENS

    text = "a " * (MAX_TOKENS + 20) + "house."
    [sentences] = tagger.tag([text])
    assert max(map(len, sentences)) == MAX_TOKENS
    assert [t.start for s in sentences for t in s] == [*range(0, len(text) - 5, 2), len(text) - 1]
    assert all(ROOT <= t.head < len(s) for s in sentences for t in s)


@pytest.mark.parametrize("text", ["Tom bought " + "o" * 1500, "Zoë 🙂 bought _ a|b=c <UNK> 房子."])
def test_odd_words_keep_their_spelling_and_place(tagger, text):
    tokens = [t for sentence in tagger.tag([text])[0] for t in sentence]
    assert all(text.startswith(t.form, t.start) for t in tokens)
    assert "".join(t.form for t in tokens).replace(" ", "") == text.replace(" ", "")


def test_a_package_needs_no_entity_model(tiny_models, monkeypatch):
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tiny_models))
    sentence = only_sentence(StanzaTagger("no_entities", "en"), "Tom slept.")
    assert [(t.entity, t.relation) for t in sentence] == [
        ("", "nsubj"),
        ("", "root"),
        ("", "punct"),
    ]


def test_a_package_needs_only_a_tokenizer_and_a_tagger(tiny_models, monkeypatch):
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tiny_models))
    tagger = StanzaTagger("tags_only", "en")
    assert only_sentence(tagger, "Tom slept.")[:2] == [
        Token("Tom", 0, "Tom", "PROPN"),
        Token("slept", 4, "slept", "VERB"),
    ]
    assert only_sentence(tagger, "Tom didn't buy the house.")[1].form == "didn't"


def test_loading_and_tagging_use_no_network(tiny_models, monkeypatch):
    def refuse(*address):
        pytest.fail(f"reached for {address}")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    assert len(only_sentence(StanzaTagger(str(tiny_models), "en"), "Tom slept.")) == 3


@pytest.mark.parametrize("kept", [0, 40, 5000])
def test_a_truncated_model_is_an_expected_error(tiny_models, tmp_path, kept):
    folder = shutil.copytree(tiny_models, tmp_path / "models")
    model = folder / "en/pos/tiny.pt"
    model.write_bytes(model.read_bytes()[:kept])
    with pytest.raises(TaggerError, match=r"cannot load .*\(\w.*download it again"):
        StanzaTagger(str(folder), "en").tag(["Tom slept."])
