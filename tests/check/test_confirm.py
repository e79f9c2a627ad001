"""`check --confirm`, with a real model."""

import re

import pytest

from lexbuild.errors import InputError

pytestmark = pytest.mark.slow

pytest.importorskip("transformers")
MODEL = "distilbert/distilgpt2"


def test_it_confirms_what_counts_alone_only_doubt(english):
    text = "Smoking affects on your lungs."
    assert not english.check(text).findings
    (finding,) = english.check(text, confirm=MODEL).findings
    assert (finding.word, finding.fix.text) == ("on", "")
    assert re.search(r"\d of [\d,]+ uses", finding.evidence)


def test_good_text_passes(english):
    texts = ["Half of the guests arrived at the hotel before noon.", "It depends on the weather."]
    assert [r.verdict for r in english.check_all(texts, confirm=MODEL)] == ["ok", "ok"]


def test_a_model_that_is_a_pickle_is_refused(english, tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "gpt2"}')
    (tmp_path / "pytorch_model.bin").write_bytes(b"")
    with pytest.raises(InputError, match="safetensors"):
        english.check("She ran.", confirm=tmp_path)


def test_a_model_that_sees_later_words_is_refused(english, tmp_path):
    import transformers

    config = transformers.BertConfig(
        hidden_size=24, num_hidden_layers=1, intermediate_size=24, initializer_range=1.0
    )
    transformers.BertForMaskedLM(config).save_pretrained(tmp_path)
    transformers.AutoTokenizer.from_pretrained(MODEL).save_pretrained(tmp_path)
    with pytest.raises(InputError, match="not a causal"):
        english.check("She ran.", confirm=tmp_path)
