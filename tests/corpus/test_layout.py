"""Line breaks mean what the writer meant by them."""

import random
import textwrap

import pytest

from lexbuild.corpus.passage import Position

LINES = [
    "The storm destroyed the house",
    "Did she arrive?",
    "Mr. Hall paid 3.50 for the parcel that came on Monday",
    "I sold it to Mary",
    "He died",
]
PARAGRAPHS = [
    "The Long Winter",
    "The farmer sold a horse to the miller, who had wanted one for years. His wife counted the "
    "money twice and hid it under a loose board in the kitchen. Nobody told Mr. Hall about it.",
    "Snow closed every road before Christmas, so Mary carried letters over frozen fields herself.",
]
WORDS = random.Random(0).choices("the farmer sold a horse to Mary and she paid".split(), k=20_000)


def wrap(width):
    return "\n\n".join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS) + "\n\n"


@pytest.mark.parametrize("repeats", [1, 1000])
@pytest.mark.parametrize(
    "lines",
    [
        LINES,
        LINES[::-1],
        [line.lower() for line in LINES],
        ["I went home", "she sold the car to Tom", "we ate", "did he pay?"],
        ["She arrived", "Did he leave?"],
        ["The farmer sold a horse to the old miller"] * 3,
    ],
)
def test_a_sentence_on_each_line(sentences, lines, repeats):
    assert sentences("\n".join(lines * repeats)) == lines * repeats


def test_lines_in_a_record(sentences):
    assert sentences('{"text": "%s"}' % "\\n".join(LINES)) == LINES  # noqa: UP031


def test_lines_may_be_read_as_prose(read):
    assert len(read("\n".join(LINES), format="text")) == 1


@pytest.mark.parametrize("options", [{}, {"lines": True}])
@pytest.mark.parametrize("number", ["{}\t", "utt_{}\teng\t"])
def test_numbered_sentences(read, number, options):
    passages = read("".join(f"{number.format(n)}{s}\n" for n, s in enumerate(LINES)), **options)
    assert [passage.text for passage in passages] == LINES
    assert passages[3].position(2) == Position(4, len(number.format(3)) + 3)


@pytest.mark.parametrize("repeats", [1, 400])
@pytest.mark.parametrize("width", [35, 50, 72])
@pytest.mark.parametrize("line_end", ["\n", "\r\r\n", "\n\n", "\r\n \r\n"])
def test_wrapped_text(sentences, line_end, width, repeats):
    expected = sentences("\n\n".join(PARAGRAPHS * repeats))
    assert sentences(wrap(width).replace("\n", line_end) * repeats) == expected


def test_double_spacing_with_no_wider_gap_between_paragraphs(sentences):
    spaced = wrap(50).replace("\n\n", "\n").replace("\n", "\n\n")
    assert sentences(spaced) == sentences(wrap(50))


@pytest.mark.parametrize(
    "text",
    [
        *(textwrap.fill(" ".join(WORDS), width) for width in (32, 72, 200)),
        "\n".join(" ".join(WORDS[n : n + 12]) for n in range(0, len(WORDS), 12)),
        "\n".join(WORDS),
        "She met\nMary in town.",
        "The miller, when the day was done,\nWent home to eat,\nAnd climbed the stair\nTo bed.",
    ],
    ids=["32", "72", "200", "12 words", "1 word", "name", "verse"],
)
def test_text_that_runs_on_is_one_paragraph(read, text):
    assert [passage.text for passage in read(text)] == [text.replace("\n", " ")]


def test_paragraphs_without_stops_stay_apart(sentences):
    lines = [line.lower() for line in LINES]
    assert sentences("\n\n".join(lines)) == lines


def test_the_layout_may_change_in_a_file(sentences):
    found = sentences("\n".join(LINES * 1500) + "\n\n" + wrap(50) * 700)
    assert found[:5] == LINES
    assert found[-500:] == sentences(wrap(50) * 100)


HEADER = """\
The Project Gutenberg eBook of A Tale

This eBook is for the use of anyone anywhere.

*** START OF THE PROJECT GUTENBERG EBOOK A
TALE ***

Produced by A. Volunteer
and friends

"""
LICENCE = """
End of Project Gutenberg's A Tale

*** END OF THE PROJECT GUTENBERG EBOOK A TALE ***

You may copy it. Subscribe to our email newsletter to hear
about new eBooks.
"""


@pytest.mark.parametrize("repeats", [1, 400])
def test_project_gutenberg(read, sentences, repeats):
    book = wrap(60) * repeats
    assert sentences((HEADER + book + LICENCE) * 2) == sentences(book * 2)
    assert read(HEADER + book + LICENCE)[0].line == 11


@pytest.mark.parametrize("repeats", [1, 2800, 2950, 3000])
def test_text_around_a_book_is_kept(sentences, repeats):
    around = "They painted a fence.\n\n" * repeats
    book = f"{HEADER}She left.\n{LICENCE}\n"
    expected = [*sentences(around), "She left."] * 2 + sentences(around)
    assert sentences(around + book + around + book + around) == expected


def test_a_licence_that_is_cut_short_takes_no_text_with_it(sentences):
    end = "*** END OF THE PROJECT GUTENBERG EBOOK A TALE ***\n\n"
    short = f"{HEADER}She left.\n\n{end}Updated editions will replace the previous one.\n\n"
    whole = f"{HEADER}We ate.\n{LICENCE}"
    assert sentences(f"{short}He came.\n\n{whole}") == ["She left.", "He came.", "We ate."]


def test_prose_about_project_gutenberg_stays(sentences):
    assert sentences("Project Gutenberg grew.\n\nIt has books.") == [
        "Project Gutenberg grew.",
        "It has books.",
    ]
