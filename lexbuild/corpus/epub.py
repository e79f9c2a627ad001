"""E-books. They have no lines, so a position gives the number of a paragraph."""

import posixpath
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from urllib.parse import unquote
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from lexbuild.corpus.archives import open_zip
from lexbuild.corpus.decoding import Text, open_stream, printable, reading
from lexbuild.corpus.documents import DUBLIN_CORE
from lexbuild.corpus.elements import content, element, xml_events
from lexbuild.corpus.pages import page_words
from lexbuild.corpus.passage import Passage
from lexbuild.corpus.words import Words, numbered_paragraphs
from lexbuild.errors import InputError


def epub_passages(text: Text, language: str) -> Iterator[Passage]:
    """The chapters in reading order, each as a web page is read."""
    with open_zip(text) as package, reading(text.name, "e-book"):
        container = _tree(package, text, "META-INF/container.xml")
        path = container.findall(".//rootfile")[0].attrib["full-path"]
        contents = _tree(package, text, path)
        pages = {
            item.get("id"): posixpath.join(posixpath.dirname(path), unquote(item.attrib["href"]))
            for item in contents.iterfind("manifest/item")
            if "html" in item.get("media-type", "html")
        }
        spine = (reference.get("idref") for reference in contents.iterfind("spine/*"))
        chapters = [posixpath.normpath(pages[name]) for name in spine if name in pages]
        keys = DUBLIN_CORE | {"title": "title"}
        about = (each for each in contents.iterfind("metadata//*") if each.tag in keys)
        fields = [(keys[e.tag], content(e)) for e in about if e.get("event") != "modification"]
        yield from numbered_paragraphs(_words(package, text, chapters), fields, language)


def _words(package: ZipFile, book: Text, chapters: list[str]) -> Words:
    if (rights := "META-INF/encryption.xml") in package.namelist():  # It may list only fonts.
        locked = _tree(package, book, rights).iter("CipherReference")
        if any(unquote(part.get("URI", "")) in chapters for part in locked):
            raise InputError(f"{book.name}: the e-book is encrypted (DRM), and cannot be read.")
    for path in dict.fromkeys(chapters):
        with _open(package, book, path) as text:
            yield from page_words(replace(text, left_out=book.left_out))
            yield None


def _tree(package: ZipFile, book: Text, path: str) -> Element:
    with _open(package, book, path) as text:
        return element(xml_events(text))


def _open(package: ZipFile, book: Text, path: str) -> AbstractContextManager[Text]:
    for part in package.infolist():
        if part.filename.lower() == path.lower():
            name = f"{book.name}/{printable(part.filename)}"
            return open_stream(package.open(part), name, None, part.file_size)
    raise InputError(f"{book.name}: the e-book lacks its part {printable(path)}.")
