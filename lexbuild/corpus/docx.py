"""Word files, of which Mammoth makes a web page. It is given a copy with only the text to read."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from xml.etree.ElementTree import Element, ParseError, SubElement, fromstring, tostring
from zipfile import ZipFile

from lexbuild.corpus.archives import open_zip
from lexbuild.corpus.decoding import Text, reading
from lexbuild.corpus.documents import DUBLIN_CORE
from lexbuild.corpus.left_out import Cause, LeftOut
from lexbuild.corpus.pages import page_words
from lexbuild.corpus.passage import Passage
from lexbuild.corpus.words import numbered_paragraphs
from lexbuild.errors import InputError

MAX_DOCX = 50_000_000
"""Bytes of XML in a Word file, which takes 40 times as much memory to parse."""

_LEFT_OUT = {
    **dict.fromkeys("del moveFrom".split(), Cause.DELETIONS),
    **dict.fromkeys(
        "footnote endnote comment footnoteReference endnoteReference".split(), Cause.NOTES
    ),
    "rt": Cause.VARIANTS,
}
_UNKNOWN_TO_MAMMOTH = "fldSimple oMath oMathPara ruby dir bdo".split()
_KEYS = DUBLIN_CORE | {"title": "title", "category": "category"}


def docx_passages(text: Text, language: str) -> Iterator[Passage]:
    """The body with its tables and text boxes, as it reads once tracked changes are accepted."""
    from mammoth import convert_to_html

    fields: list[tuple[str, str]] = []
    styles = ["p[style-name^='toc '] => nav > p:fresh"]
    with reading(text.name, "Word file"):
        with ZipFile(saved := BytesIO(), "w") as copy:
            for path, tree in _parts(text):
                w = tree.tag.removesuffix(_name(tree))
                if _name(tree) == "coreProperties":
                    fields = [(_KEYS[_name(e)], e.text or "") for e in tree if _name(e) in _KEYS]
                    fields = [(key, v[:10] if key == "date" else v) for key, v in fields]
                elif _name(tree) in ("hdr", "ftr"):
                    text.left_out.add(Cause.HEADERS, _text(tree))
                else:
                    hidden = [s.get(f"{w}styleId") for s in tree.iter(f"{w}style") if _hidden(s, w)]
                    styles += [f"{k}.{s} => span[hidden='hidden']" for s in hidden for k in "pr"]
                    _prune(tree, w, text.left_out)
                    copy.writestr(path, tostring(tree))
        page = convert_to_html(saved, style_map="\n".join(styles), convert_image=lambda _: [])
    words = page_words(replace(text, blocks=iter([page.value])))
    return numbered_paragraphs(words, fields, language)


def _parts(text: Text) -> Iterator[tuple[str, Element]]:
    with open_zip(text) as package:
        parts = [part for part in package.infolist() if part.filename.endswith((".xml", ".rels"))]
        if sum(part.file_size for part in parts) > MAX_DOCX:
            raise InputError(
                f"{text.name}: its XML is past the limit of {MAX_DOCX // 10**6} MB. "
                "Save it as plain text."
            )
        for part in parts:
            if not part.filename.startswith(("customXml/", "word/glossary/")):
                with suppress(ParseError):  # Mammoth objects if it needs the part.
                    yield part.filename, fromstring(package.read(part))


def _prune(parent: Element, w: str, left_out: LeftOut) -> None:
    """`w` is Word's namespace, which Strict files spell otherwise."""
    for child in list(parent):
        name = _name(child)
        if cause := Cause.HIDDEN if name == "r" and _hidden(child, w) else _LEFT_OUT.get(name):
            left_out.add(cause, _text(child))
            parent.remove(child)
        elif name != "pPr":
            _prune(child, w, left_out)
        elif child.find(f"{w}framePr[@{w}dropCap][@{w}dropCap!='none']") is not None:
            child.clear()  # With its paragraph's mark deleted, the capital joins its word.
            SubElement(SubElement(child, f"{w}rPr"), f"{w}del")
        if name in _UNKNOWN_TO_MAMMOTH:
            child.tag, child.text = f"{w}t", _text(child)
            del child[:]


def _hidden(element: Element, w: str) -> bool:
    vanish = element.find(f"{w}rPr/{w}vanish")
    return vanish is not None and vanish.get(f"{w}val") not in ("0", "false", "off")


def _text(element: Element) -> str:
    parts = (each for each in element.iter() if _name(each) in ("t", "delText", "p", "tab", "br"))
    return "".join(each.text or " " for each in parts)


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
