"""What is guessed from a file's start, and when a guess is withheld."""

import random
import textwrap

import pytest

from lexbuild.corpus.passage import Markup
from lexbuild.errors import InputError

UNPUNCTUATED = "The storm destroyed the house\nShe arrived\nThe parcel came later\nHe died\n"
WORDS = random.Random(0).choices("the farmer sold a horse to Mary and she paid".split(), k=20_000)


@pytest.mark.parametrize("last", ["He/PRP left/VBD ./.", "He/PRP left/VBD ./. We/PRP sat/VBD ./."])
@pytest.mark.parametrize("count", [3, 40])
def test_a_stop_does_not_join_the_tagged_lines_above(read, last, count):
    passages = read("person/PRP bought/VBD thing/PRP\n" * count + last)
    assert len(passages) == count + last.count("./.")


def test_tagged_lines_with_stops_in_the_middle_are_joined(read):
    passages = read("He/PRP sold/VBD\nit/PRP ./. She/PRP\nleft/VBD ./.\n")
    assert [len(passage.raw.split()) for passage in passages] == [4, 3]


@pytest.mark.parametrize(
    "text",
    [
        UNPUNCTUATED,
        UNPUNCTUATED.lower(),
        UNPUNCTUATED + "Mr. Hall paid 3.50\n",
        "The farmer sold a horse to the old miller\n" * 107,
    ],
    ids=["plain", "lower case", "abbreviation", "one length"],
)
def test_sentences_without_stops_are_not_joined_unasked(read, text):
    with pytest.raises(InputError, match=r"corpus.txt, line 2: .*--lines.*--format text"):
        read("\n" + text)
    assert len(read(text, lines=True)) == text.count("\n")
    assert len(read(text, format="text")) == 1


@pytest.mark.parametrize(
    "text",
    [
        " ".join(WORDS),
        *(textwrap.fill(" ".join(WORDS), width) for width in (32, 72, 200)),
        "\n".join(" ".join(WORDS[n : n + 12]) for n in range(0, len(WORDS), 12)),
        "\n".join(WORDS),
        "A Title\nAn Author\nA Date\n\nShe left.",
        UNPUNCTUATED.replace("\n", "\n\n"),
    ],
    ids=["one line", "32", "72", "200", "12 words", "1 word", "title", "paragraphs"],
)
def test_run_on_text_and_headings_are_prose(read, text):
    assert " ".join(passage.text for passage in read(text)).split() == text.split()


@pytest.mark.parametrize("name", ["table.txt", "table"])
@pytest.mark.parametrize(
    "table",
    [
        'id,Text\n1,"Yes, he left."\n2,She came.\n',
        "text\tlabel\nYes, he left.\ta\nShe came.\tb\n",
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
    with pytest.raises(InputError, match="HTML"):
        read("<html>\n<p>She left.</p>\n</html>\n", lines=True)


def test_utf_32_is_read_when_named(read):
    saved = "She left.".encode("utf-32")
    assert [passage.raw for passage in read(saved, encoding="utf-32")] == ["She left."]
    with pytest.raises(InputError, match="UTF-32"):
        read(saved)
