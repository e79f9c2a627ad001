import json

import pytest

from lexbuild.corpus import decoding
from lexbuild.corpus.passage import Position
from lexbuild.errors import InputError

JSONL = '{"id": 1, "text": "One ran.\\n\\nTwo ran.", "out": "Fine"}\n\n{"text": null, "out": ""}\n'
ARTICLE = "Tea & toast\n\nPeople serve tea &amp; toast.\nHistory\nIt began <ref>early</ref>."
MARKDOWN = """\
---
title: Notes
---
# The *first* day

Zoë **bought** a [red car](http://example.org/a.b "it"). She ran `make
all` &amp; left\\! It was ![a photo](p.png) fine<br>indeed.

> - She sold
>   the house.
> - [ ] He paid

```python
print("not prose")

print("nor this")
```

| Who | What |
|-----|------|
| a \\| b | We ate it |
"""
PROSE = [
    "The first day",
    "Zoë bought a red car.",
    "She ran make all & left!",
    "It was fine indeed.",
    "She sold the house.",
    "He paid",
    *("Who", "What", "a | b", "We ate it"),
]


@pytest.mark.parametrize("name", ["a.jsonl", "A.NDJSON", "no_extension"])
def test_json_lines(read, name):
    assert [(p.text, p.line) for p in read(JSONL, name)] == [("One ran.", 1), ("Two ran.", 1)]


def test_a_field_gives_one_passage_for_each_record(read):
    assert [(p.raw, p.line) for p in read(JSONL, field="out")] == [("Fine", 1), ("", 3)]
    assert [p.line for p in read(JSONL, field="out", lines=True)] == [1, 2, 3]
    assert [p.raw for p in read("id,out\n1,Fine\n2,\n", field="out")] == ["Fine", ""]


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ('{"text": "a"}\n{"id": 2, "body": "b"}', "a.jsonl", "a.jsonl, line 2: .*'id', 'body'"),
        ('{"text": 3}', "a.jsonl", "line 1: .*does not hold text"),
        ('{"text": "a"', "a.jsonl", "line 1: not valid JSON"),
        ("[3]", "a.json", "record 1: .*JSON object"),
        ("[" * 100_000, "a.jsonl", "nests too deeply"),
        ("id;body\n1;Hello", "a.csv", "a.csv, line 1: .*'id', 'body'.*--field"),
        ("id,text\n1,Well, yes", "a.csv", "line 2: 3 cells"),
        ('id,text\n1,"Open\n2,Next', "a.csv", "line 2: a cell opens with a double quote"),
    ],
    ids=range(8),
)
def test_a_bad_record_names_file_line_and_cause(read, content, name, message):
    with pytest.raises(InputError, match=message):
        read(content, name)


def test_half_a_surrogate_pair_does_not_get_through(read):
    assert read('{"text": "a \\ud83d b"}')[0].text == "a \ufffd b"


def test_csv_cells_may_span_lines_and_be_large(read):
    passages = read(f'Text,id\n"She said\n""go"", twice.",1\n{"word " * 50_000},2\n', "a.CSV")
    assert (passages[0].text, passages[0].line) == ('She said "go", twice.', 2)
    assert (len(passages[1].raw), passages[1].line) == (250_000, 4)


def test_wikiextractor_outputs(sentences):
    doc = f'<doc id="1" url="u" title="Tea &amp; toast">\n{ARTICLE}\n</doc>\n'
    record = {"id": "1", "revid": "2", "url": "u", "title": "Tea & toast", "text": ARTICLE}
    expected = ["People serve tea & toast.", "History", "It began early."]
    assert sentences(doc * 2, "wiki_00") == expected * 2
    assert sentences(json.dumps(record), "wiki_00") == ["Tea & toast", *expected]


def test_markdown_loses_its_markup(sentences):
    assert sentences(MARKDOWN, "a.MD") == sentences(MARKDOWN, format="markdown") == PROSE


def test_markdown_keeps_its_positions(read):
    places = {
        word: passage.position(passage.text.index(word))
        for passage in read(MARKDOWN, "a.md")
        for word in ("bought", ". She", "left", "house", "ate")
        if word in passage.text
    }
    assert len(places) == 5
    for word, place in places.items():
        assert MARKDOWN.split("\n")[place.line - 1].startswith(word, place.column - 1)
    assert places["house"] == Position(10, 9)


def test_a_link_may_be_defined_far_below(read):
    content = f"She sold [the barn][farm].\n\n```\n{'x' * 600_000}\n```\n\n[farm]: a.md\n"
    assert [passage.text for passage in read(content, "a.md")] == ["She sold the barn."]


@pytest.mark.parametrize("name", ["a.md", "a.cha", "a.srt"])
def test_a_file_that_is_read_whole_has_a_limit(read, monkeypatch, name):
    monkeypatch.setattr(decoding, "MAX_WHOLE", 5)
    with pytest.raises(InputError, match=r"held in memory.*Split it"):
        read("She left.", name)


@pytest.mark.parametrize(
    "prose", ["He and/or she paid 1/2.", "{Braces} open this.", "# 1\tOne", "and/or", "a://b/cd"]
)
def test_prose_is_not_taken_for_another_format(sentences, prose):
    assert sentences(prose, "notes") == [prose.replace("\t", " ")]


def test_an_unknown_format_lists_the_known(read):
    with pytest.raises(InputError, match="Choose from: text, conllu"):
        read("Hello.", format="pdf")
