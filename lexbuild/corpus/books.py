"""Word files and e-books. They have no lines, so a position gives the number of a paragraph."""

import posixpath
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from io import BytesIO
from urllib.parse import unquote
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from lexbuild.corpus.archives import open_zip
from lexbuild.corpus.decoding import Text, open_stream, printable
from lexbuild.corpus.documents import DUBLIN_CORE, Fields, describe
from lexbuild.corpus.elements import Start, content, element, xml_events
from lexbuild.corpus.pages import page_words
from lexbuild.corpus.passage import Passage
from lexbuild.corpus.streams import as_file, blocks_of, reading
from lexbuild.corpus.words import word_passages
from lexbuild.errors import InputError

MAX_DOCX = 100_000_000
"""Bytes of XML in a Word file, which is parsed whole."""

# Word saves a text box twice, and gives the table of contents styles of its own.
_PARAGRAPHS = (
    ".//w:p[not(ancestor::*[local-name() = 'Fallback'])]"
    "[not(starts-with(w:pPr/w:pStyle/@w:val, 'TOC'))]"
)
_RUNS = ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or w:rPr/w:vanish[not(@w:val)])]"


def docx_passages(text: Text) -> Iterator[Passage]:
    """The body with its tables and text boxes, as it reads once tracked changes are accepted."""
    import docx
    from docx.oxml.ns import qn

    with open_zip(text) as package:
        sizes = {info.filename: info.file_size for info in package.infolist()}
    if sum(size for name, size in sizes.items() if "/media/" not in name) > MAX_DOCX:
        raise InputError(
            f"{text.name}: its XML is past the limit of {MAX_DOCX // 10**6} MB. "
            "Save it as plain text."
        )
    with reading(text.name, "Word file"):
        file = docx.Document(text.whole if isinstance(text.whole, BytesIO) else str(text.whole))
        if file.element.getroottree().docinfo.doctype:
            raise InputError(f"{text.name}: a Word file may not declare entities, as this does.")
        runs: dict[object, list[str]] = {each: [] for each in file.element.xpath(_PARAGRAPHS)}
        for run in file.element.xpath(_RUNS):
            runs.get(next(run.iterancestors(qn("w:p")), None), []).append(run.text)
        about = file.core_properties
        fields = {key: getattr(about, key) for key in ("title", "author", "subject", "category")}
        fields["date"] = about.created and about.created.date()
    # python-docx makes up the properties of a file that has none.
    return _numbered(
        map("".join, runs.values()), fields.items() if "docProps/core.xml" in sizes else ()
    )


def epub_passages(text: Text, language: str) -> Iterator[Passage]:
    """The chapters in reading order, each as a web page is read."""
    with open_zip(text) as package, reading(text.name, "e-book"):
        book = _Book(package, text.name)
        path = book.tree("META-INF/container.xml").findall(".//rootfile")[0].attrib["full-path"]
        contents = book.tree(path)
        items = {item.get("id"): item for item in contents.iterfind("manifest/item")}
        spine = [r.get("idref") for r in contents.iterfind("spine/*") if r.get("linear") != "no"]
        chapters = [
            posixpath.join(posixpath.dirname(path), unquote(item.attrib["href"]))
            for item in map(items.__getitem__, dict.fromkeys(spine))
            if "html" in item.get("media-type", "html")
            and "nav" not in item.get("properties", "").split()
        ]
        keys = DUBLIN_CORE | {"title": "title"}
        about = (each for each in contents.iterfind("metadata//*") if each.tag in keys)
        fields = [(keys[e.tag], content(e)) for e in about if e.get("event") != "modification"]
        yield from _numbered(book.paragraphs(chapters, language), fields)


class _Book:
    def __init__(self, package: ZipFile, name: str) -> None:
        self._package, self._name = package, name
        self._parts = {part.lower(): part for part in package.namelist()}

    def tree(self, path: str) -> Element:
        with self._open(path) as text:
            events = xml_events(text)
            return element(next(e for e in events if isinstance(e, Start)), events)

    def paragraphs(self, chapters: list[str], language: str) -> Iterator[str]:
        paths = dict.fromkeys(map(posixpath.normpath, chapters))
        if (rights := "meta-inf/encryption.xml") in self._parts:  # It may list only fonts.
            locked = self.tree(rights).iter("CipherReference")
            if any(unquote(part.get("URI", "")) in paths for part in locked):
                raise InputError(
                    f"{self._name}: the e-book is encrypted (DRM), and cannot be read."
                )
        for path in paths:
            with self._open(path) as text:
                yield from (passage.raw for passage in word_passages(page_words(text), language))

    def _open(self, path: str) -> AbstractContextManager[Text]:
        if not (part := self._parts.get(path.lower())):
            raise InputError(f"{self._name}: the e-book lacks its part {printable(path)}.")
        file, size = self._package.open(part), self._package.getinfo(part).file_size
        return open_stream(as_file(blocks_of(file)), f"{self._name}/{printable(part)}", None, size)


def _numbered(paragraphs: Iterable[str], fields: Fields) -> Iterator[Passage]:
    document = describe(0, fields)
    for number, raw in enumerate(filter(str.strip, paragraphs), 1):
        yield Passage(raw, number, places=((0, number, 1),), document=document)
