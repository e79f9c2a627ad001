"""What holds for any input: offsets map back, nothing is lost, and only InputError escapes."""

import re
import time
import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexbuild.corpus.chunks import chunks
from lexbuild.corpus.formats import Format
from lexbuild.corpus.paragraphs import paragraphs
from lexbuild.corpus.passage import Markup, Passage
from lexbuild.corpus.pretagged import parse_pretagged, word_position
from lexbuild.corpus.segments import MAX_CHARACTERS, MAX_WORDS, segments
from lexbuild.corpus.tables import number, read_table
from lexbuild.errors import InputError
from lexbuild.tokens import ROOT

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def made_of(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=40).map("".join)


PROSE = made_of(
    *"Ann ran Dr. é e\u0301 ﬁ … “ ’ _ -- - — . ? ( \u00ad \ufeff".split(), *" \n\t\xa0 \n\u2028"
)
MARKUP = made_of(
    *'{ } "text": " , ; [ ]( ) ![ * ` ``` > | - # \\ &amp; <b> </doc> a/DT ./. 1 1-2 _ é'.split(),
    *["text", "Ann", '<doc id="1" title="a">', "\t_" * 9, "\n|-|\n", *"\n\n\t\r \0\ufeff"],
)
CELL = st.sampled_from(["_", "0", "1", "2", "3", "1-2", "1.1", "", " ", "²", "ab", "NN", "NER=B-"])


@seeded
@given(PROSE, st.integers(1, 9))
def test_every_letter_maps_back_however_the_stream_is_cut(text, size):
    lines = text.split("\n")
    passages = list(paragraphs(text[at : at + size] for at in range(0, len(text), size)))
    assert [p.text for p in passages] == [p.text for p in paragraphs([text])]
    assert sum(p.text.count("n") for p in passages) == text.count("n")
    for passage in passages:
        for letter in re.finditer(r"[^\W_]", passage.text):
            place = passage.position(letter.start())
            typed = unicodedata.normalize("NFKD", lines[place.line - 1][place.column - 1])
            assert unicodedata.normalize("NFKD", letter[0])[0] in typed


@seeded
@given(PROSE, st.sampled_from([1, 1, 150]))
def test_segments_cover_the_text_within_the_limits(raw, repeats):
    text = Passage(raw * repeats).text
    found = list(segments(text))
    assert "".join(s.text for s in found).replace(" ", "") == text.replace(" ", "")
    for segment in found:
        assert text.startswith(segment.text, segment.start)
        assert 0 < len(segment.text) <= MAX_CHARACTERS
        assert len(segment.text.split()) <= MAX_WORDS


def test_legal_and_scientific_prose_stays_whole():
    expected = [
        "In Ames v. Bell, 12 U.S.C. § 34 was held to bar (a) sales; (b) gifts; and (c) loans.",
        "Ito et al. (2001) saw it in E. coli, e.g. Fig. 2.",
        "Nobody objected.",
    ]
    assert [segment.text for segment in segments(" ".join(expected))] == expected


def test_an_edit_changes_few_chunks():
    passages = [Passage(f"Visitor {n} signed the book. " * 20) for n in range(4000)]
    before, after = ({tuple(c) for c in chunks(p)} for p in (passages, passages[3:]))
    assert len(before) > 6
    assert len(after - before) == 1


@pytest.mark.parametrize("format", Format)
@seeded
@given(text=MARKUP, header=st.sampled_from(["", "text,id\n", "id\ttext\n"]), lines=st.booleans())
def test_readers_raise_only_input_errors(read, format, text, header, lines):
    with suppress(InputError):
        for passage in read(header + text, format=format, lines=lines):
            assert passage.line >= 1
            if passage.markup is not Markup.NONE:
                parse_pretagged(passage)


@seeded
@given(st.sampled_from([b"", b"\x1f\x8b", b"\xfd7zXZ\0", b"BZh91AY", b"\xff\xfe"]), st.binary())
def test_any_bytes_are_read_or_refused(read, magic, content):
    with suppress(InputError):
        assert all(passage.raw.encode() for passage in read(magic + content))


@seeded
@given(MARKUP)
def test_tables_raise_only_input_errors(save, text):
    path = save("text,id\n" + text)
    with suppress(InputError):
        for row in read_table(path, ["id"]):
            assert isinstance(number(path, row, 0), float)


@seeded
@given(MARKUP.map(lambda text: text.replace("\r", "")))
def test_markdown_letters_map_back(read, text):
    text = "Start\n\n" + text
    with suppress(InputError):
        for passage in read(text, "a.md"):
            for word in re.finditer("Ann", passage.text):
                place = passage.position(word.start())
                assert text.split("\n")[place.line - 1].startswith("Ann", place.column - 1)


@seeded
@given(st.lists(st.tuples(st.one_of(st.none(), st.none(), CELL), *[CELL] * 9), max_size=4))
def test_conllu_gives_trees_or_input_errors(rows):
    raw = "\n".join("\t".join([row[0] or str(n), *row[1:]]) for n, row in enumerate(rows, 1))
    passage = Passage(raw, markup=Markup.CONLLU)
    try:
        parsed = parse_pretagged(passage)
    except InputError as error:
        assert re.match(r"line \d+: ", str(error))
        return
    for sentence in parsed.sentences:
        for token in sentence:
            assert token.start < len(parsed.text)
            assert word_position(passage, token.start).line <= len(rows)
            at = token.head
            for _ in sentence:
                at = at if at == ROOT else sentence[at].head
            assert at == ROOT


@pytest.mark.parametrize(
    "unit",
    [
        "word ",
        " ",
        "-",
        "- ",
        '"',
        '." ',
        "\n ",
        "_",
        "a",
        "a-\n",
        "[1 ",
        "&amp;",
        "www.",
        "😀",
        "[1] ",
        " .",
    ],
)
def test_long_runs_take_linear_time(sentences, unit):
    started = time.process_time()
    found = sentences(f"Start {unit * 100_000} end")
    assert time.process_time() - started < 5
    assert found[-1].endswith("end")
    assert max(map(len, found)) <= MAX_CHARACTERS


@pytest.mark.parametrize("unit", ['title="', "<a ", "&lt;a ", "a/"])
def test_long_runs_of_markup_take_linear_time(sentences, unit):
    started = time.process_time()
    assert sentences(f'<doc id="1" {unit * 50_000} end')[-1].endswith("end")
    assert time.process_time() - started < 5
