"""Word files and e-books, as their many makers write them."""

import io
import zipfile

import pytest

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"
RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
STYLES = (
    '<w:style w:type="character" w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>'
    '<w:style w:type="paragraph" w:styleId="Inhalt1"><w:name w:val="toc 1"/></w:style>'
)


def zipped(files):
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return saved.getvalue()


def relations(kind, target):
    return (
        '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
        f'<Relationship Id="r1" Type="{RELATION}/{kind}" Target="{target}"/></Relationships>'
    )


def word_file(body, main="word/document.xml", namespace=WORD, others=None):
    files = {
        "_rels/.rels": relations("officeDocument", main),
        main: f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>',
        "word/styles.xml": f'<w:styles xmlns:w="{namespace}">{STYLES}</w:styles>',
    }
    return zipped(files | (others or {}))


def run(text, style=""):
    return f"<w:r><w:rPr>{style}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs, style=""):
    return f"<w:p><w:pPr>{style}</w:pPr>{''.join(runs)}</w:p>"


def around(middle):
    return paragraph(run("She sold "), middle, run("the bread."))


BODIES = {
    "deleted mark": paragraph(run("She sold "), style="<w:rPr><w:del/></w:rPr>")
    + paragraph(run("the bread.")),
    "drop capital": paragraph(run("S"), style='<w:framePr w:dropCap="drop"/>')
    + paragraph(run("he sold the bread.")),
    "hidden": around(run("no ", "<w:vanish/>") + run("no ", '<w:vanish w:val="true"/>')),
    "hidden by its style": around(run("no ", '<w:rStyle w:val="Secret"/>')),
    "not hidden": paragraph(run("She sold the bread.", '<w:vanish w:val="0"/>')),
    "field": paragraph(
        run("She sold "), f"<w:fldSimple>{run('the bread')}</w:fldSimple>", run(".")
    ),
    "footnote": around('<w:r><w:footnoteReference w:id="2"/></w:r>'),
    "raised number": paragraph(
        run("She sold the bread"), run("12", '<w:vertAlign w:val="superscript"/>'), run(".")
    ),
    "line break": paragraph(run("She sold"), "<w:r><w:br/></w:r>", run("the bread.")),
    "contents": paragraph(run("Bread 3"), style='<w:pStyle w:val="Inhalt1"/>') + around(""),
}


@pytest.mark.parametrize("namespace", [WORD, STRICT])
@pytest.mark.parametrize("body", BODIES)
def test_a_word_file_reads_as_it_prints(sentences, body, namespace):
    assert sentences(word_file(BODIES[body], namespace=namespace)) == ["She sold the bread."]


@pytest.mark.parametrize(
    "oddity",
    [
        {"main": "word/document2.xml"},
        {"others": {"word/_rels/document.xml.rels": relations("image", "NULL")}},
        {"others": {"word/_rels/document.xml.rels": relations("hyperlink", "#_top")}},
        {"others": {"word/media/a.webp": b"RIFF", "customXml/item1.xml": b""}},
    ],
)
def test_a_package_that_word_opens(sentences, oddity):
    assert sentences(word_file(around(""), **oddity), "a.docx") == ["She sold the bread."]


def test_a_spine_that_names_a_missing_cover_or_a_side_chapter(sentences):
    book = {
        "META-INF/container.xml": '<container><rootfile full-path="c.opf"/></container>',
        "c.opf": '<package><manifest><item id="a" href="a"/><item id="b" href="b"/></manifest>'
        '<spine><itemref idref="cover"/><itemref idref="a"/><itemref idref="b" linear="no"/>'
        "</spine></package>",
        "a": '<html><section id="navigation">She left',
        "b": "<html>He came",
    }
    assert sentences(zipped(book), "a.epub") == ["She left", "He came"]
