import json

import pytest

from lexbuild.corpus.files import find_sources
from lexbuild.corpus.readers import ReadOptions, read_passages
from lexbuild.corpus.segments import segments

FILES = {
    "a.txt": str,
    "a.html": "<p>{}</p>".format,
    "a.jsonl": lambda text: json.dumps({"text": text}),
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    ("language", "sentence"),
    [("de", "Er kaufte {} Kühe am 3. Oktober zurück. "), ("zh", "他昨天买了{}头牛。")],
)
def test_a_cut_is_between_sentences_of_the_language(
    tmp_path, monkeypatch, name, language, sentence
):
    for module in ("paragraphs", "words"):
        monkeypatch.setattr(f"lexbuild.corpus.{module}.MAX_PASSAGE", 6000)
    sentences = [sentence.format(n) for n in range(1000)]
    (path := tmp_path / name).write_text(FILES[name]("".join(sentences)), "utf-8")
    (source,) = find_sources([path], ReadOptions()).sources
    passages = list(read_passages(source, ReadOptions(), language))
    assert len(passages) > 1
    found = [s.text for passage in passages for s in segments(passage.text, language)]
    assert found == list(map(str.strip, sentences))
