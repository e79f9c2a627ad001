import bz2
import gzip
import io
import lzma
import sys
import textwrap
import tracemalloc
import unicodedata

import pytest

from lexbuild.corpus.decoding import MAX_LINE
from lexbuild.corpus.files import find_sources
from lexbuild.corpus.paragraphs import MAX_PASSAGE, split_long
from lexbuild.corpus.passage import Passage, Position
from lexbuild.corpus.readers import ReadOptions, read_passages
from lexbuild.corpus.segments import segments
from lexbuild.errors import InputError

SENTENCES = [
    "Zoë bought a well-known café from her brother-in-law — twice.",
    'She didn\'t say "thanks" for the £5.',
    "Nobody minded",
    "The roof leaked.",
]
TEXT = "{} {} {}\n\n{}\n".format(*SENTENCES)
CURLY = TEXT.replace("'", "’").replace('"thanks"', "“thanks”")
FILLER = "".join(f"Customer {n} paid Dr. Lee. Then the queue moved on. " for n in range(14_000))


def wrapped(width, indent=""):
    fill = textwrap.TextWrapper(width, indent, indent, break_long_words=False).fill
    return "\n\n".join(map(fill, TEXT.split("\n\n")))


SAVED_AS = {
    **{
        encoding: CURLY.encode(encoding)
        for encoding in ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
    },
    **{f"wrapped at {width}": wrapped(width) for width in (18, 30, 52)},
    "indented": wrapped(40, "\t  "),
    "crlf": wrapped(40).replace("\n", "\r\n"),
    "utf-32": CURLY.encode("utf-32"),
    "cr cr lf": wrapped(40).replace("\n", "\r\r\n"),
    "cr": TEXT.replace("\n", "\r"),
    "spaces on blank lines": "\n \n" + TEXT.replace("\n\n", "\n \t\n\n"),
    "no-break spaces": TEXT.replace(" ", "\xa0"),
    "decomposed": unicodedata.normalize("NFD", TEXT),
    "double hyphen": TEXT.replace(" — ", "--"),
    "no final newline": TEXT.rstrip(),
    "cp1252 with a stray zero": (CURLY + "\0").encode("cp1252"),
    "gzip": gzip.compress(TEXT.encode()),
    "bzip2": bz2.compress(TEXT.encode()),
    "xz of utf-16": lzma.compress(TEXT.encode("utf-16")),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_however_it_is_saved_it_reads_the_same(sentences, how):
    assert sentences(SAVED_AS[how]) == SENTENCES


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("NFκB rose.", "utf-8"), ("Acme™ sold it", "utf-8"), ("40 × 6", "utf-8"), ("übe!", "cp1252")],
)
def test_short_and_odd_text_is_not_misread(sentences, text, encoding):
    assert sentences(text.encode(encoding)) == [text]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("padding", [65_531, 65_532, 65_533, 200_000])
def test_the_first_accent_may_come_late_or_between_blocks(read, encoding, padding):
    assert read(("\n" * padding + "café’s").encode(encoding))[-1].text == "café's"


@pytest.mark.parametrize("gap", [1, 100_000])
@pytest.mark.parametrize("encodings", [("utf-8", "cp1252"), ("cp1252", "utf-8")])
def test_mixed_encodings_are_refused(read, gap, encodings):
    first, second = ("café au lait".encode(encoding) for encoding in encodings)
    with pytest.raises(
        InputError, match=rf"corpus.txt, line (1|{gap + 1}): .*Save the file as UTF-8"
    ):
        read(first + b"\n" * gap + second)


@pytest.mark.parametrize("named", ["cp1252", "latin-1", "mac-roman", "cp1250"])
@pytest.mark.parametrize("unicode", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_named_encoding_leaves_unicode_files_alone(sentences, named, unicode):
    assert sentences("She didn’t sell the café.".encode(unicode), encoding=named) == [
        "She didn't sell the café."
    ]
    assert sentences("It is a café.".encode(named), encoding=named) == ["It is a café."]


@pytest.mark.parametrize("named", ["shift_jis", "iso-2022-jp", "gb18030", "utf-16-le"])
def test_a_named_encoding_of_several_bytes(sentences, named):
    assert sentences("彼は本を買った。".encode(named), encoding=named) == ["彼は本を買った。"]


@pytest.mark.parametrize("named", [None, "cp1252"])
def test_a_stray_byte_in_a_page_that_declares_utf8(sentences, named):
    page = '<html><meta charset="utf-8"><p>The baker’s son left.<!-- '.encode() + b"\xe9 -->"
    assert sentences(page, encoding=named) == ["The baker's son left."]


def test_a_named_encoding(sentences):
    assert sentences("Łódź grew.".encode("cp1250"), encoding="cp1250") == ["Łódź grew."]
    with pytest.raises(InputError, match="line 2: byte 0xE9"):
        sentences(b"ok\ncaf\xe9 ", encoding="utf-8")
    for name in ("klingon", "zip"):
        with pytest.raises(InputError, match="Unknown encoding"):
            sentences("Hello.", encoding=name)


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
def test_a_truncated_archive_is_refused(read, compress):
    with pytest.raises(InputError, match=r"corpus\.txt: the archive is cut short"):
        read(compress(FILLER[:150_000].encode())[:-20])


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_standard_input(monkeypatch, pack):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(pack(TEXT.encode("cp1252")))))
    (source,) = find_sources(["-"]).sources
    assert [p.text for p in read_passages(source, ReadOptions())][-1] == SENTENCES[-1]


def test_words_map_to_line_and_column(read):
    passage = read("\r\nFirst.\r\n\r\n  It’s  a--b\r\n\tcafe\u0301 here")[1]
    assert passage.position(passage.text.index("here")) == Position(5, 8)
    start = passage.text.index("café")
    assert passage.spelling(start, start + 4) == "cafe\u0301"


def test_lines_gives_every_line_as_typed(read):
    passages = read("\ufeff one \r\n\r\ntwo\u2028too\x0c\rthree\n\n", lines=True)
    assert [p.raw for p in passages] == [" one ", "", "two\u2028too\x0c", "three", ""]
    assert [p.line for p in passages] == [1, 2, 3, 4, 5]


def test_the_limit_on_a_line(read):
    assert len(read("word " * 1_100_000, lines=True)[0].raw) == 5_500_000
    with pytest.raises(InputError, match=r"line 2: .* limit of 20,000,000"):
        read("short\n" + "a" * (MAX_LINE + 1), lines=True)


@pytest.mark.parametrize("space", [" ", "\n"])
def test_a_huge_paragraph_is_cut_between_sentences(read, space):
    text = FILLER.replace(" the ", f" the{space}")
    passages = read(text)
    assert len(passages) > 20
    assert max(len(p.raw) for p in passages) <= MAX_PASSAGE
    found = [s.text for p in passages for s in segments(p.text)]
    assert found == [s.text for s in segments(FILLER.strip())]
    lines = text.split("\n")
    for passage in passages:
        assert lines[passage.line - 1].startswith(passage.raw[:8], passage.column - 1)


def test_an_edit_moves_few_cuts():
    before, after = ({p.raw for p in split_long(Passage(t))} for t in (FILLER, "Hello. " + FILLER))
    assert len(before) > 100
    assert len(after - before) <= 2


def test_memory_does_not_follow_the_file(save):
    (source,) = find_sources([save(gzip.compress(b"one more word " * 1_500_000, 1))]).sources
    tracemalloc.start()
    words = sum(p.raw.count("word") for p in read_passages(source, ReadOptions()))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert words == 1_500_000
    assert peak < 6_000_000
