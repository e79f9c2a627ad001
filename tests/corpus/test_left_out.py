"""Every word of a file is kept, in order, or counted under the cause that its format gives."""

import re
from collections import Counter
from dataclasses import dataclass, field
from io import BytesIO
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexbuild.corpus.files import find_sources
from lexbuild.corpus.formats import Format
from lexbuild.corpus.left_out import Cause
from lexbuild.corpus.pretagged import words_of
from lexbuild.corpus.readers import Notices, ReadOptions, read_passages

WORDS = "barn sold Menu navigation can't well-made café footer NN toc".split()


@dataclass(frozen=True)
class Layout:
    """How a format is written. In a template, `@` stands for a run of words."""

    kept: list[str]
    left_out: dict[str, Cause] = field(default_factory=dict)
    file: str = "@"
    word: str = "{word} "
    parts: dict[str, str] | None = None
    """The members of a zip file, one of which holds the `@`."""


PAGE = Layout(
    [
        *("<p>@", "<p><a href='/'>@</a></p>", "<div id='menu' class='toc footer'>@</div>"),
        *("<math><mi>@</mi></math>", "<p><![CDATA[@]]></p>", "<aside>@</aside>", "<pre>@</pre>"),
    ],
    {
        "<nav><p>@</nav>": Cause.NAVIGATION,
        "<footer>@</footer>": Cause.HEADERS,
        "<pre><code>@</code></pre>": Cause.CODE,
        "<div hidden>@</div>": Cause.HIDDEN,
        "<del>@</del>": Cause.DELETIONS,
        "<aside epub:type='footnote'>@</aside>": Cause.NOTES,
    },
)
BOOK = {
    "META-INF/container.xml": '<container><rootfile full-path="c.opf"/></container>',
    "c.opf": '<p><manifest><item id="a" href="a"/></manifest><spine><i idref="a"/></spine></p>',
    "a": "<html>@",
}
BODY = (
    '<document xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main">'
    "<body>@</body></document>"
)
CUE = "1\n00:00:01.000 --> 00:00:02.000\n"
LAYOUTS = {
    Format.TEXT: Layout(
        ["@\n", "@\n\n"],
        {
            "*** START OF THE PROJECT GUTENBERG @ ***\n": Cause.GUTENBERG,
            "END OF PROJECT GUTENBERG'S @\n": Cause.GUTENBERG,
            "(http://example.org)\n": Cause.REFERENCES,
        },
    ),
    Format.MARKDOWN: Layout(
        ["# @\n\n", "- @\n\n", "> @\n\n", "[@](a.md)\n\n", "<div>@</div>\n\n"],
        {"```\n@\n```\n\n": Cause.CODE},
    ),
    Format.HTML: PAGE,
    Format.EPUB: Layout(PAGE.kept, PAGE.left_out, parts=BOOK),
    Format.DOCX: Layout(
        [
            "<p><r><t>@</t></r></p>",
            "<tbl><tr><tc><p><ins><r><t>@</t></r></ins></p></tc></tr></tbl>",
            "<p><fldSimple><r><t>@</t></r></fldSimple></p>",
            "<p><oMath><r><t>@</t></r></oMath></p>",
        ],
        {
            "<p><del><r><delText>@</delText></r></del></p>": Cause.DELETIONS,
            "<p><r><rPr><vanish/></rPr><t>@</t></r></p>": Cause.HIDDEN,
        },
        parts={"word/document.xml": BODY},
    ),
    Format.XML: Layout(
        ["<p>@</p>", "<unheard>@ </unheard>", "<figure><head>@</head></figure>", "<app>@ </app>"],
        {
            "<note>@</note>": Cause.NOTES,
            "<surplus>@</surplus>": Cause.DELETIONS,
            "<app><lem/><rdg>@</rdg></app>": Cause.VARIANTS,
            "<speaker>@</speaker>": Cause.SPEAKERS,
            "<stage>@</stage>": Cause.DIRECTIONS,
            "<fw>@</fw>": Cause.HEADERS,
        },
        "<TEI>@</TEI>",
    ),
    Format.SUBTITLES: Layout(
        [f"{CUE}@\n\n", f"{CUE}\n<i>@</i>\n\n"],
        {f"{CUE}[@]\n\n": Cause.DIRECTIONS, "NOTE\n@\n\n": Cause.NOTES},
        "WEBVTT\n\n@",
    ),
    Format.CHAT: Layout(
        ["*CHI:\t@ .\n", "*MOT:\t<@> [>] ?\n%mor:\tn|x\n"],
        {"*CHI:\t<@> [//] .\n": Cause.RETRACINGS},
        "@",
    ),
    Format.VERTICAL: Layout(
        ["<s>\n@</s>\n"], {"<note>\n@</note>\n": Cause.NOTES}, word="{word}\tNN\n"
    ),
    Format.CONLLU: Layout(["@\n"], word="{number}\t{word}\t_\tNOUN\t_\t_\t_\t_\t_\t_\n"),
    Format.TAGGED: Layout(["@\n", "[ @ ]\n"], word="{word}/NN "),
    Format.TREES: Layout(["( (S (NP @)))\n", "@\n"], {"*x* @ *x*\n": Cause.HEADERS}),
    Format.WIKI: Layout(["@\n"], file='<doc id="1" title="">\n@</doc>\n'),
    Format.NUMBERED: Layout(["u1\t@\n"], {"u1\t[[@]]\n": Cause.DIRECTIONS}),
    Format.JSONL: Layout(['{"text": "@"}\n']),
    Format.CSV: Layout(["1,@\n"], file="id,text\n@"),
    Format.PARQUET: Layout(["@\n"]),
}
# The words of these marks are counted too.
OWN_WORDS = {"*** START": 5, "END OF": 4, "(http": 1, "NOTE": 1}


def saved_as(format, body):
    layout, saved = LAYOUTS[format], BytesIO()
    if format is Format.PARQUET:
        arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
        parquet.write_table(arrow.table({"text": body.encode().split(b"\n")}), saved)
    elif layout.parts:
        with ZipFile(saved, "w") as package:
            for name, content in layout.parts.items():
                package.writestr(name, content.replace("@", body))
    return saved.getvalue() or layout.file.replace("@", body)


@pytest.mark.parametrize("format", Format)
@settings(derandomize=True, deadline=None, database=None, max_examples=25)
@given(data=st.data())
def test_kept_and_reported_words_are_all_the_words(save, format, data):
    layout = LAYOUTS[format]
    templates = st.sampled_from([*layout.kept, *layout.left_out])
    runs = st.lists(st.sampled_from(WORDS), min_size=1, max_size=5)
    body, kept, left_out = "", [], Counter()
    for template, run in data.draw(st.lists(st.tuples(templates, runs), min_size=1, max_size=8)):
        words = (layout.word.format(number=n, word=word) for n, word in enumerate(run, 1))
        body += template.replace("@", "".join(words).rstrip(" "))
        if cause := layout.left_out.get(template):
            own = sum(count for mark, count in OWN_WORDS.items() if template.startswith(mark))
            left_out[cause] += len(run) * template.count("@") + own
        else:
            kept += run

    options, notices = ReadOptions(format=format), Notices(lambda _: None)
    (source,) = find_sources([save(saved_as(format, body))], options).sources
    passages = list(read_passages(source, options, "en", notices))
    notices.left_out[Cause.REFERENCES] += sum(p.words_in_references for p in passages)
    assert re.findall(r"[\w'-]+", " ".join(map(words_of, passages))) == kept
    assert +notices.left_out == left_out
