"""What is guessed from a file's start, and when a guess is withheld."""

import pytest

from lexbuild.corpus.passage import Markup
from lexbuild.errors import InputError


@pytest.mark.parametrize("last", ["He/PRP left/VBD ./.", "He/PRP left/VBD ./. We/PRP sat/VBD ./."])
@pytest.mark.parametrize("count", [3, 40])
def test_a_stop_does_not_join_the_tagged_lines_above(read, last, count):
    passages = read("person/PRP bought/VBD thing/PRP\n" * count + last)
    assert len(passages) == count + last.count("./.")


def test_tagged_lines_with_stops_in_the_middle_are_joined(read):
    passages = read("He/PRP sold/VBD\nit/PRP ./. She/PRP\nleft/VBD ./.\n")
    assert [len(passage.raw.split()) for passage in passages] == [4, 3]


@pytest.mark.parametrize("name", ["table.txt", "table"])
@pytest.mark.parametrize(
    "table",
    [
        'id,Text\n1,"Yes, he left."\n2,She came.\n',
        "text\tlabel\nYes, he left.\ta\nShe came.\tb\n",
        'id, text\n1, "Yes, he left."\n2, She came.\n',
        "text\nYes, he left.\nShe came.\n",
    ],
)
def test_a_table_is_told_by_its_header(sentences, table, name):
    assert sentences(table, name) == ["Yes, he left.", "She came."]


@pytest.mark.parametrize("title", ["Sound, text, pictures", "Text"])
def test_a_title_is_no_header(sentences, title):
    assert sentences(f"{title}\n\nYes, he left.\n\nShe came.\n")[0] == title


@pytest.mark.parametrize(
    "first", ['{"name": "x"} He bought milk.', '{"name": "x"}', "<html>", "<?xml ?>", "<doc id=1>"]
)
def test_one_odd_line_does_not_decide_the_format(read, first):
    passages = read(f"{first}\nShe left.\n", lines=True)
    assert [(p.raw, p.markup) for p in passages] == [
        (first, Markup.NONE),
        ("She left.", Markup.NONE),
    ]


def test_lines_that_are_all_of_a_format_still_decide(read):
    assert [p.raw for p in read('{"text": "Go."}\n{"text": "No."}\n', lines=True)] == ["Go.", "No."]
    assert [p.raw for p in read("<html>\n<p>Go.</p>\n</html>\n", lines=True)] == ["Go."]


@pytest.mark.parametrize(
    "prose",
    [
        "Sound, text, pictures\nWe came, we saw, we left.\nShe sang, he ate, I slept.",
        "We print the title, text, and notes.\nThen, at last, we bind them.",
    ],
)
def test_prose_with_commas_is_no_table(read, prose):
    assert " ".join(passage.text for passage in read(prose)) == prose.replace("\n", " ")


@pytest.mark.parametrize("name", ["a.pos", "a.tagged", "a.vert", "a.mrg"])
def test_an_extension_that_does_not_fit_loses_no_word(sentences, name):
    lines = ["The film gave me joy , and I can't forget it .", "It's a well-made story ."]
    assert sentences("\n".join(lines), name) == [
        "The film gave me joy, and I can't forget it.",
        "It's a well-made story.",
    ]


def test_prose_that_is_named_as_a_transcript_is_reported(build):
    with pytest.raises(InputError, match="Left out 2 words in headers"):
        build("She left.", "a.cha")


@pytest.mark.parametrize("name", ["a.pos", "a.txt"])
def test_a_chunk_is_no_sentence(read, name):
    chunks = "=====\n\n[ The/DT farmer/NN ]\nsold/VBD \n[ the/DT barn/NN ]\n./. \n\n"
    assert [passage.text for passage in read(chunks * 2, name)] == ["The farmer sold the barn."] * 2


@pytest.mark.parametrize("name", ["a.prd", "a.txt"])
def test_trees_without_tags(sentences, name):
    tree = "( (S (NP-SBJ-1 The man) (VP said (SBAR 0 (S (\nNP *-1) (VP sold (NP 0 barns))))) .))\n"
    assert sentences(tree, name) == ["The man said sold 0 barns."]


@pytest.mark.parametrize("first", ["Police", "POLICE", "3"])
def test_a_wrapped_headline_is_no_vertical_file(sentences, first):
    headline = f"{first} ARREST\nMan WHO\nSold BRIDGE\nTo MAYOR"
    assert " ".join(sentences(headline)).split() == headline.split()
