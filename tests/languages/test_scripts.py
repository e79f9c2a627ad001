"""Text in any script is cut into sentences, and shown with its marks in place."""

import io

import pytest
from rich.console import Console

from lexbuild.cli import output
from lexbuild.cli.directions import as_sentence
from lexbuild.cli.findings import pointed
from lexbuild.corpus.segments import segments


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("ru", "Он живёт на ул. Мира давно.| Она пришла!| Кто там?"),
        ("cs", "Přišel pozdě.| Šel domů."),
        ("de", "Am 3. Oktober kam Dr. Roth bzw. Frau Lenz heim.| Über Nacht schneite es."),
        ("es", "Llegó la Sra. Ruiz ayer.| ¿Quién vino?"),
        ("hi", "वह घर गया।| बारिश हुई।"),
        ("ar", "هل ذهب؟| نعم ذهب.| عاد اليوم."),
        ("zh", "他来了。|你呢？|好!|我走了。"),
        ("ja", "「行く。」と言った。|「はい。」|「いいえ。」"),
    ],
)
def test_segments_end_where_sentences_do(language, text):
    whole = text.replace("|", "")
    found = list(segments(whole, language))
    assert [segment.text for segment in found] == [part.strip() for part in text.split("|")]
    assert all(whole.startswith(segment.text, segment.start) for segment in found)


@pytest.fixture
def shown(monkeypatch):
    """What a terminal is sent, with angle brackets for the ends of an isolate."""

    def run(write, terminal=True):
        console = Console(file=io.StringIO(), force_terminal=terminal, color_system=None, width=24)
        monkeypatch.setattr(output, "console", lambda: console)
        write()
        return console.file.getvalue().translate({0x2067: "<", 0x2069: ">"}).splitlines()

    return run


def test_a_structure_keeps_its_order(shown):
    structure = "אכל(ילד, על שולחן) 12"
    assert shown(lambda: output.show(structure)) == ["<אכל>(<ילד>, <על שולחן>) 12"]
    assert shown(lambda: output.show(structure), terminal=False) == [structure]


def test_a_sentence_is_isolated_whole_on_each_of_its_lines(shown):
    sentence = as_sentence(output.plain("הילד אכל 3 תפוחים, ואז ישן."))
    lines = shown(lambda: output.print_table(["", ""], [("1", sentence)]))
    assert [line.replace(" >", ">") for line in lines] == [
        "1  <הילד אכל 3 תפוחים,>",
        "   <ואז ישן.>",
    ]


def test_a_corpus_cannot_end_an_isolate(shown):
    assert shown(lambda: output.show("אב\u2069\u202e\x1bc")) == ["<אב>\ufffd\ufffd\ufffdc"]


@pytest.mark.parametrize(
    ("before", "word", "under"),
    [
        ("他吃", "桌子", "    ^^^^"),
        ("cafe\u0301 ", "ne\u0301e", "     ^^^"),
        ("a\x07 ", "b", "   ^"),
    ],
)
def test_carets_stand_under_their_word(before, word, under):
    assert pointed(before, word, ".")[1].plain == under


def test_a_right_to_left_word_is_bracketed():
    assert [line.plain for line in pointed("הוא תלוי ", "על", " זה")] == ["הוא תלוי [על] זה"]
